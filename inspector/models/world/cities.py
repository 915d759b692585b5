"""Founds and removes the cities on the world, and switches the links between the systems."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtCore import QObject

from inspector.engine.ecology.figures import CitySite, best_city_sites
from inspector.engine.empire.world_map import Square, square_of
from inspector.engine.errors import InputError
from inspector.engine.rules import MAX_CITIES
from inspector.engine.scenario.founding import is_adjacent, obstacle, unused_names
from inspector.engine.scenario.reign import EXAMPLE_SLOTS, LINKS, LONGEST_NAME, Founding, Reign
from inspector.engine.words import counted
from inspector.models.charter import home_of
from inspector.models.jobs import Job
from inspector.models.world.desk import WorldDesk


class CityDesk(QObject):
    def __init__(self, desk: WorldDesk) -> None:
        super().__init__(desk)
        self.desk, self.workspace = desk, desk.workspace
        self.scout = Job(self)
        self.scout.finished.connect(self._found_scouted)
        self.workspace.opened.connect(self.scout.cancel)

    @property
    def reign(self) -> Reign:
        return self.workspace.document.reign

    @property
    def is_elsewhere(self) -> bool:
        """Whether there are cities, but on a world of another seed or size."""
        reign = self.reign
        return reign.first_turn is not None and reign.home != home_of(self.workspace.document)

    @property
    def _here(self) -> Reign:
        """Founding a city on another world begins a new empire."""
        home = home_of(self.workspace.document)
        return self.reign if self.reign.home == home else self.reign.emptied(home)

    @property
    def absence(self) -> str:
        """Why the map lacks cities, if it does."""
        reign, standing = self.reign, self.desk.timeline and self.desk.timeline.state.tenancy
        if self.workspace.source.standing is None:
            return ""
        if self.is_elsewhere:
            return "The cities are on another world, and the other pages show them at turn 0."
        if not standing:
            return ""
        due = {*EXAMPLE_SLOTS} - reign.removed
        due |= {each.slot for each in reign.foundings if each.turn < standing.game.turn}
        lost = len(due - standing.towns.keys())
        return f"Lost to water or ice: {counted(lost, 'city', 'cities')}." if lost else ""

    def _put(self, text: str, reign: Reign) -> None:
        self.workspace.history.edit(text, "reign", reign)

    def _taken(self) -> list[Square]:
        """Those that the map has yet to show count too."""
        standing = (square_of(report.city.position) for report in self.desk.cities)
        return [*standing, *((each.x, each.y) for each in self._here.foundings)]

    def why_not(self, square: Square) -> str | None:
        if self.workspace.source.standing is None:
            return f"{self.workspace.source.title} is open, and has a map of its own"
        state = self.desk.editable_state()
        for later in (each for each in self._here.foundings if each.turn > state.turn):
            if is_adjacent((later.x, later.y), square, state.grid.width):
                return f"{later.name} is founded too close, at turn {later.turn}"
        return obstacle(state, self._taken(), square)

    def found(self, squares: Sequence[Square], name: str = "") -> None:
        """``name`` is for the first. A site that cannot be used raises :class:`InputError`."""
        reign, turn = self._here, self.desk.setup.turn
        if why := next(filter(None, map(self.why_not, squares)), None):
            raise InputError(why)
        if len(reign.foundings) + len(squares) > MAX_CITIES - len(EXAMPLE_SLOTS):
            raise InputError(f"at most {MAX_CITIES - len(EXAMPLE_SLOTS)} cities can be founded")
        names = unused_names(each.name for each in reign.foundings)
        name = " ".join(name.split())[:LONGEST_NAME]
        new = [
            Founding(turn, reign.next_slot + place, (name * (not place)) or next(names), *square)
            for place, square in enumerate(squares)
        ]
        what = new[0].name if len(new) == 1 else counted(len(new), "city", "cities")
        self.desk.await_city(new[0].slot)
        foundings = (*reign.foundings, *new)
        reign = structs.replace(reign, foundings=foundings)
        self.workspace.history.edit(f"found {what} at turn {turn}", "reign", reign, turn=turn)

    def found_at_best_sites(self, count: int) -> None:
        if world := self.desk.world:
            search = partial(best_city_sites, world, count, taken=self._taken())
            self.scout.start(lambda _: search())

    def _found_scouted(self, sites: list[CitySite]) -> None:
        try:
            squares = [(site.x, site.y) for site in sites if not self.why_not((site.x, site.y))]
            if not squares:
                raise InputError("no site is left that could hold a city")
            self.found(squares)
        except InputError as error:
            self.desk.refuse(InputError(f"Not done: {error.cause}."))

    def remove_selected(self) -> None:
        workspace = self.workspace
        if city := self.desk.selected_city:
            self._put(f"remove {workspace.subject.name}", self.reign.without(city.city.slot))

    def remove_all(self) -> None:
        self._put("remove all cities", self.reign.emptied(self.reign.home))

    def go_home(self) -> None:
        seed, width, height = self.reign.home
        self.desk.change("go to the cities' world", seed=seed, width=width, height=height)

    def set_link(self, key: str, on: bool) -> None:
        links = structs.replace(self.reign.links, **{key: on})
        text = f"switch {'on' if on else 'off'} “{LINKS[key][0]}”"
        self._put(text, structs.replace(self.reign, links=links))

    def set_governors(self, governors: Any) -> None:
        self._put("change the governors", structs.replace(self.reign, governors=governors))
