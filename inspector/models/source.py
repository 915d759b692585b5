"""A game as it was loaded."""

from pathlib import Path

from msgspec import Struct

from inspector.engine.empire.survey import Survey
from inspector.engine.progress import Progress, unwatched
from inspector.formats.city_report import SCENARIO_NOTE
from inspector.formats.civ2.save import read_save
from inspector.formats.example import example_game


class Choices(Struct, frozen=True):
    """What the user has chosen in place of what the file says or what lies beside it."""

    rules: Path | None = None
    player: int | None = None
    difficulty: int | None = None


class Source(Struct, frozen=True):
    """The example has no path. ``notes`` are for the banner."""

    path: Path | None
    survey: Survey
    choices: Choices = Choices()
    notes: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        return self.path.name if self.path else "Example empire"


AS_SAVED = Choices()


def load_source(
    path: Path | None, progress: Progress = unwatched, choices: Choices = AS_SAVED
) -> Source:
    survey = Survey(read_save(path) if path else example_game())
    for done, city in enumerate(survey.game.cities):
        progress(done / len(survey.game.cities))
        survey.report(city.slot)
    return Source(path, survey, choices, (SCENARIO_NOTE,) * survey.game.scenario)
