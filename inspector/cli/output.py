"""What all commands share: one result per input, and one line per bad input."""

import json
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from inspector.engine.errors import InputError
from inspector.formats.files import blame

BAD_INPUT = 2


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per input")


def width_by_height(text: str) -> tuple[int, int]:
    """The argument type of ``--size WxH``."""
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not match:
        raise ArgumentTypeError(f"{text!r} is not a size such as 1280x720")
    return int(match[1]), int(match[2])


def _printable(text: str) -> str:
    """Keep names from users' files from steering the terminal."""
    # Old consoles lack the true minus.
    text = text.replace("−", "-")
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def complain(error: InputError) -> None:
    line = _printable(str(error)).replace("\n", " ")
    print(f"civ-inspector: {line}", file=sys.stderr)


def emit(result: str | dict[str, Any]) -> None:
    print(_printable(result) if isinstance(result, str) else json.dumps(result), flush=True)


def for_each(names: Iterable[str], describe: Callable[[str], str | dict[str, Any]]) -> int:
    """Print each input's result, going on past bad ones, and return the exit status."""
    status = 0
    for name in names:
        try:
            with blame(Path(name)):
                emit(describe(name))
        except InputError as error:
            complain(error)
            status = BAD_INPUT
    return status
