"""The mistakes in a requirement vector."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import lru_cache

from inspector.engine.policies import vocabulary
from inspector.engine.policies.findings import Finding, Place, error, warning
from inspector.engine.policies.requirements import Requirement, describe, whole_number
from inspector.engine.policies.ruleset import Effect, Ruleset
from inspector.engine.policies.vocabulary import EMPIRE_RANGES, KIND_RANGES, Asked, Dialect
from inspector.engine.words import listed

_STEADY_KINDS = ("Gov", "MinSize", "OutputType", "Tech")
"""The kinds whose ranges are the same in every version."""
_ASKED_FOR = {
    Asked.WORLD: "the world",
    Asked.PLAYER: "a player",
    Asked.PLAYER_OUTPUT: "a player and an output",
    Asked.CITY: "a city",
    Asked.CITY_OUTPUT: "a city and an output",
}


@lru_cache(maxsize=256)
def _folded(names: tuple[str, ...]) -> dict[str, str]:
    return {name.casefold(): name for name in names}


@lru_cache(maxsize=256)
def suggestion(word: str, names: tuple[str, ...]) -> str:
    """The end of a message about a misspelt word: empty, unless one of the names is close."""
    close = get_close_matches(word.casefold(), _folded(names), n=1, cutoff=0.75)
    return f'; did you mean "{_folded(names)[close[0]]}"?' if close else ""


def unknown_word(
    ruleset: Ruleset, place: Place, opening: str, what: str, word: str, known: Collection[str]
) -> Finding:
    message = f'{opening} unknown {what} "{word}"'
    hint = suggestion(word, tuple(sorted(known)))
    if ruleset.dialect.is_growing:
        return warning(place, f"{message}, which is not evaluated here{hint}")
    return error(place, message + hint)


def _name_mistake(ruleset: Ruleset, row: Requirement) -> str | None:
    if row.kind in ("MinSize", "MinTechs"):
        return None if (whole_number(row.name) or 0) > 0 else "is not a whole number above 0"
    names = vocabulary.OUTPUTS if row.kind == "OutputType" else ruleset.defined.get(row.kind)
    folded = row.name.casefold()
    if not names or folded in _folded(names) or (row.kind, folded) == ("Tech", "none"):
        return None
    return f"is an unknown name{suggestion(row.name, names)}"


def _range_mistake(ruleset: Ruleset, row: Requirement) -> str | None:
    allowed = KIND_RANGES.get(row.kind)
    checked = ruleset.dialect.is_old or row.kind in _STEADY_KINDS
    if allowed and checked and row.range not in allowed:
        return f"has the bad range {row.range}; use {listed(allowed, 'or')}"
    if row.kind == "Building":
        genus = ruleset.genus.get(row.name.casefold(), "greatwonder")
        if row.range == "World" and genus != "greatwonder":
            return "is at World range, which only great wonders support"
        if row.range in ("Continent", *EMPIRE_RANGES) and not genus.endswith("wonder"):
            return f"is at {row.range} range, which only wonders support"
    lasting = {"Building": EMPIRE_RANGES, "Tech": ("World",), "Nation": ("World",)}
    if row.survives and allowed and row.range not in lasting.get(row.kind, ()):
        return f"cannot have survives = TRUE at {row.range} range"
    return None


def check_vector(ruleset: Ruleset, title: str, rows: tuple[Requirement, ...]) -> Iterator[Finding]:
    kinds = KIND_RANGES.keys() if ruleset.dialect is Dialect.V3_0 else vocabulary.KINDS
    wanted: dict[object, bool] = {}
    singles = set()
    for row in rows:
        subject = f'{title} requirement {row.kind} "{row.name}"'
        if row.kind not in kinds:
            opening = f"{title} has the"
            yield unknown_word(ruleset, row.place, opening, "requirement type", row.kind, kinds)
        for mistake in filter(None, (_name_mistake(ruleset, row), _range_mistake(ruleset, row))):
            yield error(row.place, f"{subject} {mistake}")
        if wanted.setdefault(row.subject, row.present) != row.present:
            yield error(row.place, f"{subject} and its negation contradict each other")
        if row.present and row.kind in vocabulary.SINGLE_KINDS:
            if row.kind in singles:
                cause = f'has multiple {row.kind} requirements; for "or", write several effects'
                yield error(row.place, f"{title} {cause}")
            singles.add(row.kind)


def _is_never_met(row: Requirement, asked: Asked) -> bool:
    if row.kind == "OutputType":
        return row.present and asked not in (Asked.PLAYER_OUTPUT, Asked.CITY_OUTPUT)
    if row.kind in ("Specialist", "Action"):
        return row.present
    if row.kind in vocabulary.UNIT_KINDS:
        return True
    if asked is Asked.WORLD:
        return row.range != "World"
    if asked in (Asked.PLAYER, Asked.PLAYER_OUTPUT):
        needs_city = row.range in ("City", "Traderoute", "Continent")
        return needs_city or row.kind in vocabulary.TILE_KINDS
    return False


def check_asked(effect: Effect) -> Iterator[Finding]:
    """Find the rows about something that the game never has at hand for this effect type."""
    asked = vocabulary.ASKED.get(effect.type)
    for row in effect.reqs:
        if asked and _is_never_met(row, asked):
            yield warning(
                row.place,
                f"[{effect.section}] never applies in Freeciv, which asks for {effect.type} with "
                f'only {_ASKED_FOR[asked]} and so never evaluates "{describe(row)}"',
            )
