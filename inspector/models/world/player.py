"""Moves a world through its turns: steadily, or as fast as it can toward a goal."""

from PySide6.QtCore import QObject, QTimer, Signal

from inspector.engine.ecology.life.run import MOST_TURNS
from inspector.models.world.desk import WorldDesk

_PACE_MS, _LEAST_STRIDE = 100, 5
_SQUARES_PER_STRIDE = 400_000
"""A run shows the map after about this much work: ten turns at the standard size."""


class Player(QObject):
    """It asks for a turn only when the last is on the map, so stopping loses nothing."""

    changed = Signal()

    def __init__(self, desk: WorldDesk) -> None:
        super().__init__(desk)
        self._desk = desk
        self.span: tuple[int, int] | None = None
        """The first turn and the goal, during a run of so many turns."""
        self._asked = 0
        self._pace = QTimer(self, singleShot=True, interval=_PACE_MS)
        self._pace.timeout.connect(self._go_on)
        desk.world_changed.connect(self._go_on)
        for ending in (desk.maker.stopped, desk.maker.failed, desk.workspace.opened):
            ending.connect(self.pause)

    def play(self) -> None:
        self._set_off(None)

    def run(self, turns: int) -> None:
        first = self._desk.setup.turn
        self._set_off((first, min(first + turns, MOST_TURNS)))

    def pause(self) -> None:
        if self._desk.playing:
            self.span = None
            self._pace.stop()
            self._desk.set_playing(False)
            self.changed.emit()

    def go_to(self, turn: int) -> None:
        self.pause()
        self._desk.go_to(turn)

    def step(self) -> None:
        self.go_to(self._desk.setup.turn + 1)

    def _set_off(self, span: tuple[int, int] | None) -> None:
        self.span, self._asked = span, self._desk.setup.turn
        self._pace.stop()
        self._desk.set_playing(True)
        self.changed.emit()
        self._go_on()

    def _go_on(self) -> None:
        desk = self._desk
        if not desk.playing or desk.maker.busy or self._pace.isActive():
            return
        setup, goal = desk.setup, self.span[1] if self.span else MOST_TURNS
        # Another turn than the one asked for comes from an undo, which must stay in sight.
        if setup.turn >= goal or setup.turn != self._asked:
            self.pause()
            return
        stride = 1
        if self.span:
            stride = max(
                _LEAST_STRIDE, _SQUARES_PER_STRIDE // (setup.request.width * setup.request.height)
            )
        else:
            self._pace.start()
        self._asked = min(setup.turn + stride, goal)
        desk.go_to(self._asked)
