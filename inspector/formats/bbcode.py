"""A city's analysis for a forum post."""

from inspector.engine.happiness.analysis import Analysis
from inspector.engine.happiness.cause import condensed
from inspector.engine.happiness.faces import Face, census, faces
from inspector.engine.happiness.verdict import remarks, verdict
from inspector.formats.share_code import share_code

# Shapes differ as well as colours, and none is a colour that a dark or a light forum would lose.
_MARKS = {
    Face.HAPPY: ("#14a896", "☺"),
    Face.CONTENT: ("#3f6fdc", "●"),
    Face.UNHAPPY: ("#e0342a", "☹"),
    Face.ANGRY: ("#7a7a7a", "✖"),
    Face.ENTERTAINER: ("#a05ad0", "♪"),
    Face.TAXMAN: ("#3b9a52", "$"),
    Face.SCIENTIST: ("#b08a2e", "✦"),
}
_NO_TAGS = str.maketrans("[]", "()")


def _strip(row: tuple[Face, ...]) -> str:
    runs = ((_MARKS[face], row.count(face)) for face in Face if face in row)
    return "".join(f"[color={colour}]{mark * count}[/color]" for (colour, mark), count in runs)


def analysis_bbcode(name: str, analysis: Analysis) -> str:
    """Forums have no common way to escape a bracket, so those in names become parentheses."""
    lines = [f"[b]{verdict(name, analysis).translate(_NO_TAGS)}[/b]", "[list]"]
    for phase in analysis.phases:
        row = faces(analysis.city, phase.mood)
        causes = "; ".join(cause.sentence for cause in condensed(phase.causes)).translate(_NO_TAGS)
        lines.append(f"[*][b]{phase.name}[/b] {_strip(row)} {census(row)}. [i]{causes}[/i]")
    lines.append("[/list]")
    lines += [f"{remark.title}. {remark.text}".translate(_NO_TAGS) for remark in remarks(analysis)]
    lines.append(f"Paste into Civ Inspector: [code]{share_code(name, analysis.city)}[/code]")
    return "\n".join(lines) + "\n"
