"""The runs that a change has left behind, which stay in the plots."""

from msgspec import Struct

from inspector.engine.ecology.life.catalogue import PRESETS
from inspector.engine.ecology.life.history import History
from inspector.engine.ecology.life.run import Run
from inspector.engine.ecology.life.timeline import Timeline
from inspector.engine.words import counted

_MOST_KEPT = 4


class EarlierRun(Struct, frozen=True, eq=False):
    run: Run
    history: History

    @property
    def title(self) -> str:
        plan, request = self.run.plan, self.run.request
        changes = len(plan.orders) + len(plan.levels)
        own = f" with {counted(changes, 'change')}" if changes else ""
        return (
            f"{PRESETS[plan.preset].title}{own}, "
            f"GM {request.gm:g}, GT {request.gt:g}, to turn {self.history.turns[-1]}"
        )


def with_run(runs: tuple[EarlierRun, ...], left: Timeline) -> tuple[EarlierRun, ...]:
    """The latest comes last. A run that is there already keeps its longer history."""
    same = [EarlierRun(left.run, left.history()), *(r for r in runs if r.run == left.run)]
    longest = max(same, key=lambda r: len(r.history.turns))
    return (*(r for r in runs if r.run != left.run), longest)[-_MOST_KEPT:]
