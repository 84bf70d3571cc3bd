"""After random play, a window shows just what a fresh one would."""

import random

import pytest
from PySide6.QtTest import QAbstractItemModelTester

from swtracker import games
from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import Frozen
from swtracker.ui.kit.chip_list import ChipList
from swtracker.ui.kit.sheet_list import SheetList
from swtracker.ui.kit.sheet_view import SheetView
from tests.app.invariants import play_checked, run_checked
from tests.app.random_lines import any_lines
from tests.app.situations import any_session
from tests.ui.driver import settle

pytestmark = pytest.mark.slow

_WARNING = QAbstractItemModelTester.FailureReportingMode.Warning


def sheets(window):
    """All that are in view, by name."""
    for view in window.findChildren(SheetView):
        if view.isVisible() and view.window() is window and view is not window.command_bar.message:
            yield view.accessibleName(), view.sheet
    for rows in window.findChildren(SheetList):
        for row in range(rows.model().rowCount() if rows.isVisible() else 0):
            yield f"{rows.accessibleName()}: {rows.model().index(row, 0).data()}", rows.sheet(row)


def looks_of(piece):
    """Word by word, since text wraps at a dock's width. Calls belong to one window."""
    fields = (name for name in piece.__struct_fields__ if name not in ("text", "gap"))
    values = [v for name in fields if isinstance(v := getattr(piece, name), str | int | Command)]
    return [(type(piece).__name__, word, *values) for word in piece.name.split() or [""]]


def shown(window):
    found = {}
    for name, sheet in sheets(window):
        for _, piece in sheet.placed:
            found.setdefault(name, []).extend(looks_of(piece))
    for chips in window.findChildren(ChipList):
        if chips.isVisible():
            found[chips.accessibleName()] = [looks_of(piece) for piece in chips.pieces]
    # It names the file.
    found.pop("Saving", None)
    return found


def offered(entries):
    for entry in entries:
        yield entry.act
        yield from offered(entry.children)


def clickable(chance, window):
    """The commands of the pieces in view, and of a few of their menus."""
    pieces = [piece for _, sheet in sheets(window) for _, piece in sheet.placed]
    menus = [piece for piece in pieces if piece.menu]
    acts = [piece.act for piece in pieces]
    for piece in chance.sample(menus, min(len(menus), 3)):
        acts += offered(piece.entries())
    return [act for act in acts if isinstance(act, Command) and act.timing is not Timing.QUERY]


def play(chance, window, steps):
    session = window.controller.session
    lines = any_lines(chance, session)
    for _ in range(steps):
        if chance.random() < 0.4 and (commands := clickable(chance, window)):
            kind = type(chance.choice(list({type(each): each for each in commands}.values())))
            run_checked(session, chance.choice([each for each in commands if type(each) is kind]))
        else:
            play_checked(session, next(lines))
        settle()


def check_window(start, folder, game, seed, steps):
    chance = random.Random(f"{game} {seed}")
    path = folder / "Played.json"
    path.write_text(any_session(chance, game).campaign.text(), encoding="utf-8")
    window, testers = start(path).window, {}
    names = [space.name for space in window.view.workspaces]
    for name in chance.sample(names, len(names)):
        window.show_workspace(name)
        for rows in window.findChildren(SheetList):
            if rows not in testers:
                testers[rows] = QAbstractItemModelTester(rows.model(), _WARNING, rows)
        play(chance, window, steps // len(names))
    # Beside the played one, it would be offered as another version.
    copy = folder / "elsewhere" / "Fresh.json"
    copy.parent.mkdir()
    copy.write_text(window.controller.campaign.text(), encoding="utf-8")
    fresh = start(copy).window
    for name in names:
        window.show_workspace(name)
        fresh.show_workspace(name)
        copy_picks(window.view, fresh.view)
        settle()
        assert shown(window) == shown(fresh), name


def copy_picks(played, fresh):
    """What is selected is no part of a campaign. Only the fresh window is told to redraw."""
    (name,) = {"selection", "picks", "setup"} & vars(played).keys()
    for key, value in vars(getattr(played, name)).items():
        if isinstance(value, str | int | tuple | Frozen):
            setattr(getattr(fresh, name), key, value)
    getattr(fresh, name).changed.emit()
    if name == "selection":
        subject, context = played.prep.context.subject, fresh.prep.context
        context.show(subject and context.saved(subject.key))
        fresh.prep.encounter.key = played.prep.encounter.key
        context.controller.changed.emit()


# A model's tester reports a fault as a warning.
@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore(r"^(?!FAIL!)")
@pytest.mark.parametrize("game", games.PACKAGES)
def test_a_window_matches_a_fresh_one(start, tmp_path, game):
    check_window(start, tmp_path, game, seed=1, steps=30)
