"""Loading a ruleset against the real server's load, and what an edit, a fit and a step cost."""

import statistics
import sys
import time

from msgspec import structs

from inspector.engine.policies.evaluation import contributions
from inspector.engine.policies.fit import fit
from inspector.engine.policies.lint import lint
from inspector.engine.policies.requirements import context_of
from inspector.engine.policies.table import tables
from inspector.formats.freeciv.editing import change_effect, change_multiplier
from inspector.formats.freeciv.reader import bundled_ruleset, read_ruleset
from tests.benchmarks.measure import milliseconds, real_file, report
from tests.formats.freeciv import server

RUNS = 7


def server_load(folder):
    """From the log line that begins the load to the next, which leaves out start-up and exit."""
    with server.start(folder, "quit") as process:
        lines = [(time.perf_counter(), line) for line in process.stdout]
    if not server.loaded("".join(line for _, line in lines)):
        sys.exit("The server did not load the ruleset")
    first = next(row for row, (_, line) in enumerate(lines) if "Loading rulesets" in line)
    return 1000 * (lines[first + 1][0] - lines[first][0])


def repeated(action, *arguments):
    return [milliseconds(action, *arguments) for _ in range(RUNS)]


def loading():
    with server.probe("sandbox") as folder:
        theirs, ours = [], []
        for _ in range(RUNS):
            theirs.append(server_load(folder))
            ours.append(milliseconds(lambda: tables(read_ruleset(folder).ruleset)))
    report("sandbox loaded by the Freeciv server", theirs)
    report("sandbox loaded here, with its whole table", ours, round(statistics.median(theirs), 1))


def editing(files):
    name, section = files.ruleset.name, files.ruleset.scaled_effects[0].section
    report(f"{name}: lint", repeated(lint, files.ruleset))
    report(f"{name}: edit a multiplier", repeated(lambda: change_multiplier(files, 0, factor=7)))
    report(f"{name}: edit an effect", repeated(change_effect, files, section, 77))


def stepping(ruleset):
    buildings = ruleset.asked_about("Building")
    cities = [context_of("Monarchy", buildings[: n % 17], [], 1 + n // 9) for n in range(153)]
    outputs = ("", "shield", "trade", "gold", "luxury", "science")
    contexts = [structs.replace(city, output=output) for city in cities for output in outputs]

    def step(first):
        positions = (first, *ruleset.defaults[1:])
        return [contributions(ruleset, positions, context) for context in contexts]

    steps = [milliseconds(step, position) for position in ruleset.multipliers[0].positions]
    report(f"{ruleset.name}: 153 cities' effects, for every output", steps)


def main():
    if server.MISSING:
        sys.exit(f"This benchmark {server.MISSING}")
    loading()
    bundled = bundled_ruleset()
    for files in (bundled, read_ruleset(real_file("freeciv/rulesets/augmented2"))):
        editing(files)
        stepping(files.ruleset)
    health = tables(bundled.ruleset)[0]
    wanted = [(0, 4, 11, 15, 30), (0, 1, 1, 2, 2), (1, 2, 4, 8, 16)]
    report("fit of three effects that has no exact answer", repeated(fit, health, wanted))
