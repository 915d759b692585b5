"""A table of cities whose selected row is the workspace's selected city."""

from collections.abc import Sequence

from inspector.engine.empire.survey import CityReport
from inspector.models.table import RowTable, SearchProxy
from inspector.models.workspace import Workspace
from inspector.views.widgets.tables import CellTable


class CityTable(CellTable[CityReport]):
    def __init__(
        self,
        name: str,
        workspace: Workspace,
        model: RowTable[CityReport] | SearchProxy[CityReport],
        widths: Sequence[float],
    ) -> None:
        super().__init__(name, model, widths)
        self._workspace = workspace
        self.chosen.connect(self._select)
        self.sorted.connect(self.follow_selection)

    def show_reports(self, reports: Sequence[CityReport]) -> None:
        self.set_rows(reports)
        self.follow_selection()

    def follow_selection(self) -> None:
        slots = [report.city.slot for report in self.table.rows]
        selection = self._workspace.selection
        self.point_at(slots.index(selection) if selection in slots else None)

    def _select(self, report: CityReport) -> None:
        self._workspace.select(report.city.slot)
