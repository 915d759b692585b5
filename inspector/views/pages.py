"""The window's pages, in order. A page's module is imported when the page is first shown."""

from importlib import import_module
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from inspector.models.workspace import Workspace


class Page(NamedTuple):
    """The class lives in ``inspector.views.<key>.page`` and takes the workspace.

    The two flags say which docks stand beside the page.
    """

    menu_text: str
    class_name: str
    lists_cities: bool = True
    has_what_if: bool = True

    @property
    def title(self) -> str:
        return self.menu_text.replace("&", "")


PAGES = {
    "happiness": Page("&Happiness", "HappinessPage"),
    "empire": Page("Emp&ire", "EmpirePage"),
    "policies": Page("Po&licies", "PoliciesPage", has_what_if=False),
    "buildings": Page("&Buildings", "BuildingsPage", has_what_if=False),
    "world": Page("&World", "WorldPage", lists_cities=False, has_what_if=False),
    "compare": Page("C&ompare", "ComparePage"),
}


def build_page(key: str, workspace: Workspace) -> QWidget:
    module = import_module(f"inspector.views.{key}.page")
    page: QWidget = getattr(module, PAGES[key].class_name)(workspace)
    return page
