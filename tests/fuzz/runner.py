"""Runs one parser over damaged inputs in a process of its own, under caps on time and memory."""

import multiprocessing
import sys
import tempfile
import time
import traceback
from contextlib import suppress
from pathlib import Path

import psutil

from tests.fuzz.targets import TARGETS

MOST_SECONDS = 5
"""For one input."""
MOST_BYTES = 500 * 2**20
KEPT = Path("build", "fuzz")


def keep(name, number, what):
    target = TARGETS[name]
    path = KEPT / f"{name}-{number}" / target.file_name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(next(target.inputs([number])))
    print(f"{path}: {what}", flush=True)


def feed(name, count, folder, current, accepted):
    target, faults = TARGETS[name], set()
    path = Path(folder, target.file_name)
    for current.value, data in enumerate(target.inputs(range(count))):
        # Overwriting makes some file systems wait for the disk.
        path.unlink(missing_ok=True)
        path.write_bytes(data)
        try:
            accepted.value += target.accepts(path)
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := f"{frame.filename}:{frame.lineno}") not in faults:
                faults.add(place)
                keep(name, current.value, f"{error!r:.200} at {place}")
    sys.exit(bool(faults))


def overrun(child, current):
    """Watch from outside, which works on every system and however the parser is stuck."""
    process, seen, since = psutil.Process(child.pid), -1, time.monotonic()
    while child.is_alive():
        if current.value != seen:
            seen, since = current.value, time.monotonic()
        if seen >= 0 and time.monotonic() - since > MOST_SECONDS:
            return f"took over {MOST_SECONDS} s"
        with suppress(psutil.NoSuchProcess):
            if process.memory_info().rss > MOST_BYTES:
                return f"took over {MOST_BYTES >> 20} MiB"
        child.join(0.02)
    return None if child.exitcode in (0, 1) else f"died with status {child.exitcode}"


def survives(name, count):
    current, accepted = (multiprocessing.RawValue("i", start) for start in (-1, 0))
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        child = multiprocessing.Process(target=feed, args=(name, count, folder, current, accepted))
        child.start()
        if cause := overrun(child, current):
            child.kill()
            keep(name, current.value, cause)
        child.join()
    outcome = "FAULTS" if child.exitcode else "no fault"
    tally = f"{current.value + 1:6} inputs, {accepted.value:6} read"
    print(f"{name:<16} {tally}, {time.monotonic() - start:5.1f} s, {outcome}", flush=True)
    return not child.exitcode
