"""Finds every minimal dose that reaches a goal.

More of a good thing does not always help, so no dose is judged by its neighbours: each is tried
unless a smaller one has already worked.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from inspector.engine.empire.household import Household
from inspector.engine.empire.labour import Pick, best_picks
from inspector.engine.empire.measures import FIRST_BUILDING, Dose, Measures
from inspector.engine.empire.production import tile_yields
from inspector.engine.empire.revenue import luxury_of
from inspector.engine.empire.tiles import CENTRE
from inspector.engine.happiness.analysis import Status, analyse
from inspector.engine.happiness.luxury import CUPS_PER_HAPPY
from inspector.engine.progress import Progress, unwatched

MOST_DOSES = 20_000
"""Past this many tries the search ends with the doses of the total size that it has reached."""
# Two ways to weigh food against shields: the cheapest tiles, and the least hungry.
_PREFERENCES = ((3, 2), (1000, 1))


class Goal(StrEnum):
    CALM = "calm"
    CALM_GROWTH = "calm growth"
    """Calm once the city has grown."""
    CELEBRATION = "celebration"

    def is_met(self, status: Status) -> bool:
        return (
            status is Status.CELEBRATION if self is Goal.CELEBRATION else status is not Status.RIOT
        )


class Move(NamedTuple):
    left: Pick
    taken: Pick
    trade_gain: int


class _Fields:
    """The totals of tile trade that a city can reach by leaving and taking tiles."""

    def __init__(self, measures: Measures, home: Household) -> None:
        realm, slot = measures.report.realm, home.city.slot
        self._yields = tile_yields(home, realm.market(slot))
        self._worked, self._free = home.city.worked, realm.free_tiles(slot)
        self._trade = sum(self._yields[index].trade for index in (CENTRE, *self._worked))
        self._leave, self._take = self._picks(*_PREFERENCES[0])
        self._new_totals: dict[tuple[int, int], frozenset[int]] = {}

    def _picks(
        self, food: int, shields: int
    ) -> tuple[list[dict[int, Pick]], list[dict[int, Pick]]]:
        leave = best_picks(self._yields, self._worked, food, shields)
        return leave, best_picks(self._yields, self._free, -food, -shields)

    @cached_property
    def _all_picks(self) -> list[tuple[list[dict[int, Pick]], list[dict[int, Pick]]]]:
        return [(self._leave, self._take), self._picks(*_PREFERENCES[1])]

    def new_totals(self, entertainers: int, swaps: int) -> frozenset[int]:
        """The totals that fewer swaps cannot reach; only these can make a dose minimal."""
        key = (entertainers, swaps)
        if key not in self._new_totals:
            lost, gained = self._leave[entertainers + swaps], self._take[swaps]
            totals = frozenset(self._trade - out + back for out in lost for back in gained)
            fewer = (self.new_totals(entertainers, count) for count in range(swaps))
            self._new_totals[key] = totals.difference(*fewer)
        return self._new_totals[key]

    def useful_swaps(self, entertainers: int) -> int:
        """Once one more swap reaches nothing new, no further one does."""
        most = min(len(self._worked) - entertainers, len(self._free))
        spent = (n - 1 for n in range(1, most + 1) if not self.new_totals(entertainers, n))
        return next(spent, most)

    def moves(self, dose: Dose, total: int) -> Iterator[Move]:
        for leave, take in self._all_picks:
            gains = take[dose.swaps]
            for lost, left in leave[dose.entertainers + dose.swaps].items():
                if taken := gains.get(total - self._trade + lost):
                    yield Move(left, taken, total - self._trade)


class Search:
    def __init__(self, measures: Measures, goal: Goal) -> None:
        self.measures, self.goal = measures, goal
        self.complete = True
        self._fields: dict[int, _Fields] = {}
        self._most_swaps: dict[int, int] = {}
        self._trades: dict[tuple[object, ...], int] = {}
        self._verdicts: dict[tuple[object, ...], bool] = {}

    def _fields_for(self, superhighways: int) -> _Fields:
        if superhighways not in self._fields:
            home = self.measures.household(Dose(superhighways=superhighways))
            self._fields[superhighways] = _Fields(self.measures, home)
        return self._fields[superhighways]

    def _working_totals(self, dose: Dose) -> Iterator[int]:
        """The totals of tile trade with which the dose reaches the goal."""
        measures = self.measures
        home, rates, realm = measures.household(dose), measures.rates(dose), measures.report.realm
        setting = (dose.entertainers, dose.soldiers, dose.recalled, dose[FIRST_BUILDING + 1 :])
        for total in self._fields_for(dose.superhighways).new_totals(dose.entertainers, dose.swaps):
            trade_key = (total, dose.courthouse, dose.superhighways, dose.airport, home.house_rules)
            if trade_key not in self._trades:
                self._trades[trade_key] = realm.trade_of(home, total)
            luxury = luxury_of(home, rates, self._trades[trade_key])
            key = (luxury.total // CUPS_PER_HAPPY, setting, home.house_rules)
            if key not in self._verdicts:
                self._verdicts[key] = self.goal.is_met(
                    analyse(home.happiness_inputs(luxury)).status
                )
            if self._verdicts[key]:
                yield total

    def works(self, dose: Dose) -> bool:
        return next(self._working_totals(dose), None) is not None

    def moves(self, dose: Dose) -> list[Move]:
        """The best ways to leave and take tiles with which the dose works."""
        fields = self._fields_for(dose.superhighways)
        totals = sorted(self._working_totals(dose))
        return [move for total in totals for move in fields.moves(dose, total)]

    def _can_be_minimal(self, dose: Dose) -> bool:
        if not self.measures.is_possible(dose):
            return False
        if dose.swaps and dose.entertainers not in self._most_swaps:
            variants = map(self._fields_for, range(self.measures.most.superhighways + 1))
            self._most_swaps[dose.entertainers] = max(
                each.useful_swaps(dose.entertainers) for each in variants
            )
        return not dose.swaps or dose.swaps <= self._most_swaps[dose.entertainers]

    def _one_step_more(self, failed: list[Dose]) -> list[Dose]:
        """The doses all of whose steps back have failed."""
        axes = [(axis, most) for axis, most in enumerate(self.measures.most) if most]
        arrivals: dict[tuple[int, ...], int] = {}
        for dose in failed:
            for axis, most in axes:
                if dose[axis] < most:
                    larger = (*dose[:axis], dose[axis] + 1, *dose[axis + 1 :])
                    arrivals[larger] = arrivals.get(larger, 0) + 1
        doses = (
            Dose(*dose) for dose, ways in arrivals.items() if ways == len(dose) - dose.count(0)
        )
        return [dose for dose in doses if self._can_be_minimal(dose)]

    def minimal_doses(self, progress: Progress = unwatched) -> list[Dose]:
        found: list[Dose] = []
        level, tried = [Dose()], 0
        while level:
            if tried >= MOST_DOSES:
                self.complete = False
                break
            failed: list[Dose] = []
            for dose in level:
                progress(min(1.0, tried / MOST_DOSES))
                tried += 1
                (found if self.works(dose) else failed).append(dose)
            level = self._one_step_more(failed)
        return found
