"""Draws a save's whole map into a picture. It is safe off the GUI thread.

In map units a tile is 2 wide and 1 high, and tile (x, y) has its middle at (x + 1, (y + 1) / 2).
"""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from inspector.engine.empire.tiles import Map, Position
from inspector.engine.progress import Progress
from inspector.formats.bundled import resource
from inspector.views.tile_art import (
    TERRAIN_ART,
    UNEXPLORED,
    paint_spokes,
    paint_tint,
    river_banks,
    river_pen,
)

TILE_PIXELS = 12
"""A tile's height in the picture. Closer views paint the tiles afresh."""


class MapPicture(Struct, frozen=True):
    """``viewers`` are the civs whose knowledge is shown; with none, everything is."""

    land: Map
    viewers: tuple[int, ...]
    image: QImage

    def knows(self, position: Position) -> bool:
        return _knows(self.land, self.viewers, position)


def _knows(land: Map, viewers: tuple[int, ...], position: Position) -> bool:
    return not viewers or any(land.explored_by(position, civ) for civ in viewers)


def map_size(land: Map) -> QSizeF:
    return QSizeF(land.width + land.flat, (land.height + 1) / 2)


def middle(position: Position) -> QPointF:
    return QPointF(position[0] + 1, (position[1] + 1) / 2)


def tile_at(land: Map, point: QPointF) -> Position | None:
    x, y = point.x() - 1, 2 * point.y() - 1
    along, across = round((x + y) / 2), round((x - y) / 2)
    return land.locate(along + across, along - across)


def tiles_in(land: Map, area: QRectF) -> Iterator[Position]:
    for y in range(max(0, int(2 * area.top()) - 2), min(land.height, int(2 * area.bottom()) + 2)):
        first = max(0, int(area.left()) - 2)
        for x in range(first + (first + y) % 2, min(land.width, int(area.right()) + 2), 2):
            yield x, y


def _sprite(terrain: int) -> QImage:
    sprite = QImage(2 * TILE_PIXELS + 4, TILE_PIXELS + 2, QImage.Format.Format_ARGB32_Premultiplied)
    sprite.fill(Qt.GlobalColor.transparent)
    with QPainter(sprite) as painter:
        QSvgRenderer(str(resource(f"art/terrain/{TERRAIN_ART[terrain]}.svg"))).render(painter)
        paint_tint(painter, QRectF(sprite.rect()).center(), TILE_PIXELS + 1, terrain)
    return sprite


def draw_map(land: Map, viewers: tuple[int, ...], progress: Progress) -> MapPicture:
    size = map_size(land)
    image = QImage((size * TILE_PIXELS).toSize(), QImage.Format.Format_RGB32)
    image.fill(UNEXPLORED)
    sprites = [_sprite(terrain) for terrain in range(len(TERRAIN_ART))]
    known = [
        place for place in tiles_in(land, QRectF(QPointF(), size)) if _knows(land, viewers, place)
    ]
    corner, lap = QPointF(TILE_PIXELS + 2, TILE_PIXELS / 2 + 1), QPointF(image.width(), 0)
    with QPainter(image) as painter:
        for done, place in enumerate(known):
            progress(done / len(known))
            at = middle(place) * TILE_PIXELS - corner
            painter.drawImage(at, sprites[land.terrain(place)])
            if place[0] == land.width - 1 and not land.flat:
                painter.drawImage(at - lap, sprites[land.terrain(place)])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place in known:
            if land.tile(place).river:
                banks, pen = river_banks(land, place), river_pen(TILE_PIXELS)
                paint_spokes(painter, middle(place) * TILE_PIXELS, TILE_PIXELS, banks, pen)
    return MapPicture(land, viewers, image)
