"""An empire's totals across the positions of one slider or two."""

from msgspec import Struct

from inspector.engine.empire.outlook import Totals, totals
from inspector.engine.empire.survey import Survey
from inspector.engine.progress import Progress, unwatched
from inspector.engine.scenario.policy_laws import PolicyLaws

MOST_POINTS, MOST_GRID_POINTS = 41, 11


class Grid(Struct, frozen=True):
    """``cells`` has a row for each position ``down``, with a cell for each one ``across``."""

    across: tuple[int, ...]
    down: tuple[int, ...]
    cells: tuple[tuple[Totals, ...], ...]


def _sampled(laws: PolicyLaws, slider: int, most: int) -> tuple[int, ...]:
    """Every position, or evenly spread ones that include both ends."""
    positions = laws.ruleset.multipliers[slider].positions
    count = min(most, len(positions))
    return tuple(positions[n * (len(positions) - 1) // max(1, count - 1)] for n in range(count))


def sweep(
    survey: Survey, owner: int, laws: PolicyLaws, slider: int, progress: Progress = unwatched
) -> dict[int, Totals]:
    positions, results = _sampled(laws, slider, MOST_POINTS), {}
    for done, position in enumerate(positions):
        progress(done / len(positions))
        results[position] = totals(survey.under(laws.moved(slider, position)), owner)
    return results


def sweep_two(
    survey: Survey,
    owner: int,
    laws: PolicyLaws,
    sliders: tuple[int, int],
    progress: Progress = unwatched,
) -> Grid:
    across, down = (_sampled(laws, slider, MOST_GRID_POINTS) for slider in sliders)
    rows = []
    for done, height in enumerate(down):
        cells = []
        for position in across:
            progress(done / len(down))
            moved = laws.moved(sliders[0], position).moved(sliders[1], height)
            cells.append(totals(survey.under(moved), owner))
        rows.append(tuple(cells))
    return Grid(across, down, tuple(rows))
