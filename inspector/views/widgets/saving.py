"""Asking where to save a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from inspector.engine.errors import InputError
from inspector.formats.files import write_atomically
from inspector.models.workspace import Workspace


def ask_where(parent: QWidget, suggestion: str, kind: str) -> Path | None:
    """``kind`` names the format for the dialog, and ``suggestion`` gives its ending."""
    ending = Path(suggestion).suffix
    name, _ = QFileDialog.getSaveFileName(parent, "Export", suggestion, f"{kind} (*{ending})")
    return Path(name) if name else None


def export(
    parent: QWidget, workspace: Workspace, suggestion: str, kind: str, content: Callable[[], bytes]
) -> None:
    if path := ask_where(parent, suggestion, kind):
        try:
            write_atomically(path, content())
        except InputError as error:
            workspace.report_problem(error)
        else:
            workspace.notified.emit(f"Saved {path}", False)
