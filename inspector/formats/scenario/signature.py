"""Tells a scenario file from any other, without loading what reads one."""

from contextlib import suppress
from pathlib import Path

ENDING = ".civscenario"
SETTINGS = "scenario.json"
ZIP_SIGNATURE = b"PK\x03\x04"
_FIRST_NAME_AT = 30


def is_scenario(path: Path) -> bool:
    """A zip that begins with our settings. One that was packed again needs our ending instead."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_FIRST_NAME_AT + len(SETTINGS))
            ours = head[_FIRST_NAME_AT:] == SETTINGS.encode() or path.suffix.lower() == ENDING
            return ours and head.startswith(ZIP_SIGNATURE)
    return False
