"""Integer arithmetic as the games do it."""


def clamp(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


def divide(dividend: int, divisor: int) -> int:
    """Divide as C does, truncating towards zero where ``//`` would round down."""
    quotient = abs(dividend) // abs(divisor)
    return quotient if (dividend < 0) == (divisor < 0) else -quotient
