import threading

import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtTest import QTest

from swtracker.games.savage.model.statblock import StatBlock
from swtracker.ui.kit import picture
from swtracker.ui.kit.job import Job
from swtracker.ui.savage.prep import exporting, printing, sources
from tests.playing import Player

pytestmark = pytest.mark.slow

HAG = """\
Mud Hag (Wild Card)
Attributes: Agility d6, Smarts d8, Spirit d10, Strength d8, Vigor d10
Skills: Fighting d6, Lurking dX
Pace: 5; Parry: 5; Grit: 3; Toughness: 8
"""
BESTIARY = "\n".join(HAG.replace("Mud", kind) for kind in ("Mud", "Sea", "Fen"))


def marks(context):
    selections = context.field("Source text").extraSelections()
    return {each.cursor.selectedText(): each.format.background().color() for each in selections}


def test_paste_and_enter(context):
    before = context.campaign
    assert not context.dock("Import").isVisible()
    context.paste(HAG)
    assert (context.campaign, context.edited) == (before, "Mud Hag")
    context.press("Return")
    hag = context.library["Mud Hag"]
    assert (hag.figures, "Lurking dX" in hag.notes) == ({"Grit": "3"}, True)
    assert (context.dock("Import").isVisible(), context.edited) == (False, "Mud Hag")


def test_the_marks_follow_the_typing_and_corrections_outlast_it(context):
    context.paste("It grins \U0001d504\r\n\r\n" + HAG.replace("\n", "\r\n"))
    found = marks(context)
    assert len({found[text].name() for text in ("Fighting d6", "3", "Lurking dX")}) == 3
    context.step("Armor", 1)
    context.field("Source text").setFocus()
    context.press("Ctrl+End")
    context.type("Edges: Quick")
    QTest.qWait(200)
    assert "Quick" in marks(context)
    context.type(", Frenzy")
    context.press("Ctrl+Return")
    assert (len(context.library["Mud Hag"].edges), context.library["Mud Hag"].armor) == (2, 1)


def test_a_paste_into_the_search_field_is_an_import_and_escape_drops_it(context):
    context.click_row("Wolf")
    before = context.campaign
    context.press("Ctrl+F")
    context.paste(HAG)
    context.press("Escape")
    assert (context.campaign, context.edited) == (before, "Wolf")
    assert not context.dock("Import").isVisible()


def test_a_draft_is_renamed_and_confirmed_from_the_editor(context):
    context.paste(HAG)
    context.fill("Name", "Old Meg", "Editor")
    context.press("Ctrl+Return")
    assert context.library["Old Meg"].toughness == 8


def test_only_the_ticked_are_added(context):
    context.paste(BESTIARY)
    context.press("Space")
    context.click_row("Fen Hag", "Import", piece="Leave out")
    context.press("Return")
    assert [name for name in context.library if name.endswith("Hag")] == ["Sea Hag"]


@pytest.mark.parametrize(
    ("choice", "paces"), [("Replace", [5]), ("Keep both", [2, 5]), ("Skip", [2])]
)
def test_a_taken_name(context, choice, paces):
    context.arrange("library add Mud Hag: Pace: 2")
    context.paste(HAG)
    context.click(choice, "Import")
    context.press("Return")
    assert [block.pace for name, block in context.library.items() if "Hag" in name] == paces


def test_a_hero_is_updated(context):
    context.arrange("new hero Mud Hag", "wounds mud 2")
    context.paste(HAG)
    context.click("to the library", "Import")
    context.choose("To the party")
    context.click("Add to party", "Import")
    assert (context.who("Mud Hag")["toughness"], context.who("Mud Hag")["wounds"]) == (8, 2)
    assert "Mud Hag" not in context.library


def test_text_with_no_block_says_so_and_enter_adds_nothing(context):
    before = context.campaign
    context.paste("Dear all")
    context.press("Ctrl+Return")
    assert "No stat block was found" in context.text("Import")
    assert context.campaign is before


def test_files_dropped_on_the_fight_are_previewed_and_a_bad_one_is_named(context, tmp_path):
    (tmp_path / "hags.txt").write_text(BESTIARY, encoding="utf-16")
    (tmp_path / "empty.md").write_text("")
    eel = StatBlock(name="Eel", toughness=9, armor=2, attributes={"vigor": "d8"})
    (tmp_path / "eel.pdf").write_bytes(printing.pdf_of("", printing.as_html([eel])))
    context.click("Fight")
    context.drop(*(tmp_path / name for name in ("hags.txt", "empty.md", "eel.pdf")))
    context.wait_for_reading()
    assert context.listed("Import") == ["Mud Hag", "Sea Hag", "Fen Hag", "Eel"]
    assert "“empty.md” is empty" in context.text("Import")
    context.click_row("Sea Hag", "Import")
    assert "Sea Hag (Wild Card)" in marks(context)
    context.press("Return")
    assert context.library["Eel"].armor == 2


def test_a_slow_file_shows_progress_and_is_cancelled(context, tmp_path, monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def slow(files, progress):
        while progress(3, 40):
            started.set()
            stopped.wait(0.005)
        stopped.set()

    monkeypatch.setattr(sources, "from_files", slow)
    context.drop(tmp_path / "book.pdf")
    assert started.wait(10)
    QTest.qWait(100)
    assert "Reading book.pdf: 3 of 40" in context.text("Import")
    context.click("Cancel", "Import")
    assert stopped.wait(10)


def test_a_sheets_columns_are_mapped(context, tmp_path):
    (tmp_path / "foes.csv").write_text("Name;Vigor;Fighting;Def\nEel;d8;d6;9\n")
    context.press("Ctrl+I")
    context.pick_file(tmp_path / "foes.csv")
    context.wait_for_reading()
    context.click("An extra figure", "Import")
    context.choose("Derived stats", "Parry")
    context.wait_for_reading()
    context.click("Add to library", "Import")
    assert (context.library["Eel"].parry, context.library["Eel"].figures) == (9, {})


def test_copy_from_another_campaign(context, tmp_path):
    other = Player()
    other("library add Eel: Pace: 9")
    (tmp_path / "Other.json").write_text(other.session.campaign.text(), encoding="utf-8")
    context.click("Import", "Library")
    context.choose("Copy from another campaign")
    context.pick_file(tmp_path / "Other.json")
    context.wait_for_reading()
    context.click("Add to library", "Import")
    assert context.library["Eel"].pace == 9


def test_the_preview_is_kept_across_workspaces_but_not_shown_without_an_import(context):
    context.drop(text=HAG)
    context.press("Ctrl+1")
    assert not context.dock("Import").isVisible()
    context.click("Prep")
    assert context.dock("Import").isVisible()
    context.click("Cancel", "Import")
    context.menu("View", "Reset the layout")
    assert not context.dock("Import").isVisible()


def test_corrections_are_undone_before_the_campaign_is(context):
    context.arrange("new hero Ada")
    before = context.campaign
    context.paste(BESTIARY)
    context.step("Armor", 1)
    context.step("Armor", 1)
    context.click_row("Sea Hag", "Import")
    assert context.window.table["undo"].text() == "Undo correction of Mud Hag"
    context.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert (context.edited, context.field("Armor", "Editor").text()) == ("Mud Hag", "1")
    assert context.campaign == before
    context.press("Return")
    assert context.library["Mud Hag"].armor == 1
    context.press("Ctrl+Z")
    assert "Mud Hag" not in context.library


def test_a_long_name_shows_its_start_once_it_is_left(context):
    context.fill("Name", "Maud of the Seven Drowned Parishes, Keeper of the Last Lantern", "Editor")
    context.press("Tab")
    assert context.field("Name", "Editor").cursorPosition() == 0


def test_the_preview_lists_what_a_new_sheet_changes(context):
    context.window.controller.enter("new hero Mud Hag: Parry: 4; Notes: Owes the guild")
    context.paste("Mud Hag\nParry: 5; Toughness: 8")
    context.click("to the library", "Import")
    context.choose("To the party, as heroes")
    assert "Parry 4 → 5; Toughness 8" in context.text("Import")
    context.press("Return")
    (hero,) = context.campaign.state.cast.values()
    assert (hero.block.parry, hero.block.notes) == (5, "Owes the guild")


@pytest.mark.parametrize("meanwhile", ["", "a later copy"])
def test_many_blocks_are_copied_in_the_background(context, qtbot, meanwhile):
    controller, clipboard = context.window.controller, QGuiApplication.clipboard()
    clipboard.setText("before")
    exporting.copy(controller, "Text", [StatBlock(name=f"Rat {n}", parry=2) for n in range(30)])
    assert clipboard.text() == "before"
    if meanwhile:
        clipboard.setText(meanwhile)
    qtbot.waitUntil(lambda: not any(job.running for job in controller.findChildren(Job)))
    assert (meanwhile or "Rat 29") in clipboard.text()


def test_a_dropped_vault_brings_its_portraits(context, tmp_path):
    vault = tmp_path / "Vault"
    (vault / "Art").mkdir(parents=True)
    (vault / "Hag.md").write_text(f"![[hag.png]]\n\n{HAG}")
    (vault / "Diary.md").write_text("Nothing happened.")
    image = QImage(600, 600, QImage.Format.Format_RGB32)
    image.fill("red")
    image.save(str(vault / "Art" / "hag.png"))
    context.drop(vault)
    context.wait_for_reading()
    assert "No stat block is in 1 file: Diary.md" in context.text("Import")
    context.press("Return")
    assert picture.square(context.library["Mud Hag"].portrait, 8).pixelColor(4, 4).red() > 240


def test_a_folder_is_picked_from_the_menu(context, tmp_path):
    (folder := tmp_path / "Foes").mkdir()
    (folder / "hags.txt").write_text(BESTIARY)
    context.click("Import", "Library")
    context.choose("Import a folder")
    context.pick_file(folder)
    context.wait_for_reading()
    assert context.listed("Import") == ["Mud Hag", "Sea Hag", "Fen Hag"]


def test_figures_left_in_the_description_are_marked_as_a_slip_is(context):
    context.paste(HAG + "\nAt night she has Stealth d12 in the reeds.")
    found = marks(context)
    assert found["Stealth d12"] == found["Lurking dX"] != found["in the reeds."]
