import pytest

from inspector.engine.words import decimal, plain, signed


@pytest.mark.parametrize(
    ("amount", "text"),
    [(-2_000_001, "−2000001"), (999_999.7, "1000000"), (-1.5, "−1.5"), (3.0, "3"), (-0.0, "0")],
)
def test_figures_are_written_in_full(amount, text):
    assert plain(amount) == text
    assert signed(amount) == "+" * (amount > 0) + text


def test_a_small_decimal_never_looks_like_nothing():
    assert [decimal(each) for each in (0, 37.5, -0.002)] == ["0", "37.50", "−0.002"]
