"""The what-if controls for the selected city and its empire."""

from inspector.engine.empire import citizens
from inspector.engine.empire.changes import (
    Change,
    SetAdvance,
    SetBuilding,
    SetCityCount,
    SetDifficulty,
    SetGovernment,
    SetRates,
    SetRivalAdvance,
    place_wonder,
)
from inspector.engine.empire.game import Rates
from inspector.engine.empire.rates import with_luxury, with_science
from inspector.engine.empire.survey import CityReport
from inspector.engine.empire.unit_changes import SetAway, SetGarrison
from inspector.engine.happiness.inputs import (
    MAX_UNITS,
    MOOD_ADVANCES,
    MOOD_BUILDINGS,
    MOOD_WONDERS,
    Specialist,
)
from inspector.engine.happiness.sandbox import Placement, placement
from inspector.engine.rules import (
    CITY_BUILDINGS,
    MAX_CITIES,
    MAX_CITY_SIZE,
    Advance,
    Building,
    Government,
    Wonder,
)
from inspector.models.workspace import SANDBOX, Workspace
from inspector.views.widgets.bound_form import Access, BoundForm
from inspector.views.widgets.controls import Number

_Access = Access[CityReport, Change]
_IN_CITY = "Stands in the selected city"
_PLACES = list(Placement)
_WITHOUT_YIELDS = (Building.BARRACKS, Building.PORT_FACILITY)


def _science(report: CityReport, tenths: int) -> Change:
    return SetRates(
        report.city.owner, with_science(report.rates, tenths, report.home.civ.government)
    )


def _specialists(kind: Specialist) -> _Access:
    return (
        lambda report: report.city.specialists.count(kind),
        lambda report, count: citizens.with_specialists(
            report.realm, report.city.slot, kind, count
        ),
    )


def _building(row: int) -> _Access:
    return (
        lambda report: row in report.city.buildings,
        lambda report, present: SetBuilding(report.city.slot, row, bool(present)),
    )


def _wonder(row: int) -> _Access:
    return (
        lambda report: _PLACES.index(placement(report.home.holdings, row)),
        lambda report, place: place_wonder(report.realm, row, report.city, _PLACES[place]),
    )


def _advance(row: int, of_rival: bool = False) -> _Access:
    kind, field = (SetRivalAdvance, "rival_advances") if of_rival else (SetAdvance, "advances")
    return (
        lambda report: row in getattr(report.home.holdings, field),
        lambda report, known: kind(report.city.owner, row, bool(known)),
    )


class WhatIfForm(BoundForm[CityReport, Change]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._anchor = Rates(5, 5)
        self._rates: list[Number] = []
        self._rival_boxes: dict[int, str] = {}
        self._empire_heading = self._form.heading("")
        self._add_empire()
        self._city_heading = self._form.heading("")
        self._add_city()
        self._add_holdings()

    def _state(self) -> CityReport:
        return self.workspace.survey.report(self.workspace.selection)

    def _apply(self, name: str, change: Change, merge: bool) -> None:
        self.workspace.what_if([change], control=name if merge else None)

    def refresh(self) -> None:
        if self.workspace.selection == SANDBOX:
            return
        report = self._state()
        self._empire_heading.setText(report.home.civ.name)
        self._city_heading.setText(report.city.name)
        for number in self._rates:
            number.show_value(number.slider.value(), report.home.civ.government.highest_rate)
        # Rivals' research is a secret, except where it has ended one of the player's wonders.
        holdings = report.home.holdings
        expiries = {holdings.rules.wonders[wonder].expires for wonder in holdings.wonders}
        for advance, name in self._rival_boxes.items():
            box, wanted = self.controls[name], self.workspace.every_civ or advance in expiries
            if box.isHidden() == wanted:
                self._form.setRowVisible(box, wanted)
        super().refresh()

    def _luxury(self, report: CityReport, tenths: int) -> Change:
        """Reckoned from the rates before the first move, so that moving back restores them."""
        rates, government = report.rates, report.home.civ.government
        loaded = report.realm.origin.game.rates[report.city.owner]
        anchors = (loaded, self._anchor, rates)
        self._anchor = next(
            (a for a in anchors if with_luxury(a, rates.luxury, government) == rates), rates
        )
        return SetRates(report.city.owner, with_luxury(self._anchor, tenths, government))

    def _add_empire(self) -> None:
        rules = self.workspace.game.rules
        rates: dict[str, _Access] = {
            "Luxury": (lambda report: report.rates.luxury, self._luxury),
            "Tax": (
                lambda r: r.rates.tax,
                lambda r, tenths: _science(r, 10 - r.rates.luxury - tenths),
            ),
            "Science": (lambda report: report.rates.science, _science),
        }
        for name, access in rates.items():
            self._rates.append(Number(name, 0, 10, unit=10, suffix="%"))
            self._bind_number(name, self._rates[-1], access, "Within the government's limit")
        government: _Access = (
            lambda report: report.home.civ.government,
            lambda report, row: SetGovernment(report.city.owner, Government(row)),
        )
        self._choice("Government", rules.governments, government)
        difficulty: _Access = (
            lambda report: report.home.difficulty,
            lambda _, row: SetDifficulty(row),
        )
        self._choice("Difficulty", rules.difficulties, difficulty)
        count: _Access = (
            lambda report: report.home.civ.city_count,
            lambda report, cities: SetCityCount(report.city.owner, cities),
        )
        self._number("Cities", 1, MAX_CITIES, count, 100, "Cities founded, conquered or lost")
        self.controls["Cities"].setAccessibleName("Number of cities")

    def _add_city(self) -> None:
        size: _Access = (
            lambda report: report.city.size,
            lambda report, size: citizens.resized(report.realm, report.city.slot, size),
        )
        self._number("Size", 1, MAX_CITY_SIZE, size, 24, "A new citizen works the best free tile")
        garrison: _Access = (
            lambda report: len(report.home.muster.garrison),
            lambda report, count: SetGarrison(report.city.slot, count),
        )
        self._number("Garrison", 0, MAX_UNITS, garrison, 6, "New units are supported from here")
        away: _Access = (
            lambda report: len(report.home.muster.away),
            lambda report, count: SetAway(report.city.slot, count),
        )
        self._number(
            "Units away", 0, MAX_UNITS, away, 8, "Fewer brings them home; more builds them"
        )
        for name, kind in zip(("Entertainers", "Taxmen", "Scientists"), Specialist, strict=True):
            self._number(
                name,
                0,
                MAX_CITY_SIZE,
                _specialists(kind),
                8,
                "They leave the poorest tiles. Taxmen and scientists need size 5.",
            )

    def _add_holdings(self) -> None:
        rules = self.workspace.game.rules
        self._form.heading("Buildings")
        for row in MOOD_BUILDINGS:
            self._check(rules.buildings[row].name, _building(row), _IN_CITY)
        self._form.heading("Wonders")
        wonders = (*MOOD_WONDERS, Wonder.COLOSSUS, Wonder.KING_RICHARD)
        for wonder in wonders:
            self._choice(rules.wonders[wonder].name, _PLACES, _wonder(wonder), wide=True)
            self.controls[rules.wonders[wonder].name].setToolTip("Where the owner has this wonder")
        self._form.heading("Advances")
        expiries = [advance for row in wonders if (advance := rules.wonders[row].expires) >= 0]
        for advance in dict.fromkeys((*MOOD_ADVANCES, Advance.RAILROAD, *expiries)):
            self._check(rules.advances[advance], _advance(advance), "Known to this city's owner")
        for advance in dict.fromkeys(expiries):
            tip = "A wonder expires once any civ knows its advance"
            name = self._rival_boxes[advance] = f"A rival knows {rules.advances[advance]}"
            self._check(name, _advance(advance, True), tip)
        self._form.heading("Buildings that change yields")
        for row in Building:
            if row in CITY_BUILDINGS and row not in (*MOOD_BUILDINGS, *_WITHOUT_YIELDS):
                self._check(rules.buildings[row].name, _building(row), _IN_CITY)
