"""What the user has decided about the cities on the world, as it is stored."""

from typing import Annotated

from msgspec import Meta, structs

from inspector.engine.ecology.life.run import MOST_TURNS
from inspector.engine.empire.game import City, Game
from inspector.engine.empire.realm import Realm
from inspector.engine.empire.world_map import position_of
from inspector.engine.errors import InputError, require_range
from inspector.engine.rules import MAX_CITIES
from inspector.engine.scenario.reign import (
    EXAMPLE_SLOTS,
    LONGEST_NAME,
    Founding,
    Governors,
    Links,
    Reign,
)
from inspector.engine.scenario.standing import chart
from inspector.formats.scenario import what_ifs
from inspector.formats.scenario.archive import Record, field, storable

_Turn = Annotated[int, Meta(ge=0, le=MOST_TURNS)]
_Side = Annotated[int, Meta(ge=1, le=4096)]


class _Founding(Record, frozen=True):
    turn: _Turn
    slot: Annotated[int, Meta(ge=len(EXAMPLE_SLOTS), lt=MAX_CITIES)]
    name: Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
    x: int
    y: int


class _Turnful(Record, frozen=True):
    turn: _Turn
    changes: Annotated[tuple[what_ifs.StoredChange, ...], Meta(max_length=what_ifs.MAX_CHANGES)]


class StoredReign(Record, frozen=True, kw_only=True):
    seed: int
    width: _Side
    height: _Side
    removed: tuple[Annotated[int, Meta(ge=0, lt=len(EXAMPLE_SLOTS))], ...] = ()
    founded: tuple[_Founding, ...] = ()
    what_ifs: tuple[_Turnful, ...] = ()
    links: Links = Links()
    governors: Governors = "growth"


def store_reign(reign: Reign) -> StoredReign:
    seed, width, height = reign.home
    return StoredReign(
        seed=seed,
        width=width,
        height=height,
        removed=tuple(sorted(reign.removed)),
        founded=tuple(
            _Founding(f.turn, f.slot, storable(f.name), f.x, f.y) for f in reign.foundings
        ),
        what_ifs=tuple(
            _Turnful(turn, tuple(map(what_ifs.store_change, changes)))
            for turn, changes in reign.changes
        ),
        links=reign.links,
        governors=reign.governors,
    )


def _founded_realm(reign: Reign, example: Game) -> Realm:
    """Only the sites, which is enough to check a what-if against."""
    sites = {each.slot: position_of((each.x, each.y)) for each in reign.foundings}
    if len(sites) < len(reign.foundings):
        raise InputError("two of `founded` have the same `slot`")
    cities = tuple(
        City(slot=slot, name="", owner=0, position=site, size=0, worked=frozenset())
        for slot, site in sites.items()
    )
    return Realm(structs.replace(example, cities=cities, map=chart(reign.home, ())))


def restore_reign(stored: StoredReign, example: Game) -> Reign:
    for place, each in enumerate(stored.founded):
        with field(f"founded[{place}]"):
            require_range("`x`", each.x, 0, stored.width - 1)
            require_range("`y`", each.y, 0, stored.height - 1)
    reign = Reign(
        (stored.seed, stored.width, stored.height),
        frozenset(stored.removed),
        tuple(Founding(*structs.astuple(each)) for each in stored.founded),
        links=stored.links,
        governors=stored.governors,
    )
    inherited, founded = Realm(example), _founded_realm(reign, example)
    dated = {}
    for place, turnful in enumerate(stored.what_ifs):
        with field(f"what_ifs[{place}]"):
            dated[turnful.turn] = tuple(
                what_ifs.restore_change(
                    change,
                    founded if getattr(change, "city", None) in founded.cities else inherited,
                )
                for change in turnful.changes
            )
    return structs.replace(reign, changes=tuple(sorted(dated.items())))
