"""What a Mac does differently, as far as any system can show it."""

import pytest
from PySide6.QtGui import QAction

from swtracker.ui.kit import keys


@pytest.fixture(autouse=True)
def mac(monkeypatch):
    monkeypatch.setattr(keys, "MAC", True)


def test_keys_are_named_as_its_keyboard_has_them(sample):
    sample.press("F1")
    listed = sample.text(sample.dialog)
    assert "Cmd+E End the fight" in listed
    assert "Fn+Delete Remove from the fight" in listed
    assert "Ctrl" not in listed


def test_only_about_and_quit_go_to_its_application_menu(sample):
    table = sample.window.table
    moved = [
        each.id for each in table.table if table[each.id].menuRole() != QAction.MenuRole.NoRole
    ]
    assert sorted(moved) == ["about", "quit"]


def test_its_delete_key_deletes_from_the_library(app):
    app.press("Ctrl+3", "Ctrl+F")
    app.enter("Bandit")
    app.press("Ctrl+A", "Backspace")
    assert app.status.startswith("Deleted")


def test_the_players_full_screen_has_a_key_that_it_leaves_alone(sample):
    sample.press("Shift+F5")
    assert sample.window.player_screen.window.isFullScreen()
