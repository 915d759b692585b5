"""The bundled example empire, whose map is drawn in letters."""

from functools import cache

from msgspec import Struct

from inspector.engine.empire.game import NOWHERE, City, Civ, Game, Rates, Route, Unit
from inspector.engine.empire.tiles import OCEAN, RIVER, Map, Position, Works
from inspector.engine.happiness.inputs import Ruler, Specialist
from inspector.engine.rules import Government, Rules
from inspector.formats.bundled import resource
from inspector.formats.civ2.rules import default_rules
from inspector.formats.files import parse_toml, validated

_TERRAIN_LETTERS = "dpgfhmtasj."
_WORKS = {"r": Works.ROAD, "i": Works.ROAD | Works.IRRIGATION, "m": Works.ROAD | Works.MINE}
_UNEXPLORED = "?"
_PLAYER = 1


class _City(Struct, forbid_unknown_fields=True):
    name: str
    at: Position
    worked: frozenset[int]
    owner: int = _PLAYER
    entertainers: int = 0
    food_box: int = 0
    buildings: tuple[str, ...] = ()
    wonders: tuple[str, ...] = ()
    garrison: tuple[str, ...] = ()
    away: tuple[tuple[str, Position], ...] = ()
    routes: tuple[str, ...] = ()
    in_disorder: bool = False


class _Civ(Struct, forbid_unknown_fields=True):
    name: str
    ruler: Ruler
    government: str
    rates: Rates
    advances: tuple[str, ...] = ()


class _Empire(Struct, forbid_unknown_fields=True):
    difficulty: str
    turn: int
    seed: int
    terrain: str
    works: str
    civs: tuple[_Civ, ...]
    cities: tuple[_City, ...]


def _draw_map(empire: _Empire) -> Map:
    rows = empire.terrain.split()
    sites = {(x // 2, y) for x, y in (city.at for city in empire.cities)}
    cells = bytearray()
    for y, (grounds, marks) in enumerate(zip(rows, empire.works.split(), strict=True)):
        for column, (ground, mark) in enumerate(zip(grounds, marks, strict=True)):
            terrain = _TERRAIN_LETTERS.index(ground.lower())
            works = Works.CITY if (column, y) in sites else _WORKS.get(mark, 0)
            seen = 0xFF ^ (mark == _UNEXPLORED) << _PLAYER
            cells.extend((terrain | RIVER * ground.isupper(), works, 0, terrain != OCEAN, seen, 0))
    return Map(2 * len(rows[0]), len(rows), flat=True, seed=empire.seed, cells=bytes(cells))


def _found(slot: int, city: _City, empire: _Empire, rules: Rules) -> City:
    buildings = [building.name for building in rules.buildings]
    cities = [other.name for other in empire.cities]
    return City(
        slot=slot,
        name=city.name,
        owner=city.owner,
        position=city.at,
        size=len(city.worked) + city.entertainers,
        worked=city.worked,
        specialists=(Specialist.ENTERTAINER,) * city.entertainers,
        buildings=frozenset(map(buildings.index, city.buildings)),
        routes=tuple(Route(cities.index(partner)) for partner in city.routes),
        food_box=city.food_box,
        in_disorder=city.in_disorder,
    )


def _raise_units(empire: _Empire, rules: Rules) -> tuple[Unit, ...]:
    kinds = [kind.name for kind in rules.units]
    units: list[Unit] = []
    for home, city in enumerate(empire.cities):
        for name, position in (*((name, city.at) for name in city.garrison), *city.away):
            units.append(Unit(len(units), kinds.index(name), city.owner, position, home))
    return tuple(units)


@cache
def example_game() -> Game:
    rules = default_rules()
    text = resource("examples/empire.toml").read_text(encoding="utf-8")
    empire = validated(parse_toml(text, 1), _Empire)
    built = {name: slot for slot, city in enumerate(empire.cities) for name in city.wonders}
    civs = tuple(
        Civ(
            civ.name,
            civ.ruler,
            Government(rules.governments.index(civ.government)),
            frozenset(map(rules.advances.index, civ.advances)),
            city_count=sum(city.owner == owner for city in empire.cities),
        )
        for owner, civ in enumerate(empire.civs)
    )
    return Game(
        rules=rules,
        map=_draw_map(empire),
        difficulty=rules.difficulties.index(empire.difficulty),
        civs=civs,
        rates=tuple(civ.rates for civ in empire.civs),
        cities=tuple(_found(slot, city, empire, rules) for slot, city in enumerate(empire.cities)),
        units=_raise_units(empire, rules),
        wonders=tuple(built.get(wonder.name, NOWHERE) for wonder in rules.wonders),
        turn=empire.turn,
    )
