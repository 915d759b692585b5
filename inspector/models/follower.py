"""Watches a save or its folder, and hands each new save to the workspace."""

from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from inspector.engine.empire.news import is_same_game
from inspector.engine.errors import InputError
from inspector.engine.progress import Progress
from inspector.formats.civ2.save import SAVE_ENDINGS
from inspector.models.jobs import Job
from inspector.models.source import AS_SAVED, Source, load_source
from inspector.models.workspace import Workspace

_QUIET_MS = 300
_POLL_MS = 1500
"""Watchers miss rewrites inside a folder, and all that happens on a network drive."""
_PATIENCE = 8
"""A file that fails this often without changing is broken rather than half written."""


class Following(Enum):
    OFF = auto()
    FILE = auto()
    FOLDER = auto()


_Stamps = dict[Path, tuple[int, int]]


class _Find(NamedTuple):
    """The folder's state, and what became of its newest change, if it had one."""

    stamps: _Stamps
    outcome: Source | InputError | None


def _stamps(open_file: Path, whole_folder: bool) -> _Stamps:
    paths = {open_file}
    stamps = {}
    try:
        if whole_folder:
            paths |= {p for p in open_file.parent.iterdir() if p.suffix.lower() in SAVE_ENDINGS}
    except OSError:
        pass
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        stamps[path] = (status.st_mtime_ns, status.st_size)
    return stamps


def _look(
    open_file: Path, whole_folder: bool, known: _Stamps, earlier: Source, progress: Progress
) -> _Find:
    stamps = _stamps(open_file, whole_folder)
    changed = [path for path, stamp in stamps.items() if known.get(path) != stamp]
    if not changed:
        return _Find(stamps, None)
    newest = max(changed, key=stamps.__getitem__)
    try:
        source = load_source(newest, progress, earlier.choices)
        # What was chosen for one game says nothing about another.
        if earlier.choices != AS_SAVED and not is_same_game(
            earlier.survey.game, source.survey.game
        ):
            source = load_source(newest, progress)
    except InputError as error:
        return _Find(stamps, error)
    if _stamps(newest, False).get(newest) != stamps[newest]:
        return _Find(stamps, InputError("it is still being written", newest))
    return _Find(stamps, source)


class Follower(QObject):
    mode_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.mode = Following.OFF
        self._known: _Stamps = {}
        self._failing: tuple[_Stamps, int] = ({}, 0)
        self.job = Job(self, _QUIET_MS)
        self.job.finished.connect(self._on_find)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._check)
        self._watcher.fileChanged.connect(self._check)
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._check)
        workspace.opened.connect(self._retarget)

    def follow(self, mode: Following) -> None:
        """Only what is written from now on counts as new."""
        path = self._workspace.source.path
        self.mode = mode if path else Following.OFF
        self.job.cancel()
        self._poll.stop()
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path and self.mode is not Following.OFF:
            self._known = _stamps(path, mode is Following.FOLDER)
            self._watcher.addPaths([str(path), str(path.absolute().parent)])
            self._poll.start()
        self.mode_changed.emit()

    def _retarget(self) -> None:
        self.follow(self.mode)

    def _check(self) -> None:
        path, known = self._workspace.source.path, self._known
        whole_folder, source = self.mode is Following.FOLDER, self._workspace.source
        if path and self.mode is not Following.OFF:
            self.job.start(lambda progress: _look(path, whole_folder, known, source, progress))

    def _on_find(self, find: _Find) -> None:
        stamps, outcome = find
        if isinstance(outcome, InputError):
            tries = self._failing[1] + 1 if self._failing[0] == stamps else 1
            self._failing = (stamps, tries)
            if tries < _PATIENCE:
                return
            self._workspace.report_problem(outcome)
        self._known = stamps
        if isinstance(outcome, Source):
            self._workspace.advance_to(outcome)
