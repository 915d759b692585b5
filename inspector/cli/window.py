import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from inspector import cli
from inspector.cli.qt_check import require_qt


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a save, scenario or map to open"
    )


def run(options: Namespace) -> int:
    require_qt()
    from inspector.views.application import run_window

    return run_window(options.file)


def main() -> int:
    """The entry point of the windowed program, to which Windows gives no standard streams."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    return cli.main()
