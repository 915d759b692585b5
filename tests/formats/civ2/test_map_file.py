import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.engine.errors import InputError
from inspector.formats.civ2.map_file import Civ2Map, map_bytes, read_map


@given(st.integers(10, 30), st.integers(10, 30), st.booleans(), st.data())
def test_a_map_reads_back_as_written(tmp_path_factory, columns, rows, flat, data):
    tiles = data.draw(st.binary(min_size=columns * rows, max_size=columns * rows))
    chart, path = Civ2Map(columns, rows, tiles, flat), tmp_path_factory.getbasetemp() / "a.mp"
    path.write_bytes(map_bytes(chart))
    assert read_map(path) == chart
    assert path.stat().st_size == 98 + 6 * columns * rows


@pytest.mark.parametrize("name", ["tiny", "atlantic", "extra-terrain", "giant"])
def test_we_write_the_header_and_terrain_of_real_maps(shared_data, name):
    path = shared_data / "civ2-other" / "maps" / f"{name}.mp"
    real, ours = path.read_bytes(), map_bytes(read_map(path))
    # Bytes 8 and 9 are the resource pattern, which we leave to the game.
    assert (ours[:8], ours[10:14], ours[98::6]) == (real[:8], real[10:14], real[98::6])


@pytest.mark.parametrize("length", [0, 5, 97, 697])
def test_a_cut_file_is_refused(tmp_path, length):
    (tmp_path / "cut.mp").write_bytes(map_bytes(Civ2Map(10, 10, bytes(100)))[:length])
    with pytest.raises(InputError, match=r"cut\.mp"):
        read_map(tmp_path / "cut.mp")
