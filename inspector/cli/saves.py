"""The options of every command that reads saves."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from inspector.cli.output import add_json_flag
from inspector.engine.empire.game import find_civ, played_as
from inspector.engine.empire.survey import CityReport, Survey
from inspector.engine.errors import InputError
from inspector.engine.words import find_name, name_key
from inspector.formats.city_report import SCENARIO_NOTE, game_summary
from inspector.formats.civ2.rules import default_rules, read_rules
from inspector.formats.civ2.save import read_save


def add_save_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("saves", nargs="+", metavar="SAVE")
    parser.add_argument("--all", action="store_true", help="every civ, not only the human ones")
    parser.add_argument("--city", metavar="NAME", help="only this city")
    parser.add_argument("--rules", metavar="FILE", type=Path, help="a RULES.TXT or a .toml file")
    parser.add_argument("--play-as", metavar="CIV", help="the human civ, by name or number")
    parser.add_argument("--difficulty", metavar="NAME", help="instead of the save's")
    add_json_flag(parser)


def save_reader(options: Namespace) -> Callable[[str], Survey]:
    """Check the options that all the saves share, and return a function that opens one."""
    rules = read_rules(options.rules) if options.rules else default_rules()
    difficulty = None
    if options.difficulty is not None:
        difficulty = find_name(options.difficulty, rules.difficulties, "difficulty")

    def open_save(name: str) -> Survey:
        game = read_save(Path(name), rules)
        if options.play_as is not None:
            game = played_as(game, find_civ(game, options.play_as))
        if difficulty is not None:
            game = structs.replace(game, difficulty=difficulty)
        return Survey(game)

    return open_save


def heading(name: str, survey: Survey, options: Namespace) -> str:
    lacks_rules = survey.game.scenario and not options.rules
    return f"{name} · {game_summary(survey.game)}" + f"\n{SCENARIO_NOTE} See --rules." * lacks_rules


def named(reports: list[CityReport], typed: str) -> list[CityReport]:
    """Several cities can share a name."""
    if not reports:
        raise InputError(f"there is no city to call {typed!r}")
    names = [report.city.name for report in reports]
    wanted = name_key(names[find_name(typed, names, "city")])
    return [report for report in reports if name_key(report.city.name) == wanted]


def chosen_cities(survey: Survey, options: Namespace) -> list[CityReport]:
    reports = survey.reports(every_civ=options.all)
    if options.city is None:
        return reports
    wanted = name_key(options.city)
    shown = any(name_key(report.city.name) == wanted for report in reports)
    if not shown and any(name_key(city.name) == wanted for city in survey.game.cities):
        raise InputError(f"{options.city} is not a human player's city; add --all to see it")
    return named(reports, options.city)
