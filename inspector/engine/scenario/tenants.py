"""Joins the cities' turn to the world's."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct, structs

from inspector.engine.ecology.grid import Array
from inspector.engine.ecology.life.catalogue import DISASTERS
from inspector.engine.ecology.life.events import Event
from inspector.engine.ecology.life.run import Tenants
from inspector.engine.ecology.life.state import Draft, State
from inspector.engine.empire.citizens import resized
from inspector.engine.empire.game import City
from inspector.engine.empire.realm import Realm
from inspector.engine.empire.tiles import CENTRE
from inspector.engine.empire.world_map import position_of, square_of
from inspector.engine.scenario import city_land, founding
from inspector.engine.scenario.census import take_census
from inspector.engine.scenario.charter import Charter
from inspector.engine.scenario.city_levels import FLAMMABILITY, levels_of
from inspector.engine.scenario.city_turn import Tiding, end_turn
from inspector.engine.scenario.standing import Settlement, Standing, chart, without_cities
from inspector.engine.words import counted

_RULE = "a house rule"


def _log(draft: Draft, tidings: Iterable[Tiding], cause: Event | None = None) -> None:
    for position, icon, title, detail in tidings:
        centre = np.array([city_land.squares_of(position, draft.now.grid)[CENTRE]])
        draft.log(f"city/{icon}", title, detail, _RULE, centre, cause)


class Empire(Struct, frozen=True):
    """The :class:`Tenants` whose tenancy is a :class:`Standing`."""

    charter: Charter

    def first_difference(self, other: Tenants | None) -> int | None:
        return self.charter.first_difference(other.charter if isinstance(other, Empire) else None)

    def reach_alike(self, other: Tenants | None, turn: int) -> bool:
        return not isinstance(other, Empire) or self.charter.reach_alike(other.charter, turn)

    def census(self, state: State) -> Array | None:
        return take_census(state.tenancy) if state.tenancy else None

    def _first(self, turn: int) -> Standing:
        game = without_cities(self.charter.start, self.charter.reign.removed).game
        return Standing(structs.replace(game, turn=turn), {})

    def _house(self, draft: Draft, standing: Standing) -> None:
        charter, cities = self.charter, standing.game.cities
        flammability = [
            (town.levels or levels_of(charter.catalogue, town, city.size)).get(FLAMMABILITY, 0)
            for city in cities
            for town in [standing.towns[city.slot]]
        ]
        city_land.house(draft, cities, flammability, charter.reign.links)
        counts = zip(cities, city_land.count_people(draft.now, cities), strict=True)
        towns = {c.slot: structs.replace(standing.towns[c.slot], people=n) for c, n in counts}
        draft.set(tenancy=structs.replace(standing, towns=towns))

    def _surveyed(self, state: State, standing: Standing) -> Standing:
        """With each city's land as it is now. One that has no settlement yet is given one."""
        reign, game = self.charter.reign, standing.game
        positions = [city.position for city in game.cities]
        towns, cities = {}, []
        for city, land in zip(
            game.cities, city_land.read_lands(state, positions, reign.links), strict=True
        ):
            town = standing.towns.get(city.slot) or Settlement(land, land)
            if not reign.links.land:
                land = structs.replace(land, tiles=town.first_land.tiles)
            town = towns[city.slot] = structs.replace(town, land=land)
            limit = town.size_limit if reign.links.land else None
            cities.append(structs.replace(city, size_limit=limit))
        land_map = chart(reign.home, ((city.position, towns[city.slot].land) for city in cities))
        game = structs.replace(game, cities=tuple(cities), map=land_map)
        return Standing(game, towns, standing.policies)

    def settle(self, draft: Draft) -> None:
        now, reign = draft.now, self.charter.reign
        newcomers = [each for each in reign.foundings if each.turn == now.turn]
        if not newcomers and (now.tenancy or now.turn != reign.first_turn):
            return
        # The orders may have set off a disaster, whose dead must be counted first.
        self.take_stock(draft)
        standing = draft.now.tenancy or self._drowned(draft, self._first(now.turn))
        game = standing.game
        for each in newcomers:
            square = each.x, each.y
            taken = (square_of(city.position) for city in game.cities)
            if why := founding.obstacle(now, taken, square):
                tiding = "warning", f"{each.name} cannot be founded", f"{why.capitalize()}."
            else:
                game = founding.with_site(game, each, now.tuning.cities.garrison)
                tiding = "city", f"{each.name} is founded", "It has one citizen."
            _log(draft, [Tiding(position_of(square), *tiding)])
        standing = self._surveyed(now, structs.replace(standing, game=game))
        game = founding.with_first_citizens(standing.game)
        self._house(draft, structs.replace(standing, game=game))

    def work(self, draft: Draft) -> None:
        if draft.now.tenancy:
            standing, tidings = end_turn(draft.now.tenancy, self.charter, draft.now.tuning)
            _log(draft, tidings)
            self._house(draft, standing)
            city_land.burden(draft, standing.game.cities, standing.towns, self.charter.reign.links)

    def _drowned(self, draft: Draft, standing: Standing) -> Standing:
        cities = standing.game.cities
        ashore = draft.now.is_land(city_land.centres_of(cities, draft.now.grid))
        lost = [city for city, dry in zip(cities, ashore.tolist(), strict=True) if not dry]
        for city in lost:
            detail = f"Square {square_of(city.position)} lies under water."
            _log(draft, [Tiding(city.position, "warning", f"{city.name} is lost", detail)])
        return without_cities(standing, {city.slot for city in lost}) if lost else standing

    def _mourn(self, draft: Draft, standing: Standing, city: City, left: float) -> Standing:
        now, game, town = draft.now, standing.game, standing.towns[city.slot]
        used = set(city_land.in_use(city.position, city.worked, now.grid))
        causes = [e for e in now.events if e.kind in DISASTERS and used.intersection(e.squares)]
        died = (town.people - left) * bool(causes)
        lost, dead = divmod(town.dead + died, now.tuning.cities.people_per_citizen)
        lost = min(int(lost), city.size - 1)
        if lost:
            game = resized(Realm(game), city.slot, city.size - lost).apply(game)
        if causes:
            detail = f"{died:,.0f} died" + f", and it lost {counted(lost, 'citizen')}" * bool(lost)
            title = f"{causes[-1].kind.capitalize()} strikes {city.name}"
            _log(draft, [Tiding(city.position, "warning", title, f"{detail}.")], causes[-1])
        (after,) = city_land.count_people(now, [c for c in game.cities if c.slot == city.slot])
        towns = {**standing.towns, city.slot: structs.replace(town, people=after, dead=dead)}
        return Standing(game, towns, standing.policies)

    def take_stock(self, draft: Draft) -> None:
        if not draft.now.tenancy:
            return
        standing = self._drowned(draft, draft.now.tenancy)
        if self.charter.reign.links.disasters:
            cities = standing.game.cities
            for city, left in zip(cities, city_land.count_people(draft.now, cities), strict=True):
                if left < standing.towns[city.slot].people:
                    standing = self._mourn(draft, standing, city, left)
        draft.set(tenancy=self._surveyed(draft.now, standing))
