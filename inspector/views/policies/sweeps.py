"""The open empire against one slider, as plots, and against two, as a heat map."""

from collections.abc import Callable

from inspector.engine.empire.outlook import Totals
from inspector.engine.scenario.policy_sweep import Grid, sweep, sweep_two
from inspector.models.policies.desk import PolicyDesk
from inspector.views.widgets.basics import boxed, column, label, row
from inspector.views.widgets.computed import ComputedView, Request
from inspector.views.widgets.controls import Choice
from inspector.views.widgets.heat_map import HeatMap
from inspector.views.widgets.totals_plots import TotalsPlots

_MEASURES: dict[str, Callable[[Totals], int]] = {
    "Rioting cities": lambda totals: totals.riots,
    "Celebrating cities": lambda totals: totals.celebrations,
    "Gold": lambda totals: totals.output.gold,
    "Science": lambda totals: totals.output.science,
    "Shields": lambda totals: totals.output.shields,
}


def _question(desk: PolicyDesk, *sliders: int) -> object:
    """All that a sweep depends on, which is not where the swept sliders stand."""
    workspace, setup = desk.workspace, desk.setup
    others = [at for index, at in enumerate(desk.targets.positions) if index not in sliders]
    game = (workspace.loaded, workspace.changes, workspace.owner)
    return game, setup.ruleset, setup.granted, sliders, others


class SweepView(ComputedView[dict[int, Totals]]):
    def __init__(self, desk: PolicyDesk) -> None:
        super().__init__(desk.workspace, "Working…", desk.changed)
        self._desk = desk
        self.plots = TotalsPlots()
        self.arrange(self.plots)

    def request(self) -> Request[dict[int, Totals]] | None:
        desk, survey, owner = self._desk, self.workspace.survey, self.workspace.owner
        slider, laws = desk.chosen, desk.targets
        if owner is None or slider is None:
            return None
        self.plots.mark(laws.positions[slider])
        return _question(desk, slider), lambda progress: sweep(
            survey, owner, laws, slider, progress
        )

    def present(self, result: dict[int, Totals] | None) -> None:
        table = self._desk.table
        self.plots.show_totals(result or {}, table.multiplier.name if table else "")


class TwoSliderView(ComputedView[Grid]):
    def __init__(self, desk: PolicyDesk) -> None:
        super().__init__(desk.workspace, "Working…", desk.changed)
        self._desk = desk
        self._others: dict[int, str] = {}
        self.measure, self.second = Choice("What to show", _MEASURES), Choice("The second slider")
        for choice in (self.measure, self.second):
            choice.setMinimumContentsLength(18)
        self._across = label()
        self.map = HeatMap("The empire under two sliders")
        self.map.empty_text = "This needs two sliders and a city."
        self.arrange(
            boxed(column(row(self.measure, self._across, self.second, None), self.map, spacing=4))
        )
        self.measure.activated.connect(lambda: self.present(self.result))
        self.second.activated.connect(self.invalidate)
        self.map.picked.connect(self._move_to)

    def _sliders(self) -> tuple[int, int] | None:
        desk = self._desk
        others = {
            n: slider.rule_name
            for n, slider in enumerate(desk.ruleset.multipliers)
            if n != desk.chosen
        }
        if others != self._others:
            self._others, kept = others, self.second.currentText()
            self.second.clear()
            self.second.addItems(list(others.values()))
            following = (desk.chosen or 0) % max(1, len(others))
            self.second.setCurrentIndex(
                self.second.findText(kept) if kept in others.values() else following
            )
        if desk.chosen is None or not others:
            return None
        return desk.chosen, list(others)[self.second.currentIndex()]

    def request(self) -> Request[Grid] | None:
        survey, owner, laws, sliders = (
            self.workspace.survey,
            self.workspace.owner,
            self._desk.targets,
            self._sliders(),
        )
        if owner is None or sliders is None:
            return None
        self.map.mark(*(laws.positions[slider] for slider in sliders))
        self._across.setText(
            f"by {laws.ruleset.multipliers[sliders[0]].rule_name} across, and down by"
        )
        return _question(self._desk, *sliders), lambda progress: sweep_two(
            survey, owner, laws, sliders, progress
        )

    def outdate(self) -> None:
        self.map.setEnabled(False)

    def present(self, result: Grid | None) -> None:
        grid, measure = result or Grid((), (), ()), _MEASURES[self.measure.currentText()]
        self.map.setEnabled(True)
        self.map.show_values(
            grid.across, grid.down, [[measure(cell) for cell in cells] for cells in grid.cells]
        )

    def _move_to(self, across: int, down: int) -> None:
        if sliders := self._sliders():
            self._desk.move(dict(zip(sliders, (across, down), strict=True)))
