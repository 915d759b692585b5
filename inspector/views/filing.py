"""The window's ways to open any kind of file, and to save the scenario."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from inspector.engine.errors import InputError
from inspector.engine.words import listed
from inspector.formats.civ2.save import OPENED_ENDINGS
from inspector.formats.scenario.signature import ENDING, is_scenario
from inspector.models.keeper import Keeper
from inspector.models.source import load_source
from inspector.views.game_setup import show_game_setup
from inspector.views.widgets.saving import ask_where, may_discard

if TYPE_CHECKING:
    from inspector.views.window import MainWindow

_PAGE_BY_ENDING = {".ruleset": "policies", ".serv": "policies", ".xml": "buildings"}
_MOD_FOLDERS = ("assets", "xml", "modules", "buildings")
_PATTERNS = " ".join(
    f"*{end} *{end.upper()}" for end in (*OPENED_ENDINGS, ENDING, *_PAGE_BY_ENDING)
)
_FILE_FILTER = f"Saves, scenarios, rulesets and buildings ({_PATTERNS});;All files (*)"


class _OpensFiles(Protocol):
    def open_file(self, path: Path) -> None: ...


def _page_for(path: Path) -> str | None:
    with suppress(OSError, ValueError):
        if path.is_dir():
            names = [each.name.lower() for each in path.iterdir()]
            if any(name.endswith(".ruleset") for name in names):
                return "policies"
            is_mod = any(name.endswith(".xml") or name in _MOD_FOLDERS for name in names)
            return "buildings" if is_mod else None
    return _PAGE_BY_ENDING.get(path.suffix.lower())


class Filing:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._workspace = window, window.workspace
        self.keeper = Keeper(window.workspace)

    def open(self, path: Path, at_once: bool = False) -> None:
        """With ``at_once`` a faulty save or scenario raises, where otherwise it is reported."""
        window = self._window
        window.leave_lesson()
        if is_scenario(path):
            if self.may_leave():
                self.keeper.open(path, at_once)
        elif page := _page_for(path):
            window.show_page(page)
            cast(_OpensFiles, window.pages[page].content).open_file(path)
        elif (
            path.stem.lower() == "rules"
            and path.suffix.lower() not in OPENED_ENDINGS
            and not at_once
        ):
            show_game_setup(window).take_rules(path)
        elif at_once:
            self._workspace.adopt(load_source(path))
        else:
            self._workspace.open(path)

    @property
    def _folder(self) -> str:
        recent = self._workspace.preferences.recent_files
        return str(recent[0].parent) if recent else ""

    def ask_and_open(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Open", self._folder, _FILE_FILTER)[0]:
            self.open(Path(name))

    def new(self) -> None:
        if self.may_leave():
            self.keeper.new()

    def recover(self, copy: Path) -> None:
        if self.may_leave():
            self.keeper.recover(copy)

    def save(self, ask: bool = False, at_once: bool = False) -> None:
        self._window.leave_lesson()
        path = None if self.keeper.has_other_game else self.keeper.path
        if ask or path is None:
            suggestion = path or Path(self._folder, self._workspace.source.title).with_suffix(
                ENDING
            )
            path = ask_where(self._window, str(suggestion), "Civ Inspector scenario")
        if path:
            try:
                self.keeper.save(path, at_once)
            except InputError as error:
                self._workspace.report_problem(error)

    def may_leave(self) -> bool:
        """Ask about whatever would be lost by closing, or by starting another scenario."""
        self._window.leave_lesson()
        edited = listed(filter(None, (name() for name in self._workspace.unsaved_work)))
        if not self.keeper.is_modified:
            return not edited or may_discard(self._window, edited)
        buttons = QMessageBox.StandardButton
        choices = buttons.Save | buttons.Discard | buttons.Cancel
        box = QMessageBox(QMessageBox.Icon.Question, "Unsaved Work", "", choices, self._window)
        box.setTextFormat(Qt.TextFormat.PlainText)
        also = f" It would hold your edits to {edited}, whose own files stay as they are."
        box.setText(
            "Keep your what-ifs and settings in a Civ Inspector scenario?" + also * bool(edited)
        )
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        answer = box.exec()
        if answer == buttons.Save:
            self.save(at_once=True)
            return not self.keeper.is_modified
        return answer == buttons.Discard
