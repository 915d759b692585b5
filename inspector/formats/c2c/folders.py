"""Which files of a mod's folder the game loads, and in what order."""

from collections.abc import Iterator
from pathlib import Path

from inspector.engine.errors import InputError
from inspector.formats.c2c.tree import Node, parse
from inspector.formats.files import MIB, blame, read_bytes
from inspector.formats.source import Source, source_of

MAX_BYTES = 32 * MIB
MAX_FOLDERS = 10_000
_DEEPEST = 32
_ENDINGS = ("civ4propertyinfos.xml", "civ4buildinginfos.xml")
_CONTROLS = "MLF_CIV4ModularLoadingControls.xml"


def read_file(path: Path) -> Source:
    return source_of(path, read_bytes(path, MAX_BYTES))


def _listing(folder: Path) -> list[Path]:
    """In the order of Windows, where the game runs."""
    try:
        return sorted(folder.iterdir(), key=lambda path: path.name.upper())
    except OSError as error:
        raise InputError(f"cannot be listed: {str(error.strerror).lower()}", folder) from None


def _within(folder: Path, *names: str) -> Path | None:
    """Follow names in any letter case. Only what a folder lists is found, so never its parent."""
    for name in names:
        listed = _listing(folder) if folder.is_dir() else []
        found = next((path for path in listed if path.name.lower() == name.lower()), None)
        if found is None:
            return None
        folder = found
    return folder


def _modules(root: Node) -> list[Node]:
    default = root.word("DefaultConfiguration")
    chosen = [node for node in root.walk() if default and node.word("Type") == default]
    return [node for node in (chosen[0] if chosen else root).walk() if node.name == "Module"]


class Walk:
    """``controls`` are the module lists that were read; ``notes`` names the missing modules."""

    def __init__(self) -> None:
        self.controls: list[Source] = []
        self.notes: list[str] = []
        self._entered: set[Path] = set()

    def files(self, folder: Path) -> list[Path]:
        """``folder`` is a mod, its ``Assets``, or any folder of such files."""
        self._entered.clear()
        assets = _within(folder, "Assets") or folder
        parts = [("XML", "GameInfo"), ("XML", "Buildings"), ("Modules",)]
        starts = [path for part in parts if (path := _within(assets, *part)) and path.is_dir()]
        found = [path for start in (assets, *starts) for path in self._module(start)]
        if not found:
            cause = (
                "holds no file whose name ends in CIV4PropertyInfos.xml or CIV4BuildingInfos.xml"
            )
            raise InputError(cause, folder)
        return found

    def _module(self, folder: Path, depth: int = 0) -> Iterator[Path]:
        if folder.resolve() in self._entered:
            return
        self._entered.add(folder.resolve())
        if len(self._entered) > MAX_FOLDERS or depth > _DEEPEST:
            raise InputError(f"more than {MAX_FOLDERS:,} folders, or {_DEEPEST} deep", folder)
        listed = _listing(folder)
        yield from (path for path in listed if path.name.lower().endswith(_ENDINGS))
        controls = next((path for path in listed if path.name.lower() == _CONTROLS.lower()), None)
        for inner in self._listed_in(controls) if controls else ():
            yield from self._module(inner, depth + 1)

    def _listed_in(self, controls: Path) -> list[Path]:
        self.controls.append(source := read_file(controls))
        folders = []
        for module in _modules(parse(source)):
            with blame(controls):
                if not module.flag("bLoad", default=True):
                    continue
                name = module.required("Directory")
            steps = filter(None, name.replace("\\", "/").split("/"))
            if (folder := _within(controls.parent, *steps)) and folder.is_dir():
                folders.append(folder)
            else:
                self.notes.append(f"{controls.name}:{module.line}: there is no module {name}")
        return folders
