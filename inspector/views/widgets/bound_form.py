"""A form whose controls are each tied to some state by a getter and a setter."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox

from inspector.models.table import as_tooltip
from inspector.models.workspace import Workspace
from inspector.views.widgets.basics import LiveView, boxed, column, literal, scrolling
from inspector.views.widgets.controls import Choice, Form, Number

State = TypeVar("State")
Edit = TypeVar("Edit")
Access = tuple[Callable[[State], int], Callable[[State, int], Edit]]
"""Reads a control's value from the state, and makes the edit that a new value asks for."""


class BoundForm(LiveView, Generic[State, Edit]):
    def __init__(self, workspace: Workspace, changed: SignalInstance | None = None) -> None:
        super().__init__(workspace, changed)
        self.controls: dict[str, Number | Choice | QCheckBox] = {}
        self._mirrors: list[tuple[Callable[[State], int], Callable[[int], None]]] = []
        self._form = Form()
        self.setLayout(column(scrolling(boxed(self._form))))

    def _state(self) -> State:
        raise NotImplementedError

    def _apply(self, name: str, edit: Edit, merge: bool) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        state = self._state()
        for get, show in self._mirrors:
            show(get(state))

    def _on_edit(
        self, name: str, access: Access[State, Edit], value: int, merge: bool = False
    ) -> None:
        before = self.workspace.document
        self._apply(name, access[1](self._state(), value), merge)
        if self.workspace.document is before:
            # The value could not be taken, so the control must spring back.
            self.refresh()

    def _number(
        self,
        name: str,
        low: int,
        high: int,
        access: Access[State, Edit],
        usual: int | None = None,
        tip: str = "",
    ) -> None:
        self._bind_number(name, Number(name, low, high, usual=usual), access, tip)

    def _bind_number(
        self, name: str, number: Number, access: Access[State, Edit], tip: str
    ) -> None:
        self.controls[name] = number
        number.edited.connect(partial(self._on_edit, name, access, merge=True))
        number.gesture_ended.connect(self.workspace.history.end_gesture)
        self._mirrors.append((access[0], number.show_value))
        self._form.field(name, number, tip)

    def _choice(
        self, name: str, options: Sequence[str], access: Access[State, Edit], wide: bool = False
    ) -> None:
        shown = [f"{name}: {option}" for option in options] if wide else options
        choice = self.controls[name] = Choice(name, shown)
        choice.activated.connect(lambda row: self._on_edit(name, access, row))
        self._mirrors.append((access[0], choice.setCurrentIndex))
        if wide:
            self._form.addRow(choice)
        else:
            self._form.field(name, choice)

    def _check(self, name: str, access: Access[State, Edit], tip: str = "") -> None:
        box = self.controls[name] = QCheckBox(literal(name))
        box.setToolTip(as_tooltip(tip))
        box.clicked.connect(lambda checked: self._on_edit(name, access, checked))
        self._mirrors.append((access[0], lambda value: box.setChecked(bool(value))))
        self._form.addRow(box)
