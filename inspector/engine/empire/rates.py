"""Moving the three rates within a government's limit. All are in tenths."""

from inspector.engine.arithmetic import clamp
from inspector.engine.empire.game import Rates
from inspector.engine.rules import Government


def with_science(rates: Rates, science: int, government: Government) -> Rates:
    """Tax takes up the difference; luxury stays."""
    limit, rest = government.highest_rate, 10 - rates.luxury
    science = clamp(science, max(0, rest - limit), min(limit, rest))
    return Rates(rest - science, science)


def with_luxury(rates: Rates, luxury: int, government: Government) -> Rates:
    """Each tenth comes from the larger of tax and science, or goes to the smaller."""
    tax, science = rates.tax, rates.science
    rest = 10 - clamp(luxury, 0, government.highest_rate)
    while tax + science > rest:
        tax, science = (tax - 1, science) if tax > science else (tax, science - 1)
    while tax + science < rest:
        tax, science = (tax + 1, science) if tax < science else (tax, science + 1)
    return with_science(Rates(tax, science), science, government)


def within_limit(rates: Rates, government: Government) -> Rates:
    return with_luxury(rates, rates.luxury, government)


def luxury_choices(rates: Rates, government: Government) -> list[Rates]:
    """The rates for every allowed luxury rate, from 0. The present ones are left as they are."""
    return [
        rates if luxury == rates.luxury else with_luxury(rates, luxury, government)
        for luxury in range(government.highest_rate + 1)
    ]


def rates_text(rates: Rates) -> str:
    return f"luxury {rates.luxury * 10}%, tax {rates.tax * 10}%, science {rates.science * 10}%"
