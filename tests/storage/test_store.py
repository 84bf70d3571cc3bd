"""The one writer: its lock, failing disks, and the thread that saves."""

import codecs
import errno
import os
import shutil
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest

from swtracker.app import opening
from swtracker.app.campaign import blank
from swtracker.core.refusal import Refused
from swtracker.storage import files, paths, store
from swtracker.storage.preferences import Preferences

FULL = OSError(errno.ENOSPC, "No space left on device")
BLOCKED = PermissionError(errno.EACCES, "Access is denied")


@contextmanager
def failing(owner, name, error, times=10**9):
    real, failures = getattr(owner, name), iter(range(times))

    def fail(*args):
        if next(failures, None) is not None:
            raise error
        return real(*args)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, fail)
        patch.setattr(files, "_PAUSES", (0, 0, 0))
        yield


def names(path):
    return [each.name for each in opening.read(path).campaign.state.present]


def test_a_campaign_is_open_in_one_place_at_a_time(opened, path):
    first = opened(path)
    with pytest.raises(Refused, match="is already open in another swtracker"):
        opened(path)
    first.session.close()
    opened(path)("new hero Ada")
    first("new hero Ghost")
    assert first.session.trouble.endswith("has been closed")
    assert names(path) == ["Ada"]


def test_play_goes_on_with_a_full_disk_and_is_saved_once_there_is_room(opened, path, crash):
    gm = opened(path)
    old = path.read_bytes()
    with failing(os, "fsync", FULL):
        assert list(gm("new hero Ada", "new hero Bo")["who"]) == ["Ada", "Bo"]
    assert gm.session.trouble == f"{path} cannot be saved: No space left on device"
    assert (path.read_bytes(), list(path.parent.glob("*.tmp"))) == (old, [])
    gm("new hero Cy")
    assert gm.session.trouble == ""
    assert list(opened(crash())("undo")["who"]) == ["Ada", "Bo"]


def test_closing_mends_an_earlier_failure_and_keeps_the_history(opened, path):
    gm = opened(path)
    with failing(os, "fsync", FULL):
        gm("new hero Ada", "new hero Bo")
    gm.session.close()
    assert gm.session.trouble == ""
    assert list(opened(path)("undo")["who"]) == ["Ada"]


def test_the_journal_carries_on_while_the_file_cannot_be_replaced(opened, path):
    gm = opened(path)
    with failing(Path, "replace", BLOCKED):
        gm("new hero Ada")
        gm.session.store.save()
        gm("new hero Bo")
        gm.session.close()
    assert gm.session.trouble.endswith("Access is denied")
    assert names(path) == ["Ada", "Bo"]


def test_a_rename_that_is_blocked_for_a_moment_is_tried_again(opened, path):
    gm = opened(path)
    gm("new hero Ada")
    with failing(Path, "replace", BLOCKED, times=2):
        gm.session.store.save()
    assert (gm.session.trouble, b"Ada" in path.read_bytes()) == ("", True)


def test_a_read_only_file_is_not_replaced(opened, path, monkeypatch):
    gm = opened(path)
    monkeypatch.setattr(os, "access", lambda *_: False)
    gm("new hero Ada")
    gm.session.close()
    assert gm.session.trouble.endswith("it is read-only")
    assert b"Ada" not in path.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a folder with open files")
def test_a_folder_that_vanishes_and_comes_back(opened, path):
    gm = opened(path)
    shutil.rmtree(path.parent)
    gm("new hero Ada")
    gm.session.store.save()
    assert "cannot be saved" in gm.session.trouble
    path.parent.mkdir()
    gm.session.store.save()
    assert gm.session.trouble == ""
    gm("new hero Bo")
    assert names(path) == ["Ada", "Bo"]


def test_a_version_put_there_by_another_program_is_kept_once(opened, path):
    gm = opened(path)
    path.write_bytes(b"theirs \xff")
    gm("new hero Ada")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)
        gm.session.store.save()
    gm.session.close()
    assert [each.read_bytes() for each in path.parent.glob("*outside*")] == [b"theirs \xff"]
    assert "was changed by another program" in gm.session.take_notices()[0]
    assert names(path) == ["Ada"]


def test_the_file_is_rewritten_on_another_thread_while_changes_go_on(opened, path, monkeypatch):
    gm = opened(path)
    writing, resume = threading.Event(), threading.Event()

    def slow(target, data):
        writing.set()
        assert resume.wait(30)
        files.write_whole(target, data)

    monkeypatch.setattr(store, "write_whole", slow)
    monkeypatch.setattr(store, "QUIET_SECONDS", 0)
    gm("new hero Ada")
    assert writing.wait(30)
    gm("new hero Bo")
    assert names(path) == ["Ada", "Bo"]
    resume.set()
    gm.session.close()
    assert b'"Bo"' in path.read_bytes()


def test_changes_race_a_saver_that_often_fails(opened, path, monkeypatch):
    gm = opened(path)
    monkeypatch.setattr(store, "QUIET_SECONDS", 0.001)
    monkeypatch.setattr(store, "DEPTH", 5)
    for count in range(20):
        with failing(os, "fsync", FULL, times=count % 4):
            gm(f"benny gm {count}", "note passing", "undo")
    gm.session.close()
    assert (gm.session.trouble, gm.session.take_notices()) == ("", [])
    again = opened(path)
    assert again.session.campaign == gm.session.campaign
    assert again("undo")["gm_bennies"] == 18


def test_a_follower_is_told_of_each_save_and_cannot_harm_it(opened, path):
    gm, seen = opened(path), []

    def follow(saved):
        seen.append(b"Ada" in saved.read_bytes())
        raise FULL

    gm.session.store.after_save = follow
    gm("new hero Ada")
    gm.session.close()
    assert (seen, gm.session.trouble) == ([True], "")


def test_a_copy_is_whole_and_goes_its_own_way(opened, path):
    gm, copy = opened(path), path.with_name("Copy.json")
    gm("new hero Ada")
    opening.save_copy(gm.session, copy)
    gm("new hero Bo")
    assert list(opened(copy).reply["who"]) == ["Ada"]
    for target, cause in [(path, "is the open campaign"), (copy, "is already open")]:
        with pytest.raises(Refused, match=cause):
            opening.save_copy(gm.session, target)


def test_new_campaigns_get_free_names_in_the_usual_folder(home):
    for expected in ("Salt.json", "Salt 2.json"):
        session = opening.create(blank("Salt"))
        session.close()
        assert session.path == (home / "campaigns" / expected).resolve()


@pytest.mark.parametrize(
    ("name", "file"), [("a/b: c?", "a-b- c-.json"), ("NUL", "_NUL.json"), ("..", "Campaign.json")]
)
def test_file_names_are_legal_on_every_system(tmp_path, name, file):
    assert paths.unused(tmp_path, name) == tmp_path / file


def test_preferences_are_remembered_and_damage_is_passed_over():
    preferences = Preferences(theme="dark")
    for name in "aba":
        preferences.opened(Path(name))
    assert Preferences.load() == Preferences(theme="dark", recent=["a", "b"])
    paths.preferences().write_bytes(codecs.BOM_UTF8 + b'{"zoom": 125}')
    assert Preferences.load().zoom == 125
    paths.preferences().write_bytes(b"\xff{")
    assert Preferences.load() == Preferences()
