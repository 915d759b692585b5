"""Timing and reporting for the benchmarks."""

import os
import statistics
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"


def real_file(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        sys.exit(f"This benchmark needs {path}")
    return path


def milliseconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - start)


def report(what, samples, target=None, unit="ms"):
    """Print the median and the worst sample. The median is held against the target."""
    median = statistics.median(samples)
    outcome = "" if target is None else f"{'met' if median <= target else 'MISSED'} ({target:g})"
    print(f"  {what:<58} {median:7.1f} {unit}   worst {max(samples):7.1f}   {outcome}")
    return median


def painted_steps(slider, values):
    """The time from each change of a slider until the window has been painted."""
    from PySide6.QtWidgets import QApplication

    def step(value):
        slider.setValue(value)
        # The first pass lays out, which can ask for the painting that the second does.
        QApplication.processEvents()
        QApplication.processEvents()

    return [milliseconds(step, value) for value in values]


def shown(window):
    from PySide6.QtTest import QTest

    from inspector.models.jobs import settle

    window.show()
    QTest.qWaitForWindowExposed(window)
    settle(window)
    return window
