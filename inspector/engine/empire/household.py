"""One city with all that it takes from its empire, so that it can be worked out alone."""

from typing import Any, Protocol

from msgspec import Struct, structs

from inspector.engine.empire.army import Muster
from inspector.engine.empire.game import City, Civ
from inspector.engine.happiness.house_rules import NO_HOUSE_RULES, HouseRules, joined
from inspector.engine.happiness.inputs import CityInputs, Holdings, Luxury, Ruler, with_house_rules
from inspector.engine.rules import Government, Rules


class Surroundings(Struct, frozen=True, cache_hash=True):
    """What stands in the owner's empire, and what stands or is known anywhere in the world."""

    empire_buildings: frozenset[int] = frozenset()
    buildings: frozenset[int] = frozenset()
    wonders: frozenset[int] = frozenset()
    advances: frozenset[int] = frozenset()


class Circumstances(Struct, frozen=True, cache_hash=True):
    """All that house rules may depend on."""

    holdings: Holdings
    government: Government
    size: int
    surroundings: Surroundings = Surroundings()

    @classmethod
    def alone(cls, city: CityInputs) -> "Circumstances":
        """Those of a city that belongs to no game."""
        known = Surroundings(advances=city.holdings.rival_advances)
        return cls(city.holdings, city.government, city.size, known)


class Laws(Protocol):
    """A source of house rules, such as a ruleset's policies."""

    def house_rules(self, city: Circumstances) -> HouseRules: ...


def lone_city_under(city: CityInputs, laws: Laws | None) -> CityInputs:
    if laws is None or city.ruler is Ruler.BARBARIAN:
        return city
    return with_house_rules(city, laws.house_rules(Circumstances.alone(city)))


class Household(Struct, frozen=True):
    city: City
    civ: Civ
    holdings: Holdings
    muster: Muster
    difficulty: int
    large_map: bool
    surroundings: Surroundings
    laws: Laws | None = None
    house_rules: HouseRules = NO_HOUSE_RULES

    @property
    def rules(self) -> Rules:
        return self.holdings.rules

    @property
    def circumstances(self) -> Circumstances:
        return Circumstances(self.holdings, self.civ.government, self.city.size, self.surroundings)

    def under(self, laws: Laws | None) -> "Household":
        local = self.city.local_rules
        if not (laws or local.rules) or self.civ.ruler is Ruler.BARBARIAN:
            return self
        rules = joined(laws.house_rules(self.circumstances), local) if laws else local
        return structs.replace(self, laws=laws, house_rules=rules)

    def with_city(self, **fields: Any) -> "Household":
        city = structs.replace(self.city, **fields)
        holdings = self.holdings
        if city.buildings is not holdings.buildings:
            holdings = structs.replace(holdings, buildings=city.buildings)
        return structs.replace(self, city=city, holdings=holdings).under(self.laws)

    def happiness_inputs(self, luxury: Luxury) -> CityInputs:
        city, civ, muster, rules = self.city, self.civ, self.muster, self.holdings.rules
        return CityInputs(
            holdings=self.holdings,
            size=city.size,
            difficulty=self.difficulty,
            government=civ.government,
            first_unhappy_size=rules.cosmic.first_unhappy_size,
            riot_factor=rules.cosmic.riot_factor,
            ruler=civ.ruler,
            city_count=civ.city_count,
            slot=city.slot,
            large_map=self.large_map,
            specialists=city.specialists,
            luxury=luxury,
            garrison=tuple([rules.units[unit.kind].name for unit in muster.garrison]),
            garrison_is_local=not muster.garrison
            or city.slot in [unit.home for unit in muster.garrison],
            away=tuple([rules.units[unit.kind].name for unit in muster.away]),
            house_rules=self.house_rules.of_mood,
        )
