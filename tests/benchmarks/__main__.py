"""Runs the benchmarks named on the command line, or all of them. They judge no test."""

import sys
from importlib import import_module
from pathlib import Path

known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"No benchmark is called {', '.join(unknown)}; there are: {', '.join(known)}")
for name in sys.argv[1:] or known:
    print(f"\n{name}")
    import_module(f"tests.benchmarks.bench_{name}").main()
