import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.engine.arithmetic import divide
from inspector.engine.errors import InputError
from inspector.engine.policies.fit import fit
from inspector.engine.policies.ruleset import Effect, Multiplier, Ruleset
from inspector.engine.policies.table import tabulate
from inspector.engine.progress import Cancelled


def table(values, start=0, stop=4, step=1, offset=0, factor=100):
    slider = Multiplier("M", start, stop, step, start, offset, factor)
    return tabulate(Ruleset("", (slider,), tuple(Effect("History", v, 0) for v in values)), 0)


def test_the_health_target_is_found_from_its_results():
    wanted = ((0, 5, 10, 15, 20), (0, 0, 1, 1, 2), (0, 3, 6, 9, 12))
    found = fit(table([1, 1, 1], 80, 100, 5), wanted)
    assert (found.is_exact, found.offset, found.results) == (True, -80, wanted)
    kept = fit(table([20, 2, 1], 80, 100, 5, -80, 5), wanted)
    assert (kept.offset, kept.factor, kept.values) == (-80, 5, (20, 2, 12))


@given(
    st.lists(st.integers(-60, 60), min_size=1, max_size=3),
    st.integers(-100, 100),
    st.integers(1, 25),
    st.integers(-5000, 5000),
    st.integers(-120, 120),
    st.sets(st.integers(1, 3)),
)
def test_whatever_can_be_had_is_found_exactly(values, start, step, offset, factor, blanks):
    grid = start, start + 4 * step, step
    wanted = [
        [None if row in blanks else cell for row, cell in enumerate(column.values)]
        for column in table(values, *grid, offset, factor).columns
    ]
    found = fit(table([1] * len(values), *grid), wanted)
    rebuilt = table(found.values, *grid, found.offset, found.factor)
    assert found.is_exact
    assert found.factor
    assert tuple(column.values for column in rebuilt.columns) == found.results


@settings(max_examples=8)
@given(st.lists(st.integers(-6, 6), min_size=5, max_size=5))
def test_the_nearest_is_as_near_as_brute_force_gets(wanted):
    def error(results):
        return sum((got - cell) ** 2 for got, cell in zip(results, wanted, strict=True))

    best = min(
        error([divide(slope * (at + offset), 100) for at in range(5)])
        for offset in range(-12, 9)
        for slope in range(-450, 451, 2)
    )
    assert error(fit(table([1]), [wanted]).results[0]) <= best


def test_misses_are_counted_and_blank_effects_keep_their_value():
    found = fit(table([1, 7]), [(0, 10, 21, 30, 40), [None] * 5])
    assert (found.values, found.misses, found.worst_miss) == ((10, 7), 1, 1)


def test_progress_rises_and_can_cancel():
    shares = []
    fit(table([1]), [(0, 9, 1, 9, 0)], shares.append)
    assert shares == sorted(shares)
    assert shares[0] == 0 < 0.8 < shares[-1] <= 1

    def cancel(_share):
        raise Cancelled

    with pytest.raises(Cancelled):
        fit(table([1]), [(0, 9, 1, 9, 0)], cancel)


@pytest.mark.parametrize(("cell", "cause"), [(None, "at least one"), (10**9, "must be from")])
def test_bad_wishes(cell, cause):
    with pytest.raises(InputError, match=cause):
        fit(table([1]), [[cell] * 5])
