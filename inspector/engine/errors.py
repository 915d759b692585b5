"""The one error that users see."""


class InputError(Exception):
    """Something the user gave us cannot be used. The message is fit to show as it is."""

    def __init__(self, cause: str, source: object = None, line: int | None = None) -> None:
        self.cause = cause
        self.source = None if source is None else str(source)
        self.line = line
        place = self.source if line is None else f"{self.source}:{line}"
        super().__init__(cause if self.source is None else f"{place}: {cause}")


def require_range(what: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise InputError(f"{what} is {value}, but must be from {low} to {high}")
