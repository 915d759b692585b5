"""A few of the inputs that `python -m tests.fuzz` tries by the ten thousand."""

import pytest

from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_damage_gives_a_result_or_a_named_error(tmp_path, name):
    target, outcomes = TARGETS[name], []
    path = tmp_path / target.file_name
    for data in (target.whole, *target.inputs(range(60))):
        path.write_bytes(data)
        outcomes.append(target.accepts(path))
    assert outcomes[0]
    assert set(outcomes[1:]) == {True, False}
