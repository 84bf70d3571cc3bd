"""Second windows, sync tools and editors."""

import errno
import os
import re
import sys

import pytest

from swtracker.app import open_failures, opening
from swtracker.core.refusal import Refused
from swtracker.storage import campaign_file, document, lock, paths
from swtracker.storage.files import CHUNK
from swtracker.storage.store import InUse
from tests.storage.faults import BLOCKED, failing, names

unix = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not allow it")


def idle(gm):
    for _ in range(2):
        gm.session.store.look()


def lock_file(path):
    return path.with_name(f".{path.name}.lock")


def kept(path):
    return sorted(each.read_bytes() for each in path.parent.glob("*outside*"))


@pytest.mark.parametrize("saved_as", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
@pytest.mark.parametrize("ending", ["", "\n", "\n\n "])
@pytest.mark.parametrize("size", [1, 3 * CHUNK])
def test_our_file_is_known_without_being_held_whole(tmp_path, monkeypatch, saved_as, ending, size):
    text, path = f'{{\n"name": "é{" " * size}"\n}}', tmp_path / "Ours.json"
    path.write_text(text + ending, encoding=saved_as[0], newline=saved_as[1])
    file = campaign_file.CampaignFile(path, notices := [])
    file.begin(document.digest(text))
    with monkeypatch.context() as patch:
        patch.setattr(type(path), "read_bytes", lambda _: pytest.fail("It was read whole"))
        file.write([b"{}", b"\n"], lambda digest: None)
    assert (path.read_bytes(), notices, kept(path)) == (b"{}\n", [], [])


class TestLock:
    def test_a_campaign_is_open_in_one_place_at_a_time(self, opened, path, monkeypatch):
        first = opened(path)
        monkeypatch.chdir(path.parent)
        for spelling in (
            path,
            path.relative_to(path.parent),
            path.parent / "../campaigns" / path.name,
        ):
            with pytest.raises(InUse, match="is already open in another swtracker"):
                opened(spelling)
        first.session.close()
        assert opened(path).session.trouble == ""

    @unix
    def test_a_link_is_the_same_campaign_and_stays_a_link(self, opened, path, tmp_path):
        opened(path).session.close()
        (tmp_path / "link.json").symlink_to(path)
        (tmp_path / "folder").symlink_to(path.parent)
        gm = opened(tmp_path / "link.json")
        for spelling in (path, tmp_path / "folder" / path.name):
            with pytest.raises(InUse):
                opened(spelling)
        gm("new hero Ada")
        gm.session.close()
        assert ((tmp_path / "link.json").is_symlink(), names(path)) == (True, ["Ada"])

    @unix
    def test_links_that_form_a_loop_are_refused(self, opened, path):
        path.symlink_to(path)
        for attempt in (opened, opening.open_campaign, opening.read):
            with pytest.raises(Refused, match=re.escape(path.name)) as refusal:
                attempt(path)
            assert open_failures.diagnose(path, refusal.value).rescue is None
        assert path.is_symlink()

    @unix
    def test_a_deleted_lock_is_taken_again(self, opened, path):
        gm = opened(path)
        lock_file(path).unlink()
        idle(gm)
        with pytest.raises(InUse):
            opened(path)

    @unix
    def test_if_another_takes_it_first_neither_loses_a_change(self, opened, path):
        first = opened(path)
        lock_file(path).unlink()
        second = opened(path)
        second("new hero Bo")
        first("new hero Ada")
        first.session.store.save()
        assert first.session.trouble.endswith("it is open in another swtracker")
        assert names(path) == ["Bo"]
        second.session.close()
        first.session.store.save()
        assert (names(path), names(first.session.take_notices()[0].version)) == (["Ada"], ["Bo"])

    @unix
    def test_nor_does_the_other_if_it_then_crashes(self, opened, path):
        first = opened(path)
        lock_file(path).unlink()
        second = opened(path)
        second("new hero Bo")
        second.session.store.release()
        first("new hero Ada")
        first.session.close()
        (aside,) = path.parent.glob("*set aside.journal")
        assert (names(path), b"Bo" in aside.read_bytes()) == (["Ada"], True)

    def test_a_drive_without_locks(self, opened, path, monkeypatch):
        real = lock.FileLock

        def elsewhere_only(file, **options):
            if file.parent == path.resolve().parent:
                raise OSError(errno.ENOLCK, "No locks available")
            return real(file, **options)

        monkeypatch.setattr(lock, "FileLock", elsewhere_only)
        assert opened(path).session.trouble == ""
        with pytest.raises(InUse):
            opened(path)

    @unix
    def test_a_crash_on_a_drive_without_flock_leaves_no_lock(self, opened, path, monkeypatch):
        import fcntl

        real, drive = fcntl.flock, path.parent.resolve()

        def flock(descriptor, how):
            if any(os.path.samestat(os.fstat(descriptor), x.stat()) for x in drive.iterdir()):
                raise OSError(errno.ENOSYS, "Function not implemented")
            real(descriptor, how)

        monkeypatch.setattr(fcntl, "flock", flock)
        lock_file(path).write_text("left by a crash")
        assert opened(path).session.trouble == ""
        with pytest.raises(InUse):
            opened(path)


class TestChangedOutside:
    def test_it_is_kept_once_however_often_the_save_fails(self, opened, path):
        gm = opened(path)
        path.write_bytes(b"theirs \xff")
        gm("new hero Ada")
        with failing(campaign_file, "put_in_place", BLOCKED):
            gm.session.store.save()
        gm.session.close()
        assert (kept(path), names(path)) == ([b"theirs \xff"], ["Ada"])
        (notice,) = gm.session.take_notices()
        assert "was changed by another program" in notice

    def test_it_is_noticed_when_idle_once_the_other_has_finished(self, opened, path):
        gm = opened(path)
        older = path.read_bytes()
        gm("new hero Ada")
        gm.session.store.save()
        path.write_bytes(older[:9])
        gm.session.store.look()
        path.write_bytes(older)
        idle(gm)
        assert (kept(path), names(path)) == ([older], ["Ada"])
        assert gm.session.take_notices()[0].version.read_bytes() == older

    def test_the_same_text_in_another_encoding_is_no_change(self, opened, path):
        gm = opened(path)
        path.write_text(path.read_text("utf-8"), "utf-16", newline="\r\n")
        idle(gm)
        assert (kept(path), gm.session.take_notices()) == ([], [])

    @pytest.mark.parametrize("lost", ["file", "journal"])
    def test_what_is_deleted_is_written_again(self, opened, path, crash, lost):
        gm = opened(path)
        gm("new hero Ada", "new hero Bo")
        gm.session.store.save()
        (path if lost == "file" else paths.journal(path)).unlink()
        idle(gm)
        assert list(opened(crash())("undo")["who"]) == ["Ada"]

    @pytest.mark.parametrize("looked", [True, False])
    @pytest.mark.parametrize("left", [b"", b'{\n "format": 1, "sta'])
    def test_an_empty_or_half_written_file_is_not_left_behind(self, opened, path, left, looked):
        gm = opened(path)
        gm("new hero Ada")
        gm.session.store.save()
        path.write_bytes(left)
        idle(gm) if looked else gm.session.close()
        assert (names(path), kept(path)) == (["Ada"], [left] if left else [])

    def test_two_idle_computers_do_not_take_turns_for_ever(self, opened, path):
        gm = opened(path)
        for _ in range(9):
            path.write_bytes(b"theirs")
            idle(gm)
        assert (path.read_bytes(), kept(path)) == (b"theirs", [b"theirs"])
        assert gm.session.trouble.endswith("another program keeps changing it")
        gm.session.close()
        assert (gm.session.trouble, names(path)) == ("", [])
