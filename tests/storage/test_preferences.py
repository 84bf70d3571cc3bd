"""What is remembered about the program."""

import codecs
from pathlib import Path

from swtracker.storage import paths
from swtracker.storage.preferences import Preferences


def stored():
    return Preferences.load().model_dump(exclude_defaults=True, exclude={"player_screen"})


def test_they_are_remembered_and_damage_is_passed_over():
    preferences = Preferences(theme="dark")
    for name in "aba":
        preferences.opened(Path(name))
    assert stored() == {"theme": "dark", "recent": ["a", "b"]}
    paths.preferences().write_bytes(codecs.BOM_UTF8 + b'{"zoom": 125}')
    assert stored() == {"zoom": 125}
    for damage in (b"\xff{", b"[1]", b""):
        paths.preferences().write_bytes(damage)
        assert stored() == {}


def test_a_bad_value_does_not_cost_the_way_to_the_last_campaign():
    Preferences().save()
    paths.preferences().write_bytes(b'{"recent": ["a"], "zoom": 900, "theme": "sepia"}')
    assert stored() == {"recent": ["a"]}


def test_two_windows_keep_each_others_changes():
    Preferences(keys={"undo": ["F3"]}).save()
    first, second = Preferences.load(), Preferences.load()
    first.keys, first.theme = {"next": ["F2"]}, "dark"
    first.opened(Path("a"))
    second.keys["roll"], second.zoom = ["F4"], 125
    second.opened(Path("b"))
    first.save()
    keys = {"next": ["F2"], "roll": ["F4"]}
    assert stored() == {"recent": ["b", "a"], "theme": "dark", "zoom": 125, "keys": keys}
