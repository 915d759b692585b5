"""What the effects give in one context, with the sliders where they stand."""

from functools import lru_cache

from msgspec import Struct

from inspector.engine.policies.requirements import Context, holds, judge
from inspector.engine.policies.ruleset import Effect, Positions, Ruleset


class Contribution(Struct, frozen=True):
    effect: Effect
    amount: int


def amount(ruleset: Ruleset, effect: Effect, positions: Positions | None) -> int:
    """What an effect gives if it is active. Without positions there is no player to set any."""
    if effect.multiplier is None:
        return effect.value
    if positions is None:
        return 0
    return ruleset.multipliers[effect.multiplier].apply(effect.value, positions[effect.multiplier])


@lru_cache(maxsize=4096)
def active_effects(ruleset: Ruleset, context: Context, fixed: bool = False) -> tuple[Effect, ...]:
    """The active effects that use a multiplier, and with ``fixed`` the others too.

    No slider can change the answer, so a drag asks each city's requirements only once.
    """
    return tuple(
        effect
        for effect in (ruleset.effects if fixed else ruleset.scaled_effects)
        if effect.is_known and all(holds(row, context) for row in effect.reqs)
    )


def contributions(
    ruleset: Ruleset, positions: Positions | None, context: Context, fixed: bool = False
) -> list[Contribution]:
    """Each active effect with its amount, even where that is 0."""
    return [
        Contribution(effect, amount(ruleset, effect, positions))
        for effect in active_effects(ruleset, context, fixed)
    ]


def bonuses(
    ruleset: Ruleset, positions: Positions | None, context: Context, fixed: bool = False
) -> dict[str, int]:
    """The sum for each type that has an active effect. Each is truncated before it is added."""
    sums: dict[str, int] = {}
    for effect in active_effects(ruleset, context, fixed):
        sums[effect.type] = sums.get(effect.type, 0) + amount(ruleset, effect, positions)
    return sums


def status(effect: Effect, context: Context) -> tuple[bool | None, str]:
    """Whether the effect is active, or None if it is not evaluated; and why, in words."""
    if not effect.is_known:
        return None, f"not evaluated: unknown effect type {effect.type}"
    verdict = judge(effect.reqs, context)
    return False if verdict.failed else verdict.active or None, verdict.reason
