"""A launch imports only what its first workspace shows."""

import subprocess
import sys

import pytest

from swtracker import games
from swtracker.app import opening, samples

LAUNCH = """
import pathlib, sys
from swtracker.ui import launch
launch.open_window(pathlib.Path(sys.argv[1])).close()
print(*sys.modules)
"""
LATER = (
    "library_dock editor_dock import_dock rapidfuzz pdfium openpyxl chardet savage.formats "
    "scenes.battle scenes.chase scenes.clock scenes.hazards scenes.task scenes.travel "
    "numpy jinja2 aiohttp swtracker.web wakepy actions.heroics actions.steps "
    "prep.running library.entries library.commands scenes.commands"
)


@pytest.mark.parametrize(
    "game", ["swade", *(pytest.param(each, marks=pytest.mark.slow) for each in ("sw28", "tcw"))]
)
def test_it_loads_no_other_game_scene_dock_of_preps_or_reader(game):
    session = opening.create(samples.sample(game))
    session.close()
    command = [sys.executable, "-c", LAUNCH, session.path]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    parts = {part for name in loaded.split() for part in name.split(".")}
    assert parts & set(games.PACKAGES.values()) == {games.PACKAGES[game]}
    assert [name for name in LATER.split() if name in loaded] == []
