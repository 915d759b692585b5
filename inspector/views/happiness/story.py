"""For a city on the world: the chain behind its mood, and its land and levels in full."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from inspector.engine.terms import Term
from inspector.models.table import Cell, Tone
from inspector.models.workspace import Workspace
from inspector.views.widgets.basics import Chip, LiveView, column, label, row
from inspector.views.widgets.term_tree import TermTree

if TYPE_CHECKING:
    from inspector.engine.scenario.chain import Story

_LONGEST_CHAIN = 5


def _story(workspace: Workspace) -> "Story | None":
    from inspector.engine.scenario.chain import story_of
    from inspector.models.charter import catalogue_of, settings_of

    document, standing, report = workspace.document, workspace.standing, workspace.subject.report
    if not (standing and report):
        return None
    links = document.reign.links
    return story_of(standing, report, catalogue_of(document), settings_of(document), links)


class ChainRow(QWidget):
    """Each step is a chip that leads to its source. Without a threshold building it is hidden."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.chain: tuple[Term, ...] = ()
        self.chips = [Chip(clickable=True) for _ in range(_LONGEST_CHAIN)]
        self._arrows = [label("→", muted=True) for _ in self.chips]
        pairs = zip(self._arrows, self.chips, strict=True)
        self.setLayout(row(*(part for pair in pairs for part in pair), None, spacing=3))
        for place, chip in enumerate(self.chips):
            chip.clicked.connect(lambda _, n=place: self._follow(n))
        self.hide()

    def _follow(self, place: int) -> None:
        if lead := self.chain[place].lead:
            self._workspace.led.emit(lead)

    def refresh(self) -> None:
        report = self._workspace.subject.report
        story = _story(self._workspace) if report and report.city.local_rules.rules else None
        self.chain = story.chain if story else ()
        for place, (arrow, chip) in enumerate(zip(self._arrows, self.chips, strict=True)):
            term = self.chain[place] if place < len(self.chain) else None
            arrow.setVisible(bool(place and term))
            text = f"{term.name} {term.value}".strip() if term else ""
            tone = Tone.BAD if place == len(self.chain) - 1 else Tone.PLAIN
            chip.show_cell(Cell(text, term.icon, tone, f"{text}\n{term.note}") if term else None)
        self.setVisible(bool(self.chain))


class StoryView(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.tree = TermTree("Land and levels")
        self.tree.led.connect(workspace.led)
        self.setLayout(column(self.tree, margin=8))

    def refresh(self) -> None:
        story = _story(self.workspace)
        self.tree.show_terms(story.terms if story else ())
