"""Figures in full, since levels run to millions and exact scores down to thousandths."""


def whole(number: int, sign: bool = False) -> str:
    return format(number, "+" if sign and number else "").replace("-", "−")


def decimal(number: float) -> str:
    """Two decimals, or more for a figure that would otherwise look like nothing."""
    if not number:
        return "0"
    return format(number, ".2f" if abs(number) >= 0.01 else ".1g").replace("-", "−")
