import subprocess
import sys

import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from swtracker.games.savage.formats.files import read_file, read_pasted
from swtracker.ui.campaigns.exports import save_export
from swtracker.ui.kit.acts import Call

CTRL = Qt.KeyboardModifier.ControlModifier


def test_start_up_imports_no_dock_of_preps_and_no_reader():
    script = (
        "import sys; from swtracker.ui import launch; launch.application();"
        "launch.open_window(None).close(); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "swtracker.ui.savage.prep.workspace" in loaded
    for name in ("library_dock", "editor_dock", "import_dock", "rapidfuzz", "pdfium", "openpyxl"):
        assert name not in loaded


def test_typing_searches_and_no_key_of_the_fights_fires(bench):
    bench.arrange("new hero Ada", "hit Ada 12")
    before = bench.campaign
    bench.press("Space")
    bench.type("skelton")
    assert (bench.listed()[0], bench.edited) == ("Skeleton", "Skeleton")
    assert bench.campaign is before
    bench.press("Escape")
    assert len(bench.listed()) == len(bench.library)


def test_a_fights_menu_entry_goes_to_the_fight_where_its_keys_work_again(bench):
    bench.arrange("new extra Rat")
    bench.menu("Encounter", "Deal the next round")
    assert bench.dock("Initiative").isVisible()
    bench.press("d")
    assert bench.state["round"] == 2


def test_the_columns_keep_their_widths_across_workspaces(bench):
    def widths():
        return bench.window.width(), bench.dock("Library").width(), bench.dock("Editor").width()

    before = widths()
    for _ in range(2):
        bench.click("Fight")
        bench.click("Prep")
    assert widths() == before


def test_a_heading_sorts_both_ways(bench):
    def figures():
        return [bench.library[name].toughness for name in bench.listed()]

    bench.click("Tough.", "Library")
    assert figures() == sorted(figures(), reverse=True)
    bench.click("Tough.", "Library")
    assert figures() == sorted(figures())


def test_several_are_tagged_deleted_and_brought_back(bench):
    bench.click_row("Bandit")
    bench.click_row("Wolf", held=CTRL)
    bench.press("Ctrl+T")
    assert bench.dialog
    bench.enter("ambush")
    bench.window.activateWindow()
    bench.fill("Search", "tag:ambush")
    assert bench.listed() == ["Bandit", "Wolf"]
    bench.press("Return", "Ctrl+A", "Del")
    assert bench.status == "Deleted 2 stat blocks from the library"
    bench.press("Ctrl+Z")
    assert bench.listed() == ["Bandit", "Wolf"]


def test_delete_in_another_panel_leaves_the_library_alone(bench):
    bench.click_row("Bandit")
    bench.field("Sort by").setFocus()
    bench.press("Del")
    assert "Bandit" in bench.library


def test_a_duplicate_is_ready_for_its_name(bench):
    bench.click_row("Wolf", right=True)
    bench.choose("Duplicate")
    bench.enter("Frost Wolf")
    assert bench.library["Frost Wolf"] == bench.library["Wolf"].but(name="Frost Wolf")


def test_a_row_goes_to_the_fight_or_the_encounter(bench):
    bench.click_row("Wolf", right=True)
    bench.choose("Add to the fight", "A squad of 3")
    assert list(bench.state["who"]) == ["Wolf 1", "Wolf 2", "Wolf 3"]
    bench.click_row("Bandit", piece="Add to the encounter")
    assert "Bandit" in bench.text("Encounter")


def test_someone_from_the_fight_is_kept(app):
    app.arrange("new extra Eel: Toughness: 3")
    app.pick("Eel", right=True)
    app.choose("Keep in the library")
    assert [b.toughness for b in app.campaign.state.library.values() if b.name == "Eel"] == [3]


@pytest.mark.parametrize("form", ["Text", "Markdown", "JSON", "CSV"])
def test_an_export_reads_back(bench, tmp_path, form):
    bench.arrange('library rename Wolf "=1+1 <b>"')
    bench.click_row("=1+1 <b>")
    wanted = [bench.library["=1+1 <b>"]]
    bench.click("Export", "Library")
    bench.choose("Copy as", form)
    assert [each.block for each in read_pasted(QApplication.clipboard().text()).readings] == wanted
    bench.click("Export", "Library")
    bench.choose("Save as", form)
    bench.pick_file(tmp_path / "out")
    (file,) = tmp_path.glob("out.*")
    assert [each.block for each in read_file(file.read_bytes(), file.name).readings] == wanted


def test_the_whole_library_is_saved_as_a_pdf_whose_text_can_be_read(bench, tmp_path):
    bench.menu("Library", "Export", "The whole library", "Save a PDF")
    bench.pick_file(tmp_path / "all.pdf")
    pages = pypdfium2.PdfDocument((tmp_path / "all.pdf").read_bytes())
    text = " ".join(page.get_textpage().get_text_range() for page in pages)
    assert all(name in text for name in bench.library)
    assert "Toughness: 6 (1)" in text


def test_an_export_that_cannot_be_written_says_so(bench, tmp_path):
    desk = bench.window.desk
    for path, cause in ((tmp_path / "no" / "x", "cannot be written"), (desk.session.path, "open")):
        assert not desk.do(Call(save_export, desk, path, b"", "nothing"))
        assert cause in bench.status
