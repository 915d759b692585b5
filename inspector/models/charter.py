"""Reads from the document what the cities on the world live by.

It loads the policy and property engines, so import it late.
"""

from msgspec import structs

from inspector.engine.properties.catalogue import Catalogue
from inspector.engine.scenario.charter import Charter
from inspector.engine.scenario.property_cities import Settings
from inspector.engine.scenario.reign import EXAMPLE_HOME, Home
from inspector.engine.scenario.standing import Standing, without_cities
from inspector.formats.c2c.reader import bundled_mod
from inspector.models.history import Document
from inspector.models.policies.setup import untouched_policies
from inspector.models.source import Source


def catalogue_of(document: Document) -> Catalogue:
    return (document.buildings and document.buildings.catalogue) or bundled_mod().catalogue


def settings_of(document: Document) -> Settings:
    return document.buildings.cities if document.buildings else {}


def home_of(document: Document) -> Home:
    if document.world is None:
        return EXAMPLE_HOME
    request = document.world.request
    return request.seed, request.width, request.height


def standing_without_world(source: Source, document: Document, turn: int) -> Standing | None:
    """While no city stands on the world in view: those of the example that are left, at turn 0.

    With none left, the turn is that of the world.
    """
    start, reign = source.standing, document.reign
    if start is None or not reign.removed:
        return start
    left = without_cities(start, reign.removed)
    return structs.replace(left, game=structs.replace(left.game, turn=0 if left.towns else turn))


def charter_of(source: Source, document: Document) -> Charter | None:
    """None if no city stands on the document's world, as while a save is open."""
    reign, policies = document.reign, document.policies or untouched_policies()
    if source.standing is None or reign.home != home_of(document) or reign.first_turn is None:
        return None
    return Charter(
        source.standing,
        reign,
        policies.programme if policies.applied else None,
        catalogue_of(document),
        settings_of(document),
    )
