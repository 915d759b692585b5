"""Tells by its first bytes what a file is, whatever its name."""

from inspector.engine.errors import InputError
from inspector.formats.civ2.layouts import LAYOUTS
from inspector.formats.files import GAME_SIGNATURE

_UNPATCHED_TEST_OF_TIME = 49
# gzip, bzip2, xz and zstd
_COMPRESSED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_FREECIV_SECTIONS = (b"[scenario]", b"[savefile]", b"[game]")


def _foreign(data: bytes) -> str:
    if data.startswith(_COMPRESSED):
        return "this is a compressed file, perhaps a Freeciv save, not a Civilization II save"
    if any(section in data[:4096] for section in _FREECIV_SECTIONS):
        return "this is a Freeciv save, not a Civilization II save"
    if data.startswith(b"PK\x03\x04"):
        return "this is a zip archive; unpack it and open the save inside"
    return "not a Civilization II save: it does not begin with CIVILIZE"


def check_signature(data: bytes) -> int:
    """Return the version of a save that we can read, or say what the file is instead."""
    start = len(GAME_SIGNATURE)
    if not data:
        raise InputError("the file is empty")
    if not GAME_SIGNATURE.startswith(data[:start]):
        raise InputError(_foreign(data))
    if len(data) < start + 2:
        raise InputError(f"the save is cut short: it ends at byte {len(data)}, inside its header")
    version = int.from_bytes(data[start : start + 2], "little")
    if version not in LAYOUTS:
        early = version == _UNPATCHED_TEST_OF_TIME
        origin = "the first release of Test of Time" if early else "an unknown edition"
        raise InputError(
            f"version {version}, from {origin}, is not supported; "
            f"these are: {', '.join(map(str, LAYOUTS))}"
        )
    return version
