import os

import pytest

from inspector.engine.errors import InputError
from inspector.formats.files import write_atomically
from tests.builders import SaveFile


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    path = tmp_path / "out.csv"
    write_atomically(path, b"old")

    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match=r"out\.csv: cannot be written: no space left"):
        write_atomically(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("out.csv", b"old")]


def test_a_game_save_is_never_overwritten(tmp_path):
    path = SaveFile().write(tmp_path / "disguised.png")
    with pytest.raises(InputError, match="never overwritten"):
        write_atomically(path, b"picture")
    assert path.read_bytes() == SaveFile().pack()
