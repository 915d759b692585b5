"""The row of citizens that stands for a mood."""

from enum import StrEnum

from inspector.engine.happiness.inputs import CityInputs, Specialist
from inspector.engine.happiness.normalise import Mood


class Face(StrEnum):
    HAPPY = "happy"
    CONTENT = "content"
    UNHAPPY = "unhappy"
    ANGRY = "angry"
    ENTERTAINER = "entertainer"
    TAXMAN = "taxman"
    SCIENTIST = "scientist"


SPECIALIST_FACES = {
    Specialist.ENTERTAINER: Face.ENTERTAINER,
    Specialist.TAXMAN: Face.TAXMAN,
    Specialist.SCIENTIST: Face.SCIENTIST,
}
_PLURALS = {Face.ENTERTAINER: "entertainers", Face.TAXMAN: "taxmen", Face.SCIENTIST: "scientists"}


def worker_faces(city: CityInputs, mood: Mood) -> tuple[Face, ...]:
    """Left to right. A mood that is not normalised yet can give more faces than workers."""
    unhappy = max(0, mood.unhappy)
    content = city.size - len(city.specialists) - mood.happy - unhappy
    angry = mood.visibly_angry
    return (
        (Face.HAPPY,) * mood.happy
        + (Face.CONTENT,) * content
        + (Face.UNHAPPY,) * (unhappy - angry)
        + (Face.ANGRY,) * angry
    )


def faces(city: CityInputs, mood: Mood) -> tuple[Face, ...]:
    return worker_faces(city, mood) + tuple(SPECIALIST_FACES[kind] for kind in city.specialists)


def census(row: tuple[Face, ...]) -> str:
    """Count a row in words. As everywhere, the unhappy include the angry."""
    counts = {face: row.count(face) for face in Face}
    angry = counts.pop(Face.ANGRY)
    counts[Face.UNHAPPY] += angry
    words = {
        face: _PLURALS.get(face, face) if count > 1 else face for face, count in counts.items()
    }
    if angry:
        words[Face.UNHAPPY] += f" ({angry} of them angry)"
    return ", ".join(f"{count} {words[face]}" for face, count in counts.items() if count)
