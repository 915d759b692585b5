"""A number that may be anything the game can hold, with a slider over the part that matters."""

from inspector.engine.arithmetic import clamp
from inspector.engine.properties.amounts import LARGEST
from inspector.views.widgets.basics import silently
from inspector.views.widgets.controls import Number, Slider, Spin

_WIDEST = LARGEST // 2
"""Qt subtracts a slider's ends in 32 bits."""


def wide_spin(spin: Spin) -> Spin:
    spin.setRange(-LARGEST, LARGEST)
    spin.setFixedWidth(spin.fontMetrics().horizontalAdvance("-2000000") + 28)
    return spin


def show_on_slider(slider: Slider, value: int, span: tuple[int, int], step: int) -> None:
    """The span grows to hold the value, but never in mid-drag, when the handle would jump."""
    with silently(slider):
        if not slider.isSliderDown():
            ends = (min(span[0], value), max(span[1], value))
            slider.setRange(*(clamp(end, -_WIDEST, _WIDEST) for end in ends))
        slider.setSingleStep(step)
        slider.setPageStep(10 * step)
        slider.setValue(value)


class WideNumber(Number):
    span = (0, 0)
    step = 1

    def __init__(self, name: str) -> None:
        super().__init__(name, 0, 0)
        wide_spin(self.spin)

    def show_value(self, value: int, high: int | None = None) -> None:
        show_on_slider(self.slider, value, self.span, self.step)
        if value != self.spin.value():
            with silently(self.spin):
                self.spin.setValue(value)
