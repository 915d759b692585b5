"""Paints a Civilization II tile: its terrain, river, works and special."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from inspector.engine.empire.tiles import NEIGHBOURS, OCEAN, Map, Position, Tile, Works
from inspector.views.art import density_of, draw_icon, picture

TERRAIN_ART = (
    "desert", "plains", "grassland", "forest", "hills", "mountains",
    "tundra", "glacier", "swamp", "jungle", "ocean",
    *["tundra"] * 5,
)  # fmt: skip
_ADDED_TERRAIN = ("#8a6bb8", "#c9823c", "#3fa39a", "#b85a74", "#5f6670")
"""The Patch Project's five extra terrains can be anything, so only a tint tells them apart."""
UNEXPLORED = QColor("#1b1d24")
RIVER_BLUE = QColor("#2f7fd1")
_ROAD, _RAILROAD = QColor(110, 76, 40, 170), QColor(40, 40, 46, 200)
_SIDES = NEIGHBOURS[::2]


def diamond(centre: QPointF, height: float) -> QPolygonF:
    corners = ((0, -height / 2), (height, 0), (0, height / 2), (-height, 0))
    return QPolygonF([centre + QPointF(*corner) for corner in corners])


def river_banks(land: Map, position: Position) -> list[Position]:
    """The sides through which a tile's river joins another, or the sea."""
    x, y = position
    beside = ((side, land.locate(x + side[0], y + side[1])) for side in _SIDES)
    joined = [(side, land.tile(place)) for side, place in beside if place]
    rivers = [side for side, tile in joined if tile.river]
    return rivers + [side for side, tile in joined if tile.terrain == OCEAN][:1] or [*_SIDES[::2]]


def paint_spokes(
    painter: QPainter, centre: QPointF, height: float, sides: list[Position], pen: QPen
) -> None:
    """Lines from a tile's middle halfway to its neighbours."""
    painter.setPen(pen)
    for dx, dy in sides:
        painter.drawLine(centre, centre + QPointF(dx * height / 2, dy * height / 4))


def river_pen(height: float) -> QPen:
    return QPen(RIVER_BLUE, max(2.0, height / 8), c=Qt.PenCapStyle.RoundCap)


def paint_tint(painter: QPainter, centre: QPointF, height: float, terrain: int) -> None:
    if terrain > OCEAN:
        painter.save()
        tint = QColor(_ADDED_TERRAIN[terrain - OCEAN - 1])
        tint.setAlpha(170)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(tint)
        painter.drawPolygon(diamond(centre, height))
        painter.restore()


def paint_ground(painter: QPainter, centre: QPointF, height: float, tile: Tile) -> None:
    # Drawn a little large, so that no seam shows between tiles.
    art = picture(
        f"terrain/{TERRAIN_ART[tile.terrain]}", round(height / 4 + 1) * 4, density_of(painter)
    )
    area = QRectF(0, 0, 2 * height + 2, height + 1)
    area.moveCenter(centre)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(area, art, QRectF(art.rect()))
    paint_tint(painter, centre, height, tile.terrain)


def paint_features(
    painter: QPainter,
    centre: QPointF,
    height: float,
    land: Map,
    position: Position,
    with_roads: bool = True,
) -> None:
    tile, (x, y) = land.tile(position), position
    if tile.river:
        paint_spokes(painter, centre, height, river_banks(land, position), river_pen(height))
    paved = Works.ROAD | Works.CITY
    if with_roads and tile.works & paved and tile.terrain != OCEAN:
        beside = ((side, land.locate(x + side[0], y + side[1])) for side in NEIGHBOURS)
        roads = [side for side, place in beside if place and land.works(place) & paved]
        colour = _RAILROAD if tile.works & Works.RAILROAD else _ROAD
        paint_spokes(painter, centre, height, roads, QPen(colour, max(1.0, height / 28)))
    if tile.special:
        size = round(height * 0.4)
        draw_icon(painter, "special", centre.x() - size / 2, centre.y() - height / 2 + 1, size)
