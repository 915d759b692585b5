"""The real Freeciv 3.0 server, run on loopback, as the judge of what a ruleset means."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

SERVER = shutil.which("freeciv-server", path="/usr/games")
DATA = Path("/usr/share/games/freeciv")
MISSING = None if SERVER and DATA.is_dir() else "needs Debian's freeciv-server and freeciv-data"


@contextmanager
def probe(ruleset):
    """A copy of a shipped ruleset, in a folder that the server's user can enter."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(shutil.copytree(DATA / ruleset, Path(folder, "probe")))


def start(folder, *commands):
    """Start the server on the ruleset in ``folder``. Its log is the process's output."""
    home = folder.parent
    (home / "probe.serv").write_text("".join(f"{line}\n" for line in commands))
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    user = {}
    if os.geteuid() == 0:
        # The server refuses to run as root.
        user = {"user": "nobody", "group": "nogroup", "extra_groups": []}
        for path in (home, *home.rglob("*")):
            shutil.chown(path, "nobody")
    flags = f"--bind 127.0.0.1 --Announce none --port {port} --exit-on-end --warnings"
    return subprocess.Popen(
        [SERVER, *flags.split(), "--ruleset", folder.name, "--read", "probe.serv"],
        cwd=home,
        env={"HOME": str(home), "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **user,
    )


def run(folder, *commands):
    with start(folder, *commands) as process:
        try:
            return process.communicate(timeout=60)[0]
        finally:
            process.kill()


def loaded(log):
    """A ruleset that fails is replaced by another, and the exit status stays 0."""
    return log.count("Loading rulesets") == 1 and not re.search(r"^[01]: ", log, re.MULTILINE)


def player_bonuses(folder, types):
    """The first player's bonus of each type on the first turn."""
    reports = "".join(
        f'log.normal("RESULT {name} %d", effects.player_bonus(find.player(0), "{name}"))\n'
        for name in types
    )
    (folder.parent / "probe.lua").write_text(
        f'function report()\n{reports}end\nsignal.connect("turn_begin", "report")\n'
    )
    settings = ("aifill 1", "minplayers 0", "timeout -1", "endturn 1", 'autosaves ""')
    log = run(folder, *(f"set {setting}" for setting in settings), "lua file probe.lua", "start")
    assert loaded(log), log
    return {name: int(value) for name, value in re.findall(r"RESULT (\w+) (\S+)", log)[::-1]}
