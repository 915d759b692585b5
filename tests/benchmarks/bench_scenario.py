"""Saving and opening a scenario with every part and a settled standard world."""

import tempfile
from pathlib import Path

from msgspec.structs import replace

from inspector.engine.ecology.life.timeline import seek
from inspector.formats.files import write_atomically
from inspector.formats.scenario.file import read_scenario, scenario_bytes
from tests.benchmarks.bench_simulation import industrial
from tests.benchmarks.measure import milliseconds, report
from tests.formats.scenario.scenarios import full

TURN = 300


def main():
    scenario = replace(full(), world=seek(industrial(), TURN))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "settled.civscenario")

        def save():
            write_atomically(path, scenario_bytes(scenario))

        report(f"saving, 272 × 136 at turn {TURN}", [milliseconds(save) for _ in range(7)], 500)
        report("opening it", [milliseconds(read_scenario, path) for _ in range(7)], 500)
        report("the file", [path.stat().st_size / 1e6], unit="MB")
        world = read_scenario(path).world
        report("the first step back after opening", [milliseconds(seek, world, TURN - 1)])
