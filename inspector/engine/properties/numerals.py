"""Figures in full, since levels run to millions and exact scores down to thousandths."""

from math import floor, log10


def whole(number: int, sign: bool = False) -> str:
    return format(number, "+" if sign and number else "").replace("-", "−")


def decimal(number: float) -> str:
    """Two decimals, or more for a figure that would otherwise look like nothing."""
    if not number:
        return "0"
    places = max(2, -floor(log10(abs(number))))
    return f"{number:.{places}f}".replace("-", "−")
