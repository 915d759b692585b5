"""Riots, celebrations, gold and science against the luxury rate."""

from PySide6.QtCore import QEvent

from inspector.engine.empire.outlook import Totals, luxury_curve
from inspector.models.workspace import Workspace
from inspector.views.theme import current_theme
from inspector.views.widgets.basics import boxed, row
from inspector.views.widgets.computed import ComputedView, Request
from inspector.views.widgets.plots import Plot


class LuxuryView(ComputedView[tuple[Totals, ...]]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Working…")
        self.cities = Plot(
            "Rioting and celebrating cities by luxury rate", "Luxury rate, %", "Cities"
        )
        self.income = Plot("Gold and science by luxury rate", "Luxury rate, %", "Each turn")
        self.arrange(boxed(row(self.cities, self.income)))

    def request(self) -> Request[tuple[Totals, ...]] | None:
        survey, owner = self.workspace.survey, self.workspace.owner
        if owner is None:
            return None
        for plot in (self.cities, self.income):
            plot.mark(survey.game.rates[owner].luxury * 10)
        return (survey, owner), lambda progress: luxury_curve(survey, owner, progress)

    def present(self, result: tuple[Totals, ...] | None) -> None:
        theme, curve = current_theme(), result or ()
        rates = [totals.rates.luxury * 10 for totals in curve]
        for plot, name, values, colour, symbol in (
            (self.cities, "Rioting", [each.riots for each in curve], theme.bad, "t1"),
            (self.cities, "Celebrating", [each.celebrations for each in curve], theme.good, "star"),
            (self.income, "Gold", [each.output.gold for each in curve], theme.gold, "o"),
            (self.income, "Science", [each.output.science for each in curve], theme.accent, "s"),
        ):
            plot.restyle()
            plot.draw_line(name, rates, values, colour, symbol)
            plot.getAxis("bottom").setTicks([[(rate, str(rate)) for rate in rates]])

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.result:
            self.present(self.result)
        super().changeEvent(event)
