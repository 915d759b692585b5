"""The open game, the document on top of it, and the city that the user is looking at."""

from pathlib import Path

from msgspec import Struct, structs
from PySide6.QtCore import QObject, Signal

from inspector.engine.empire.game import Game
from inspector.engine.empire.survey import CityReport, Survey
from inspector.engine.errors import InputError
from inspector.engine.happiness.analysis import Analysis, analyse
from inspector.engine.happiness.inputs import CityInputs
from inspector.engine.happiness.sandbox import SandboxCity, bapedi
from inspector.engine.progress import Progress, unwatched
from inspector.formats.civ2.rules import default_rules
from inspector.formats.civ2.save import read_save
from inspector.formats.example import example_game
from inspector.models.history import Document, History
from inspector.models.jobs import Job
from inspector.models.preferences import Preferences

SANDBOX = -1
"""Selects the sandbox city, in place of a slot."""


class Source(Struct, frozen=True):
    """A game as it was loaded. The example has no path."""

    path: Path | None
    survey: Survey

    @property
    def title(self) -> str:
        return self.path.name if self.path else "Example empire"


class Subject(Struct, frozen=True):
    """The selected city. ``report`` is None for the sandbox."""

    name: str
    analysis: Analysis
    report: CityReport | None = None


def load_source(path: Path | None, progress: Progress = unwatched) -> Source:
    survey = Survey(read_save(path) if path else example_game())
    for done, city in enumerate(survey.game.cities):
        progress(done / len(survey.game.cities))
        survey.report(city.slot)
    return Source(path, survey)


class Workspace(QObject):
    changed = Signal()
    """Something that views show is different: a result, the selection or the cities listed."""
    opened = Signal()
    notified = Signal(str, bool)
    """A message for the banner, and whether it reports a problem."""

    def __init__(self, parent: QObject, preferences: Preferences) -> None:
        super().__init__(parent)
        self.preferences = preferences
        self.history = History(self, Document(sandbox=bapedi(default_rules(), theatre=False)))
        self.history.part_changed.connect(self._on_edit)
        self.loader = Job(self)
        self.loader.finished.connect(self.adopt)
        self.loader.failed.connect(self.report_problem)
        self.source = load_source(None)
        self.survey = self.source.survey
        self.every_civ = False
        self.last_city = self._selection = self._worst_city()

    @property
    def selection(self) -> int:
        """A city's slot, or ``SANDBOX``. ``last_city`` is the one to return to from there."""
        return self._selection

    def _point_at(self, slot: int) -> None:
        self._selection = slot
        if slot != SANDBOX:
            self.last_city = slot
            self.every_civ |= not self.game.is_human(self.survey.realm.cities[slot])

    @property
    def document(self) -> Document:
        return self.history.document

    @property
    def game(self) -> Game:
        return self.survey.game

    def listed(self) -> list[CityReport]:
        return self.survey.reports(self.every_civ)

    @property
    def subject(self) -> Subject:
        if self.selection == SANDBOX:
            sandbox = self.document.sandbox
            return Subject(sandbox.name, analyse(sandbox.inputs))
        report = self.survey.report(self.selection)
        return Subject(report.city.name, report.analysis, report)

    def report_problem(self, error: InputError) -> None:
        self.notified.emit(str(error), True)

    def open(self, path: Path | None) -> None:
        """Read a save, or the example, in the background. A bad file changes nothing."""
        self.loader.start(lambda progress: load_source(path, progress))

    def adopt(self, source: Source) -> None:
        self.source, self.survey, self.every_civ = source, source.survey, False
        self.last_city = self._selection = self._worst_city()
        if source.path:
            self.preferences.remember_file(source.path)
        self.opened.emit()
        self.changed.emit()
        if self.game.scenario:
            self.notified.emit(
                "This is a scenario game. It may have been played with rules of its own, "
                "but the stock rules are used here.",
                False,
            )

    def _worst_city(self) -> int:
        worst = min(self.listed(), key=lambda report: report.trouble, default=None)
        return worst.city.slot if worst else SANDBOX

    def select(self, slot: int) -> None:
        if slot != self.selection:
            self._point_at(slot)
            self.history.end_gesture()
            self.changed.emit()

    def show_every_civ(self, every_civ: bool) -> None:
        had_none = not self.listed()
        self.every_civ = every_civ
        if self.last_city not in {report.city.slot for report in self.listed()}:
            self.last_city = self._worst_city()
        if had_none or self.selection != SANDBOX:
            self._point_at(self.last_city)
        self.changed.emit()

    def edit_sandbox(self, text: str, inputs: CityInputs, control: str | None = None) -> None:
        sandbox = structs.replace(self.document.sandbox, inputs=inputs)
        self.history.edit(text, "sandbox", sandbox, control)

    def copy_to_sandbox(self) -> None:
        subject = self.subject
        self._fill_sandbox(SandboxCity(subject.name, subject.analysis.city))

    def show_bapedi(self, theatre: bool) -> None:
        self._fill_sandbox(bapedi(default_rules(), theatre))

    def _fill_sandbox(self, city: SandboxCity) -> None:
        self.history.edit(f"put {city.name} in the sandbox", "sandbox", city)
        self.select(SANDBOX)

    def _on_edit(self, part: str) -> None:
        # An undo must happen in plain sight.
        if part == "sandbox":
            self._point_at(SANDBOX)
        self.changed.emit()
