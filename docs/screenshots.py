"""Remakes the pictures of the bundled example that the manual shows."""

import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from inspector.formats.files import write_atomically
from inspector.views.application import photograph, staged_window

for page in ("happiness", "empire", "policies", "buildings", "world"):
    with staged_window((1280, 720)) as window:
        window.show_page(page)
        write_atomically(Path(__file__).parent / "pictures" / f"{page}.png", photograph(window))
