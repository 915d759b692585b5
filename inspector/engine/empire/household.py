"""One city with all that it takes from its empire, so that it can be worked out alone."""

from typing import Any

from msgspec import Struct, structs

from inspector.engine.empire.army import Muster
from inspector.engine.empire.game import City, Civ
from inspector.engine.happiness.inputs import CityInputs, Holdings, Luxury
from inspector.engine.rules import Rules


class Household(Struct, frozen=True):
    city: City
    civ: Civ
    holdings: Holdings
    muster: Muster
    difficulty: int
    large_map: bool

    @property
    def rules(self) -> Rules:
        return self.holdings.rules

    def with_city(self, **fields: Any) -> "Household":
        city = structs.replace(self.city, **fields)
        holdings = self.holdings
        if city.buildings is not holdings.buildings:
            holdings = structs.replace(holdings, buildings=city.buildings)
        return structs.replace(self, city=city, holdings=holdings)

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
            or any(unit.home == city.slot for unit in muster.garrison),
            away=tuple([rules.units[unit.kind].name for unit in muster.away]),
        )
