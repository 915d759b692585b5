"""The command line. Each command is a module that is imported only when it is asked for."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from inspector import __version__
from inspector.cli.output import BAD_INPUT, complain
from inspector.engine.errors import InputError

COMMANDS = {
    "explain": "show why each city of a save riots, or does not",
    "city": "analyse a city that you describe",
    "advise": "find the cures for each riot in a save",
    "policy": "tabulate a Freeciv ruleset's multipliers against their effects",
    "lint": "find the mistakes in a Freeciv ruleset's multipliers and effects",
    "buildings": "score buildings by their city properties, as the Caveman2Cosmos AI does",
    "world": "generate a world and its ecology",
    "shot": "draw the window to a picture, without a display",
}
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _parser(command: str | None) -> argparse.ArgumentParser:
    if command:
        return _Parser(prog=f"civ-inspector {command}", description=COMMANDS[command])
    summary = "\n".join(f"  {name:<10} {purpose}" for name, purpose in COMMANDS.items())
    parser = _Parser(
        prog="civ-inspector",
        usage="%(prog)s [FILE]\n       %(prog)s COMMAND ...",
        description="Without a command, open the window.",
        epilog=f"commands:\n{summary}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows console or a pipe may lack some letter of a city's name.
        sys.stdout.reconfigure(errors="replace")
    command = words.pop(0) if words and words[0] in COMMANDS else None
    if command is None and words[:1] == ["help"]:
        words = ["--help"]
    elif command is None and words and not Path(words[0]).exists():
        for guess in get_close_matches(words[0], COMMANDS, n=1, cutoff=0.75):
            complain(InputError(f"there is no command or file {words[0]!r}; did you mean {guess}?"))
            return BAD_INPUT
    module = import_module(f"inspector.cli.{command or 'window'}")
    parser = _parser(command)
    module.configure(parser)
    try:
        status: int = module.run(parser.parse_intermixed_args(words))
    except InputError as error:
        complain(error)
        return BAD_INPUT
    except BrokenPipeError:
        # The reader has gone, so the flush at exit must have somewhere else to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status
