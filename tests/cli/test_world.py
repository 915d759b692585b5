import csv
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from inspector.formats.civ2.map_file import read_map
from inspector.formats.files import GAME_SIGNATURE

TESTS = Path(__file__).parents[1]


def test_the_summary_describes_the_arrays(command, tmp_path):
    out = tmp_path / "w.NPZ"
    status, printed, errors = command(
        "world", "--size", "80x50", "--gt", 120, "--out", out, "--json"
    )
    figures = json.loads(printed)
    assert (status, errors, figures["gt"], figures["land"]) == (0, "", 120, 30)
    with np.load(out) as arrays:
        assert arrays["food_sites"].shape == (50, 80)
        mean = arrays["pbm"][arrays["height"] >= 0].mean()
    assert figures["mean_biomass"] == pytest.approx(mean, abs=0.01)


def test_a_flag_beats_the_override_file_which_beats_the_default(command):
    tuned = ("world", "--size", "16x16", "--tuning", TESTS / "samples" / "ecology-format-1.toml")
    assert "GM 20," in command(*tuned)[1]
    assert "GM 0," in command(*tuned, "--gm", 0)[1]


def test_pictures_and_maps(command, tmp_path):
    status, printed, _ = command("world", "--out", tmp_path / "{w}.png", "--layer", "Food sites")
    assert status == 0
    assert printed.endswith("{w}.png\n")
    with Image.open(tmp_path / "{w}.png") as picture:
        assert picture.width == 7 * 272
    for flags, size in (((), (100, 100)), (("--map-size", "50x80"), (50, 80))):
        command("world", "--out", tmp_path / "w.mp", *flags)
        chart = read_map(tmp_path / "w.mp")
        assert (chart.columns, chart.rows) == size


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("--size 15x16", "the width is 15"),
        ("--size 16x2049", "the height is 2049"),
        ("--size big", "--size"),
        ("--seed -1", "the seed"),
        ("--gm nan", "(GM)"),
        ("--gt 151", "(GT) is 151,"),
        ("--gga -1", "(GGA)"),
        ("--land-share 91", "land share"),
        ("--tuning none.toml", "none.toml"),
        ("--out w.txt", "w.txt"),
        ("--out nowhere/w.png", "no such folder"),
        ("--out w.png --layer soup", "soup"),
        ("--turns -1", "turns is -1"),
        ("--turns 10001", "turns is 10001"),
        ("--preset farming", "needs --turns"),
        ("--turns 1 --preset utopia", "utopia"),
        ("--turns 1 --history h.txt", ".csv"),
        ("--turns 1 --history nowhere/h.csv", "no such folder"),
        ("--layer height", "--layer"),
        ("--out w.mp --map-size 200x200", "number of tiles"),
        ("--out w.mp --terrain-table none.toml", "none.toml"),
    ],
)
def test_bad_input_is_refused_before_any_work(command, monkeypatch, tmp_path, words, named):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("inspector.engine.ecology.generation.generate", None)
    status, printed, errors = command("world", *words.split())
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert named in errors


def test_turns_give_figures_a_history_and_the_living_layers(command, tmp_path):
    run = ("world", "--size", "64x32", "--turns", 40, "--preset", "Industry")
    files = ("--history", tmp_path / "h.csv", "--out", tmp_path / "w.npz")
    figures = json.loads(command(*run, *files, "--json")[1])
    rows = list(csv.DictReader((tmp_path / "h.csv").read_text("utf-8-sig").splitlines()))
    sample = (TESTS / "samples" / "world-history.csv").read_text("utf-8-sig").splitlines()
    assert list(rows[0]) == sample[0].split(",")
    assert (len(rows), rows[-1]["year"], figures["preset"]) == (41, "400", "industry")
    assert {key: float(rows[-1][key]) for key in figures["life"]} == figures["life"]
    with np.load(tmp_path / "w.npz") as arrays:
        assert arrays["turn"] == 40
        assert arrays["pollution"].sum() == pytest.approx(figures["life"]["pollution"], abs=0.01)
    status, printed, _ = command(*run, "--out", tmp_path / "w.png", "--layer", "water balance")
    assert (status, "After 40 turns (400 years)" in printed) == (0, True)


def test_the_override_file_reaches_the_living_world(command):
    tuning = TESTS / "samples" / "ecology-life-format-1.toml"
    figures = json.loads(
        command("world", "--size", "32x16", "--turns", 9, "--tuning", tuning, "--json")[1]
    )
    assert figures["years"] == 225
    assert figures["disasters"]["fire"] >= 4


def test_a_save_is_never_overwritten(command, tmp_path):
    (tmp_path / "w.mp").write_bytes(GAME_SIGNATURE)
    assert command("world", "--size", "16x16", "--out", tmp_path / "w.mp")[0] == 2
    assert (tmp_path / "w.mp").read_bytes() == GAME_SIGNATURE


def test_a_terminal_gets_a_progress_bar(command, monkeypatch):
    monkeypatch.setattr("tqdm.tqdm.monitor_interval", 0)
    monkeypatch.setattr("inspector.cli.world._QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Generating" in command("world", "--size", "16x16")[2]


def test_another_process_gives_the_same_world_and_loads_no_qt(command, tmp_path):
    script = (
        "import sys; from inspector.cli import main; main(); assert 'PySide6' not in sys.modules"
    )
    words = ["world", "--size", "64x32", "--out"]
    subprocess.run(
        [sys.executable, "-c", script, *words, tmp_path / "a.png"], check=True, cwd=TESTS.parent
    )
    command(*words, tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
