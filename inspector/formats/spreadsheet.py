"""CSV that a spreadsheet opens with its text as text."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _inert(value: str | int | float | None) -> str | int | float | None:
    is_formula = isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS)
    return f"'{value}" if is_formula else value


def csv_bytes(rows: Iterable[Iterable[str | int | float | None]]) -> bytes:
    """Numbers stay numbers. The BOM is what makes Excel read UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
