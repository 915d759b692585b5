"""What a turn's end needs to know of a city. It is remembered, since most turns change little."""

from functools import lru_cache

from msgspec import structs

from inspector.engine.empire.changes import SetCitizens
from inspector.engine.empire.game import Rates
from inspector.engine.empire.household import Household, Laws
from inspector.engine.empire.labour import with_newcomer
from inspector.engine.empire.production import Site, lawful_trade, produce
from inspector.engine.empire.realm import Realm
from inspector.engine.empire.survey import analyse_household
from inspector.engine.happiness.analysis import Status
from inspector.engine.scenario.policy_laws import PolicyLaws, effects_in


class Appraisal:
    """The figures that a survey gives for a city that comes from no save."""

    def __init__(self, home: Household, site: Site, rates: Rates, laws: Laws | None) -> None:
        self._home, self._site, self._rates = home.under(laws), site, rates
        made = produce(self._home, site)
        trade = lawful_trade(self._home, made.trade.net)
        self.analysis = analyse_household(self._home, rates, trade)
        self.riots = self.analysis.status is Status.RIOT
        self.food_surplus, self.shields = made.food.surplus, made.shields.total
        self.effects = effects_in(self._home)
        self._growths: dict[tuple[int, ...], bool] = {}

    def _would_riot(self, other: Household) -> bool:
        return Appraisal(other, self._site, self._rates, other.laws).riots

    def would_riot_with(self, citizens: SetCitizens) -> bool:
        return self._would_riot(
            self._home.with_city(worked=citizens.worked, specialists=citizens.specialists)
        )

    def would_riot_grown(self, free_tiles: tuple[int, ...]) -> bool:
        if free_tiles not in self._growths:
            grown = with_newcomer(self._home, self._site, free_tiles)
            self._growths[free_tiles] = self._would_riot(grown)
        return self._growths[free_tiles]


_remembered = lru_cache(maxsize=512)(Appraisal)


def appraise(realm: Realm, slot: int, laws: PolicyLaws | None) -> Appraisal:
    home = realm.household(slot)
    # These change from turn to turn, and no figure depends on them.
    city = structs.replace(home.city, food_box=0, size_limit=None)
    rates = realm.game.rates[city.owner]
    return _remembered(structs.replace(home, city=city), realm.site(slot), rates, laws)
