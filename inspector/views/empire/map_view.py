"""The save's own map, with each city marked by its mood."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from inspector.engine.empire.game import City, Game
from inspector.engine.empire.news import is_same_game
from inspector.engine.empire.survey import CityReport
from inspector.engine.empire.tiles import Map
from inspector.engine.empire.yields import tile_name
from inspector.engine.happiness.verdict import verdict
from inspector.engine.words import counted
from inspector.models.city_columns import RIOTS_NEXT, STATUS_CELLS, status_cell
from inspector.models.workspace import Workspace
from inspector.views.city_marks import paint_cities
from inspector.views.empire.map_picture import (
    TILE_PIXELS,
    MapPicture,
    draw_map,
    map_size,
    middle,
    tile_at,
    tiles_in,
)
from inspector.views.tile_art import UNEXPLORED, paint_features, paint_ground
from inspector.views.widgets.basics import Chip, boxed, column, label, row
from inspector.views.widgets.computed import ComputedView, Request
from inspector.views.widgets.controls import Choice
from inspector.views.widgets.map_canvas import MapCanvas, Viewport, bounds_of

_HINT = "Drag to pan, scroll to zoom{}."
_DETAIL_SCALE = 2 * TILE_PIXELS
_MOST_DETAILED_TILES = 700


class MapView(ComputedView[MapPicture]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Drawing the map…")
        self.canvas = MapCanvas("The map", closest_view=4, backdrop=UNEXPLORED)
        self.canvas.overlays.extend([self._paint_detail, self._paint_cities])
        self.readout = label(self._hint, muted=True)
        self.readout.setMinimumWidth(1)
        self._shown_city = workspace.selection
        self._marks: object = None
        self._framed_for: Game | None = None
        self._layer = self._framed_layer = 0
        self._followed: object = None
        self.chooser = Choice("Which map")
        self.chooser.setMinimumContentsLength(14)
        self.chooser.setToolTip("Selecting a city also turns to its map")
        self.chooser.activated.connect(self._turn_to)
        self._chips = [(Chip(), cell) for cell in (*STATUS_CELLS.values(), RIOTS_NEXT)]
        legend = row(self.chooser, self.readout, *(chip for chip, _ in self._chips))
        legend.setStretch(1, 1)
        self.arrange(boxed(column(self.canvas, legend, spacing=4)))
        self.canvas.hovered.connect(self._read_out)
        self.canvas.clicked.connect(self._select)

    @property
    def _hint(self) -> str:
        game = self.workspace.game
        # The chooser of maps leaves no room for the hint.
        return (
            ""
            if game.other_maps
            else _HINT.format(", click a city to select it" * bool(game.cities))
        )

    def request(self) -> Request[MapPicture] | None:
        game = self.workspace.game
        if self.workspace.standing:
            return None
        land = game.maps[self._layer]
        # The barbarians stand in where no civ is human, since no viewer would show everything.
        viewers = () if self.workspace.every_civ or game.is_bare_map else game.humans or (0,)
        return (land, viewers), lambda progress: draw_map(land, viewers, progress)

    def _cities(self) -> list[CityReport]:
        return [report for report in self.workspace.listed() if report.city.layer == self._layer]

    def _turn_to(self, layer: int) -> None:
        self._layer = layer
        self.refresh()

    def _offer_maps(self) -> None:
        game, layers = self.workspace.game, [r.city.layer for r in self.workspace.listed()]
        titles = [
            f"Map {land.layer} · {counted(layers.count(land.layer), 'city', 'cities')}"
            for land in game.maps
        ]
        if titles != [self.chooser.itemText(place) for place in range(self.chooser.count())]:
            self.chooser.clear()
            self.chooser.addItems(titles)
        self.chooser.setCurrentIndex(self._layer)
        self.chooser.setVisible(len(titles) > 1)
        for chip, cell in self._chips:
            chip.show_cell(cell if game.cities else None)

    def refresh(self) -> None:
        workspace = self.workspace
        city = workspace.survey.realm.cities.get(workspace.selection)
        followed = city and (city.layer, city.position)
        if city and followed != self._followed:
            self._layer = city.layer
        self._followed, self._layer = followed, min(self._layer, len(workspace.game.other_maps))
        self._offer_maps()
        super().refresh()
        if city and self.result and city.slot != self._shown_city:
            self.canvas.reveal(middle(city.position))
        marks = [(status_cell(report), report.city.size) for report in self._cities()]
        if (marks, workspace.selection) != (self._marks, self._shown_city):
            self._marks, self._shown_city = marks, workspace.selection
            self.canvas.redraw()

    def outdate(self) -> None:
        self.canvas.hide_image()

    def present(self, result: MapPicture | None) -> None:
        if result:
            self.canvas.show_image(result.image, map_size(result.land), wraps=not result.land.flat)
            self.readout.setText(self._hint)
            game = self.workspace.game
            # The next save of a followed game keeps the view where the player left it.
            same_game = self._framed_for and is_same_game(self._framed_for, game)
            if not same_game or result.land.layer != self._framed_layer:
                self.canvas.frame(self._settled_area(result.land))
            self._framed_for, self._framed_layer = game, result.land.layer

    def _settled_area(self, land: Map) -> QRectF:
        sites = [middle(report.city.position) for report in self._cities()]
        if not sites:
            return QRectF(QPointF(), map_size(land))
        return bounds_of(sites, None if land.flat else land.width).adjusted(-5, -2.5, 5, 3)

    def _paint_detail(self, painter: QPainter, port: Viewport) -> None:
        few = port.area.width() * port.area.height() <= _MOST_DETAILED_TILES
        if (picture := self.result) and port.scale >= _DETAIL_SCALE and few:
            known = [place for place in tiles_in(picture.land, port.area) if picture.knows(place)]
            centres = [port.origin + middle(place) * port.scale for place in known]
            for place, centre in zip(known, centres, strict=True):
                paint_ground(painter, centre, port.scale, picture.land.tile(place))
            for place, centre in zip(known, centres, strict=True):
                # A save's roads are today's, which the player may not have seen.
                paint_features(
                    painter, centre, port.scale, picture.land, place, not picture.viewers
                )

    def _paint_cities(self, painter: QPainter, port: Viewport) -> None:
        if self.result:
            area, size = port.area.adjusted(-3, -2, 3, 2), round(min(26, max(12, 1.2 * port.scale)))
            places = ((report, middle(report.city.position)) for report in self._cities())
            shown = [(r, port.origin + at * port.scale) for r, at in places if area.contains(at)]
            paint_cities(painter, shown, self.workspace.selection, size)

    def _city_near(self, point: QPointF) -> City | None:
        reach = max(0.8, 10 * self.canvas.box.viewPixelSize()[0])
        gaps = {r.city: (middle(r.city.position) - point).manhattanLength() for r in self._cities()}
        return min(
            (city for city in gaps if gaps[city] <= reach), key=gaps.__getitem__, default=None
        )

    def _read_out(self, point: QPointF | None) -> None:
        text, picture = self._hint, self.result
        if point is not None and picture and (place := tile_at(picture.land, point)):
            if city := self._city_near(point):
                text = verdict(city.name, self.workspace.survey.report(city.slot).analysis)
            elif picture.knows(place):
                tile = picture.land.tile(place)
                name = tile_name(self.workspace.game.rules, tile)
                text = f"{name}{', river' * tile.river} at {place}"
            else:
                text = "Unexplored"
        self.readout.setText(
            self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.readout.width())
        )

    def _select(self, point: QPointF) -> None:
        if city := self._city_near(point):
            self.workspace.select(city.slot)
