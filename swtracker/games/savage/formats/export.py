"""Stat blocks as text that imports back to the same blocks."""

import json
from collections.abc import Iterable

from swtracker.core.wording import markdown_text
from swtracker.games.savage.formats import wording
from swtracker.games.savage.formats.reader.literal import quote
from swtracker.games.savage.formats.text import read_blocks, read_part
from swtracker.games.savage.formats.wording import Spelling
from swtracker.games.savage.model.statblock import StatBlock

Line = list[tuple[str, str]]
"""The labels and values on one line."""

_NEIGHBOUR = "Neighbour\nAttributes: Agility d6\nPace: 6\nEdges: Quick"


def sections(block: StatBlock) -> dict[str, str]:
    """The text of each list. Natural weapons are Special Abilities, and other weapons are Gear."""
    natural = [weapon for weapon in block.weapons if weapon.natural]
    carried = [weapon for weapon in block.weapons if not weapon.natural]
    lists = {
        "Attributes": wording.traits(block, "attributes"),
        "Skills": wording.traits(block, "skills"),
        "Edges": wording.entries(wording.feature, "edges", block.edges),
        "Hindrances": wording.entries(wording.feature, "hindrances", block.hindrances),
        "Gear": wording.entries(wording.carried, "weapons", carried)
        + wording.entries(wording.words, "gear", block.gear),
        "Powers": wording.entries(wording.power, "powers", block.powers),
        "Special Abilities": wording.entries(wording.natural, "weapons", natural)
        + wording.entries(wording.feature, "abilities", block.abilities),
    }
    return {label: wording.section(label, items) for label, items in lists.items()}


def lines(block: StatBlock, spell: Spelling = str) -> list[Line]:
    """Everything but the name and notes, in the order of a printed block."""
    lists = sections(block)
    weapons = ""
    if list(block.weapons) != sorted(block.weapons, key=lambda weapon: weapon.natural):
        # Gear is printed before abilities, so any other order needs a list of its own.
        lists = sections(block.but(weapons=()))
        weapons = wording.section(
            "Weapons", wording.entries(wording.carried, "weapons", block.weapons)
        )
    found: list[Line] = [
        [("Attributes", lists["Attributes"] or ("" if block.vehicle else "—"))],
        [("Skills", lists["Skills"])],
        _figures(block, lists, spell),
        *([(spell(name), spell(value))] for name, value in block.figures.items()),
        [("Hindrances", lists["Hindrances"])],
        [("Edges", lists["Edges"])],
        [("Powers", lists["Powers"])],
        [("Weapons", weapons)],
        [("Gear", lists["Gear"])],
        [("Special Abilities", lists["Special Abilities"])],
        [("Tags", wording.section("Tags", wording.entries(wording.words, "tags", block.tags)))],
    ]
    return [given for line in found if (given := [pair for pair in line if pair[1]])]


def _figures(block: StatBlock, lists: dict[str, str], spell: Spelling) -> Line:
    implied = read_part(
        f"Gear: {lists['Gear']}\nSpecial Abilities: {lists['Special Abilities']}", ""
    ).block
    found = {"Charisma": "" if block.charisma is None else f"{block.charisma:+}"}
    if vehicle := block.vehicle:
        found["Handling"] = f"{vehicle.handling:+}"
        if vehicle.acceleration is None:
            found["Top Speed"] = f"{vehicle.top_speed} MPH"
        else:
            found["Acc/Top Speed"] = f"{vehicle.acceleration}/{vehicle.top_speed}"
    for label, value in (
        ("Pace", block.pace),
        ("Parry", block.parry),
        ("Toughness", block.toughness),
    ):
        found[label] = "" if value is None else str(value)
    if block.toughness is not None and (block.armor or implied.armor):
        found["Toughness"] += f" ({block.armor})"
    elif block.armor != implied.armor:
        found["Armor"] = str(block.armor)
    if vehicle:
        found["Toughness"] = found["Toughness"] or "—"
        found["Crew"] = spell(vehicle.crew) if vehicle.crew else ""
    if block.size != implied.size:
        found["Size"] = str(block.size)
    if block.running != implied.running:
        found["Running"] = block.running or "—"
    if block.power_points or implied.power_points:
        found["Power Points"] = str(block.power_points)
    notes = {label: block.trait_notes.get(label.lower().replace(" ", "_")) for label in found}
    return [
        (label, f"{text} ({spell(note)})" if text and (note := notes[label]) else text)
        for label, text in found.items()
    ]


def exact(block: StatBlock, read: StatBlock | None) -> str:
    """The fields that did not read back, as quoted JSON. Only JSON files carry a portrait."""
    fields = {
        field
        for field in StatBlock.model_fields.keys() - {"portrait"}
        if read is None or getattr(read, field) != getattr(block, field)
    }
    values = block.model_dump(mode="json", include=fields)
    return quote(json.dumps(values, ensure_ascii=False)) if values else ""


def as_text(block: StatBlock) -> str:
    return written(block, markdown=False)


def bestiary(blocks: Iterable[StatBlock], markdown: bool = False) -> str:
    return "\n\n".join(written(block, markdown) for block in blocks) + "\n"


def written(block: StatBlock, markdown: bool) -> str:
    """The plainest text that reads back as this block, even when it follows another."""
    attempts = []
    for spell in (str, quote):
        body = lines(block, spell)
        for name in (block.name, f"Name: {block.name}", f"Name: {quote(block.name)}"):
            for described in (True, False)[not block.notes :]:
                text = _layout(block, name, body, described, markdown)
                read = _read_back(text)
                if not (missing := exact(block, read)):
                    return text
                if read and name.startswith("Name: ⟦") + (name == block.name == read.name):
                    attempts.append(text + _line([("Exact", missing)], markdown))
    sound = [text for text in attempts if not exact(block, _read_back(text))]
    bare = [[("Attributes", "—")], [("Exact", exact(block, None))]]
    last_resort = _layout(block.but(notes=""), f"Name: {quote(block.name)}", bare, False, markdown)
    return min(sound, key=len, default=last_resort)


def _read_back(text: str) -> StatBlock | None:
    readings = read_blocks(f"{_NEIGHBOUR}\n\n{text}\n\n{_NEIGHBOUR}")
    if len(readings) != 3 or readings[0].block != readings[2].block:
        return None
    return readings[1].block


def _layout(block: StatBlock, name: str, body: list[Line], described: bool, markdown: bool) -> str:
    """`described` puts the notes under the name, as a book does; otherwise each has a label."""
    escape = markdown_text if markdown else str
    text = ("## " if markdown else "") + escape(name) + (" (Wild Card)" if block.wild_card else "")
    notes = block.notes.split("\n") if block.notes else []
    if described:
        text += "".join("\n" * (1 + markdown) + escape(note) for note in notes)
    else:
        body = body + [[("Notes", _note(note))] for note in notes]
    return text + "".join(_line(line, markdown) for line in body)


def _note(text: str) -> str:
    plain = text and read_part(f"Notes: {text}", "").block == StatBlock(name="", notes=text)
    return text if plain else quote(text)


def _line(line: Line, markdown: bool) -> str:
    parts = []
    for label, value in line:
        gap = "\n" * (1 + markdown) if value.startswith("• ") else " "
        if markdown:
            parts.append(
                f"**{markdown_text(label)}:**{gap}"
                + f"\n{markdown_text(value)}".replace("\n• ", "\n- ")[1:]
            )
        else:
            parts.append(f"{label}:{gap}{value}")
    return "\n" * (1 + markdown) + "; ".join(parts)
