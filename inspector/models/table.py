"""A table model over a list of frozen results, described column by column."""

import html
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec import Struct
from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QSortFilterProxyModel,
    Qt,
)

from inspector.engine.happiness.faces import Face
from inspector.engine.words import name_key

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Row = TypeVar("Row")

# Looking a member up on Qt's enums is slow, and views ask for data very often.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
SPOKEN = int(Qt.ItemDataRole.AccessibleTextRole)
_ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


def as_tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so plain text must be made into safe HTML."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


class Tone(Enum):
    PLAIN = auto()
    MUTED = auto()
    GOOD = auto()
    WARNING = auto()
    BAD = auto()


class Cell(NamedTuple):
    """A cell with ``faces`` draws them, and keeps its ``text`` for screen readers and exports."""

    text: str = ""
    icon: str = ""
    tone: Tone = Tone.PLAIN
    tip: str = ""
    faces: tuple[Face, ...] = ()


class Column(Struct, Generic[Row], frozen=True):
    """``order`` gives the sort key; without one the column sorts by its text.

    ``explain`` gives a tooltip that is too costly to write for every cell painted.
    """

    title: str
    cell: Callable[[Row], Cell]
    order: Callable[[Row], Any] | None = None
    numeric: bool = False
    tip: str = ""
    explain: Callable[[Row], str] | None = None


class RowTable(QAbstractTableModel, Generic[Row]):
    """It sorts for itself: a proxy would call back into Python for every comparison."""

    def __init__(self, parent: QObject, columns: Sequence[Column[Row]]) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: list[Row] = []
        self._sorting: tuple[int, bool] | None = None

    def set_rows(self, rows: Sequence[Row], in_order: bool = False) -> None:
        ordered = list(rows)
        if self._sorting and not in_order:
            place, descending = self._sorting
            column = self.columns[place]
            key = column.order or (lambda row: column.cell(row).text.casefold())
            ordered.sort(key=key, reverse=descending)
        if len(ordered) != len(self.rows):
            self.beginResetModel()
            self.rows = ordered
            self.endResetModel()
        elif ordered:
            self.rows = ordered
            last = self.index(len(ordered) - 1, len(self.columns) - 1)
            self.dataChanged.emit(self.index(0, 0), last)

    def set_columns(self, columns: Sequence[Column[Row]], rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, list(rows)
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting = (column, order == Qt.SortOrder.DescendingOrder) if column >= 0 else None
        self.set_rows(self.rows)

    def cell(self, row: int, column: int) -> Cell:
        return self.columns[column].cell(self.rows[row])

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = DISPLAY) -> str | None:
        if role not in (DISPLAY, TOOLTIP, SPOKEN) or not index.isValid():
            return None
        cell = self.cell(index.row(), index.column())
        if role == TOOLTIP:
            explain = self.columns[index.column()].explain
            return as_tooltip(explain(self.rows[index.row()]) if explain else cell.tip or cell.text)
        return cell.text if role == DISPLAY else cell.text or cell.tip

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP, _ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        if role == _ALIGNMENT:
            return _RIGHT if column.numeric else None
        if role == TOOLTIP:
            return as_tooltip(column.tip)
        # A heading set left would touch one set right.
        is_crowded = section > 0 and self.columns[section - 1].numeric and not column.numeric
        return " " * is_crowded + column.title


class SearchProxy(QSortFilterProxyModel, Generic[Row]):
    """Keeps the rows whose words hold the search, whatever the case, accents or punctuation."""

    def __init__(self, table: RowTable[Row], words: Callable[[Row], str]) -> None:
        super().__init__(table)
        self.table = table
        self._words = words
        self._wanted = ""
        self.setSourceModel(table)

    def search(self, text: str) -> None:
        self._wanted = name_key(text)
        self.invalidate()

    def filterAcceptsRow(self, source_row: int, _parent: Index) -> bool:
        wanted = self._wanted
        return not wanted or wanted in name_key(self._words(self.table.rows[source_row]))
