"""The things that a player can do for one city, each in steps."""

from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from inspector.engine.arithmetic import clamp
from inspector.engine.empire.army import Muster, can_build
from inspector.engine.empire.game import Game, Rates, Unit
from inspector.engine.empire.household import Household
from inspector.engine.empire.production import is_incorruptible
from inspector.engine.empire.rates import with_luxury
from inspector.engine.empire.survey import CityReport
from inspector.engine.empire.unit_changes import can_come_home, raise_units
from inspector.engine.happiness.house_rules import Lever
from inspector.engine.happiness.inputs import MAX_UNITS, Specialist
from inspector.engine.happiness.units import MARTIAL_LAW_UNITS
from inspector.engine.rules import Building, Government, Wonder

_MARKET_ORDER = (Building.MARKETPLACE, Building.BANK, Building.STOCK_EXCHANGE)


class Dose(NamedTuple):
    """How much of each measure. A cure is minimal if no dose that is nowhere larger cures."""

    entertainers: int = 0
    swaps: int = 0
    """Workers who move to another tile."""
    retrained: int = 0
    """Taxmen and scientists who become entertainers."""
    soldiers: int = 0
    recalled: int = 0
    more_luxury: int = 0
    less_luxury: int = 0
    markets: int = 0
    """The next Marketplace, Bank and Stock Exchange, each of which needs the one before."""
    temple: int = 0
    colosseum: int = 0
    cathedral: int = 0
    police_station: int = 0
    courthouse: int = 0
    superhighways: int = 0
    airport: int = 0


_SINGLE_BUILDINGS = {
    "temple": Building.TEMPLE,
    "colosseum": Building.COLOSSEUM,
    "cathedral": Building.CATHEDRAL,
    "police_station": Building.POLICE_STATION,
    "courthouse": Building.COURTHOUSE,
    "superhighways": Building.SUPERHIGHWAYS,
    "airport": Building.AIRPORT,
}
FIRST_BUILDING = Dose._fields.index("markets")


class Measures:
    """What is open to one city, and the city that each dose makes of it."""

    def __init__(self, game: Game, report: CityReport) -> None:
        self.game, self.report, self.home = game, report, report.home
        self._buildings: dict[tuple[int, ...], tuple[int, ...]] = {}

    def _can_build(self, building: Building) -> bool:
        home = self.home
        needs = home.rules.buildings[building].needs
        return building not in home.city.buildings and can_build(needs, home.civ.advances)

    def _can_matter(self, building: Building) -> bool:
        home, government = self.home, self.home.civ.government
        if home.laws:
            return True
        match building:
            case Building.CATHEDRAL:
                return not home.holdings.has_wonder(Wonder.MICHELANGELO)
            case Building.POLICE_STATION:
                return government.is_representative and bool(home.muster.away)
            case Building.COURTHOUSE:
                useful = government is Government.DEMOCRACY or not is_incorruptible(home)
                return useful and Building.PALACE not in home.city.buildings
            case Building.AIRPORT:
                partners = self.report.realm.market(home.city.slot).partners
                return any(partner.has_airport for partner in partners)
        return True

    @cached_property
    def _markets(self) -> list[Building]:
        missing = [row for row in _MARKET_ORDER if row not in self.home.city.buildings]
        blocked = [place for place, row in enumerate(missing) if not self._can_build(row)]
        return missing[: min(blocked, default=None)]

    @cached_property
    def recallable(self) -> list[Unit]:
        """The city's units away, nearest first."""
        land, city = self.game.map, self.home.city
        units = [unit for unit in self.home.muster.away if can_come_home(self.game, unit)]
        return sorted(
            units, key=lambda unit: land.steps(unit.position or city.position, city.position)
        )

    @cached_property
    def recruits(self) -> tuple[Unit, ...]:
        home = self.home
        room = (
            MARTIAL_LAW_UNITS
            + home.house_rules.total(Lever.MARTIAL_LAW_UNITS)
            - len(home.muster.garrison)
        )
        count = clamp(room, 0, MAX_UNITS) if home.civ.government.has_martial_law else 0
        return raise_units(self.game, home.city, count, home.city.position)

    @cached_property
    def most(self) -> Dose:
        city, government = self.home.city, self.home.civ.government
        luxury = self.report.rates.luxury
        wanted_home = len(self.recallable) if government.is_representative else len(self.recruits)
        return Dose(
            entertainers=len(city.worked),
            swaps=min(len(city.worked), len(self.report.realm.free_tiles(city.slot))),
            retrained=len(city.specialists) - city.specialists.count(Specialist.ENTERTAINER),
            soldiers=len(self.recruits),
            recalled=min(len(self.recallable), wanted_home),
            more_luxury=max(0, government.highest_rate - luxury),
            less_luxury=luxury,
            markets=len(self._markets),
            **{
                name: int(self._can_build(row) and self._can_matter(row))
                for name, row in _SINGLE_BUILDINGS.items()
            },
        )

    def is_possible(self, dose: Dose) -> bool:
        enough_hands = dose.entertainers + dose.swaps <= self.most.entertainers
        return enough_hands and not (dose.more_luxury and dose.less_luxury)

    def buildings(self, dose: Dose) -> tuple[int, ...]:
        key = dose[FIRST_BUILDING:]
        if key not in self._buildings:
            singles = (row for name, row in _SINGLE_BUILDINGS.items() if getattr(dose, name))
            self._buildings[key] = (*singles, *self._markets[: dose.markets])
        return self._buildings[key]

    def rates(self, dose: Dose) -> Rates:
        rates, shift = self.report.rates, dose.more_luxury - dose.less_luxury
        return (
            with_luxury(rates, rates.luxury + shift, self.home.civ.government) if shift else rates
        )

    def _specialists(self, dose: Dose) -> tuple[Specialist, ...]:
        specialists = list(self.home.city.specialists)
        others = [n for n, kind in enumerate(specialists) if kind is not Specialist.ENTERTAINER]
        for place in others[: dose.retrained]:
            specialists[place] = Specialist.ENTERTAINER
        return (*specialists, *(Specialist.ENTERTAINER,) * dose.entertainers)

    def household(self, dose: Dose) -> Household:
        """The city with the dose, except for which tiles it works."""
        home, muster = self.home, self.home.muster
        if dose.soldiers or dose.recalled:
            back, new = self.recallable[: dose.recalled], self.recruits[: dose.soldiers]
            away = tuple(unit for unit in muster.away if unit not in back)
            muster = Muster((*muster.garrison, *back, *new), away, muster.supported + new)
            home = structs.replace(home, muster=muster)
        built = self.buildings(dose)
        buildings = home.city.buildings.union(built) if built else home.city.buildings
        return home.with_city(specialists=self._specialists(dose), buildings=buildings)
