"""The manual keeps up with the program."""

import runpy
import sys

import pytest

from swtracker.app import manual
from swtracker.ui import launch
from tests.manual.pages import PAGES, ROOT, links


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_to_something_that_the_program_ships(page):
    for link in (each for each in links(page) if "://" not in each):
        file, _, anchor = link.partition("#")
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), link
        assert target in PAGES or target.is_relative_to(ROOT / "docs"), link
        if anchor:
            assert anchor in [manual.anchor(h) for h, _ in manual.sections(name(target))], link


def test_the_contents_have_every_page():
    assert sorted(place.page for place in manual.contents()) == sorted(map(name, PAGES))


def test_every_picture_is_used():
    used = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert set((ROOT / "docs" / "images").glob("*.png")) <= used


@pytest.mark.skipif(sys.platform == "darwin", reason="A Mac spells its keys with symbols")
def test_the_tables_of_lines_and_keys_are_current(qapp):
    make = runpy.run_path(str(ROOT / "docs" / "make.py"))
    window = launch.open_window(None)
    try:
        made = make["pages_with_tables"](window)
    finally:
        window.close()
    for page, text in made.items():
        assert text == page.read_text(encoding="utf-8"), "run docs/make.py"
