"""The bar that warns of a campaign that is not saved, of other versions, and of errors."""

import pytest
from PySide6.QtGui import QDesktopServices

from swtracker import games
from swtracker.app import opening
from swtracker.storage import error_log, paths, store
from tests.storage.faults import full_disk, read_only
from tests.ui.driver import settle


@pytest.fixture(autouse=True)
def quiet(monkeypatch):
    monkeypatch.setattr(store, "QUIET_SECONDS", 600)
    monkeypatch.setattr(error_log, "unseen", [])
    monkeypatch.setattr(error_log, "_reported", {})


def warned(gm):
    gm.window.warnings.refresh()
    settle()
    return gm.text(gm.window.warnings).strip()


def test_a_full_disk_is_shown_until_saving_works(sample):
    assert warned(sample) == ""
    with full_disk():
        sample.press("Space", "Space")
        assert "cannot be saved: the disk is full" in warned(sample)
        sample.click("Try again")
        assert "only in this window" in warned(sample)
    assert (sample.window.width(), sample.window.height()) == (1366, 768)
    sample.click("Try again")
    assert warned(sample) == ""
    assert opening.read(sample.window.desk.session.path).campaign == sample.campaign


def test_save_elsewhere_carries_on_there_with_undo(sample, start, tmp_path):
    with full_disk():
        sample.press("Space")
    sample.click("Save elsewhere")
    sample.pick_file(tmp_path / "Moved.json")
    assert warned(sample) == ""
    sample.window.close()
    again = start()
    assert (again.window.desk.session.path.name, again.state["round"]) == ("Moved.json", 1)
    again.press("Ctrl+Z")
    assert again.state["round"] == 0


def test_quitting_and_switching_stop_once_for_unsaved_changes(sample, tmp_path):
    other = tmp_path / "Other.json"
    session = sample.window.desk.session
    opening.save_copy(session, other)
    with full_disk():
        sample.press("Space", "Ctrl+O")
        sample.pick_file(other)
        assert sample.window.desk.session is session
        assert "not saved" in sample.status
        sample.press("Space", "Ctrl+Q")
        assert sample.window.isVisible()
        sample.press("Ctrl+Q")
        assert not sample.window.isVisible()


def test_a_refused_switch_makes_no_campaign(sample):
    session = sample.window.desk.session
    with full_disk():
        sample.press("Space")
    with read_only(session.path):
        for _ in range(2):
            sample.menu("Campaign", "Open a fresh sample", games.TITLES["tcw"])
    assert sample.window.desk.session.path.name == "Heron Bridge.json"


def test_what_a_read_only_folder_would_not_take_is_offered_next_time(app, start):
    path = app.window.desk.session.path
    app.window.close()
    path.with_name("Test.json.journal").unlink()
    with read_only(path.parent):
        gm = start(path)
        assert "its folder is read-only. Nothing is lost so far" in warned(gm)
        gm.arrange("new hero Ada")
        gm.click("Try again")
        assert "a copy is kept as Test unsaved.json" in warned(gm)
        gm.press("Ctrl+Q", "Ctrl+Q")
    again = start(path)
    again.click("Open that version")
    assert again.window.desk.session.path.parent == paths.campaigns().resolve()
    assert list(again.state["who"]) == ["Ada"]


def test_an_outside_version_can_be_opened_or_dismissed(sample):
    session = sample.window.desk.session
    for name, choice in (("Pepper", "Dismiss"), ("Thyme", "Open that version")):
        session.path.write_text(sample.campaign.but(name=name).text(), encoding="utf-8")
        session.store.look()
        session.store.look()
        assert "was changed by another program" in warned(sample)
        sample.click(choice)
        assert warned(sample) == ""
    assert sample.window.windowTitle() == (
        "Thyme (Salt and Lanterns changed outside 2.json) – swtracker"
    )


def test_a_sync_tools_conflict_copy_is_offered_on_opening(sample, start):
    path = sample.window.desk.session.path
    copy = path.with_stem(f"{path.stem} (Desk's conflicted copy 2026-03-14)")
    copy.write_text(sample.campaign.but(name="Thyme").text(), encoding="utf-8")
    sample.press("Ctrl+Q")
    again = start(path)
    assert f"A sync tool has left another version, {copy.name}" in warned(again)
    again.click("Open that version")
    assert (again.campaign.name, warned(again)) == ("Thyme", "")


def test_an_error_is_shown_with_a_way_to_its_log(sample, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: not opened.append(url))
    error_log.report(KeyError("ghost"))
    assert "Something went wrong (KeyError: 'ghost')" in warned(sample)
    sample.click("Open the log")
    assert [url.fileName() for url in opened] == ["errors.log"]
    sample.click("Dismiss")
    assert warned(sample) == ""


def test_the_keyboard_reaches_a_warning_and_comes_back(sample):
    error_log.report(KeyError("ghost"))
    warned(sample)
    dismiss = sample.field("Dismiss")
    for _ in range(60):
        if not dismiss.hasFocus():
            sample.press("Tab")
    sample.press("Return")
    assert warned(sample) == ""
    sample.press("Space")
    assert sample.state["round"] == 1
