"""A job that keeps delivering while requests pour in."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from inspector.engine.progress import Progress
from inspector.models.jobs import Job

Work = Callable[[Progress], Any]


class Chaser(Job):
    """Cancelling at each step of a drag would show nothing until the drag ends."""

    stopped = Signal()
    """It was cancelled."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._next: Work | None = None
        self.finished.connect(self._go_on)
        self.failed.connect(self._go_on)

    def follow(self, work: Work) -> None:
        """Let the work under way finish, and then do only the latest that was asked for."""
        if self.busy:
            self._next = work
        else:
            self.start(work)

    def start(self, work: Work) -> None:
        self._next = None
        super().start(work)

    def cancel(self) -> None:
        self._next = None
        super().cancel()
        self.stopped.emit()

    def _go_on(self) -> None:
        if self._next:
            self.start(self._next)
