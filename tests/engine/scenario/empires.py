"""Cities on a world, played without a window."""

from functools import cache

from msgspec.structs import replace

from inspector.engine.ecology.figures import best_city_sites
from inspector.engine.ecology.generation import generate
from inspector.engine.ecology.life.run import Plan
from inspector.engine.ecology.life.timeline import begin, seek
from inspector.engine.ecology.request import default_request
from inspector.engine.empire.world_map import square_of
from inspector.engine.scenario.charter import Charter
from inspector.engine.scenario.founding import unused_names
from inspector.engine.scenario.policy_laws import PolicyLaws
from inspector.engine.scenario.policy_turns import Programme
from inspector.engine.scenario.reign import Founding, Reign
from inspector.engine.scenario.standing import Standing
from inspector.engine.scenario.tenants import Empire
from inspector.formats.c2c.reader import bundled_mod
from inspector.formats.example import example_game, example_towns
from inspector.formats.freeciv.reader import bundled_ruleset
from inspector.formats.world.tuning_file import default_tuning

SALTMERE = 1


@cache
def world(**fields):
    return generate(replace(default_request(default_tuning()), **fields))


def programme(ruleset=None, moves=(), **positions):
    """``positions`` are by section, without ``multiplier_``."""
    ruleset = ruleset or bundled_ruleset().ruleset
    chosen = tuple(
        positions.get(slider.section.removeprefix("multiplier_"), slider.default)
        for slider in ruleset.multipliers
    )
    return Programme(PolicyLaws(ruleset, chosen, frozenset()), moves)


def empire(reign=None, policies=None, settings=None):
    start, catalogue = Standing(example_game(), example_towns()), bundled_mod().catalogue
    return Empire(
        Charter(start, reign or Reign(), policies or programme(), catalogue, settings or {})
    )


def settled(land, count, reign=None):
    """``reign``, or an empty one, with more cities at the best sites."""
    request = land.request
    taken = [square_of(city.position) for city in example_game().cities] if reign else []
    reign = reign or Reign().emptied((request.seed, request.width, request.height))
    sites = zip(best_city_sites(land, count, taken=taken), unused_names(()), strict=False)
    foundings = tuple(
        Founding(0, reign.next_slot + place, name, site.x, site.y)
        for place, (site, name) in enumerate(sites)
    )
    return replace(reign, foundings=foundings)


def played(turns, tenants=None, land=None, orders=()):
    plan = Plan(orders=orders, tenants=tenants or empire())
    return seek(begin(land or world(), plan), turns)


def city_in(timeline, slot):
    standing = timeline.state.tenancy
    return next(city for city in standing.game.cities if city.slot == slot), standing.towns[slot]
