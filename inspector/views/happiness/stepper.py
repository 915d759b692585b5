"""Steps through one row's normalisation, face by face."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QSlider, QWidget

from inspector.engine.happiness.faces import census
from inspector.engine.happiness.verdict import remarks
from inspector.models.phases import Frame, frames
from inspector.models.table import Cell, Tone, as_tooltip
from inspector.models.workspace import Workspace
from inspector.views.theme import current_theme, mix
from inspector.views.widgets.basics import LiveView, Notice, button, column, label, row, silently
from inspector.views.widgets.face_strip import paint_faces

_LEGEND = (
    "H: happy citizens\nU: unhappy citizens, red and black together\n"
    "A: anger, a second layer on top of U\nW: citizens who work tiles\n"
    "A faded face has no place among the workers."
)


class _Stage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        self.room_for = 0
        self.setMinimumHeight(36)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if frame := self.frame:
            theme = current_theme()
            area = self.rect().adjusted(0, 2, 0, -2)
            spare = max(0, area.height() - max(64, self.window().height() // 11))
            area.adjust(0, spare // 2, 0, -spare // 2)
            with QPainter(self) as painter:
                mark = mix(theme.window, theme.gold, 0.55)
                paint_faces(
                    painter, area, frame.faces, frame.changed, mark, frame.seats, self.room_for
                )


class Stepper(LiveView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        workspace.previewed.connect(self.invalidate)
        self.phase = 0
        self._frames: list[Frame] = []
        self.heading = label(bold=True)
        self.figures = label(bold=True)
        self.figures.setToolTip(as_tooltip(_LEGEND))
        self.reason = label(wrap=True)
        self.remark = Notice()
        self._stage = _Stage()
        self.position = QSlider(Qt.Orientation.Horizontal)
        self.position.setPageStep(1)
        self.position.setAccessibleName("Step")
        self.position.valueChanged.connect(self._show_frame)
        self.back = button("Back", lambda: self.step(-1), "Or press Left in the panel")
        self.forward = button("Next", lambda: self.step(1), "Or press Right in the panel")
        controls = row(self.heading, self.position, self.back, self.forward, spacing=8)
        self.setLayout(
            column(
                controls,
                row(self._stage, self.figures),
                self.reason,
                self.remark,
                margin=8,
                spacing=4,
            )
        )

    def show_phase(self, phase: int) -> None:
        self.phase = phase
        with silently(self.position):
            # The frame that adds the causes; the one before it only repeats the row above.
            self.position.setMaximum(1)
            self.position.setValue(1)
        self.invalidate()

    def step(self, by: int) -> None:
        self.position.setValue(self.position.value() + by)

    def refresh(self) -> None:
        analysis = self.workspace.subject.analysis
        self._frames = frames(analysis, self.phase)
        self._stage.room_for = max(len(frame.faces) for frame in self._frames)
        with silently(self.position):
            self.position.setMaximum(len(self._frames) - 1)
        found = [f"{r.title}. {r.text}" for r in remarks(analysis) if r.phase == self.phase]
        self.remark.show_cell(Cell("\n".join(found), "info", Tone.MUTED) if found else None)
        self._show_frame()

    def _show_frame(self) -> None:
        place, last = self.position.value(), len(self._frames) - 1
        frame = self._stage.frame = self._frames[place]
        self._stage.setAccessibleName(f"The faces at this step. {census(frame.faces)}")
        self._stage.update()
        name = self.workspace.subject.analysis.phases[self.phase].name
        self.heading.setText(f"{name}: step {place + 1} of {last + 1}")
        self.figures.setText(frame.figures)
        self.reason.setText(frame.text)
        self.back.setEnabled(place > 0)
        self.forward.setEnabled(place < last)
