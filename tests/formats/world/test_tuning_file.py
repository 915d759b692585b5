import re
from pathlib import Path

import numpy as np
import pytest
from defusedxml import ElementTree
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from inspector.engine.ecology.generation import generate
from inspector.engine.errors import InputError
from inspector.formats.world.tuning_file import default_tuning, read_tuning
from tests.engine.ecology.worlds import request_for, world_of

SAMPLE = Path(__file__).parents[2] / "samples" / "ecology-format-1.toml"
NUMBERS = [
    (section, key)
    for section, table in structs.asdict(default_tuning()).items()
    if section != "specials"
    for key, value in structs.asdict(table).items()
    if type(value) in (int, float)
]


def test_an_override_changes_only_what_it_names():
    tuning, usual = read_tuning(SAMPLE), default_tuning()
    assert tuning.water == structs.replace(usual.water, river_volume=9.5)
    assert structs.astuple(tuning.variation.drift_noise) == (8, 0.4)
    assert tuning.plates == usual.plates
    named = {special.name: special for special in tuning.specials}
    assert named["Llama"] == structs.replace(named["Donkey"], name="Llama")
    assert (named["Llama"].chance, named["Bœuf musqué"].benefit) == (6, 10)
    world = world_of(tuning=tuning)
    assert (world.living_special == tuning.specials.index(named["Llama"]) + 1).any()
    assert not (world.geological_special == tuning.specials.index(named["Salt"]) + 1).any()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = SAMPLE.read_text("utf-8").replace("\n", "\r\n").replace("[water]", "[Water]")
    (tmp_path / "t.toml").write_bytes(text.encode(encoding))
    assert read_tuning(tmp_path / "t.toml") == read_tuning(SAMPLE)


def test_a_picture_is_found_beside_the_file(tmp_path):
    (tmp_path / "yam.png").touch()
    (tmp_path / "t.toml").write_text('format = 1\nspecials.staple_food.Yam.picture = "yam.png"')
    pictures = {
        special.name: special.picture for special in read_tuning(tmp_path / "t.toml").specials
    }
    assert Path(pictures["Yam"]).samefile(tmp_path / "yam.png")


def test_each_special_has_a_picture_of_its_own():
    pictures = [special.picture for special in default_tuning().specials]
    assert len(set(pictures)) == len(pictures)
    assert all(ElementTree.parse(path).getroot().get("viewBox") == "0 0 48 48" for path in pictures)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("water.river_volum = 3", "river_volum"),
        ("water.river_volume = 0", "water.river_volume"),
        ("water.river_volume = nan", "water.river_volume"),
        ('water.river_volume = "much"', "water.river_volume"),
        ("water = 3", "water"),
        ("defaults.gm = 51", "defaults.gm"),
        ("winds.width = [9, 2]", "width"),
        ("plates.continental = [7]", "continental"),
        ("biomass.food = [1, 2]", "biomass.food"),
        ("specials = 1", "specials"),
        ("specials.pets.Cat = {}", "pets"),
        ("specials.pack_animal.Yak = 1", "Yak"),
        ("specials.pack_animal.Yak = {}", "picture"),
        ('specials.pack_animal.Yak.picture = "yak.svg"', "yak.svg"),
        ("specials.pack_animal.Donkey.moisture = [nan, 3]", "moisture"),
        ("categories.pack_animal.chance = 101", "categories.pack_animal"),
        ("[water", "not valid TOML"),
    ],
)
def test_a_fault_is_refused_by_name(tmp_path, line, named):
    (tmp_path / "t.toml").write_text(f"format = 1\n{line}\n")
    with pytest.raises(InputError, match=rf"t\.toml: .*{re.escape(named)}"):
        read_tuning(tmp_path / "t.toml")


@settings(max_examples=150)
@given(st.sampled_from(NUMBERS), st.sampled_from([-200, 0, 0.001, 0.01, 1, 10, 100, 200, 20_000]))
def test_a_number_is_refused_or_gives_a_finite_world(tmp_path_factory, number, value):
    path = tmp_path_factory.getbasetemp() / "number.toml"
    path.write_text(f"format = 1\n{'.'.join(number)} = {value}\n")
    try:
        tuning = read_tuning(path)
    except InputError as error:
        refusal = str(error)
    else:
        world = generate(
            request_for(tuning=tuning, width=32, height=16), world_of(width=32, height=16)
        )
        assert np.isfinite(world.food_sites + world.moisture + world.groundwater).all()
        return
    assert number[1] in refusal
