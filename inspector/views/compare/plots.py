"""The luxury-rate plots of the present state, with the pinned state's lines dashed behind."""

from inspector.engine.empire.outlook import Totals, luxury_curve
from inspector.engine.progress import Progress
from inspector.models.workspace import Workspace
from inspector.views.widgets.computed import ComputedView, Request
from inspector.views.widgets.totals_plots import TotalsPlots

_Curves = list[dict[int, Totals]]


class ComparedPlots(ComputedView[_Curves]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Working…")
        self.plots = TotalsPlots()
        self.arrange(self.plots)

    def request(self) -> Request[_Curves] | None:
        pinned, owner = self.workspace.pinned, self.workspace.owner
        if pinned is None or owner is None:
            return None
        surveys = (self.workspace.survey, pinned.survey)
        self.plots.mark(surveys[0].game.rates[owner].luxury * 10)

        def curves(progress: Progress) -> _Curves:
            found = (luxury_curve(survey, owner, progress) for survey in surveys)
            return [{each.rates.luxury * 10: each for each in curve} for curve in found]

        return (surveys, owner), curves

    def present(self, result: _Curves | None) -> None:
        now, pinned = result or ({}, {})
        self.plots.show_totals(now, "Luxury rate, %; dashed is pinned", pinned)
