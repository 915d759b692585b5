"""Reads a Multiplayer Gold save. Offsets are decimal and all integers are little-endian."""

import struct
from pathlib import Path

from inspector.engine.empire.game import (
    BARBARIANS,
    NOWHERE,
    City,
    Civ,
    Game,
    Rates,
    Route,
    Stored,
    Unit,
)
from inspector.engine.empire.tiles import CENTRE, TERRAIN_MASK, TILE_BYTES, Map
from inspector.engine.errors import InputError, require_range
from inspector.engine.happiness.inputs import PRODUCTIVE_SPECIALISTS, Ruler, Specialist
from inspector.engine.rules import (
    CITY_BUILDINGS,
    MAX_CITY_SIZE,
    Advance,
    Government,
    Rules,
)
from inspector.formats.civ2.rules import default_rules
from inspector.formats.civ2.signature import check_signature
from inspector.formats.files import MIB, blame, read_bytes

SAVE_ENDINGS = (".sav", ".scn", ".net", ".hot")
"""For finding saves. Reading one goes by its bytes alone."""
MAX_SAVE_BYTES = 16 * MIB
MAX_CITY_SLOTS = 256
MAX_UNIT_SLOTS = 8192

_CIVS = 8
_NAMES_AT, _NAMES_SIZE = 342, 242
_CIVS_AT, _CIV_SIZE = 2278, 1428
_MAP_AT = 13702
_GAP_BEFORE_UNITS = 1024
_FLAT_WORLD, _LARGE_MAP, _SCENARIO_GAME, _ALLIANCE = 0x8000, 0x04, 0x80, 0x08
_NO_HOME = 255

_HEADER = struct.Struct("<12x H 6x H 6x H 14x B 2x B 10x H H 204x 28h")
_CIV = struct.Struct("<6x h 11x B B B 10x 8I 24x 13s 3x h")
_MAP = struct.Struct("<7H")
_UNIT = struct.Struct("<h h 2x B B 8x B 9x I 2x")
_CITY = struct.Struct("<h h I B b 12x I h 2x h 16s I 5s b b 6x 3s 6s h h h B B B B I")


def _section(data: bytes, start: int, length: int, what: str) -> bytes:
    if len(data) < start + length:
        raise InputError(
            f"the save is cut short: it ends at byte {len(data):,}, "
            f"but its {what} run to byte {start + length:,}"
        )
    return data[start : start + length]


def _text(field: bytes) -> str:
    """Bytes after the first NUL are leftovers."""
    text = field.partition(b"\0")[0].decode("cp1252", errors="replace")
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()


def _bits(field: bytes | int, rows: range) -> frozenset[int]:
    mask = field if isinstance(field, int) else int.from_bytes(field, "little")
    return frozenset([row for row in rows if mask >> row & 1])


def _read_civ(data: bytes, owner: int, humans: int, rules: Rules) -> tuple[Civ, Rates]:
    record = _CIV.unpack_from(data, _CIVS_AT + owner * _CIV_SIZE)
    tribe, science, tax, government, *treaties, known, city_count = record
    require_range(f"the government of civ {owner}", government, 0, Government.DEMOCRACY)
    require_range(f"tax plus science of civ {owner}, in tenths,", tax + science, 0, 10)
    if owner == BARBARIANS:
        name, ruler, advances = "Barbarians", Ruler.BARBARIAN, frozenset[int]()
    else:
        start = _NAMES_AT + owner * _NAMES_SIZE + 26
        stock_name = rules.tribes[tribe] if 0 <= tribe < len(rules.tribes) else f"Civ {owner}"
        name = _text(data[start : start + 24]) or stock_name
        ruler = Ruler.HUMAN if humans >> owner & 1 else Ruler.COMPUTER
        advances = _bits(known, range(100)) - {Advance.FUTURE_TECHNOLOGY}
    allies = frozenset(other for other, treaty in enumerate(treaties) if treaty & _ALLIANCE)
    civ = Civ(name, ruler, Government(government), advances, city_count, allies)
    return civ, Rates(tax, science)


def _read_map(data: bytes, flat: bool, rules: Rules) -> tuple[Map, int]:
    """Return the map and the offset of the units."""
    width, height, area, _, seed, coarse_width, coarse_height = _MAP.unpack_from(data, _MAP_AT)
    if not area or width % 2 or area != width // 2 * height:
        raise InputError(f"the map is damaged: {width // 2} × {height} tiles do not make {area}")
    start = _MAP_AT + _MAP.size + (_CIVS - 1) * area
    cells = _section(data, start, TILE_BYTES * area, "tiles")
    highest = max(ground & TERRAIN_MASK for ground in set(cells[::TILE_BYTES]))
    require_range("a tile's terrain", highest, 0, len(rules.terrain) - 1)
    end = start + len(cells) + 2 * coarse_width * coarse_height + _GAP_BEFORE_UNITS
    return Map(width, height, flat, seed, cells), end


def _read_units(records: bytes, land: Map, rules: Rules) -> tuple[Unit, ...]:
    units = []
    for slot, (x, y, kind, owner, home, alive) in enumerate(_UNIT.iter_unpack(records)):
        if not alive:
            continue
        if kind >= len(rules.units) or owner >= _CIVS:
            require_range(f"the type of unit {slot}", kind, 0, len(rules.units) - 1)
            require_range(f"the owner of unit {slot}", owner, 0, _CIVS - 1)
        position = (x, y) if land.locate(x, y) == (x, y) else None
        units.append(Unit(slot, kind, owner, position, NOWHERE if home == _NO_HOME else home))
    return tuple(units)


def _specialists(kinds: int, count: int) -> tuple[Specialist, ...]:
    """An empty slot is an entertainer, and so is everyone past the last slot."""
    return tuple(
        Specialist((kinds >> 2 * place & 3 if place < PRODUCTIVE_SPECIALISTS else 0) or 1)
        for place in range(count)
    )


def _read_city(slot: int, record: bytes, land: Map) -> City | None:
    (
        x, y, flags, owner, size, kinds, food_box, base_trade, raw_name, labour, buildings,
        producing, route_count, cargoes, partners, science, tax, trade, food, shields,
        happy, unhappy, alive,
    ) = _CITY.unpack(record)  # fmt: skip
    if not alive:
        return None
    name = _text(raw_name) or f"City {slot}"
    require_range(f"the owner of {name}", owner, 0, _CIVS - 1)
    require_range(f"the size of {name}", size, 1, MAX_CITY_SIZE)
    require_range(f"the number of specialists in {name}", labour >> 26, 0, size)
    require_range(f"the number of trade routes of {name}", route_count, 0, 3)
    if land.locate(x, y) != (x, y):
        raise InputError(f"{name} lies off the map, at {x}, {y}")
    routes = zip(struct.unpack("<3h", partners), struct.unpack("3b", cargoes), strict=True)
    return City(
        slot=slot,
        name=name,
        owner=owner,
        position=(x, y),
        size=size,
        worked=_bits(labour, range(CENTRE)),
        specialists=_specialists(kinds, labour >> 26),
        buildings=_bits(buildings, CITY_BUILDINGS),
        routes=tuple(Route(partner, cargo < 0) for partner, cargo in routes)[:route_count],
        food_box=food_box,
        building_now=-producing if producing < 0 else None,
        in_disorder=bool(flags & 1),
        celebrating=bool(flags & 2),
        stored=Stored(happy, unhappy, base_trade, trade, food, shields, tax, science),
    )


def parse_save(data: bytes, rules: Rules) -> Game:
    version = check_signature(data)
    _section(data, 0, _MAP_AT + _MAP.size, "civs")
    world, flags, turn, difficulty, humans, unit_slots, city_slots, *wonders = _HEADER.unpack_from(
        data
    )
    require_range("the difficulty", difficulty, 0, len(rules.difficulties) - 1)
    require_range("the number of city slots", city_slots, 0, MAX_CITY_SLOTS)
    require_range("the number of unit slots", unit_slots, 0, MAX_UNIT_SLOTS)
    civs, rates = zip(*(_read_civ(data, civ, humans, rules) for civ in range(_CIVS)), strict=True)
    land, units_at = _read_map(data, bool(world & _FLAT_WORLD), rules)
    units = _section(data, units_at, unit_slots * _UNIT.size, "units")
    records = _section(data, units_at + len(units), city_slots * _CITY.size, "cities")
    cities = (
        _read_city(slot, records[slot * _CITY.size : (slot + 1) * _CITY.size], land)
        for slot in range(city_slots)
    )
    return Game(
        rules=rules,
        map=land,
        difficulty=difficulty,
        civs=civs,
        rates=rates,
        cities=tuple(city for city in cities if city),
        units=_read_units(units, land, rules),
        wonders=tuple(max(slot, NOWHERE) for slot in wonders),
        large_map=bool(flags & _LARGE_MAP),
        scenario=bool(flags & _SCENARIO_GAME),
        turn=turn,
        version=version,
    )


def read_save(path: Path, rules: Rules | None = None) -> Game:
    with blame(path):
        return parse_save(read_bytes(path, MAX_SAVE_BYTES), rules or default_rules())
