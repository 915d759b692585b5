"""The game's RULES.TXT. A row means what its position means; its name is only a label."""

import re
from itertools import takewhile
from typing import Any, NamedTuple

import msgspec

from inspector.engine.arithmetic import clamp
from inspector.engine.errors import InputError
from inspector.engine.rules import FIRST_UNHAPPY_SIZES, NO_ADVANCE, RIOT_FACTORS, UNREACHABLE, Rules

_CODES = """
    AFl Alp Amp Ast Ato Aut Ban Bri Bro Cer  Che Chi CoL CA Cmb Cmn Cmp Csc Cst Cor
    Cur Dem Eco E1 E2 Eng Env Esp Exp Feu  Fli Fun FP Gen Gue Gun Hor Ind Inv Iro
    Lab Las Ldr Lit Too Mag Map Mas MP Mat  Med Met Min Mob Mon MT Mys Nav NF NP
    Phi Phy Pla Plu PT Pot Rad RR Rec Ref  Rfg Rep Rob Roc San Sea SFl Sth SE Stl
    Sup Tac The ToG Tra Uni War Whe Wri ...  U1 U2 U3 X1 X2 X3 X4 X5 X6 X7
"""
_ADVANCE_ROWS = {code: row for row, code in enumerate(_CODES.split())} | {"no": UNREACHABLE}
# The line of each constant, counted from 1, and the range into which the game forces it.
_COSMIC = {
    "food_per_citizen": (3, 0, 10),
    "food_box_rows": (4, 4, 20),
    "settler_food_early": (6, 0, 10),
    "settler_food_late": (7, 0, 10),
    "first_unhappy_size": (8, *FIRST_UNHAPPY_SIZES),
    "riot_factor": (9, *RIOT_FACTORS),
    "size_without_aqueduct": (10, 4, 50),
    "size_without_sewer": (11, 4, 50),
    "free_units_monarchy": (14, 0, 255),
    "free_units_communism": (15, 0, 255),
    "free_units_fundamentalism": (16, 0, 255),
    "communism_palace_distance": (17, 0, 20),
    "fundamentalism_science_loss": (18, 0, 100),
    "fundamentalism_science_rate": (22, 0, 10),
}
_BUILDINGS, _WONDERS, _TERRAINS = 39, 28, 11
_SHIELDS_PER_ROW = 10
_LEADING_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")


class _Row(NamedTuple):
    section: str
    line: int
    text: str

    def field(self, column: int) -> str:
        """Columns count from 0. The game never reads past the ones it needs."""
        fields = self.text.partition(";")[0].split(",")
        if column >= len(fields):
            cause = f"this row of @{self.section} has no column {column + 1}"
            raise InputError(cause, line=self.line)
        return fields[column].strip()

    def number(self, column: int) -> int:
        digits = _LEADING_NUMBER.match(self.field(column))
        return int(digits[0]) if digits else 0

    def advance(self, column: int) -> int:
        return _ADVANCE_ROWS.get(self.field(column), NO_ADVANCE)

    def yields(self) -> list[int]:
        return [self.number(column) for column in (3, 4, 5)]


def _sections(text: str) -> dict[str, list[_Row]]:
    sections: dict[str, list[_Row]] = {}
    name, rows = "", list[_Row]()
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.startswith("@"):
            name, rows = line[1:].upper(), []
            sections.setdefault(name, rows)
        else:
            rows.append(_Row(name, number, line))
    return sections


def _until_gap(rows: list[_Row]) -> list[_Row]:
    return list(takewhile(lambda row: row.text and not row.text.startswith(";"), rows))


def _exactly(count: int, name: str, rows: list[_Row]) -> list[_Row]:
    filled = list(takewhile(lambda row: row.text, rows[:count]))
    if len(filled) < count:
        line = rows[min(len(filled), len(rows) - 1)].line if rows else None
        raise InputError(f"@{name} has {len(filled)} rows, but needs {count}", line=line)
    return filled


def _cosmic(rows: list[_Row]) -> dict[str, int]:
    # The classic game has one line fewer than the later ones.
    rows = _exactly(22 if len(_until_gap(rows)) >= 22 else 21, "COSMIC", rows)
    constants = {
        key: clamp(rows[line - 1].number(0), low, high)
        for key, (line, low, high) in _COSMIC.items()
        if line <= len(rows)
    }
    constants["food_box_rows"] += constants["food_box_rows"] % 2
    return constants


def _improvements(sections: dict[str, list[_Row]], defaults: Rules) -> dict[str, Any]:
    rows = msgspec.to_builtins(defaults.buildings + defaults.wonders)
    if "IMPROVE" in sections:
        lines = _exactly(_BUILDINGS + _WONDERS, "IMPROVE", sections["IMPROVE"])
        for row, line in zip(rows, lines, strict=True):
            cost = line.number(1) * _SHIELDS_PER_ROW
            row.update(name=line.field(0), cost=cost, upkeep=line.number(2), needs=line.advance(3))
    if "ENDWONDER" in sections:
        lines = _exactly(_WONDERS, "ENDWONDER", sections["ENDWONDER"])
        for row, line in zip(rows[_BUILDINGS:], lines, strict=True):
            row["expires"] = line.advance(0)
    return {"buildings": rows[:_BUILDINGS], "wonders": rows[_BUILDINGS:]}


def _unit(row: _Row) -> dict[str, Any]:
    return {
        "name": row.field(0),
        "expires": row.advance(1),
        "domain": clamp(row.number(2), 0, 2),
        "attack": row.number(5),
        "cost": row.number(9) * _SHIELDS_PER_ROW,
        "role": row.number(11),
        "needs": row.advance(12),
    }


def _terrain(rows: list[_Row]) -> list[dict[str, Any]]:
    rows = _exactly(3 * _TERRAINS, "TERRAIN", rows)
    return [
        {
            "name": row.field(0),
            "yields": row.yields(),
            "irrigation": row.number(7),
            "mine": row.number(11),
            "specials": [
                {"name": special.field(0), "yields": special.yields()}
                for special in rows[kind + _TERRAINS :: _TERRAINS]
            ],
        }
        for kind, row in enumerate(rows[:_TERRAINS])
    ]


def parse_rules_txt(text: str, defaults: Rules) -> dict[str, Any]:
    """Return the tables that the file gives, in the shape of :class:`Rules`."""
    sections = _sections(text)
    if not sections.keys() & {"COSMIC", "CIVILIZE", "IMPROVE", "ENDWONDER", "UNITS", "TERRAIN"}:
        raise InputError("not a rules file: it has no section such as @COSMIC or @UNITS")
    table = _improvements(sections, defaults)
    if "COSMIC" in sections:
        table["cosmic"] = _cosmic(sections["COSMIC"])
    if "CIVILIZE" in sections:
        names = [row.field(0) for row in _until_gap(sections["CIVILIZE"])]
        table["advances"] = [*names, *defaults.advances[len(names) :]]
    if "UNITS" in sections:
        units = [_unit(row) for row in _until_gap(sections["UNITS"])]
        table["units"] = [*units, *msgspec.to_builtins(defaults.units[len(units) :])]
    if "TERRAIN" in sections:
        table["terrain"] = _terrain(sections["TERRAIN"])
    for name, key, column in (
        ("GOVERNMENTS", "governments", 0),
        ("DIFFICULTY", "difficulties", 0),
        ("LEADERS", "tribes", 5),
    ):
        if name in sections:
            rows = _exactly(len(getattr(defaults, key)), name, sections[name])
            table[key] = [row.field(column) for row in rows]
    return table
