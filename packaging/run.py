"""Start Civ Inspector from a checkout. The arguments are those of `civ-inspector`."""

import sys

from environment import prepare, run_python

if __name__ == "__main__":
    prepare()
    sys.exit(run_python(["-m", "inspector", *sys.argv[1:]]))
