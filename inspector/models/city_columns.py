"""The columns of the tables of cities."""

from inspector.engine.empire.survey import CityReport
from inspector.engine.happiness.analysis import Status
from inspector.engine.happiness.verdict import verdict
from inspector.models.table import Cell, Column, Tone

STATUS_CELLS = {
    Status.RIOT: Cell("Would riot", "riot", Tone.BAD),
    Status.CALM: Cell("Calm", "calm", Tone.MUTED),
    Status.CELEBRATION: Cell("Celebrates", "celebration", Tone.GOOD),
}
IN_DISORDER = "In disorder: the flag that the game set when the last turn ended"


def _name(report: CityReport) -> Cell:
    return Cell(report.city.name, STATUS_CELLS[report.analysis.status].icon)


def _status(report: CityReport) -> Cell:
    cell = STATUS_CELLS[report.analysis.status]
    return Cell(cell.text, tone=cell.tone)


def _flag(report: CityReport) -> Cell:
    return Cell(icon="warning", tip=IN_DISORDER) if report.city.in_disorder else Cell()


def search_words(report: CityReport) -> str:
    flag = "in disorder" * report.city.in_disorder
    status = STATUS_CELLS[report.analysis.status].text
    return f"{report.city.name} {report.home.civ.name} {status} {flag}"


NAME = Column[CityReport]("City", _name)
CIV = Column[CityReport]("Civ", lambda report: Cell(report.home.civ.name, tone=Tone.MUTED))
SIZE = Column[CityReport](
    "Size", lambda report: Cell(str(report.city.size)), lambda r: r.city.size, numeric=True
)
STATUS = Column[CityReport](
    "Status",
    _status,
    lambda report: report.trouble,
    tip="What the end of this turn would bring",
    explain=lambda report: verdict(report.city.name, report.analysis),
)
FLAG = Column[CityReport]("!", _flag, lambda report: not report.city.in_disorder, tip=IN_DISORDER)
