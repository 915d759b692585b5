"""The window's pages, in order. A page's module is imported when the page is first shown."""

from importlib import import_module
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from inspector.models.workspace import Workspace


class Page(NamedTuple):
    """The class lives in ``inspector.views.<key>.page`` and takes the workspace."""

    title: str
    class_name: str


PAGES = {
    "happiness": Page("Happiness", "HappinessPage"),
    "empire": Page("Empire", "EmpirePage"),
}


def build_page(key: str, workspace: Workspace) -> QWidget:
    module = import_module(f"inspector.views.{key}.page")
    page: QWidget = getattr(module, PAGES[key].class_name)(workspace)
    return page
