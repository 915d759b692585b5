"""When a city grows."""

from inspector.engine.empire.household import Household
from inspector.engine.happiness.analysis import Status
from inspector.engine.rules import MAX_CITY_SIZE, Building


def growth_block(home: Household) -> str | None:
    """Why the city cannot get larger whatever its food, if it cannot."""
    cosmic, city = home.rules.cosmic, home.city
    for limit, building in (
        (cosmic.size_without_aqueduct, Building.AQUEDUCT),
        (cosmic.size_without_sewer, Building.SEWER_SYSTEM),
    ):
        if city.size >= limit and building not in city.buildings:
            return f"no {home.rules.buildings[building].name}"
    if city.size_limit is not None and city.size >= city.size_limit:
        return "its land supports no more"
    return "the largest size" if city.size >= MAX_CITY_SIZE else None


def turns_to_grow(home: Household, food_surplus: int, status: Status) -> int | None:
    city = home.city
    if food_surplus <= 0 or growth_block(home):
        return None
    by_food = -(
        -((city.size + 1) * home.rules.cosmic.food_box_rows - city.food_box) // food_surplus
    )
    if status is Status.CELEBRATION and home.civ.government.is_representative:
        # A celebration adds a citizen from its second turn on.
        by_food = min(by_food, 1 if city.celebrating else 2)
    return max(1, by_food)
