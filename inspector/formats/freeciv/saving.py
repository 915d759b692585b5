"""Writing an edited ruleset back. ``saved`` is always the value last read from or written to disk.

Keeping it apart from the edited value lets undo pass back over a save.
"""

from collections.abc import Iterator
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path

from inspector.engine.errors import InputError
from inspector.formats.files import read_bytes, write_atomically
from inspector.formats.freeciv.reader import RulesetFiles, read_ruleset
from inspector.formats.freeciv.source import Source
from inspector.formats.freeciv.tokens import MAX_TEXT


def changed_files(saved: RulesetFiles, edited: RulesetFiles) -> list[Path]:
    """The files that a save would write."""
    return [
        path
        for path, source in edited.sources.items()
        if path in saved.sources and source.data != saved.sources[path].data
    ]


def _lines(source: Source) -> list[str]:
    return source.text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def difference(saved: RulesetFiles, edited: RulesetFiles) -> str:
    """A unified diff of what a save would change; empty if nothing."""

    def lines() -> Iterator[str]:
        for path in changed_files(saved, edited):
            beside = saved.path.parent
            name = (path.relative_to(beside) if path.is_relative_to(beside) else path).as_posix()
            before, after = _lines(saved.sources[path]), _lines(edited.sources[path])
            yield from unified_diff(before, after, name, name, lineterm="")

    return "".join(f"{line}\n" for line in lines())


def _is_as_read(source: Source) -> bool:
    with suppress(InputError):
        return read_bytes(source.path, MAX_TEXT) == source.data
    return False


def changed_on_disk(saved: RulesetFiles) -> list[Path]:
    """The files that something else has changed or removed. Our own save is not among them."""
    return [path for path, source in saved.sources.items() if not _is_as_read(source)]


def save(saved: RulesetFiles, edited: RulesetFiles) -> list[Path]:
    """Write every changed file or none, and return them. ``edited`` is then the saved value."""
    paths = changed_files(saved, edited)
    if paths and saved.is_bundled:
        raise InputError("the bundled ruleset is never changed; save a copy of it")
    for path in paths:
        if not _is_as_read(saved.sources[path]):
            raise InputError("has changed on disk since it was read, so nothing was saved", path)
    for done, path in enumerate(paths):
        try:
            write_atomically(path, edited.sources[path].data)
        except InputError:
            for written in paths[:done]:
                write_atomically(written, saved.sources[written].data)
            raise
    return paths


def save_copy(files: RulesetFiles, folder: Path) -> RulesetFiles:
    """Write the files as edited into ``folder``, replacing none, and open the copy.

    This is for a ruleset that stands alone, like the bundled one: includes name their folder.
    """
    if files.included:
        raise InputError("a ruleset with includes cannot be copied from here", files.path)
    copies = {folder / path.name: source.data for path, source in files.sources.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [path for path in copies if path.exists()]
    except (OSError, ValueError):
        raise InputError("this folder cannot be made or entered", folder) from None
    if taken:
        raise InputError("is already there; choose a folder that holds no ruleset", taken[0])
    for done, (path, data) in enumerate(copies.items()):
        try:
            write_atomically(path, data)
        except InputError:
            for written in list(copies)[:done]:
                written.unlink(missing_ok=True)
            raise
    return read_ruleset(next(iter(copies)))
