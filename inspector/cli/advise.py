from argparse import ArgumentParser, Namespace
from typing import Any

from inspector.cli.output import for_each
from inspector.cli.saves import add_save_arguments, chosen_cities, save_reader
from inspector.engine.empire.outlook import democracy_warning
from inspector.engine.empire.remedies import advise
from inspector.engine.empire.search import Goal
from inspector.formats.advice_report import advice_json, advice_text


def configure(parser: ArgumentParser) -> None:
    add_save_arguments(parser)
    parser.add_argument(
        "--celebrate", action="store_true", help="find the ways to a celebration instead"
    )


def run(options: Namespace) -> int:
    open_save = save_reader(options)
    goal = Goal.CELEBRATION if options.celebrate else Goal.CALM

    def describe(name: str) -> str | dict[str, Any]:
        save = open_save(name)
        survey = save.survey
        cases = [
            (
                r,
                advise(
                    survey,
                    r.city.slot,
                    Goal.CALM_GROWTH if r.riots_next and goal is Goal.CALM else goal,
                ),
            )
            for r in chosen_cities(survey, options)
        ]
        if options.json:
            return {**save.json, "cities": [advice_json(survey, *case) for case in cases]}
        warnings = [democracy_warning(survey, owner) for owner in range(len(survey.game.civs))]
        blocks = [
            advice_text(report, advice)
            for report, advice in sorted(cases, key=lambda case: case[0].trouble)
            if options.city or report.riots_next or not goal.is_met(report.analysis.status)
        ]
        parts = [
            save.heading,
            *filter(None, warnings),
            *(blocks or ["No city needs advice."]),
        ]
        return "\n\n".join(parts) + "\n"

    return for_each(options.saves, describe)
