"""Draws one cell of a table. Most cells recur from frame to frame, so the pictures are kept."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QPainter, QPixmap

from inspector.models.table import Cell
from inspector.views.art import draw_icon
from inspector.views.theme import Theme
from inspector.views.widgets.face_strip import paint_faces

ICON, PAD = 16, 5
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


class Look(NamedTuple):
    """``backdrop`` names a colour of the theme; ``font`` is from ``QFont.toString``."""

    theme: Theme
    backdrop: str
    font: str
    height: int
    density: float


@lru_cache(maxsize=8)
def _font(description: str) -> QFont:
    font = QFont()
    font.fromString(description)
    return font


@lru_cache(maxsize=1500)
def _picture(cell: Cell, numeric: bool, width: int, look: Look) -> QPixmap:
    pixmap = QPixmap(round(width * look.density) + 1, round(look.height * look.density))
    pixmap.setDevicePixelRatio(look.density)
    pixmap.fill(getattr(look.theme, look.backdrop))
    area = QRect(PAD, 1, width - 2 * PAD, look.height - 2)
    with QPainter(pixmap) as painter:
        painter.setFont(_font(look.font))
        painter.setPen(look.theme.ink(cell.tone))
        if cell.icon:
            draw_icon(painter, cell.icon, PAD, (look.height - ICON) // 2, ICON)
            area.setLeft(PAD + ICON + PAD)
        if cell.faces:
            paint_faces(painter, area, cell.faces)
        elif cell.text:
            text = painter.fontMetrics().elidedText(
                cell.text, Qt.TextElideMode.ElideRight, area.width()
            )
            painter.drawText(area, _RIGHT if numeric else _LEFT, text)
    return pixmap


def cell_picture(cell: Cell, numeric: bool, width: int, look: Look) -> QPixmap:
    return _picture(cell._replace(tip="") if cell.tip else cell, numeric, width, look)
