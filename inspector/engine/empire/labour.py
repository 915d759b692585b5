"""Choosing which tiles a city works."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from inspector.engine.empire.household import Household
from inspector.engine.empire.production import Site, husbandry_of
from inspector.engine.empire.tiles import COMPASS, Tile
from inspector.engine.empire.yields import Husbandry, tile_name, tile_yield
from inspector.engine.happiness.inputs import Specialist
from inspector.engine.rules import Yield
from inspector.engine.words import listed


@lru_cache(maxsize=1024)
def _ranks(tiles: tuple[Tile | None, ...], care: Husbandry) -> list[tuple[int, int]]:
    yields = enumerate(tile_yield(tile, care) for tile in tiles)
    return [(-(4 * food + 2 * shields + trade), index) for index, (food, shields, trade) in yields]


def by_worth(home: Household, site: Site, tiles: Iterable[int]) -> list[int]:
    """Best first, as a new citizen is taken to choose: food counts most, then shields."""
    return sorted(tiles, key=_ranks(site.tiles, husbandry_of(home)).__getitem__)


def with_newcomer(home: Household, site: Site, free: Iterable[int]) -> Household:
    """One more citizen, on the best of the ``free`` tiles, or as an entertainer."""
    city = home.city
    if best := by_worth(home, site, set(free) - city.worked):
        return home.with_city(size=city.size + 1, worked=city.worked | {best[0]})
    return home.with_city(
        size=city.size + 1, specialists=(*city.specialists, Specialist.ENTERTAINER)
    )


def tile_label(home: Household, site: Site, index: int) -> str:
    tile = site.tiles[index]
    return f"{tile_name(home.rules, tile) if tile else 'Off the map'} ({COMPASS[index]})"


def tile_list(home: Household, site: Site, tiles: Iterable[int]) -> str:
    return listed(tile_label(home, site, index) for index in sorted(tiles))


class Pick(NamedTuple):
    """Some tiles, and the food and shields that they yield together."""

    food: int
    shields: int
    tiles: tuple[int, ...]


def best_picks(
    yields: Sequence[Yield], tiles: Iterable[int], food_weight: int, shield_weight: int
) -> list[dict[int, Pick]]:
    """For each number of tiles and each total of trade, the pick of the least weight.

    Only trade reaches the faces, so these few picks stand for every subset of the tiles.
    """
    picks: list[dict[int, Pick]] = [{0: Pick(0, 0, ())}]
    for index in sorted(tiles):
        food, shields, trade = yields[index]
        picks.append({})
        for count in reversed(range(len(picks) - 1)):
            larger = picks[count + 1]
            for total, pick in picks[count].items():
                new = (pick.food + food, pick.shields + shields)
                old = larger.get(total + trade)
                if (
                    old is None
                    or (new[0] - old.food) * food_weight + (new[1] - old.shields) * shield_weight
                    < 0
                ):
                    larger[total + trade] = Pick(*new, (*pick.tiles, index))
    return picks
