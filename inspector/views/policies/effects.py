"""What each effect of the chosen slider gives, whether it is active, and in which context."""

from collections.abc import Callable

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QWidget

from inspector.engine.policies.requirements import Context, key
from inspector.engine.policies.turns import is_locked
from inspector.engine.policies.vocabulary import OUTPUTS
from inspector.engine.rules import MAX_CITY_SIZE
from inspector.engine.scenario.policy_laws import foreign_buildings
from inspector.models.policies.desk import PolicyDesk
from inspector.models.policies.rows import EFFECTS, OWN_OUTPUT, effect_rows
from inspector.models.table import RowTable
from inspector.views.widgets.basics import LiveView, boxed, column, label, literal, row
from inspector.views.widgets.bound_form import Access, BoundForm
from inspector.views.widgets.tables import CellTable

_OUTPUTS: dict[str, str | None] = {"Each effect's own": OWN_OUTPUT, "None": ""}
_OUTPUTS |= {name: key(name) for name in OUTPUTS}


def _member(field: str, name: str) -> Access[Context, Context]:
    def put(context: Context, present: int) -> Context:
        names = getattr(context, field) or frozenset()
        return structs.replace(
            context, **{field: names | {key(name)} if present else names - {key(name)}}
        )

    return lambda context: key(name) in (getattr(context, field) or ()), put


def _one_of(field: str, values: list[str | None]) -> Access[Context, Context]:
    def get(context: Context) -> int:
        value = getattr(context, field)
        return values.index(value) if value in values else -1

    return get, lambda context, place: structs.replace(context, **{field: values[place]})


class ContextForm(BoundForm[Context, Context]):
    """It offers only the buildings and advances that the ruleset's policies ask about."""

    def __init__(self, desk: PolicyDesk) -> None:
        super().__init__(desk.workspace, desk.changed)
        self._desk, ruleset = desk, desk.ruleset
        named = (
            *ruleset.defined.get("Gov", ()),
            *ruleset.asked_about("Gov"),
            *desk.workspace.game.rules.governments,
        )
        governments = {key(name): name for name in named}
        self._choice(
            "Government", list(governments.values()), _one_of("government", list(governments))
        )
        size: Access[Context, Context] = (
            lambda context: context.size or 1,
            lambda context, size: structs.replace(context, size=size),
        )
        self._number("Size", 1, MAX_CITY_SIZE, size, usual=30)
        self._choice("Output", list(_OUTPUTS), _one_of("output", list(_OUTPUTS.values())))
        for kind, field in (("Building", "buildings"), ("Tech", "advances")):
            if names := ruleset.asked_about(kind):
                self._form.heading(field.capitalize())
            for name in names:
                self._check(name, _member(field, name))

    def _state(self) -> Context:
        return self._desk.context

    def _apply(self, _name: str, context: Context, _merge: bool) -> None:
        self._desk.set_context(context)


class EffectsView(LiveView):
    def __init__(self, desk: PolicyDesk) -> None:
        super().__init__(desk.workspace, desk.changed)
        self._desk = desk
        self._built_for: object = None
        self.table = CellTable("Effects", RowTable(self, EFFECTS), (0, 6, 25, 0))
        self.by_hand = QCheckBox("Set the context by hand")
        self.by_hand.setToolTip(
            "Judge the effects in a context of your own. The faces stay the city's."
        )
        self.by_hand.clicked.connect(self._set_by_hand)
        self.grants: dict[str, QCheckBox] = {}
        self.form: ContextForm | None = None
        self._grant_list: QWidget | None = None
        self._where = label(muted=True)
        self._body = row(self.table)
        self._body.setStretch(0, 1)
        self._footer = row(self._where, None, self.by_hand)
        self.setLayout(column(self._body, self._footer, margin=6, spacing=4))

    def _set_by_hand(self, by_hand: bool) -> None:
        city, nothing = self._desk.city_context, frozenset[str]()
        # With the wider circles empty, what is ticked is all there is.
        lone = Context(
            city.government,
            city.buildings,
            city.advances,
            city.size,
            OWN_OUTPUT,
            nothing,
            nothing,
            nothing,
        )
        self._desk.set_context(lone if by_hand else None)

    def _granter(self, name: str) -> Callable[[bool], None]:
        return lambda granted: self._desk.grant(name, granted)

    def _rebuild(self) -> None:
        desk = self._desk
        for old in filter(None, (self.form, self._grant_list)):
            old.hide()
            old.deleteLater()
        self.form = ContextForm(desk)
        self.form.setFixedWidth(36 * self.fontMetrics().averageCharWidth())
        self._body.addWidget(self.form)
        self.grants = {}
        for name in foreign_buildings(desk.ruleset, desk.workspace.game.rules):
            box = self.grants[name] = QCheckBox(f"Give every city: {literal(name)}")
            box.setToolTip("Civilization II has no such building")
            box.clicked.connect(self._granter(name))
        self._grant_list = boxed(column(*self.grants.values(), spacing=0))
        self._footer.insertWidget(0, self._grant_list)

    def refresh(self) -> None:
        desk = self._desk
        if self._built_for is not desk.ruleset:
            self._built_for = desk.ruleset
            self._rebuild()
        assert self.form
        table, by_hand, context = desk.table, desk.hand_set is not None, desk.context
        self.form.setVisible(by_hand)
        self.by_hand.setChecked(by_hand)
        self.table.setColumnHidden(2, by_hand)
        self._where.setText("" if by_hand else f"Judged in {self.workspace.subject.name}.")
        rows, asked = [], set()
        if table and desk.chosen is not None:
            slider = table.multiplier
            position = (
                slider.default
                if is_locked(slider, context)
                else desk.targets.positions[desk.chosen]
            )
            rows = effect_rows(table, position, context)
            asked = {
                key(row.name)
                for column in table.columns
                for row in (*column.effect.reqs, *slider.reqs)
            }
        self.table.empty_text = "No effect uses this slider. Add one under Edit." if table else ""
        self.table.set_rows(rows)
        for name, box in self.grants.items():
            box.setChecked(name in desk.setup.granted)
            box.setVisible(key(name) in asked and not by_hand)
