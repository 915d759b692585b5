"""The SVG art, drawn once for each size and screen density."""

from functools import cache, lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from inspector.formats.bundled import resource


@cache
def _drawing(name: str) -> QSvgRenderer:
    return QSvgRenderer(str(resource(f"art/{name}.svg")))


@lru_cache(maxsize=512)
def picture(name: str, height: int, density: float) -> QPixmap:
    """``name`` is a path under resources/art, without its ending."""
    drawing = _drawing(name)
    box = drawing.viewBoxF()
    width = height * box.width() / box.height()
    pixmap = QPixmap(max(1, round(width * density)), max(1, round(height * density)))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        drawing.render(painter, QRectF(pixmap.rect()))
    pixmap.setDevicePixelRatio(density)
    return pixmap


def density_of(painter: QPainter) -> float:
    return painter.device().devicePixelRatioF()


def draw_icon(painter: QPainter, name: str, left: float, top: float, size: int) -> None:
    painter.drawPixmap(round(left), round(top), picture(f"icons/{name}", size, density_of(painter)))


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(resource(f"art/icons/{name}.svg")))
