"""Riots, celebrations, gold and science against the luxury rate."""

from inspector.engine.empire.outlook import Totals, luxury_curve
from inspector.models.workspace import Workspace
from inspector.views.widgets.computed import ComputedView, Request
from inspector.views.widgets.totals_plots import TotalsPlots


class LuxuryView(ComputedView[tuple[Totals, ...]]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Working…")
        self.plots = TotalsPlots()
        self.arrange(self.plots)

    def request(self) -> Request[tuple[Totals, ...]] | None:
        survey, owner = self.workspace.survey, self.workspace.owner
        if owner is None:
            return None
        self.plots.mark(survey.game.rates[owner].luxury * 10)
        return (survey, owner), lambda progress: luxury_curve(survey, owner, progress)

    def present(self, result: tuple[Totals, ...] | None) -> None:
        self.plots.show_totals(
            {each.rates.luxury * 10: each for each in result or ()}, "Luxury rate, %"
        )
