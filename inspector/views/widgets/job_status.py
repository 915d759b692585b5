"""Shows a job's progress and offers to cancel it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from inspector.models.jobs import Job
from inspector.views.widgets.basics import button, label, row

_PATIENCE_MS = 250
"""Work that ends sooner shows nothing, so that the layout does not flicker."""


class JobStatus(QWidget):
    def __init__(self, job: Job, text: str) -> None:
        super().__init__()
        self.bar = QProgressBar(textVisible=False, maximum=100)
        self.bar.setAccessibleName(text)
        self.cancel = button("Cancel", job.cancel)
        self.setLayout(row(label(text, muted=True), self.bar, self.cancel))
        self.hide()
        self._timer = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._timer.timeout.connect(self.show)
        job.busy_changed.connect(self._on_busy)
        job.progressed.connect(self._on_progress)

    def _on_busy(self, busy: bool) -> None:
        self.bar.reset()
        if busy:
            self._timer.start()
        else:
            self._timer.stop()
            self.hide()

    def _on_progress(self, share: float) -> None:
        self.bar.setValue(round(100 * share))
