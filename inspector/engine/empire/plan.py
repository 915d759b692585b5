"""The luxury rate and the entertainers that end every riot at the least loss.

Once the rate is chosen and each route partner's trade is held fixed, the cities are independent,
so the best choice for each, summed, is exactly the best for the empire.
"""

from functools import cached_property

from msgspec import Struct, structs

from inspector.engine.empire.changes import Change, SetCitizens, SetRates
from inspector.engine.empire.game import Rates
from inspector.engine.empire.household import Household
from inspector.engine.empire.labour import tile_list
from inspector.engine.empire.production import food_from, produce, shields_from, tile_yields
from inspector.engine.empire.rates import luxury_choices, rates_text
from inspector.engine.empire.remedies import weigh
from inspector.engine.empire.revenue import science_of, tax_of
from inspector.engine.empire.survey import (
    CityReport,
    Output,
    Survey,
    analyse_household,
    capitalization,
    output_of,
)
from inspector.engine.happiness.analysis import Status
from inspector.engine.happiness.inputs import Specialist
from inspector.engine.progress import Progress, unwatched
from inspector.engine.words import counted, listed

_Layoffs = dict[tuple[int, int], dict[int, tuple[int, tuple[int, ...]]]]
"""By count and trade lost, then by shields lost: the least food lost, and its tiles."""


class Order(Struct, frozen=True):
    """What one city does. ``effect`` includes that of the new rate."""

    name: str
    citizens: SetCitizens
    entertainers: int
    tiles: str
    effect: Output
    starves: bool

    @property
    def text(self) -> str:
        return (
            f"{counted(self.entertainers, 'more entertainer')}, leaving {self.tiles}"
            + " (starves)" * self.starves
        )


class Plan(Struct, frozen=True):
    owner: int
    present_rates: Rates
    rates: Rates
    orders: tuple[Order, ...]
    uncalmed: tuple[str, ...]
    effect: Output
    celebrations_ended: tuple[str, ...] = ()

    @property
    def changes(self) -> tuple[Change, ...]:
        rates = [SetRates(self.owner, self.rates)] * (self.rates != self.present_rates)
        return (*rates, *(order.citizens for order in self.orders))

    @property
    def checklist(self) -> str:
        lines = [f"[ ] Set {rates_text(self.rates)}"] * (self.rates != self.present_rates)
        lines += [f"[ ] {order.name}: {order.text}" for order in self.orders]
        if self.uncalmed:
            lines.append(f"Cannot be calmed this way: {listed(self.uncalmed)}")
        return "\n".join(lines or ["Nothing needs changing."]) + "\n"


class _CityChoices:
    def __init__(self, report: CityReport, weights: Output, may_starve: bool) -> None:
        self.report, self._weights = report, weights
        self._site = report.realm.site(report.city.slot)
        self._least_food = None if may_starve else min(0, report.output.food)

    @cached_property
    def _layoffs(self) -> _Layoffs:
        yields = tile_yields(self.report.home, self._site)
        least: dict[tuple[int, int, int], tuple[int, tuple[int, ...]]] = {(0, 0, 0): (0, ())}
        for index in sorted(self.report.city.worked):
            tile = yields[index]
            for (count, trade, shields), (food, tiles) in list(least.items()):
                key, food = (
                    (count + 1, trade + tile.trade, shields + tile.shields),
                    food + tile.food,
                )
                affordable = self._least_food is None or self._food_left[food] >= self._least_food
                if affordable and (key not in least or food < least[key][0]):
                    least[key] = (food, (*tiles, index))
        layoffs: _Layoffs = {}
        for (count, trade, shields), entry in least.items():
            layoffs.setdefault((count, trade), {})[shields] = entry
        return layoffs

    @cached_property
    def _food_left(self) -> list[int]:
        """The city's surplus of food, by the amount lost from its tiles."""
        home, tiles = self.report.home, self.report.production.food.tiles
        return [food_from(home, self._site, tiles - lost).surplus for lost in range(tiles + 1)]

    @cached_property
    def _shield_worth(self) -> list[int]:
        """The weighted worth of the city's shields, by the number lost from its tiles."""
        home, weights, tiles = self.report.home, self._weights, self.report.production.shields.tiles
        spare = (shields_from(home, self._site, tiles - lost).surplus for lost in range(tiles + 1))
        return [
            left * weights.shields + capitalization(home, left) * weights.gold for left in spare
        ]

    def _entertaining(self, count: int) -> Household:
        home = self.report.home
        return home.with_city(specialists=home.city.specialists + (Specialist.ENTERTAINER,) * count)

    def cheapest_tiles(self, rates: Rates) -> tuple[int, ...] | None:
        """The tiles to leave for calm: none if the city is calm, and None if no choice works."""
        report, weights = self.report, self._weights
        if analyse_household(report.home, rates, report.trade).status is not Status.RIOT:
            return ()
        options = []
        for (count, trade_lost), by_shields in self._layoffs.items():
            home = self._entertaining(count)
            trade = report.realm.trade_of(home, report.production.trade.tiles - trade_lost)
            if analyse_household(home, rates, trade).status is not Status.RIOT:
                revenue = tax_of(home, rates, trade).total * weights.gold
                revenue += science_of(home, rates, trade).total * weights.science
                options += [
                    (
                        -self._food_left[food] * weights.food
                        - revenue
                        - self._shield_worth[shields],
                        count,
                        food,
                        tiles,
                    )
                    for shields, (food, tiles) in by_shields.items()
                ]
        return min(options)[-1] if options else None

    def order(self, rates: Rates, tiles: tuple[int, ...]) -> Order:
        report = self.report
        home, production, trade = report.home, report.production, report.trade
        if tiles:
            home = self._entertaining(len(tiles)).with_city(
                worked=home.city.worked.difference(tiles)
            )
            production = produce(home, self._site)
            trade = report.realm.trade_of(home, production.trade.tiles)
        effect = output_of(home, production, rates, trade).minus(report.output)
        starves = bool(tiles) and production.food.surplus < min(0, report.output.food)
        names = tile_list(home, self._site, tiles)
        return Order(report.label, SetCitizens.of(home.city), len(tiles), names, effect, starves)


def make_plan(
    survey: Survey, owner: int, weights: Output, may_starve: bool, progress: Progress = unwatched
) -> Plan:
    """Calm as many cities as can be calmed; among such plans, lose the least by ``weights``."""
    cities = [_CityChoices(report, weights, may_starve) for report in survey.reports_of(owner)]
    present = survey.game.rates[owner]
    choices = luxury_choices(present, survey.game.civs[owner].government)
    plans = []
    for tried, rates in enumerate(choices):
        orders, uncalmed = [], []
        for done, city in enumerate(cities):
            progress((tried + done / len(cities)) / len(choices))
            tiles = city.cheapest_tiles(rates)
            orders.append(city.order(rates, tiles or ()))
            if tiles is None:
                uncalmed.append(city.report.label)
        effect = Output.total(order.effect for order in orders)
        acting = sorted((order for order in orders if order.entertainers), key=lambda o: o.name)
        plans.append(Plan(owner, present, rates, tuple(acting), tuple(uncalmed), effect))

    def rank(plan: Plan) -> tuple[int, ...]:
        shift = abs(plan.rates.luxury - present.luxury)
        return len(plan.uncalmed), -weigh(plan.effect, weights), shift

    best = min(plans, key=rank)
    ended = tuple(
        report.label
        for report in survey.reports_of(owner)
        if report.analysis.status is Status.CELEBRATION
        and analyse_household(report.home, best.rates, report.trade).status
        is not Status.CELEBRATION
    )
    return structs.replace(best, celebrations_ended=ended)
