"""An empire's riots, celebrations, gold and science against some setting."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from inspector.engine.empire.outlook import Totals
from inspector.views.theme import current_theme
from inspector.views.widgets.basics import row
from inspector.views.widgets.plots import Plot


class TotalsPlots(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Mapping[int, Totals], str] | None = None
        self.cities = Plot("Rioting and celebrating cities", "", "Cities")
        self.income = Plot("Gold and science", "", "Each turn")
        self.setLayout(row(self.cities, self.income))

    def show_totals(self, totals: Mapping[int, Totals], across: str) -> None:
        self._shown = (totals, across)
        theme, xs, curve = current_theme(), list(totals), totals.values()
        for plot in (self.cities, self.income):
            plot.restyle()
            plot.set_across(across)
            plot.label_positions(xs)
        for plot, name, values, colour, symbol in (
            (self.cities, "Rioting", [each.riots for each in curve], theme.bad, "t1"),
            (self.cities, "Celebrating", [each.celebrations for each in curve], theme.good, "star"),
            (self.income, "Gold", [each.output.gold for each in curve], theme.gold, "o"),
            (self.income, "Science", [each.output.science for each in curve], theme.accent, "s"),
        ):
            plot.draw_line(name, xs, values, colour, symbol)
        most = max((max(each.riots, each.celebrations) for each in curve), default=0)
        self.cities.count_up_to(most)

    def mark(self, x: int) -> None:
        self.cities.mark(x)
        self.income.mark(x)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._shown:
            self.show_totals(*self._shown)
        super().changeEvent(event)
