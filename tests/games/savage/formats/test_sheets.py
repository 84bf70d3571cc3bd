import io
import zipfile

import openpyxl
import pytest

from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import limits
from swtracker.games.savage.formats.files import read_file, sheets_in_file, sheets_in_pasted
from swtracker.games.savage.formats.sheets.layout import COLUMNS, guess_layout
from swtracker.games.savage.formats.sheets.rows import read_sheet

ROWS = [
    [
        "Name",
        "Wild Card",
        "Agility",
        "Vigor",
        "Fighting",
        "Juggling",
        "Parry",
        "Toughness",
        "Edges",
        "Grit",
    ],
    ["Ida", "yes", "d8", "d6", "d10", "d4", "7", "6 (1)", "Quick", "2"],
    ["Bo", "", "d6", "d12+1", "", "", "2", "8", "", ""],
]


def text(rows, separator=",", end="\n"):
    return end.join(separator.join(row) for row in rows).encode()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def blocks(data, filename="a.csv"):
    return [reading.block for reading in read_file(data, filename).readings]


def test_a_plain_sheet():
    ida, bo = blocks(text(ROWS))
    assert (ida.name, ida.wild_card, ida.parry, ida.toughness, ida.armor) == ("Ida", True, 7, 6, 1)
    assert (ida.skills, ida.figures) == ({"Fighting": "d10", "Juggling": "d4"}, {"Grit": "2"})
    assert (bo.wild_card, bo.attributes["vigor"], bo.skills) == (False, "d12+1", {})


@pytest.mark.parametrize(
    "data",
    [
        text(ROWS, ";", "\r\n"),
        text(ROWS, "\t", "\r"),
        text(ROWS, ", "),
        b"sep=;\n" + text(ROWS, ";"),
        text([["Harbor foes"], [], ROWS[0], [""] * 10, ROWS[1], ROWS[0], ROWS[2], []]),
        text([["", *row, ""] for row in ROWS]),
        text([row[::-1] for row in ROWS]),
        text([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
        text(zip(*ROWS, strict=True)),
        text(ROWS).replace(b",7,", b",7.0,"),
        workbook([["Title"], *ROWS]),
        workbook(ROWS[:2], [ROWS[0], ROWS[2]]),
    ],
)
def test_other_ways_to_save_it(data):
    assert blocks(data) == blocks(text(ROWS))


def test_dice_as_steps_and_a_weapon_among_the_edges():
    rows = [
        [
            "Name",
            "Qty",
            "Ag",
            "Sm",
            "Sp",
            "St",
            "Vg",
            "Hinderances",
            "Edges",
            "Natural Armor",
            "Toughness",
            "Fighting",
            "Sneak",
        ],
        ["Raider", 4, 2, 1, 3, 4, 5, "Mean", "Quick, axe (Str+d6)", 1, 9, 4, 2],
    ]
    (block,) = blocks(workbook(rows), "a.xlsx")
    assert list(block.attributes.values()) == ["d6", "d4", "d8", "d10", "d12"]
    assert block.skills == {"Fighting": "d10", "Sneak": "d6"}
    assert [each.name for each in (*block.features, *block.weapons)] == ["Quick", "Mean", "axe"]
    assert (block.toughness, block.armor) == (9, 1)


def test_a_guessed_layout_can_be_changed():
    (sheet,) = sheets_in_file(b"Who,Agility,Vigor,Defence\nIda,4,4,7", "a.csv")
    layout = guess_layout(sheet.rows)
    assert (layout.columns, layout.dice) == (("name", "agility", "vigor", "figure"), "sides")
    assert "read as a d4" in read_sheet(sheet).readings[0].warnings[1]
    changed = layout.but(columns=(*layout.columns[:3], "parry"), dice="steps")
    (reading,) = read_sheet(sheet, changed).readings
    assert (reading.block.attributes["vigor"], reading.block.parry, reading.place) == (
        "d10",
        7,
        "row 2",
    )


@pytest.mark.parametrize("kind", COLUMNS)
def test_any_column_can_be_given_any_meaning(kind):
    (sheet,) = sheets_in_file(text(ROWS), "a.csv")
    layout = guess_layout(sheet.rows)
    batch = read_sheet(sheet, layout.but(columns=(*layout.columns[:4], *[kind] * 6)))
    assert [each.block.attributes["agility"] for each in batch.readings] == ["d8", "d6"]


def test_stat_block_text_is_no_sheet():
    assert sheets_in_pasted("Ida\nAttributes: Agility d6, Smarts d6, Spirit d6") == []


def test_bad_rows_and_cells_are_named():
    batch = read_file(
        text([ROWS[0], ["Dock gang"], ["Ida", "", "d7", "d6", "", "", "lots"]]), "a.csv"
    )
    assert batch.problems == ("“Dock gang” (row 2) was left out: it has no Traits or figures",)
    assert batch.readings[0].block.notes == "Agility d7\nParry: lots"


@pytest.mark.parametrize("cell", ["-1", "'-1", "−1", "(1)", "1-", "-1.0", "-1.00E+00"])
def test_a_negative_size_in_any_cell_format(cell):
    assert blocks(f"Name,Size,Parry\nRat,{cell},4".encode())[0].size == -1


def test_a_total_row_is_no_character():
    batch = read_file(b"Name,Pace,Parry\nRat,6,4\nTotal,6,4", "a.csv")
    assert (len(batch.readings), len(batch.problems)) == (1, 1)


def test_a_workbook_is_bounded(monkeypatch):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 2 * limits.MB)
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.MB)
    with pytest.raises(Refused, match="unpacks to more than 1 MB"):
        read_file(out.getvalue(), "a.xlsx")
    monkeypatch.setattr(limits, "CELLS", 20)
    with pytest.raises(Refused, match="more than 20 cells"):
        read_file(workbook(ROWS), "a.xlsx")
