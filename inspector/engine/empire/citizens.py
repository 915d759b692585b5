"""The city screen's gestures, each as the change that it makes."""

from inspector.engine.empire.changes import SetCitizens
from inspector.engine.empire.labour import by_worth, with_newcomer
from inspector.engine.empire.realm import Realm
from inspector.engine.empire.tiles import CENTRE
from inspector.engine.errors import InputError
from inspector.engine.happiness.inputs import Specialist

SIZE_FOR_TAXMEN = 5
"""A smaller city can have only entertainers."""


def _next_tile(realm: Realm, slot: int, free: set[int]) -> list[int]:
    """The save's own tiles come first, so that a change and its reverse cancel."""
    loaded = realm.origin.cities[slot].worked
    return by_worth(realm.household(slot), realm.market(slot), free & loaded or free)[:1]


def _worst_tile(realm: Realm, slot: int, worked: frozenset[int]) -> int:
    added = worked - realm.origin.cities[slot].worked
    return by_worth(realm.household(slot), realm.market(slot), added or worked)[-1]


def resized(realm: Realm, slot: int, size: int) -> SetCitizens:
    home, loaded = realm.household(slot), realm.origin.cities[slot]
    free = set(realm.free_tiles(slot))
    while (city := home.city).size < size:
        unused = free - city.worked
        if not unused & loaded.worked and (old := loaded.specialists[len(city.specialists) :]):
            home = home.with_city(size=city.size + 1, specialists=(*city.specialists, old[0]))
        else:
            home = with_newcomer(home, realm.market(slot), _next_tile(realm, slot, unused))
    while (city := home.city).size > size:
        new_specialist = len(city.specialists) > len(loaded.specialists)
        new_worker = city.worked - loaded.worked
        if city.worked and (not city.specialists or (new_worker and not new_specialist)):
            worked = city.worked - {_worst_tile(realm, slot, city.worked)}
            home = home.with_city(size=city.size - 1, worked=worked)
        else:
            home = home.with_city(size=city.size - 1, specialists=city.specialists[:-1])
    return SetCitizens.of(home.city)


def _one_fewer(specialists: tuple[Specialist, ...], kind: Specialist) -> tuple[Specialist, ...]:
    """Drop the last of a kind, or the last of all if there is none."""
    places = [n for n, other in enumerate(specialists) if other is kind] or [len(specialists) - 1]
    return specialists[: places[-1]] + specialists[places[-1] + 1 :]


def with_specialists(realm: Realm, slot: int, kind: Specialist, count: int) -> SetCitizens:
    """Take workers off the poorest tiles, or send specialists to the best free ones."""
    city = realm.cities[slot]
    worked, specialists = city.worked, city.specialists
    allowed = kind is Specialist.ENTERTAINER or city.size >= SIZE_FOR_TAXMEN
    while specialists.count(kind) < count and worked and allowed:
        worked, specialists = worked - {_worst_tile(realm, slot, worked)}, (*specialists, kind)
    while specialists.count(kind) > count:
        tile = _next_tile(realm, slot, set(realm.free_tiles(slot)) - worked)
        if not tile and kind is Specialist.ENTERTAINER:
            break
        idle = () if tile else (Specialist.ENTERTAINER,)
        worked, specialists = worked.union(tile), _one_fewer(specialists, kind) + idle
    return SetCitizens(slot, city.size, worked, specialists)


def click_tile(realm: Realm, slot: int, index: int) -> SetCitizens:
    """A worker becomes an entertainer, or a specialist goes to work. The centre undoes both."""
    city = realm.cities[slot]
    if index == CENTRE:
        return resized(realm.origin, slot, city.size)
    if index in city.worked:
        specialists = (*city.specialists, Specialist.ENTERTAINER)
        return SetCitizens(slot, city.size, city.worked - {index}, specialists)
    if obstacle := realm.obstacle(slot, index):
        raise InputError(f"That tile is {obstacle}.")
    if not city.specialists:
        raise InputError("No one is free to work there. Click a worked tile first.")
    specialists = _one_fewer(city.specialists, Specialist.ENTERTAINER)
    return SetCitizens(slot, city.size, city.worked | {index}, specialists)


def click_specialist(realm: Realm, slot: int, place: int) -> SetCitizens:
    """Entertainer, taxman, scientist, and round again."""
    city = realm.cities[slot]
    specialists = list(city.specialists)
    if city.size >= SIZE_FOR_TAXMEN:
        specialists[place] = Specialist(specialists[place] % len(Specialist) + 1)
    elif specialists[place] is not Specialist.ENTERTAINER:
        specialists[place] = Specialist.ENTERTAINER
    else:
        raise InputError(f"Taxmen and scientists need a city of size {SIZE_FOR_TAXMEN}.")
    return SetCitizens(slot, city.size, city.worked, tuple(specialists))
