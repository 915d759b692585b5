"""What-if changes. Each is a frozen value that turns one game into another."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct, structs

from inspector.engine.empire.game import BARBARIANS, NOWHERE, City, Game, Rates
from inspector.engine.empire.rates import rates_text, within_limit
from inspector.engine.empire.realm import Realm
from inspector.engine.empire.tiles import CENTRE
from inspector.engine.happiness.faces import SPECIALIST_FACES, census
from inspector.engine.happiness.inputs import Specialist
from inspector.engine.happiness.sandbox import Placement
from inspector.engine.rules import Building, Government
from inspector.engine.words import counted

_Item = TypeVar("_Item")


def _put(items: tuple[_Item, ...], place: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:place], item, *items[place + 1 :])


def _toggled(rows: frozenset[int], row: int, present: bool) -> frozenset[int]:
    return rows | {row} if present else rows - {row}


def _with_civ(game: Game, owner: int, **fields: Any) -> Game:
    civ = structs.replace(game.civs[owner], **fields)
    return structs.replace(game, civs=_put(game.civs, owner, civ))


def _with_city(game: Game, slot: int, **fields: Any) -> Game:
    cities = (
        structs.replace(city, **fields) if city.slot == slot else city for city in game.cities
    )
    return structs.replace(game, cities=tuple(cities))


def city_in(game: Game, slot: int) -> City:
    return next(city for city in game.cities if city.slot == slot)


class Change(Struct, frozen=True, tag=True):
    @property
    def subject(self) -> tuple[object, ...]:
        """What is being set: the kind and the first field. A later change replaces this one."""
        return type(self), structs.astuple(self)[0]

    def apply(self, game: Game) -> Game:
        raise NotImplementedError

    def describe(self, loaded: Game) -> str:
        raise NotImplementedError

    def outcome(self, game: Game) -> str:
        """Like :meth:`describe`, but ``game`` only lends its names: it may be of another turn."""
        return self.describe(game).partition(", was ")[0]

    def in_force(self, game: Game) -> "Change":
        """What the other changes have left of this one, in the game that they all make."""
        return self


class SetRates(Change, frozen=True):
    owner: int
    rates: Rates

    def in_force(self, game: Game) -> Change:
        return SetRates(self.owner, game.rates[self.owner])

    def apply(self, game: Game) -> Game:
        rates = within_limit(self.rates, game.civs[self.owner].government)
        return structs.replace(game, rates=_put(game.rates, self.owner, rates))

    def describe(self, loaded: Game) -> str:
        return f"{loaded.civs[self.owner].name}: {rates_text(self.rates)}"


class SetGovernment(Change, frozen=True):
    owner: int
    government: Government

    def apply(self, game: Game) -> Game:
        if self.government is game.civs[self.owner].government:
            return game
        game = _with_civ(game, self.owner, government=self.government)
        return SetRates(self.owner, game.rates[self.owner]).apply(game)

    def describe(self, loaded: Game) -> str:
        civ, names = loaded.civs[self.owner], loaded.rules.governments
        return f"{civ.name}: {names[self.government]}, was {names[civ.government]}"


class SetDifficulty(Change, frozen=True):
    difficulty: int

    @property
    def subject(self) -> tuple[object, ...]:
        return (SetDifficulty,)

    def apply(self, game: Game) -> Game:
        return structs.replace(game, difficulty=self.difficulty)

    def describe(self, loaded: Game) -> str:
        names = loaded.rules.difficulties
        return f"{names[self.difficulty]}, was {names[loaded.difficulty]}"


class SetCityCount(Change, frozen=True):
    owner: int
    count: int

    def apply(self, game: Game) -> Game:
        return _with_civ(game, self.owner, city_count=self.count)

    def describe(self, loaded: Game) -> str:
        civ = loaded.civs[self.owner]
        gained = self.count - civ.city_count
        cities = counted(abs(gained), "city", "cities")
        return f"{civ.name}: {cities} {'gained' if gained > 0 else 'lost'}"

    def outcome(self, game: Game) -> str:
        return f"{game.civs[self.owner].name}: {counted(self.count, 'city', 'cities')}"


class SetAdvance(Change, frozen=True):
    owner: int
    advance: int
    known: bool

    @property
    def subject(self) -> tuple[object, ...]:
        return SetAdvance, self.owner, self.advance

    def apply(self, game: Game) -> Game:
        advances = _toggled(game.civs[self.owner].advances, self.advance, self.known)
        return _with_civ(game, self.owner, advances=advances)

    def describe(self, loaded: Game) -> str:
        advance = loaded.rules.advances[self.advance]
        return f"{loaded.civs[self.owner].name}: {'with' if self.known else 'without'} {advance}"


class SetRivalAdvance(SetAdvance, frozen=True):
    """Gives an advance to all of ``owner``'s rivals, or takes it from them, naming none."""

    @property
    def subject(self) -> tuple[object, ...]:
        return SetRivalAdvance, self.owner, self.advance

    def apply(self, game: Game) -> Game:
        rivals = [civ for civ in range(len(game.civs)) if civ not in (BARBARIANS, self.owner)]
        if any(self.advance in game.civs[rival].advances for rival in rivals) != self.known:
            for rival in rivals:
                game = SetAdvance(rival, self.advance, self.known).apply(game)
        return game

    def describe(self, loaded: Game) -> str:
        return f"{'A' if self.known else 'No'} rival knows {loaded.rules.advances[self.advance]}"


class PlaceWonder(Change, frozen=True):
    wonder: int
    slot: int

    def apply(self, game: Game) -> Game:
        return structs.replace(game, wonders=_put(game.wonders, self.wonder, self.slot))

    def describe(self, loaded: Game) -> str:
        place = "lost" if self.slot == NOWHERE else f"in {city_in(loaded, self.slot).name}"
        return f"{loaded.rules.wonders[self.wonder].name} {place}"


def place_wonder(realm: Realm, wonder: int, city: City, place: Placement) -> PlaceWonder:
    """Where the save's own place for the wonder fits the wish, it goes back there."""
    own = [other.slot for other in realm.cities_of(city.owner)]
    saved = realm.origin.game.wonders[wonder]
    if place is Placement.NONE:
        return PlaceWonder(wonder, NOWHERE if saved in own else saved)
    others = [slot for slot in (saved, *own) if slot in own and slot != city.slot]
    return PlaceWonder(wonder, others[0] if others and place is Placement.ELSEWHERE else city.slot)


class SetBuilding(Change, frozen=True):
    slot: int
    building: int
    present: bool

    @property
    def subject(self) -> tuple[object, ...]:
        return SetBuilding, self.slot, self.building

    def apply(self, game: Game) -> Game:
        city = city_in(game, self.slot)
        if self.building == Building.PALACE and self.present:
            # A new Palace replaces the old one.
            for other in game.cities:
                if other.owner == city.owner and Building.PALACE in other.buildings:
                    game = _with_city(game, other.slot, buildings=other.buildings - {self.building})
        return _with_city(
            game, self.slot, buildings=_toggled(city.buildings, self.building, self.present)
        )

    def describe(self, loaded: Game) -> str:
        name = loaded.rules.buildings[self.building].name
        return f"{city_in(loaded, self.slot).name}: {'with' if self.present else 'without'} {name}"


class SetCitizens(Change, frozen=True):
    """The size and what each citizen does, which cannot be set apart."""

    slot: int
    size: int
    worked: frozenset[int]
    specialists: tuple[Specialist, ...]

    @classmethod
    def of(cls, city: City) -> "SetCitizens":
        return cls(city.slot, city.size, city.worked, city.specialists)

    def apply(self, game: Game) -> Game:
        return _with_city(
            game, self.slot, size=self.size, worked=self.worked, specialists=self.specialists
        )

    def describe(self, loaded: Game) -> str:
        city, parts = city_in(loaded, self.slot), []
        if self.size != city.size:
            parts.append(f"size {self.size}, was {city.size}")
        if self.specialists != city.specialists:
            row = tuple(SPECIALIST_FACES[kind] for kind in self.specialists)
            parts.append(census(row) or "no specialists")
        if self.worked - city.worked and city.worked - self.worked:
            parts.append("other tiles")
        return f"{city.name}: {'; '.join(parts)}"

    def outcome(self, game: Game) -> str:
        idle = census(tuple(SPECIALIST_FACES[kind] for kind in self.specialists))
        return f"{city_in(game, self.slot).name}: size {self.size}; {idle or 'no specialists'}"


def _share_no_tile(game: Game, loaded: Realm, slots: Iterable[int]) -> Game:
    """Taking one change back can return a tile to a city after its neighbour has taken it."""
    hands = Counter(
        (city.layer, loaded.radius(city.slot)[index])
        for city in game.cities
        for index in (CENTRE, *city.worked)
    )
    for slot in slots:
        city, radius = city_in(game, slot), loaded.radius(slot)
        taken = city.worked - loaded.cities[slot].worked
        if shared := {index for index in taken if hands[city.layer, radius[index]] > 1}:
            hands.subtract((city.layer, radius[index]) for index in shared)
            idle = city.specialists + (Specialist.ENTERTAINER,) * len(shared)
            game = _with_city(game, slot, worked=city.worked - shared, specialists=idle)
    return game


def fitting(changes: Iterable[Change], game: Game) -> tuple[Change, ...]:
    """Without those for a city or an advance that another course or other rules have taken."""
    slots = {NOWHERE, *(city.slot for city in game.cities)}
    return tuple(
        change
        for change in changes
        if getattr(change, "slot", NOWHERE) in slots
        and getattr(change, "advance", 0) < len(game.rules.advances)
    )


def apply_changes(loaded: Realm, changes: Iterable[Change]) -> Game:
    """Apply in order, but the rates last, since their limit depends on the government."""
    game = loaded.game
    ordered = sorted(changes, key=lambda change: isinstance(change, SetRates))
    for change in ordered:
        game = change.apply(game)
    slots = [change.slot for change in ordered if isinstance(change, SetCitizens)]
    return _share_no_tile(game, loaded, slots) if slots else game


def with_changes(
    loaded: Realm, changes: tuple[Change, ...], new: Iterable[Change]
) -> tuple[Change, ...]:
    """Add to a list of changes, dropping those replaced and any that would do nothing."""
    for change in new:
        others = tuple(other for other in changes if other.subject != change.subject)
        changes = (*others, change)
        if apply_changes(loaded, others) == apply_changes(loaded, changes):
            changes = others
    return changes
