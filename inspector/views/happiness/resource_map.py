"""A city's 21 tiles with their yields, and its specialists, to be clicked as in the game."""

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from inspector.engine.empire.derivation import tile_story
from inspector.engine.empire.production import tile_yields
from inspector.engine.empire.survey import CityReport
from inspector.engine.empire.tiles import CENTRE, CITY_RADIUS
from inspector.engine.happiness.faces import SPECIALIST_FACES
from inspector.engine.rules import Yield
from inspector.models.table import as_tooltip
from inspector.views.art import density_of, draw_icon, picture
from inspector.views.theme import current_theme
from inspector.views.tile_art import UNEXPLORED, diamond, paint_features, paint_ground
from inspector.views.widgets.basics import ARROWS
from inspector.views.widgets.face_strip import ASPECT

_YIELD_ICONS = ("food", "shield", "trade")
_TILES = len(CITY_RADIUS)
_VEIL, _PLATE, _FAINT_PLATE = (
    QColor(20, 22, 30, 150),
    QColor(25, 22, 18, 190),
    QColor(25, 22, 18, 110),
)


class ResourceMap(QWidget):
    """A spot is a tile of the radius or, from 21 on, a specialist."""

    tile_clicked = Signal(int)
    specialist_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._report: CityReport | None = None
        self._cursor = CENTRE
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The city's tiles. Arrows move, and Space sets a worker.")
        self.setMinimumSize(280, 130)

    def show_report(self, report: CityReport) -> None:
        self._report = report
        if self._cursor not in self._spots():
            self._cursor = CENTRE
        self.update()

    def _spots(self) -> range:
        return range(_TILES + len(self._report.city.specialists) if self._report else 0)

    def _tile_height(self) -> float:
        return min(self.width() / 8.9, (self.height() - 2) / 4)

    def centre_of(self, spot: int) -> QPointF:
        height = self._tile_height()
        middle = QPointF(self.width() / 2 - 0.45 * height, self.height() / 2)
        if spot < _TILES:
            dx, dy = CITY_RADIUS[spot]
            return middle + QPointF(dx * height, dy * height / 2)
        pitch = min(height, 3 * height / max(1, len(self._spots()) - _TILES - 1))
        return middle + QPointF(4.45 * height, (spot - _TILES) * pitch - 1.5 * height)

    def _spot_at(self, point: QPointF) -> int | None:
        height = self._tile_height()
        for spot in reversed(self._spots()):
            offset = point - self.centre_of(spot)
            across, down = abs(offset.x()) / height, 2 * abs(offset.y()) / height
            if across + down <= 1 if spot < _TILES else max(2.2 * across, down) <= 1:
                return spot
        return None

    def _press(self, spot: int) -> None:
        self._cursor = spot
        self.update()
        if spot < _TILES:
            self.tile_clicked.emit(spot)
        else:
            self.specialist_clicked.emit(spot - _TILES)

    def describe(self, spot: int) -> str:
        assert self._report
        if spot < _TILES:
            return tile_story(self._report, spot)
        kind = self._report.city.specialists[spot - _TILES]
        return f"{kind.name.capitalize()}. Click for the next kind."

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spot = self._spot_at(QPointF(event.pos()))
            QToolTip.showText(
                event.globalPos(), "" if spot is None else as_tooltip(self.describe(spot)), self
            )
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self._spot_at(event.position())
        if spot is not None and event.button() == Qt.MouseButton.LeftButton:
            self._press(spot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if direction := ARROWS.get(event.key()):
            dx, dy = direction
            offsets = {
                spot: self.centre_of(spot) - self.centre_of(self._cursor) for spot in self._spots()
            }
            ahead = [
                spot for spot, offset in offsets.items() if offset.x() * dx + offset.y() * dy > 1
            ]
            self._cursor = min(
                ahead, key=lambda spot: offsets[spot].manhattanLength(), default=self._cursor
            )
            self.setAccessibleDescription(self.describe(self._cursor))
            self.update()
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._press(self._cursor)
        else:
            super().keyPressEvent(event)

    def _paint_yield(
        self, painter: QPainter, centre: QPointF, amounts: Yield, worked: bool
    ) -> None:
        """A worked tile has pictures; a free one only figures, as food/shields/trade."""
        metrics, size = painter.fontMetrics(), painter.fontMetrics().height() - 3
        pairs = [
            (name, str(amount))
            for name, amount in zip(_YIELD_ICONS, amounts, strict=True)
            if amount
        ]
        if not worked or not pairs:
            pairs = [("", "/".join(map(str, amounts)))]
        widths = [size * bool(name) + metrics.horizontalAdvance(text) for name, text in pairs]
        plate = QRectF(0, 0, sum(widths) + 6, size + 3)
        plate.moveCenter(centre + QPointF(0, 1))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_PLATE if worked else _FAINT_PLATE)
        painter.drawRoundedRect(plate, 4, 4)
        painter.setPen(QColor("white"))
        left = plate.left() + 3
        for (name, text), width in zip(pairs, widths, strict=True):
            if name:
                draw_icon(painter, name, left, plate.top() + 1.5, size)
            area = QRectF(left, plate.top(), width, plate.height())
            painter.drawText(
                area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text
            )
            left += width

    def _paint_tiles(self, painter: QPainter, report: CityReport, height: float) -> list[int]:
        """Return the tiles that the city can work."""
        realm, city, land = report.realm, report.city, report.realm.game.map_of(report.city)
        known = {
            index: place
            for index, place in enumerate(realm.radius(city.slot))
            if place and (index in city.worked or land.explored_by(place, city.owner))
        }
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(UNEXPLORED)
        for index in range(_TILES):
            if index in known:
                paint_ground(painter, self.centre_of(index), height, land.tile(known[index]))
            else:
                painter.drawPolygon(diamond(self.centre_of(index), height))
        for index, place in known.items():
            paint_features(painter, self.centre_of(index), height, land, place)
        usable = [CENTRE, *city.worked, *realm.free_tiles(city.slot)]
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_VEIL)
        for index in known.keys() - usable:
            painter.drawPolygon(diamond(self.centre_of(index), height))
        return usable

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not (report := self._report):
            return
        theme, height, city = current_theme(), self._tile_height(), report.city
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            usable = self._paint_tiles(painter, report, height)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor("#ffe9a8"), 1.6))
            for index in city.worked:
                painter.drawPolygon(diamond(self.centre_of(index), height - 3))
            town, size = self.centre_of(CENTRE), round(height * 0.8)
            draw_icon(painter, "city", town.x() - size / 2, town.y() - size * 0.85, size)
            font = painter.font()
            font.setPixelSize(max(9, round(height * 0.27)))
            yields = tile_yields(report.home, report.realm.market(city.slot))
            for index in usable:
                font.setBold(worked := index == CENTRE or index in city.worked)
                painter.setFont(font)
                self._paint_yield(painter, self.centre_of(index), yields[index], worked)
            face = QRect(0, 0, round(height * ASPECT), round(height))
            for spot, kind in enumerate(city.specialists, start=_TILES):
                face.moveCenter(self.centre_of(spot).toPoint())
                art = picture(f"faces/{SPECIALIST_FACES[kind]}", face.height(), density_of(painter))
                painter.drawPixmap(face.topLeft(), art)
            if self.hasFocus():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(theme.accent, 2.5))
                if self._cursor < _TILES:
                    painter.drawPolygon(diamond(self.centre_of(self._cursor), height))
                else:
                    face.moveCenter(self.centre_of(self._cursor).toPoint())
                    painter.drawRect(face)
