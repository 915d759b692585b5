"""Saves and opens scenarios, and keeps a copy of unsaved work against a crash."""

import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from inspector.engine.errors import InputError
from inspector.engine.progress import Progress, unwatched
from inspector.formats.files import blame, write_atomically
from inspector.formats.scenario.signature import ENDING
from inspector.models.jobs import Job
from inspector.models.workspace import Snapshot, Workspace, fresh_start

_SAFEKEEPING_MS = 10_000


def _lock(copy: Path) -> QLockFile:
    """Held while the program that wrote the copy runs. Only that program's death frees it."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class Keeper(QObject):
    """``path`` is the scenario's file, once it has one."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.path: Path | None = None
        self._on_disk: Snapshot | None = workspace.snapshot()
        self.worker, self._safekeeper = Job(self), Job(self)
        self.worker.finished.connect(lambda finish: finish())
        self.worker.failed.connect(workspace.report_problem)
        self._folder: Path | None = None
        self._copy: tuple[Path, QLockFile] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_SAFEKEEPING_MS)
        self._timer.timeout.connect(self._keep_safe)
        workspace.changed.connect(self._on_change)

    @property
    def is_modified(self) -> bool:
        """Merely opening a save is no work to lose, unless it replaces a scenario's game."""
        workspace, saved = self._workspace, self._on_disk
        if saved is None or workspace.document != saved.document:
            return True
        return self.path is not None and workspace.source is not saved.source

    @property
    def has_other_game(self) -> bool:
        """Whether the open game is not the one that ``path`` holds."""
        saved = self._on_disk
        return saved is not None and saved.source.files.data != self._workspace.source.files.data

    def _settle(self, path: Path | None, on_disk: Snapshot | None) -> None:
        self.path, self._on_disk = path, on_disk
        if path:
            self._workspace.preferences.remember_file(path)
        self._on_change()
        self.changed.emit()

    def new(self) -> None:
        self.worker.cancel()
        self._take(None, fresh_start())

    def _take(self, path: Path | None, snapshot: Snapshot) -> None:
        self._workspace.restore(snapshot)
        self._settle(path, snapshot)

    def _run(self, work: Callable[[Progress], Callable[[], None]], at_once: bool) -> None:
        if at_once:
            self.worker.shut_down()
            work(unwatched)()
        else:
            self.worker.start(work)

    def open(self, path: Path, at_once: bool = False) -> None:
        """``at_once`` waits, and raises a fault that is otherwise reported."""

        def read(progress: Progress) -> Callable[[], None]:
            from inspector.models.scenarios import unpack

            snapshot = unpack(path, progress)
            return lambda: self._take(path, snapshot)

        self._run(read, at_once)

    def _packer(self) -> Callable[[Progress], bytes]:
        from inspector.models.scenarios import packer

        return packer(self._workspace)

    def save(self, path: Path, at_once: bool = False) -> None:
        pack, snapshot = self._packer(), self._workspace.snapshot()

        def finish() -> None:
            self._settle(path, snapshot)
            self._workspace.notified.emit(f"Saved {path}", False)

        def write(progress: Progress) -> Callable[[], None]:
            with blame(path):
                write_atomically(path, pack(progress))
            return finish

        self._run(write, at_once)

    def keep_copies_in(self, folder: Path) -> None:
        self._folder = folder

    def abandoned(self) -> Path | None:
        """The newest copy of unsaved work whose program is no longer running."""
        with suppress(OSError):
            copies = self._folder.glob(f"*{ENDING}") if self._folder else ()
            for copy in sorted(copies, key=lambda each: each.stat().st_mtime, reverse=True):
                if (lock := _lock(copy)).tryLock(0):
                    lock.unlock()
                    return copy
        return None

    def recover(self, copy: Path) -> None:
        """The copy becomes this program's own, so it stays until the work is saved or dropped."""

        def finish(snapshot: Snapshot) -> None:
            self.drop_copy()
            self._copy = (copy, _lock(copy))
            self._copy[1].tryLock(0)
            self.path, self._on_disk = None, None
            self._workspace.restore(snapshot)
            self.changed.emit()

        def read(progress: Progress) -> Callable[[], None]:
            from inspector.models.scenarios import unpack

            snapshot = unpack(copy, progress)
            return lambda: finish(snapshot)

        self.worker.start(read)

    def _on_change(self) -> None:
        if self._folder is None or self._workspace.history.is_aside:
            return
        if not self.is_modified:
            self.drop_copy()
        elif not self._timer.isActive():
            self._timer.start()

    def _keep_safe(self) -> None:
        if self._folder is None or self._workspace.history.is_aside:
            return
        if self._copy is None:
            with suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
            copy = self._folder / f"{uuid.uuid4().hex}{ENDING}"
            self._copy = (copy, _lock(copy))
            self._copy[1].tryLock(0)
        copy, pack = self._copy[0], self._packer()

        def write(progress: Progress) -> None:
            # The user asked for no save, so a full disk is no reason to interrupt them.
            with suppress(InputError):
                write_atomically(copy, pack(progress))

        self._safekeeper.start(write)

    def drop_copy(self) -> None:
        self._timer.stop()
        if self._copy:
            self._safekeeper.shut_down()
            (copy, lock), self._copy = self._copy, None
            with suppress(OSError):
                copy.unlink(missing_ok=True)
            lock.unlock()
