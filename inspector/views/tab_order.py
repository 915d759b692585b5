"""Tab moves in reading order. Qt's own order is that of creation, and our pages are built late."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QWidget


def _bands(widgets: list[QWidget], across: bool) -> list[list[QWidget]]:
    """Split wherever a straight line passes between the widgets."""
    spans = [(w.x(), w.width(), w) if across else (w.y(), w.height(), w) for w in widgets]
    bands: list[list[QWidget]] = []
    reach = 0
    for start, length, widget in sorted(spans, key=lambda span: span[0]):
        if not bands or start >= reach:
            bands.append([])
        bands[-1].append(widget)
        reach = max(reach, start + length)
    return bands


def _in_reading_order(widgets: list[QWidget]) -> list[QWidget]:
    for across in (False, True):
        if len(bands := _bands(widgets, across)) > 1:
            return [widget for band in bands for widget in _in_reading_order(band)]
    return sorted(widgets, key=lambda widget: (widget.y(), widget.x()))


def tab_stops(parent: QWidget) -> Iterator[QWidget]:
    children = [
        child
        for child in parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if child.isVisible() and child.isEnabled() and not child.isWindow()
    ]
    for child in _in_reading_order(children):
        if child.focusPolicy().value & Qt.FocusPolicy.TabFocus.value and not child.focusProxy():
            yield child
        else:
            yield from tab_stops(child)


def scroll_into_view(widget: QWidget) -> None:
    parent = widget.parentWidget()
    while parent:
        if isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget, 0, 40)
        parent = parent.parentWidget()


def move_focus(window: QWidget, forward: bool) -> bool:
    stops, focus = list(tab_stops(window)), window.focusWidget()
    if not stops:
        return False
    inside = (
        n for n, stop in enumerate(stops) if focus and (stop is focus or stop.isAncestorOf(focus))
    )
    place = next(inside, -1 if forward else 0)
    target = stops[(place + (1 if forward else -1)) % len(stops)]
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    scroll_into_view(target)
    return True
