"""The way to a later format, tried with a pretend format 2 in which `title` became `name`."""

import json
from dataclasses import replace

import pytest

from swtracker.app import campaign, opening
from swtracker.app.commands import NameCampaign
from swtracker.core.refusal import Refused
from swtracker.storage import backups, document, paths


def renamed_content(content):
    return {"name" if key == "title" else key: value for key, value in content.items()}


def renamed_edit(edit):
    return replace(edit, path=("name",)) if edit.path == ("title",) else edit


@pytest.fixture
def old(opened, path, crash, monkeypatch):
    """In format 1, as a crash left it: two changes in the file, and two only in the journal."""
    gm = opened(path)
    gm("new hero Ada")
    gm.session.run(NameCampaign(name="Brine"))
    gm.session.store.save()
    gm("wounds Ada 2")
    gm.session.run(NameCampaign(name="Foam"))
    old = crash()
    gm.session.close()
    was, beside = old.read_bytes(), paths.journal(old)
    old.write_bytes(was.replace(b'\n "name"', b'\n "title"'))
    digests = (document.digest(each).encode() for each in (was, old.read_bytes()))
    beside.write_bytes(beside.read_bytes().replace(*digests).replace(b'["name"]', b'["title"]'))
    for module in (document, campaign):
        monkeypatch.setattr(module, "FORMAT", 2)
    monkeypatch.setitem(document.MIGRATIONS, 1, renamed_content)
    monkeypatch.setitem(document.EDIT_MIGRATIONS, 1, renamed_edit)
    return old


def test_the_journal_and_undo_are_brought_along(opened, crash, old):
    gm = opened(old)
    assert (gm.session.campaign.name, gm.who("Ada")["wounds"]) == ("Foam", 2)
    assert gm.session.take_notices() == []
    assert json.loads(old.read_bytes())["format"] == 2
    gm = opened(crash(old))
    gm("undo", "undo", "undo")
    assert (gm.session.campaign.name, gm.who("Ada")["wounds"]) == ("Salt", 0)


def test_the_file_is_backed_up_as_it_was(opened, old):
    before = old.read_bytes()
    opened(old).session.close()
    assert before in [each.data() for each in backups.history(old.resolve(), 1)]


def test_reading_alone_changes_nothing(old):
    before = {each: each.read_bytes() for each in old.parent.iterdir()}
    assert opening.read(old).campaign.name == "Foam"
    assert {each: each.read_bytes() for each in old.parent.iterdir()} == before


def test_a_journal_that_cannot_be_brought_along_is_kept_aside(opened, old, monkeypatch):
    monkeypatch.delitem(document.EDIT_MIGRATIONS, 1)
    lines = paths.journal(old).read_bytes()
    gm = opened(old)
    assert gm.session.campaign.name == "Brine"
    assert [each.read_bytes() for each in old.parent.glob("*set aside*")] == [lines]


def test_the_earlier_version_then_refuses_it(opened, old, monkeypatch):
    opened(old).session.close()
    monkeypatch.setattr(document, "FORMAT", 1)
    with pytest.raises(document.Newer):
        opened(old)


def test_a_file_that_a_migration_cannot_follow_is_refused(opened, old):
    document.MIGRATIONS[1] = lambda content: content["no such key"]
    with pytest.raises(Refused, match="it is not as format 1 should be"):
        opened(old)
