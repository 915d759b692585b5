"""Reading and writing files, with errors that name the file and the cause."""

import codecs
import os
import stat
import tomllib
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from inspector.engine.errors import InputError

KIB = 1024
MIB = 1024 * KIB
GAME_SIGNATURE = b"CIVILIZE\x00\x1a"
_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)

_PLAIN_WORDS = {
    "Expected": "expected",
    "Object contains ": "",
    "Object missing": "missing",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`array`": "a list",
    "`object`": "a table",
    ">=": "of at least",
    "<=": "of at most",
    "length of": "length",
}

_Value = TypeVar("_Value")


@contextmanager
def blame(source: object) -> Iterator[None]:
    """Name ``source`` in every input error from the block that names no file yet."""
    try:
        yield
    except InputError as error:
        if error.source is not None:
            raise
        raise InputError(error.cause, source, error.line) from None


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder"
    return (getattr(error, "strerror", None) or str(error)).lower()


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise InputError("this is a folder, not a file", path)
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(mode):
            raise InputError("this is not an ordinary file", path)
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {_cause(error)}", path) from None
    if len(data) > limit:
        raise InputError(f"the file is larger than the limit of {limit / MIB:g} MiB", path)
    return data


def sniff_encoding(data: bytes) -> str:
    """Tell UTF-8 and UTF-16, with or without a BOM, from Windows-1252."""
    for mark, encoding in _BOMS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if 2 * high_bytes.count(0) > len(high_bytes):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode_text(data: bytes) -> str:
    """Decode text however it was saved, with every line ending in LF."""
    text = data.decode(sniff_encoding(data), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str, newest_format: int) -> dict[str, Any]:
    """Parse one of our TOML files, checking and removing its ``format`` key."""
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise InputError("its values are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None
    version = table.pop("format", None)
    if type(version) is not int or version < 1:
        raise InputError(f"it must begin with the line `format = {newest_format}`, without quotes")
    if version > newest_format:
        raise InputError(f"format {version} needs a newer release of Civ Inspector")
    return table


def validated(table: object, kind: type[_Value]) -> _Value:
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        for jargon, words in _PLAIN_WORDS.items():
            cause = cause.replace(jargon, words)
        raise InputError(f"`{place}: {cause}" if place else cause) from None


def _is_game_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(GAME_SIGNATURE)) == GAME_SIGNATURE


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all. A game's save is never replaced."""
    scratch = None
    try:
        target = path.resolve()
        if target.exists() and not target.is_file():
            raise InputError("cannot be written: this is not an ordinary file", path)
        if _is_game_file(target):
            raise InputError("this is a Civilization II save, which is never overwritten", path)
        scratch = target.with_name(f".{uuid.uuid4().hex}.tmp")
        with scratch.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            scratch.chmod(stat.S_IMODE(target.stat().st_mode))
        scratch.replace(target)
    except (OSError, ValueError) as error:
        if scratch:
            with suppress(OSError):
                scratch.unlink()
        raise InputError(f"cannot be written: {_cause(error)}", path) from None
