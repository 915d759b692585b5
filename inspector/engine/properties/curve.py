"""A building's score in one property, against the level of its city."""

from msgspec import Struct, structs

from inspector.engine.properties.catalogue import Building, Property
from inspector.engine.properties.place import Place
from inspector.engine.properties.value import Worth, delta_of, effect_of, worth

_SAMPLES = 160


class Curve(Struct, frozen=True):
    """``cares`` is the lowest and the highest level at which the city's own level matters."""

    levels: list[int]
    worths: list[Worth]
    cares: tuple[int, int] | None


def score_curve(prop: Property, building: Building, place: Place) -> Curve:
    tuning, city = prop.tuning, place.city
    effect = effect_of(building, prop.id, city.population)

    def at(level: int, among: Place) -> Place:
        return structs.replace(among, city=structs.replace(city, levels={prop.id: level}))

    def reach(level: int) -> tuple[int, int, int]:
        delta = delta_of(prop, effect, at(level, place).city)
        return 0, delta, delta + effect.all_cities

    # The AI's decay, and so the change, is one figure above the no-decay amount and another below.
    reaches = {*reach(tuning.low), *reach(tuning.high)}
    edges = {tuning.low + 1 - change for change in reaches}
    edges |= {tuning.high - 1 - change for change in reaches}
    edges |= {source.limit + side for source in prop.sources for side in (0, 1)}
    alone = Place(city)
    caring = [level for level in edges if worth(prop, effect, at(level, alone)).exact]
    first = min(tuning.low, *caring, tuning.high)
    last = max(tuning.low, *caring, tuning.high)
    margin = (last - first) // 8 + 1
    first, last = first - margin, last + margin
    spread = {first + (last - first) * sample // _SAMPLES for sample in range(_SAMPLES + 1)}
    levels = sorted(spread | {level for level in edges if first < level < last})
    worths = [worth(prop, effect, at(level, place)) for level in levels]
    return Curve(levels, worths, (min(caring), max(caring)) if caring else None)
