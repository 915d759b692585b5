"""What-if changes that raise, move or disband units."""

from collections.abc import Iterable

from msgspec import structs

from inspector.engine.empire.army import cheapest_soldier
from inspector.engine.empire.changes import Change, city_in
from inspector.engine.empire.game import City, Game, Unit
from inspector.engine.empire.realm import Realm
from inspector.engine.empire.tiles import Position
from inspector.engine.rules import Domain
from inspector.engine.words import counted

_FIRST_NEW_SLOT = 100_000
_NEW_SLOTS_PER_CITY = 1_000


def raise_units(game: Game, city: City, count: int, position: Position | None) -> tuple[Unit, ...]:
    """New soldiers that the city supports. Their slots do not depend on other cities' changes."""
    first = _FIRST_NEW_SLOT + city.slot * _NEW_SLOTS_PER_CITY
    taken = {unit.slot for unit in game.units if unit.slot >= first}
    slots = [slot for slot in range(first, first + len(taken) + count) if slot not in taken]
    kind = cheapest_soldier(game.rules, game.civs[city.owner].advances)
    return tuple(
        Unit(slot, kind, city.owner, position, city.slot, city.layer) for slot in slots[:count]
    )


def can_come_home(game: Game, unit: Unit) -> bool:
    """A bomber or a missile counts as away wherever it is."""
    return game.rules.units[unit.kind].domain is not Domain.AIR


def _without(game: Game, gone: Iterable[Unit], added: Iterable[Unit] = ()) -> Game:
    slots = {unit.slot for unit in gone}
    kept = [unit for unit in game.units if unit.slot not in slots]
    return structs.replace(game, units=tuple(sorted([*kept, *added], key=lambda unit: unit.slot)))


class SetGarrison(Change, frozen=True):
    """More units are newly built here; fewer are disbanded."""

    slot: int
    count: int

    def apply(self, game: Game) -> Game:
        home = Realm(game).household(self.slot)
        garrison = home.muster.garrison
        new = raise_units(game, home.city, max(0, self.count - len(garrison)), home.city.position)
        return _without(game, garrison[self.count :], new)

    def in_force(self, game: Game) -> Change:
        return SetGarrison(self.slot, len(Realm(game).household(self.slot).muster.garrison))

    def describe(self, loaded: Game) -> str:
        return f"{city_in(loaded, self.slot).name}: a garrison of {self.count}"


class SetAway(Change, frozen=True):
    """More units are newly built and sent out; fewer come home, or are disbanded if they fly."""

    slot: int
    count: int

    def apply(self, game: Game) -> Game:
        home = Realm(game).household(self.slot)
        away = sorted(home.muster.away, key=lambda unit: can_come_home(game, unit))
        leaving = away[self.count :]
        returned = [
            structs.replace(unit, position=home.city.position, layer=home.city.layer)
            for unit in leaving
            if can_come_home(game, unit)
        ]
        new = raise_units(game, home.city, max(0, self.count - len(away)), None)
        return _without(game, leaving, (*returned, *new))

    def in_force(self, game: Game) -> Change:
        return SetAway(self.slot, len(Realm(game).household(self.slot).muster.away))

    def describe(self, loaded: Game) -> str:
        return f"{city_in(loaded, self.slot).name}: {counted(self.count, 'unit')} away"


class BringHome(Change, frozen=True):
    unit: Unit

    @property
    def slot(self) -> int:
        return self.unit.home

    def apply(self, game: Game) -> Game:
        if self.unit not in game.units:
            return game
        home = city_in(game, self.unit.home)
        returned = structs.replace(self.unit, position=home.position, layer=home.layer)
        return _without(game, [self.unit], [returned])

    def describe(self, loaded: Game) -> str:
        return (
            f"{city_in(loaded, self.unit.home).name}: {unit_label(loaded, self.unit)} brought home"
        )


def unit_label(game: Game, unit: Unit) -> str:
    name = game.rules.units[unit.kind].name
    return f"{name} at ({unit.position[0]}, {unit.position[1]})" if unit.position else name
