"""Whatever is typed or imported is read, or else a warning points at it."""

import io
import json
import re

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swtracker.app.grammar import parse
from swtracker.core.refusal import Refused
from swtracker.games.savage.formats.export import as_text
from swtracker.games.savage.formats.files import read_file, read_pasted
from swtracker.games.savage.formats.text import read_blocks, read_part
from swtracker.games.savage.model.statblock import Feature, StatBlock
from swtracker.games.savage.prep.library.block_lists import LISTS

HEAD = "Wren\nAttributes: Smarts d6, Spirit d6\nPace: 6; Toughness: 5\n"
CARBINE = "carbine (Range 24/48/96, Damage 2d8)"


def readings(text):
    """As typed, and as the end of a pasted block."""
    (pasted,) = read_blocks(HEAD + text)
    return read_part(text, "Wren"), pasted


@pytest.mark.parametrize(
    ("slip", "clean"),
    [
        ("Skills: Fighting, d8, Notice, d6", "Skills: Fighting d8, Notice d6"),
        ("Skills: d8 Fighting, d6+1 in Notice", "Skills: Fighting d8, Notice d6+1"),
        ("Fighting d8, Notice d6", "Skills: Fighting d8, Notice d6"),
        ("Fighting: d8", "Skills: Fighting d8"),
        ("Parry: 6; Fighting d8; Agility: d4", "Parry: 6; Skills: Fighting d8, Agility d4"),
        ("Parry 6 Fighting d8", "Parry: 6; Skills: Fighting d8"),
        ("Parry: 6; Wild Card", "Parry: 6; Wild Card: yes"),
        ("Edges: Quick; Agility: d8", "Edges: Quick; Skills: Agility d8"),
        ("Gear: rope; Fighting d8", "Gear: rope; Skills: Fighting d8"),
        ("Powers: bolt, Faith d8", "Powers: bolt; Skills: Faith d8"),
        ("Special Abilities: Hardy, Notice d8", "Skills: Notice d8; Special Abilities: Hardy"),
        (f"Gear {CARBINE}, rope", f"Gear: {CARBINE}, rope"),
        (f"Parry: 5; gear {CARBINE}", f"Parry: 5; Gear: {CARBINE}"),
        (f"Edges: Quick\nWeapons {CARBINE}", f"Edges: Quick\nGear: {CARBINE}"),
        (f"Special Abilities: Hardy\nGear {CARBINE}", f"Gear: {CARBINE}\nSpecial Abilities: Hardy"),
        (f"Parry: 5; {CARBINE}", f"Parry: 5; Gear: {CARBINE}"),
        (f"Ranged Weapons: {CARBINE}", f"Gear: {CARBINE}"),
        (CARBINE, f"Gear: {CARBINE}"),
        ("Bite: Str+d6", "Special Abilities: Bite: Str+d6"),
        ("Edges: Quick; Hindrances Mean, Ugly", "Edges: Quick; Hindrances: Mean, Ugly"),
        ("Gear: bow 2d6 AP 2 RoF 3 12/24/48", "Gear: bow (12/24/48, 2d6, AP 2, RoF 3)"),
        ("Gear: bow (12-24-48, 2d6)", "Gear: bow (12/24/48, 2d6)"),
        ("Gear: spear (Str+d6 Reach 1 Parry +1", "Gear: spear (Str+d6, Reach 1, Parry +1)"),
    ],
)
def test_a_slip_is_read_as_it_was_meant(slip, clean):
    for got, wanted in zip(readings(slip), readings(clean), strict=True):
        assert (got.block, got.faults) == (wanted.block, ())


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("Skills: Fighting d8 d6", "d6"),
        ("Skills: d8", "d8"),
        ("Skills: Fighting dd8", "dd8"),
        ("Skills: Fightng d8", "did you mean Fighting"),
        ("Parry: 6; Quick", "Quick"),
        ("Parry: 5+2", "+2"),
        ("Armor: 2; Armor: 3", "Armor: 3"),
        ("Crew: 2; Crew: 3", "Crew: 3"),
        ("Grit: 2; Grit: 3", "twice"),
        ("Gear: sword (d8)", "sword (d8)"),
        ("Gear: sword (Str+d7)", "Str+d7"),
        ("Gear: bow (Range 12/24, 2d6)", "Range 12/24"),
        ("Gear: bow (12/24/48, 2d6, AP two)", "AP two"),
        ("Gear: lockpicks (+1)", "lockpicks"),
        ("Powers: bolt, blast 15 PP", "15 PP"),
        ("Special Abilities: Bite: Str+d6; Fighting d8", "Fighting d8"),
        ("Edges: Quick.\n\nHe keeps an old hatchet for Str+d6 in his boot.", "He keeps"),
    ],
)
def test_what_cannot_be_read_is_pointed_at(text, culprit):
    for reading in readings(text):
        assert any(culprit in warning for warning in reading.warnings)
        assert "d" not in reading.block.skills


@pytest.mark.parametrize(
    "line",
    ["Gear is stowed below, mostly.", "Skills vary by region", "Pit Master", "Treasure (2d6)"],
)
def test_prose_stays_prose(line):
    (plain,), (reading,) = read_blocks(HEAD), read_blocks(HEAD + line)
    assert (reading.block, reading.warnings) == (plain.block.but(notes=line), plain.warnings)


@pytest.mark.parametrize(
    ("gear", "armor"),
    [("leather armor +2", 2), ("sword +1", 0), ("kit (Repair +2)", 0), ("greaves (+3)", 0)],
)
def test_only_armor_on_the_torso_is_in_toughness(gear, armor):
    assert read_part(f"Gear: {gear}", "Wren").block.armor == armor


PHRASES = st.sampled_from(
    [
        *("Skills:", "Edges:", "Gear:", "Gear", "Powers:", "Special Abilities:", "Notes:", "Grit:"),
        *("Parry: 7", "Toughness 9 (3)", "Fighting d8", "Notice, d10", "Quick", "rope", "d12"),
        *("axe (Str+d6, AP 2)", "bow 2d6", "Bite: Str+d4", "mail +3", "bolt (4 PP)", "Lurking d4"),
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(PHRASES, st.sampled_from([" ", ", ", "; ", "\n"])), max_size=7))
@pytest.mark.slow
def test_every_name_and_number_is_somewhere_in_the_block(phrases):
    text = "".join(map("".join, phrases))
    reading = read_part(text, "Wren")
    kept = f"{reading.block.model_dump_json(exclude_defaults=True)} {reading.warnings}".lower()
    wanted = r"\bd?\d+\b|fighting|notice|quick|rope|axe|bow|bite|mail|bolt|lurking"
    assert [word for word in re.findall(wanted, text.lower()) if word not in kept] == []


def test_a_typed_line_logs_its_warnings_for_the_gm_alone(gm):
    gm("new hero Ada", "deal")
    warning = gm.session.run(parse("new hero Wren: Parry: 6; Quick", gm.session.campaign)).events[
        -1
    ]
    assert (warning.text, warning.audience) == ("“Quick” is kept as a note on Parry", "gm")
    assert gm("library add Hag: Powrs: bolt")["log"][-1].endswith("is kept as an extra figure")


def test_an_edit_keeps_what_it_does_not_speak_of(gm):
    gm("new extra Cart: Handling: 1; Top Speed: 9; Gear: rope, axe (Str+d6), bow (12/24/48, 2d6)")
    gm("edit Cart: Handling: 2; axe (Str+d8); Bite: Str+d4")
    (block,) = (each.block for each in gm.world.cast.values())
    damage = {each.name: each.damage for each in block.weapons}
    assert damage == {"bow": "2d6", "axe": "Str+d8", "Bite": "Str+d4"}
    assert (block.vehicle.handling, block.vehicle.top_speed, block.gear) == (2, 9, ("rope",))


def test_the_editor_keeps_all_that_is_typed_into_a_list():
    block = LISTS["skills"].added(StatBlock(name="Wren"), {"name": "Notice d8 (by ear), Vigor d4"})
    assert (block.trait_notes, block.attributes) == ({"Notice": "by ear"}, {"vigor": "d4"})
    assert LISTS["powers"].added(block, {"name": "bolt (10 Power Points)"}).power_points == 10


def test_a_change_that_the_exact_line_overrides_is_pointed_at():
    edge = Feature(name="Sea Legs", trait="Boating")
    text = as_text(StatBlock(name="Wren", edges=(edge,)))
    (reading,) = read_blocks(text.replace("Edges: Sea Legs", "Edges: Sea Legs, Quick"))
    assert "The line “Exact” overrides a change to Quick" in reading.warnings


def test_a_table_loses_no_row_or_cell():
    table = "| Weapon | Damage |\n|-|-|\n| net | — |\n| axe | Str+d6 | AP 1 |"
    (reading,) = read_blocks(f"{HEAD}\n{table}")
    assert (reading.block.gear, reading.block.weapons[0].ap) == (("net",), 1)


def test_columns_and_sheets_that_are_left_out_are_named():
    book = openpyxl.Workbook()
    book.active.append(["Name", "NPC", "Qty", "Parry", "Toughness"])
    book.active.append(["Wren", "ferrier", 3, 5, 6, 17])
    book.create_sheet("Secrets").sheet_state = "hidden"
    book.save(file := io.BytesIO())
    batch = read_file(file.getvalue(), "foes.xlsx")
    assert [(r.block.name, r.block.figures) for r in batch.readings] == [
        ("Wren", {"Npc": "ferrier"})
    ]
    assert batch.problems == (
        "Left out, as no part of a stat block: column “Qty” and column 6",
        "The sheet “Secrets” was left out: it is hidden",
    )


def test_records_keep_their_names_and_none_goes_unnoticed():
    figures = {"parry": 5, "toughness": 6}
    batch = read_pasted(
        json.dumps({"foes": {"Wolf": figures, "Rat": figures, "x": {"name": "Eel"}}})
    )
    assert [each.block.name for each in batch.readings] == ["Wolf", "Rat"]
    assert [each.partition(":")[0] for each in batch.problems] == ["“Eel” was left out"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"parry": 5, "toughness": 6, "edges": ["Quick"], "edges": ["Luck"]}'),
        ("a.yaml", "parry: 5\ntoughness: 6\nedges: [Quick]\nedges: [Luck]"),
    ],
)
def test_a_key_that_is_given_twice_is_refused_by_name(name, text):
    with pytest.raises(Refused, match="“edges” is given twice"):
        read_file(text.encode(), name)


def test_foundry_gives_its_advances_armor_and_minimum_strength():
    items = [
        {"name": "Maul", "type": "weapon", "system": {"damage": "@str+d10", "minStr": "d10"}},
        {"name": "Kettle", "type": "armor", "system": {"armor": 2, "locations": {"head": True}}},
    ]
    change = {"key": "system.stats.size", "mode": 2, "value": "@vigor"}
    system = {"attributes": {"agility": {"die": {"sides": 6}}}, "advances": {"value": 5}}
    actor = {"name": "Wren", "system": system, "items": items, "effects": [{"changes": [change]}]}
    (reading,) = read_pasted(json.dumps(actor)).readings
    block = reading.block
    assert (block.weapons[0].notes, block.gear) == ("Min Str d10", ("Kettle (+2, head)",))
    assert block.figures == {"Advances": "5"}
    assert any("@vigor" in warning for warning in reading.warnings)


@pytest.mark.parametrize(
    ("ending", "warning"),
    [
        ("Undead", "“Undead” is kept in the notes, but may belong among the Abilities"),
        ("Gear: club (Str+d6)\nQuick", "“Quick” is kept as Gear, but may belong among the Edges"),
        ("Edges: Quick\nNotes: Quick", None),
        ("Gear: armor, rope", None),
        ("It is quick.", None),
    ],
)
def test_a_known_name_that_is_not_counted_brings_a_warning(ending, warning):
    text = f"Wren\nAttributes: Agility d6, Vigor d6\nPace: 6; Parry: 5; Toughness: 5\n{ending}"
    (reading,) = read_blocks(text)
    assert [each for each in reading.warnings if "may belong" in each] == [*filter(None, [warning])]
