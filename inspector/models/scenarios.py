"""Turns the workspace into a scenario and back. This loads every engine, so import it late."""

from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from inspector.engine.ecology.life.timeline import follow
from inspector.engine.progress import Progress
from inspector.formats.rewriting import EMBEDDED
from inspector.formats.scenario.file import Scenario, read_scenario, scenario_bytes
from inspector.formats.scenario.mods import Buildings, Policies
from inspector.models.buildings.desk import BuildingDesk
from inspector.models.buildings.setup import BuildingSetup
from inspector.models.history import Document
from inspector.models.policies.setup import PolicySetup
from inspector.models.source import source_from
from inspector.models.workspace import Snapshot, Workspace
from inspector.models.world.desk import WorldDesk
from inspector.models.world.setup import WorldSetup


def _buildings(workspace: Workspace, setup: BuildingSetup) -> Buildings | None:
    if desk := workspace.findChild(BuildingDesk):
        return (
            Buildings(desk.saved, desk.catalogue.tunings, setup.cities)
            if desk.saved.sources
            else None
        )
    return Buildings(setup.embedded, setup.tunings, setup.cities) if setup.embedded else None


def packer(workspace: Workspace) -> Callable[[Progress], bytes]:
    """Take the present state now, for packing on any thread."""
    document, policies, world = (
        workspace.document,
        workspace.document.policies,
        workspace.document.world,
    )
    scenario = Scenario(
        workspace.source.files,
        document.sandbox,
        document.changes,
        workspace.selection,
        workspace.every_civ,
        Policies(policies.files, policies.positions, policies.granted, policies.applied)
        if policies
        else None,
        _buildings(workspace, document.buildings) if document.buildings else None,
    )
    world_desk = workspace.findChild(WorldDesk)
    in_view = world_desk.timeline if world_desk else None

    def pack(progress: Progress) -> bytes:
        timeline = None
        if world:
            # What is in view can lag behind the last edit, or the page may never have been shown.
            known = (
                each
                for each in (in_view, world.start)
                if each and each.run.request == world.request
            )
            timeline = follow(world.run, world.turn, next(known, None), progress)
        return scenario_bytes(structs.replace(scenario, world=timeline), progress)

    return pack


def _building_setup(stored: Buildings) -> BuildingSetup:
    # Without paths it would be taken for today's bundled set.
    mod = structs.replace(
        stored.mod, paths=stored.mod.paths or (EMBEDDED / "the scenario's buildings",)
    )
    return BuildingSetup(tuple(map(str, mod.paths)), stored.tunings, stored.cities, mod)


def unpack(path: Path, progress: Progress) -> Snapshot:
    scenario = read_scenario(path, progress)
    policies, world = scenario.policies, scenario.world
    document = Document(
        scenario.sandbox,
        scenario.changes,
        PolicySetup(policies.files, policies.positions, policies.granted, policies.applied)
        if policies
        else None,
        _building_setup(scenario.buildings) if scenario.buildings else None,
        WorldSetup(world.run.request, plan=world.plan, turn=world.turn, start=world)
        if world
        else None,
    )
    return Snapshot(source_from(scenario.game), document, scenario.selection, scenario.every_civ)
