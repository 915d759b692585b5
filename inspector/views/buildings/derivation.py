"""The chosen building's score, step by step."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex

from inspector.engine.properties.derivation import derive
from inspector.engine.terms import Term
from inspector.models.buildings.desk import BuildingDesk
from inspector.models.table import as_tooltip
from inspector.views.widgets.basics import LiveView, column, silently
from inspector.views.widgets.term_tree import TermTree

_NOTHING = Term("No property", "0", "it changes none, so the AI gives it nothing on this count")


def _outline(terms: Sequence[Term]) -> list[object]:
    return [(term.name, term.icon, _outline(term.parts)) for term in terms]


def _spaced(terms: Sequence[Term]) -> tuple[Term, ...]:
    """A note that begins with a figure would run into the value before it."""
    return tuple(
        Term(term.name, term.value, f"\N{EM SPACE}{term.note}", _spaced(term.parts), term.icon)
        for term in terms
    )


class StepTree(TermTree):
    """New steps are shown opened. New figures are written in place, which fits in a frame."""

    def show_terms(self, terms: Sequence[Term]) -> None:
        if _outline(terms) != _outline(self.terms):
            super().show_terms(terms)
            self.expandAll()
        elif terms != self.terms:
            with silently(self._model):
                self._rewrite(QModelIndex(), self.terms, terms)
            self.terms = terms
            self.resizeColumnToContents(1)
            self.viewport().update()

    def _rewrite(self, parent: QModelIndex, old: Sequence[Term], new: Sequence[Term]) -> None:
        for place, (was, term) in enumerate(zip(old, new, strict=True)):
            if was != term:
                indexes = [self._model.index(place, part, parent) for part in range(3)]
                tip = as_tooltip(f"{term.name} {term.value}\n{term.note}")
                for index, text in zip(indexes, (term.name, term.value, term.note), strict=True):
                    item = self._model.itemFromIndex(index)
                    item.setText(text)
                    item.setToolTip(tip)
                self._rewrite(indexes[0], was.parts, term.parts)


class DerivationView(LiveView):
    def __init__(self, desk: BuildingDesk) -> None:
        super().__init__(desk.workspace, desk.changed)
        self._desk = desk
        self.tree = StepTree("The score, step by step")
        self.setLayout(column(self.tree, margin=6))

    def refresh(self) -> None:
        desk, building = self._desk, self._desk.building
        terms = derive(desk.catalogue, building, desk.place) or [_NOTHING] if building else []
        self.tree.show_terms(_spaced(terms))
