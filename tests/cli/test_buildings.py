import csv
import json

import pytest

from tests.formats.c2c.texts import amounts, building, prop, write


def scores(output):
    return {each["id"]: each for each in json.loads(output)["buildings"]}


def test_all_city_effects_and_scale_types(command):
    others = [word for n in (480, 120, 50) for word in ("--other-city", f"flammability={n}")]
    status, out, _ = command("buildings", "--level", "Flammability=300", *others, "--json")
    code, station = (scores(out)[f"BUILDING_FIRE_{name}"] for name in ("CODE", "STATION"))
    assert (status, code["game_score"], code["score"]) == (0, 0, 50)
    assert (station["score"], station["exact"]) == (37, 37.5)
    _, out, _ = command("buildings", "--level", "PROPERTY_FLAMMABILITY=300", "--cities", 4)
    assert out.splitlines()[2].split()[:4] == ["1", "Fire", "Code", "78"]


def test_explaining_and_exporting(command, tmp_path):
    words = (
        "--level",
        "flammability=300",
        "--explain",
        "fire station",
        "--out",
        tmp_path / "a.csv",
    )
    _, out, _ = command("buildings", *words)
    assert out.startswith("Fire Station scores 37, exactly 37.50.")
    assert "2500 × 150 ÷ 100" in out
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["score"]) for row in rows] == [("Fire Station", "37")]


def test_bad_files_leave_the_others_scored(command, tmp_path):
    good = write(tmp_path, building("a", Properties=amounts(crime=100)))
    bad = write(tmp_path, building("b", Properties=amounts(luck=1)), prefix="bad")
    props = write(tmp_path, prop("crime", iAIWeight=-100))
    status, out, err = command("buildings", good, bad, tmp_path / "none.xml", props, "--json")
    assert (status, list(scores(out)), err.count("\n")) == (2, ["BUILDING_A"], 2)
    assert "PROPERTY_LUCK" in err


def test_a_bad_property_file_is_not_replaced_by_the_bundled_one(command, tmp_path):
    good = write(tmp_path, building("a", Properties=amounts(crime=100)))
    assert "bundled properties are used" in command("buildings", good)[1]
    status, out, err = command("buildings", good, write(tmp_path, prop("crime", iAIWeight="x")))
    assert (status, out, err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--level", "luck=3"), "unknown property 'luck'"),
        (("--level", "crime=3.5"), "such as crime=310"),
        (("--population", "-1"), "--population is -1"),
        (("--area-cities", "2"), "--area-cities is 2"),
        (("--explain", "zoo"), "unknown building"),
        (("--out", "a.txt"), ".csv"),
    ],
)
def test_bad_options(command, words, cause):
    status, out, err = command("buildings", *words)
    assert (status, out) == (2, "")
    assert cause in err


def test_the_real_files(command, shared_data):
    levels = "crime=310,flammability=305,water_pollution=210,AIR_POLLUTION=420,disease=150"
    words = ("--level", levels, "--level", "education=500,tourism=150", "--population", 10)
    found = scores(command("buildings", shared_data / "c2c", *words, "--json")[1])
    assert (len(found), sum(each["game_score"] for each in found.values())) == (2276, 1618 - 207)


def test_nothing_is_scored_when_the_only_file_is_refused(command, tmp_path):
    path = write(tmp_path, building("hut", Properties=amounts(luck=1)))
    status, out, err = command("buildings", path)
    assert (status, out) == (2, "")
    assert "unknown property PROPERTY_LUCK" in err
