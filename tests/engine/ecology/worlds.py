"""Worlds for the tests to share."""

from functools import cache

from msgspec.structs import replace

from inspector.engine.ecology.generation import generate
from inspector.engine.ecology.request import default_request
from inspector.formats.world.tuning_file import default_tuning


def request_for(**changes):
    return replace(default_request(default_tuning()), **changes)


def tuned(section, **changes):
    tuning = default_tuning()
    return replace(tuning, **{section: replace(getattr(tuning, section), **changes)})


@cache
def world_of(**changes):
    return generate(request_for(**changes))


def changed(world, **changes):
    return generate(replace(world.request, **changes), world)
