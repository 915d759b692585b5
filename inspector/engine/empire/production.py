"""A city's food, shields and trade, from its worked tiles to what is left after losses."""

from msgspec import Struct

from inspector.engine.empire.army import settler_food, support_cost
from inspector.engine.empire.household import Household
from inspector.engine.empire.links import Link
from inspector.engine.empire.tiles import CENTRE, Tile
from inspector.engine.empire.yields import Husbandry, husbandry, tile_yield
from inspector.engine.happiness.house_rules import Good
from inspector.engine.happiness.inputs import Ruler
from inspector.engine.rules import Building, Government, Wonder, Yield

NO_PALACE_DISTANCE = 32
_WASTE_DISTANCE = 16
_HONESTY = (4, 5, 6, 7, 7, 8, 8, 8)
_INCORRUPTIBLE = (Government.FUNDAMENTALISM, Government.DEMOCRACY)
_POWER = frozenset(
    {Building.POWER_PLANT, Building.HYDRO_PLANT, Building.NUCLEAR_PLANT, Building.SOLAR_PLANT}
)


class Partner(Struct, frozen=True):
    """The far end of a trade route."""

    name: str
    base_trade: int
    link: Link
    same_owner: bool
    has_airport: bool


class Site(Struct, frozen=True):
    """What a city's place on the map gives it. ``palace_distance`` is None without a Palace."""

    tiles: tuple[Tile | None, ...]
    palace_distance: int | None
    capital_link: Link = Link.NONE
    partners: tuple[Partner, ...] = ()
    food_from_routes: int = 0


class Food(Struct, frozen=True):
    tiles: int
    routes: int
    citizens: int
    settlers: int
    house_rules: int

    @property
    def total(self) -> int:
        return self.tiles + self.routes + self.house_rules

    @property
    def surplus(self) -> int:
        return self.total - self.citizens - self.settlers


class Shields(Struct, frozen=True):
    tiles: int
    factories: int
    power: int
    waste: int
    support: int
    house_rules: int

    @property
    def total(self) -> int:
        """After waste and before support, as a save stores it."""
        return self.tiles + self.factories + self.power - self.waste + self.house_rules

    @property
    def surplus(self) -> int:
        return self.total - self.support


class Trade(Struct, frozen=True):
    """``base`` is the tiles' trade after corruption, from which routes are reckoned."""

    tiles: int
    base: int
    routes: tuple[int, ...]
    corruption: int

    @property
    def net(self) -> int:
        return self.tiles + sum(self.routes) - self.corruption


class Production(Struct, frozen=True):
    food: Food
    shields: Shields
    trade: Trade


def husbandry_of(home: Household) -> Husbandry:
    return husbandry(home.holdings, home.civ.government, home.city.celebrating)


def tile_yields(home: Household, site: Site) -> tuple[Yield, ...]:
    care = husbandry_of(home)
    return tuple([tile_yield(tile, care) for tile in site.tiles])


def harvest(home: Household, site: Site) -> Yield:
    """The sum of the worked tiles and the centre."""
    care = husbandry_of(home)
    worked = [tile_yield(site.tiles[index], care) for index in (CENTRE, *home.city.worked)]
    return Yield(*map(sum, zip(*worked, strict=True)))


def corruption_distance(home: Household, site: Site, most: int = NO_PALACE_DISTANCE) -> int:
    government = home.civ.government
    if government is Government.COMMUNISM:
        return home.rules.cosmic.communism_palace_distance
    distance = most if site.palace_distance is None else min(site.palace_distance, most)
    despotic = government + home.city.celebrating < Government.MONARCHY
    if despotic and distance and home.civ.ruler is Ruler.HUMAN:
        return min(NO_PALACE_DISTANCE, distance + home.difficulty)
    return distance


def is_incorruptible(home: Household) -> bool:
    return home.civ.government in _INCORRUPTIBLE


def honesty(home: Household) -> int:
    """The divisor of corruption. Celebrating counts as the next government up."""
    return 20 * _HONESTY[home.civ.government + home.city.celebrating]


def has_court(home: Household) -> bool:
    buildings = home.holdings.buildings
    return Building.COURTHOUSE in buildings or Building.PALACE in buildings


def _loss(home: Household, amount: int, distance: int) -> int:
    if amount <= 0 or is_incorruptible(home):
        return 0
    loss = min(amount, 3 * distance * amount // honesty(home))
    return loss // 2 if has_court(home) else loss


def _route_value(home: Household, base: int, partner: Partner) -> int:
    buildings = home.holdings.buildings
    link = int(partner.link)
    if partner.has_airport and Building.AIRPORT in buildings:
        link = max(link, 1)
    link += Building.SUPERHIGHWAYS in buildings
    value = (base + partner.base_trade + 4) // 8
    value += value * link // 2
    return value // 2 if partner.same_owner else value


def lawful_trade(home: Household, trade: int) -> int:
    """House rules act last, on the net trade."""
    return trade + home.house_rules.gain(Good.TRADE, trade)


def trade_from(home: Household, site: Site, tiles: int) -> Trade:
    distance = corruption_distance(home, site)
    base = tiles - _loss(home, tiles, distance)
    routes = tuple([_route_value(home, base, partner) for partner in site.partners])
    return Trade(tiles, base, routes, _loss(home, tiles + sum(routes), distance))


def _waste(home: Household, site: Site, spare: int) -> int:
    founding_capital = site.palace_distance is None and home.city.building_now == Building.PALACE
    if home.civ.ruler is Ruler.BARBARIAN or founding_capital:
        return 0
    loss = _loss(home, spare, corruption_distance(home, site, _WASTE_DISTANCE))
    waste = (3 - site.capital_link) * loss // 3 // (home.civ.government // 2 + 1)
    return max(0, min(waste, spare - 1))


def shields_from(home: Household, site: Site, tiles: int) -> Shields:
    buildings = home.holdings.buildings
    quarters = 2 * (Building.FACTORY in buildings) + 2 * (Building.MANUFACTURING_PLANT in buildings)
    powered = quarters and (_POWER & buildings or home.holdings.has_wonder(Wonder.HOOVER_DAM))
    factories = tiles * quarters // 4
    power = tiles // 2 if powered else 0
    support = support_cost(home.rules, home.civ.government, home.city.size, home.muster)
    waste = _waste(home, site, tiles + factories + power - support)
    gain = home.house_rules.gain(Good.SHIELD, tiles + factories + power - waste)
    return Shields(tiles, factories, power, waste, support, gain)


def food_from(home: Household, site: Site, tiles: int) -> Food:
    eaten = home.rules.cosmic.food_per_citizen * home.city.size
    settlers = settler_food(home.rules, home.civ.government, home.muster)
    return Food(
        tiles, site.food_from_routes, eaten, settlers, home.house_rules.gain(Good.FOOD, tiles)
    )


def produce(home: Household, site: Site) -> Production:
    tiles = harvest(home, site)
    return Production(
        food_from(home, site, tiles.food),
        shields_from(home, site, tiles.shields),
        trade_from(home, site, tiles.trade),
    )
