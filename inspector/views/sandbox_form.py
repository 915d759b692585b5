"""A live control for every input of the sandbox city."""

from collections.abc import Callable

from inspector.engine.happiness import sandbox
from inspector.engine.happiness.inputs import (
    MAX_LUXURY,
    MAX_UNITS,
    MOOD_ADVANCES,
    MOOD_BUILDINGS,
    MOOD_WONDERS,
    CityInputs,
    Luxury,
    Ruler,
    Specialist,
)
from inspector.engine.happiness.sandbox import Placement, edit
from inspector.engine.rules import (
    FIRST_UNHAPPY_SIZES,
    MAX_CITIES,
    MAX_CITY_SIZE,
    RIOT_FACTORS,
    Government,
)
from inspector.models.workspace import Workspace
from inspector.views.widgets.bound_form import BoundForm

_Getter = Callable[[CityInputs], int]
_Setter = Callable[[CityInputs, int], CityInputs]


def _field(name: str) -> tuple[_Getter, _Setter]:
    return lambda city: getattr(city, name), lambda city, value: edit(city, **{name: value})


def _units(name: str) -> tuple[_Getter, _Setter]:
    return (
        lambda city: len(getattr(city, name)),
        lambda city, count: edit(city, **{name: sandbox.resized(getattr(city, name), count)}),
    )


def _specialists(kind: Specialist) -> tuple[_Getter, _Setter]:
    return (
        lambda city: city.specialists.count(kind),
        lambda city, count: sandbox.set_specialists(city, kind, count),
    )


def _holding(field: str, row: int) -> tuple[_Getter, _Setter]:
    return (
        lambda city: row in getattr(city.holdings, field),
        lambda city, held: sandbox.set_holding(city, field, row, bool(held)),
    )


def _wonder(row: int) -> tuple[_Getter, _Setter]:
    places = list(Placement)
    return (
        lambda city: places.index(sandbox.placement(city.holdings, row)),
        lambda city, place: sandbox.place_wonder(city, row, places[place]),
    )


class SandboxForm(BoundForm[CityInputs, CityInputs]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._add_city()
        self._add_empire()
        self._add_holdings()
        self._add_constants()

    def _state(self) -> CityInputs:
        return self.workspace.document.sandbox.inputs

    def _add_city(self) -> None:
        self._form.heading("City")
        self._number("Size", 1, MAX_CITY_SIZE, _field("size"), usual=30)
        cups: tuple[_Getter, _Setter] = (
            lambda city: city.luxury.trade,
            lambda city, count: edit(city, luxury=Luxury(count)),
        )
        tip = "Cups from trade. Entertainers and markets add theirs."
        self._number("Luxury", 0, MAX_LUXURY, cups, 40, tip)
        for name, kind in zip(("Entertainers", "Taxmen", "Scientists"), Specialist, strict=True):
            self._number(name, 0, MAX_CITY_SIZE, _specialists(kind), usual=12)
        self._number("Garrison", 0, MAX_UNITS, _units("garrison"), 6, "Units with an attack value")
        self._number("Units away", 0, MAX_UNITS, _units("away"), usual=12)

    def _add_empire(self) -> None:
        rules, rulers = self._state().rules, list(Ruler)
        self._form.heading("Empire")
        government: tuple[_Getter, _Setter] = (
            lambda city: city.government,
            lambda city, row: edit(city, government=Government(row)),
        )
        self._choice("Government", rules.governments, government)
        self._choice("Difficulty", rules.difficulties, _field("difficulty"))
        ruler: tuple[_Getter, _Setter] = (
            lambda city: rulers.index(city.ruler),
            lambda city, row: edit(city, ruler=rulers[row]),
        )
        self._choice("Player", tuple(ruler.capitalize() for ruler in rulers), ruler)
        self._number("Cities", 1, MAX_CITIES, _field("city_count"), usual=100)
        tip = "The city's place in the game's list of all cities; it picks the pattern's column"
        self._number("Slot", 0, MAX_CITIES, _field("slot"), 40, tip)
        self._check(
            "Large map", _field("large_map"), "Set when a map of 6,000 tiles or more is made"
        )

    def _add_holdings(self) -> None:
        rules = self._state().rules
        self._form.heading("Buildings")
        for building in MOOD_BUILDINGS:
            self._check(rules.buildings[building].name, _holding("buildings", building))
        self._form.heading("Wonders")
        for wonder in MOOD_WONDERS:
            self._choice(rules.wonders[wonder].name, tuple(Placement), _wonder(wonder), wide=True)
        self._form.heading("Advances")
        for advance in MOOD_ADVANCES:
            self._check(rules.advances[advance], _holding("advances", advance))
        for wonder in MOOD_WONDERS:
            if (expiry := rules.wonders[wonder].expires) >= 0:
                tip = f"{rules.wonders[wonder].name} expires once any civ knows this"
                if expiry not in MOOD_ADVANCES:
                    self._check(rules.advances[expiry], _holding("advances", expiry), tip)
                name = f"A rival knows {rules.advances[expiry]}"
                self._check(name, _holding("rival_advances", expiry), tip)

    def _add_constants(self) -> None:
        self._form.heading("Cosmic constants")
        tip = "The size at which unhappiness starts at Chieftain"
        self._number("First unhappy", *FIRST_UNHAPPY_SIZES, _field("first_unhappy_size"), tip=tip)
        tip = "The higher it is, the more cities are free of extra unhappiness"
        self._number("Riot factor", *RIOT_FACTORS, _field("riot_factor"), tip=tip)
        tip = "Matters only in a capital, when “First unhappy” less the difficulty is below 2"
        self._check("The garrison's home is this city", _field("garrison_is_local"), tip)

    def _apply(self, name: str, inputs: CityInputs, merge: bool) -> None:
        self.workspace.edit_sandbox(f"set {name} in the sandbox", inputs, name if merge else None)
