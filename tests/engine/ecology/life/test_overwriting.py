"""A timeline overwrites the turns that it does not keep, which must change no result."""

import pytest

from inspector.engine.ecology.biomass import food_sites
from inspector.engine.ecology.life.history import world_row
from inspector.engine.ecology.life.run import Plan
from inspector.engine.ecology.life.timeline import begin, seek
from inspector.engine.ecology.life.turn import first_state, give_orders, next_turn
from tests.engine.ecology.life.scenes import SMALL, life_tuned
from tests.engine.ecology.worlds import world_of


def test_a_long_seek_equals_turns_played_one_by_one():
    world = world_of(**SMALL, tuning=life_tuned("warming", threshold=0.002))
    timeline = seek(begin(world, Plan("cleanup")), 61)
    before, after = [first_state(world)], []
    for _ in range(62):
        after.append(give_orders(before[-1], (), "cleanup"))
        before.append(next_turn(after[-1]))
    assert timeline.state.sea_level
    assert timeline.events == tuple(state.events for state in after)
    assert timeline.rows == tuple(map(world_row, after))
    for state in (timeline.before_orders, *(one.state for one in timeline.kept)):
        for name, field in state.arrays.items():
            assert not field.flags.writeable
            assert field.tobytes() == before[state.turn].arrays[name].tobytes(), name
    assert timeline.history().values["food_sites"][-1] == pytest.approx(
        food_sites(timeline.state.bm, timeline.state.food_factor).sum(), rel=1e-5
    )
