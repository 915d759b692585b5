"""A figure with the terms that it is made of."""

from msgspec import Struct


class Term(Struct, frozen=True):
    """``icon`` names a picture; ``note`` gives the rule or the reason."""

    name: str
    value: str
    note: str = ""
    parts: tuple["Term", ...] = ()
    icon: str = ""
