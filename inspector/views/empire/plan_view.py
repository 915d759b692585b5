"""The plan that ends every riot, with the weights that define its loss."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QSpinBox

from inspector.engine.empire.plan import Plan, make_plan
from inspector.engine.empire.rates import rates_text
from inspector.engine.empire.remedies import DEFAULT_WEIGHTS
from inspector.engine.empire.survey import Output
from inspector.engine.words import counted, listed
from inspector.models import outlook_columns
from inspector.models.table import RowTable
from inspector.models.workspace import Workspace
from inspector.views.empire.outlooks import NO_EMPIRE
from inspector.views.widgets.basics import boxed, button, column, label, row
from inspector.views.widgets.computed import ComputedView, Request
from inspector.views.widgets.tables import CellTable

_HEAVIEST = 99


def _summary(plan: Plan) -> str:
    verb = "Keep" if plan.rates == plan.present_rates else "Set"
    entertainers = sum(order.entertainers for order in plan.orders)
    text = f"{verb} {rates_text(plan.rates)}"
    text += f", and add {counted(entertainers, 'entertainer')}." if entertainers else "."
    if any(plan.effect):
        text += f" Each turn: {plan.effect.text}."
    if plan.celebrations_ended:
        text += f" It ends the celebration in {listed(plan.celebrations_ended, most=4)}."
    if plan.uncalmed:
        text += f" Cannot be calmed without starving: {listed(plan.uncalmed, most=12)}."
    return text


class PlanView(ComputedView[Plan]):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Planning…")
        self.weights: list[QSpinBox] = []
        controls = row(label("Worth of one"))
        for name, weight in zip(("food", "shield", "gold", "beaker"), DEFAULT_WEIGHTS, strict=True):
            spin = QSpinBox(maximum=_HEAVIEST, value=weight, prefix=f"{name}: ")
            spin.setAccessibleName(f"Worth of one {name}")
            spin.valueChanged.connect(self.invalidate)
            self.weights.append(spin)
            controls.addWidget(spin)
        self.may_starve = QCheckBox("Cities may starve")
        self.may_starve.toggled.connect(self.invalidate)
        controls.addStretch()
        controls.addWidget(self.may_starve)
        self.summary = label(wrap=True)
        self.table = CellTable("The plan", RowTable(self, outlook_columns.ORDERS), (14, 0, 28))
        self.table.chosen.connect(lambda order: workspace.select(order.citizens.slot))
        self.copy = button("Copy checklist", self._copy)
        self.apply = button("Try it", self._apply, "Add the plan to the what-ifs")
        footer = row(self.summary, self.copy, self.apply)
        footer.setStretch(0, 1)
        self.arrange(boxed(column(controls, self.table, footer, spacing=4)))

    def request(self) -> Request[Plan] | None:
        survey, owner = self.workspace.survey, self.workspace.owner
        if owner is None:
            return None
        question = (
            survey,
            owner,
            Output(*(spin.value() for spin in self.weights)),
            self.may_starve.isChecked(),
        )
        return question, lambda progress: make_plan(*question, progress)

    def outdate(self) -> None:
        self.copy.setEnabled(False)
        self.apply.setEnabled(False)

    def present(self, result: Plan | None) -> None:
        self.table.empty_text = "No city needs another entertainer." if result else NO_EMPIRE
        self.table.set_rows(result.orders if result else ())
        self.summary.setText(_summary(result) if result else "")
        self.copy.setEnabled(result is not None)
        self.apply.setEnabled(bool(result and result.changes))

    def _copy(self) -> None:
        if self.result:
            QGuiApplication.clipboard().setText(self.result.checklist)

    def _apply(self) -> None:
        if self.result:
            self.workspace.what_if(self.result.changes, "the plan")
