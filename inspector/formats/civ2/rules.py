"""Loads the default rules, and a user's rules on top of them."""

from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from inspector.engine.errors import InputError
from inspector.engine.rules import UNREACHABLE, Improvement, Rules, UnitType
from inspector.engine.words import name_key
from inspector.formats.bundled import resource
from inspector.formats.civ2.rules_txt import parse_rules_txt
from inspector.formats.files import MIB, blame, decode_text, parse_toml, read_bytes, validated

RULES_FORMAT = 1
MAX_RULES_BYTES = MIB


def _number_advances(table: dict[str, Any], advances: object) -> None:
    """Our TOML names prerequisites and expiries; the engine numbers them."""
    names = advances if isinstance(advances, list | tuple) else ()
    numbers = {name_key(str(name)): row for row, name in enumerate(names)}
    numbers["never"] = UNREACHABLE
    for section in ("buildings", "wonders", "units"):
        rows = table.get(section)
        for row in rows if isinstance(rows, list) else ():
            for key in {"needs", "expires"} & row.keys() if isinstance(row, dict) else ():
                if name_key(str(row[key])) not in numbers:
                    raise InputError(f"`{section}`: `{key}` names no advance: {row[key]!r}")
                row[key] = numbers[name_key(str(row[key]))]


def _overlay(base: Rules, table: dict[str, Any]) -> Rules:
    merged = msgspec.to_builtins(base)
    if isinstance(table.get("cosmic"), dict):
        table["cosmic"] = merged["cosmic"] | table["cosmic"]
    rules = validated(merged | table, Rules)
    rows: tuple[Improvement | UnitType, ...] = (*rules.buildings, *rules.wonders, *rules.units)
    for row in rows:
        if max(row.needs, row.expires) >= len(rules.advances):
            raise InputError(f"{row.name} refers to an advance that the rules do not list")
    return rules


@cache
def default_rules() -> Rules:
    path = resource("rules/civ2.toml")
    with blame(path):
        table = parse_toml(decode_text(read_bytes(path, MAX_RULES_BYTES)), RULES_FORMAT)
        _number_advances(table, table["advances"])
        return validated(table, Rules)


def read_rules(path: Path) -> Rules:
    """Read our TOML or the game's RULES.TXT. What the file leaves out keeps its default."""
    defaults = default_rules()
    with blame(path):
        text = decode_text(read_bytes(path, MAX_RULES_BYTES))
        if path.suffix.lower() != ".toml":
            return _overlay(defaults, parse_rules_txt(text, defaults))
        table = parse_toml(text, RULES_FORMAT)
        _number_advances(table, table.get("advances", defaults.advances))
        return _overlay(defaults, table)
