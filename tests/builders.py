"""Builds saves byte by byte, at the offsets of the format rather than through our reader."""

import struct
from dataclasses import dataclass, field

from inspector.engine.empire.survey import Survey
from inspector.engine.happiness.inputs import Holdings, Luxury, Specialist
from inspector.engine.happiness.sandbox import edit, plain_city
from inspector.engine.rules import Government
from inspector.formats.civ2.rules import default_rules
from inspector.formats.civ2.save import parse_save

WIDTH, HEIGHT = 40, 24
PLAINS = 1
WARRIORS, FIGHTER, BOMBER, SETTLERS, CARAVAN = 2, 27, 28, 0, 48
DEITY = 5


def typed_city(
    size,
    difficulty=DEITY,
    government=Government.DESPOTISM,
    cups=0,
    taxmen=0,
    garrison=0,
    away=0,
    here=(),
    elsewhere=(),
    buildings=(),
    advances=(),
    rivals=(),
    **fields,
):
    rules = default_rules()
    sets = map(frozenset, (buildings, advances, rivals, (*here, *elsewhere), here))
    return edit(
        plain_city(rules, size, difficulty, government),
        holdings=Holdings(rules, *sets),
        luxury=Luxury(cups),
        specialists=(Specialist.TAXMAN,) * taxmen,
        garrison=("",) * garrison,
        away=("",) * away,
        **fields,
    )


def _mask(bits):
    return sum(1 << bit for bit in set(bits))


@dataclass
class CityRecord:
    name: str = "Alba"
    at: tuple = (10, 10)
    owner: int = 1
    size: int = 3
    specialists: tuple = ()
    worked: tuple | None = None
    buildings: tuple = ()
    routes: tuple = ()
    """Pairs of partner slot and commodity."""
    flags: int = 0
    food_box: int = 0
    base_trade: int = 0
    trade: int = 0
    happy: int = 0
    unhappy: int = 0
    alive: bool = True

    def pack(self):
        record = bytearray(88)
        workers = range(min(20, self.size - len(self.specialists)))
        worked = _mask((20, *(workers if self.worked is None else self.worked)))
        kinds = sum(kind << 2 * place for place, kind in enumerate(self.specialists[:16]))
        struct.pack_into("<hhIBb", record, 0, *self.at, self.flags, self.owner, self.size)
        struct.pack_into("<Ih2xh", record, 22, kinds, self.food_box, self.base_trade)
        struct.pack_into("16s", record, 32, self.name.encode("cp1252") + b"\0junk")
        struct.pack_into("<I", record, 48, worked | len(self.specialists) << 26)
        record[52:57] = _mask(self.buildings).to_bytes(5, "little")
        record[58] = len(self.routes)
        for place, (partner, commodity) in enumerate(self.routes):
            struct.pack_into("b", record, 65 + place, commodity)
            struct.pack_into("<h", record, 68 + 2 * place, partner)
        struct.pack_into("<h2xBBI", record, 78, self.trade, self.happy, self.unhappy, self.alive)
        return record


@dataclass
class UnitRecord:
    at: tuple = (10, 10)
    kind: int = WARRIORS
    owner: int = 1
    home: int = 0
    alive: bool = True

    def pack(self):
        return struct.pack(
            "<hh2xBB8xB9xI2x", *self.at, self.kind, self.owner, self.home, self.alive
        )


@dataclass
class SaveFile:
    """Civ 1 is human. The whole map is explored Plains without specials, unless ``tiles`` says."""

    cities: list = field(default_factory=lambda: [CityRecord()])
    units: list = field(default_factory=list)
    version: int = 44
    difficulty: int = DEITY
    government: int = Government.MONARCHY
    tax: int = 5
    science: int = 5
    city_count: int | None = None
    flags: int = 0
    turn: int = 7
    advances: dict = field(default_factory=dict)
    wonders: dict = field(default_factory=dict)
    tiles: dict = field(default_factory=dict)
    """A position's first two bytes."""
    everywhere: tuple = (PLAINS | 0x40, 0)

    def pack(self):
        data = bytearray(13702)
        data[:12] = b"CIVILIZE\0\x1a" + struct.pack("<H", self.version)
        struct.pack_into("<H6xH", data, 20, self.flags, self.turn)
        data[44], data[47] = self.difficulty, 0b10
        struct.pack_into("<HH", data, 58, len(self.units), len(self.cities))
        struct.pack_into("<28h", data, 266, *(self.wonders.get(row, -1) for row in range(28)))
        for civ in range(8):
            start = 2278 + 1428 * civ
            data[start + 6] = civ
            data[start + 19 : start + 22] = bytes((self.science, self.tax, self.government))
            data[start + 88 : start + 101] = _mask(self.advances.get(civ, ())).to_bytes(
                13, "little"
            )
            owned = sum(city.owner == civ and city.alive for city in self.cities)
            struct.pack_into("<h", data, start + 104, self.city_count or owned)
        area = WIDTH // 2 * HEIGHT
        data += struct.pack("<7H", WIDTH, HEIGHT, area, 0, 0, 10, 6) + bytes(7 * area)
        sites = {city.at for city in self.cities if city.alive}
        for y in range(HEIGHT):
            for x in range(y % 2, WIDTH, 2):
                ground, works = self.tiles.get((x, y), self.everywhere)
                data += bytes((ground, 0x02 if (x, y) in sites else works, 0, 1, 0xFF, 0))
        data += bytes(2 * 10 * 6 + 1024)
        for record in (*self.units, *self.cities):
            data += record.pack()
        return bytes(data)

    def write(self, path):
        path.write_bytes(self.pack())
        return path

    def survey(self):
        return Survey(parse_save(self.pack(), default_rules()))
