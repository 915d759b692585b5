"""The largest real file, inputs of ten times the usual size, and a long evening of saves."""

import gc
import re
import tempfile
import time
import tracemalloc
from itertools import cycle, islice
from pathlib import Path

import psutil

from inspector.engine.policies.table import tables
from inspector.formats.bundled import resource
from inspector.formats.c2c.reader import read_mod
from inspector.formats.freeciv.reader import read_ruleset
from tests.benchmarks.measure import milliseconds, real_file, report, shown
from tests.formats.freeciv.texts import effect, slider

_ABOUT_TEN = 12


def open_in(window, path):
    from inspector.models.jobs import settle

    window.workspace.open(path)
    settle(window)


def largest(path):
    from inspector.formats.civ2.rules import _on_top
    from inspector.views.application import staged_window

    human, every = [], []
    for _ in range(5):
        _on_top.cache_clear()
        with staged_window((1280, 720)) as window:
            human.append(milliseconds(open_in, shown(window), path))
            every.append(milliseconds(show_every_civ, window))
    report("458 cities: opened, painted and advised on", human, 500)
    report("458 cities: every civ then listed", every)


def show_every_civ(window):
    window.workspace.show_every_civ(True)
    shown(window)


def ruleset_of(scale):
    """At scale 1, as many effects as Freeciv's classic ruleset."""
    sliders = [slider(f"m{n}", name=f'"M{n}"') for n in range(5)]
    rows = ('"Building", "Temple", "City", TRUE', '"Gov", "Monarchy", "Player", FALSE')
    effects = [effect(*rows, tag=f"e{n}", multiplier=f'"M{n % 5}"') for n in range(300 * scale)]
    return "".join([*sliders, *effects])


def buildings_of(scale):
    text = resource("properties/CIV4BuildingInfos.xml").read_text(encoding="utf-8")
    start, end = text.index("<BuildingInfo>"), text.rindex("</BuildingInfos>")
    copies = (
        re.sub(r"(<Type>\w+)", rf"\1{f'_{n}' * bool(n)}", text[start:end])
        for n in range(20 * scale)
    )
    return "".join([text[:start], *copies, text[end:]])


def tabulated(path):
    files = read_ruleset(path)
    return files, tables(files.ruleset)


def cost(read, path):
    times = []
    for _ in range(5):
        start = time.process_time()
        read(path)
        times.append(time.process_time() - start)
    # The peak would flatter us: it is mostly a read buffer that has the size of the file limit.
    tracemalloc.start()
    _result = read(path)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(times), held


def scaling(what, path, text_of, read):
    costs = []
    for scale in (1, 10):
        path.write_text(text_of(scale), encoding="utf-8")
        costs.append(cost(read, path))
    for measure, usual, large in zip(("time", "memory held"), *costs, strict=True):
        size = f"{path.stat().st_size / 1e6:.1f} MB"
        report(f"ten times the {what} ({size}): {measure}", [large / usual], _ABOUT_TEN, "× ")


def resident():
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


def many_saves(paths):
    """The first round fills the caches, which are bounded; later ones must add nothing."""
    from PySide6.QtCore import QCoreApplication, QEvent

    from inspector.views.application import staged_window

    def open_all(paths):
        for number, path in enumerate(paths):
            window.show_page(("happiness", "empire")[number % 2])
            open_in(window, path)
            # The event loop would do this, were it running.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    with staged_window((1280, 720)) as window:
        shown(window)
        open_all(paths)
        before = resident()
        open_all(islice(cycle(paths), 200))
        report(f"memory after {len(paths)} different files", [before], unit="MB")
        report("growth over 200 more", [resident() - before], 10, "MB")


def main():
    largest(real_file("civ2-other/totpp-03/air-war-draft.sav"))
    with tempfile.TemporaryDirectory() as folder:
        rules, xml = Path(folder, "a.ruleset"), Path(folder, "a.xml")
        scaling("ruleset", rules, ruleset_of, tabulated)
        scaling("XML", xml, buildings_of, lambda path: read_mod([path]))
    others = [
        path for path in real_file("civ2-other").glob("*-0?/*") if path.stem.lower() != "rules"
    ]
    many_saves(sorted([*real_file("civ2/saves").iterdir(), *others]))
