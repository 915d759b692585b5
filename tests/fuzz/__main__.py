"""Feeds damaged files to each parser. Anything but a result or an InputError is a fault."""

import argparse
import sys

from tests.fuzz.runner import survives
from tests.fuzz.targets import TARGETS

parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
parser.add_argument("parsers", nargs="*", metavar="PARSER", help=", ".join(TARGETS))
parser.add_argument("--count", type=int, default=10_000, help="inputs for each parser")
options = parser.parse_args()
if unknown := set(options.parsers) - TARGETS.keys():
    parser.error(f"no parser is called {', '.join(unknown)}")
outcomes = [survives(name, options.count) for name in options.parsers or TARGETS]
sys.exit(not all(outcomes))
