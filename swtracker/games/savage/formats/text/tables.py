"""Rewrites tables of Traits, figures and lists as labelled lines."""

import re
from itertools import compress, pairwise, zip_longest

from swtracker.games.savage.dice.traits import SIDES
from swtracker.games.savage.formats.reader import literal, names, vocabulary
from swtracker.games.savage.formats.reader.pieces import flat, line_before
from swtracker.games.savage.formats.reader.vocabulary import LISTED, NUMBERS, is_label, is_nothing
from swtracker.games.savage.formats.text.extent import in_brackets
from swtracker.games.savage.formats.tracked import Tracked

Rows = list[list[str]]

_DIE = re.compile(r"(?i)1?d ?\d+(?!\d* ?[a-z]{2})")
_VALUE = re.compile(r"(?i)[-+−–]?d?\d+(?: ?[-+−–] ?\d+)?[\"”]?(?: ?\([^()]*\))?")
_MODIFIER = re.compile(r"[-+−–]\d\d?")
_RULE = re.compile(r"[-:|\s]*")
_TICK = re.compile(r"\[?[xX✓✔☑☒•]\]? ?")
_ABBREVIATED = re.compile(r"(?i)^(dmg|rng)\.$")
_WIDEST = 100
_CAPTIONS = frozenset(vocabulary.LISTS["captions"])
_ENTRY_HEADS = {"item": "gear", "items": "gear", "power": "powers", "spell": "powers"}
_ENTRY_HEADS |= {"ability": "abilities", "armor": "gear", "armour": "gear"}
_UNSAID = ("notes", "effect", "description", "bonus", "protection", "value", "covers", "location")
# A table copied from a PDF has only spaces between its cells.
_SPACED = (
    r"(?i)^ *(?:(?:agi|sma|spi|str|vig|pace|parry|toughness|size|charisma)[a-z]*+:? *+){3,10}\n+"
    r" *(?:[-+d]?\d[^\s(]*+(?: ?\(\w\w?\))? *+){3,10}$"
)
_BARE_HEAD = rf"(?i)^(?:skill|weapon)(?: (?:damage|range|{vocabulary.any_of(_CAPTIONS)})){{2,}}\n"
_LINKED = r"(?<=[a-z]) (?:Agility|Smarts|Spirit|Strength|Vigor)(?= d\d)"
_FOR_A_COLON = (
    r"(?:^|(?<=[;•] )|(?<=\d[,|] ))([A-Z][A-Za-z ]{1,20}?)(?: [-–—=] |\.: | ?\.{2,} ?)(?=(\w\w?))"
)
_BETWEEN_CELLS = r"(?<=\S):? +(?=[^ (\n])|:"


def flatten(text: Tracked) -> None:
    text.sub(r"(?<=\w) ?\.(?>(?: ?\.){3,}) ?(?=\||d?\d)", " ", ["....", ". . ."])
    text.sub(r"(?:^[^|\n]*\|.*(?:\n|\Z))+", lambda match: _rewritten(match[0], "|"), ["|"])
    text.sub(r"(?:^ *[^\t\n]+\t.*(?:\n|\Z)){2,}", lambda match: _rewritten(match[0], "\t"), ["\t"])
    text.sub(_SPACED, lambda match: _rewritten(re.sub(_BETWEEN_CELLS, "|", match[0]), "|"))
    text.sub(_BARE_HEAD, "")
    text.sub(_LINKED, _unless_after_a_skill)
    text.sub(_FOR_A_COLON, _with_a_colon, [" - ", " – ", " — ", " = ", ".: ", ".."])
    # A form has each value on the line below its label.
    text.sub(rf"^(\w[\w ]{{1,20}})\n+({_VALUE.pattern[4:]})$", _on_one_line)


def _with_a_colon(match: re.Match[str]) -> str:
    """`Pace — 5`, `Edges - Quick` or `Agility.....d8`. After Size, a dash may be a minus."""
    key = vocabulary.key_of(match[1])
    if key in LISTED:
        labels = line_before(match.string, match.start()) == ""
    elif key in ("pace", "parry", "toughness"):
        labels = match[2][0].isdecimal() and not in_brackets(match.string, match.start())
    else:
        labels = vocabulary.names_a_figure(match[1]) and bool(_DIE.match(match[2]))
    return f"{match[1]}: " if labels else match[0]


def _unless_after_a_skill(match: re.Match[str]) -> str:
    """A table's column of linked attributes may have run into that of the skills."""
    before = re.split(r"[,:•] ", line_before(match.string, match.start(), 30))[-1]
    return "" if vocabulary.skill_named(before) else match[0]


def _on_one_line(match: re.Match[str]) -> str:
    return f"{match[1]} {match[2]}" if vocabulary.names_a_figure(match[1]) else match[0]


def _rewritten(table: str, separator: str) -> str:
    lines = [line for line in table.splitlines() if not _RULE.fullmatch(line)]
    is_ruled = re.search(r"(?m)^\s*\||--", table)
    if separator == "|" and not is_ruled and re.search(r":|\w d?\d", table):
        return table.replace("|", ";")
    rows = [[flat(cell) for cell in _unframed(line).split(separator)] for line in lines]
    if not rows or max(map(len, rows)) > _WIDEST or (separator == "\t" and not _has_figures(rows)):
        return table
    rows = _unticked([_names_first(_spelled_out(row)) for row in rows])
    # Tables may follow one another with nothing between.
    starts = [index for index, row in enumerate(rows) if not index or is_head(row)]
    each = (_titled(rows[start:end]) for start, end in pairwise([*starts, len(rows)]))
    return "".join("\n".join(lines) + "\n\n" for lines in each)


def _spelled_out(row: list[str]) -> list[str]:
    """Beside other figures' names, `Tough.` and `Move` are figures too."""
    full = [vocabulary.COLUMN_WORDS.get(cell.casefold().rstrip("."), "") for cell in row]
    pairs = zip(full, row, strict=True)
    words = [word.title() if word in NUMBERS else cell for word, cell in pairs]
    return words if _is_header(words) else [_ABBREVIATED.sub(r"\1", cell) for cell in row]


def _names_first(row: list[str]) -> list[str]:
    """A printed sheet has each die before its Trait."""
    cells = list(filter(None, row))
    if len(cells) < 2 or not (_DIE.match(cells[0]) and is_label(cells[1])):
        return row
    for at in range(0, len(cells) - 1, 2):
        if _DIE.match(cells[at]):
            cells[at : at + 2] = cells[at + 1], cells[at]
    return cells


def _unticked(rows: Rows) -> Rows:
    """A sheet may have a column for each die, and a tick under the Trait's own."""
    if [cell.lower() for cell in rows[0][1:6]] != [f"d{sides}" for sides in SIDES]:
        return rows
    ticked = (compress(rows[0][1:6], map(_TICK.fullmatch, row[1:6])) for row in rows[1:])
    return [
        [row[0], *list(dice)[-1:], *row[6:]] for row, dice in zip(rows[1:], ticked, strict=True)
    ] or rows


def is_head(row: list[str]) -> bool:
    """Whether the row heads a table with an entry on each row."""
    first, *others = (cell.casefold().rstrip(":") for cell in row)
    key = _ENTRY_HEADS.get(first) or vocabulary.key_of(first)
    said = set(filter(None, others))
    return key in (*LISTED, "name") and bool(said) and ("damage" in said or said <= _CAPTIONS)


def _unframed(line: str) -> str:
    return line.strip().removeprefix("|").removesuffix("|")


def _has_figures(rows: Rows) -> bool:
    """Tabs also indent and align ordinary text."""
    paired = all(len(row) > 1 and is_label(row[0]) and ":" not in row[0] for row in rows[1:])
    return paired or _is_header(rows[0]) or "damage" in map(str.casefold, rows[0])


def _is_header(row: list[str]) -> bool:
    """Whether the row names figures, whose values are in another row."""
    known = [cell for cell in row if vocabulary.names_a_figure(cell.rstrip(":"))]
    return len(known) >= 2 and not any(re.search(r"\d", cell) for cell in row)


def _are_values(row: list[str]) -> bool:
    return sum(bool(_VALUE.fullmatch(cell)) for cell in row) >= 2 and not any(map(is_label, row))


def _titled(rows: Rows) -> list[str]:
    """A table may have a title across its top, with a Rank or the like beside it."""
    title, *beside = [cell for cell in rows[0] if cell] or [""]
    describes = not beside or names.says_wild_card(", ".join(beside))
    if rows[1:] and title and describes and not (is_label(rows[0][0]) or _is_header(rows[0])):
        return ["", title, *([", ".join(beside)] if beside else []), *_lines(rows[1:])]
    return _lines(rows)


def _lines(rows: Rows) -> list[str]:
    heads = [cell.casefold().partition(" (")[0].rstrip(":") for cell in rows[0]]
    keys = [_ENTRY_HEADS.get(head) or vocabulary.key_of(head) for head in heads]
    captioned = all(head in _CAPTIONS or not head for head in heads[1:])
    if "damage" in heads or "dmg" in heads:
        return _entries("Powers" if keys[0] == "powers" else "Weapons", rows)
    is_costed = {"pp", "cost", "duration"} & set(heads) and "weight" not in heads
    if keys[0] in ("powers", "name") and is_costed:
        return _entries("Powers", rows)
    if len(heads) > 1 and all(key in LISTED for key in keys) and len(rows) > 1:
        columns = zip_longest(*rows, fillvalue="")
        return [f"{head}: {', '.join(filter(None, cells))}" for head, *cells in columns]
    if captioned and keys[0] == "gear":
        return _entries("Gear", rows)
    if captioned and keys[0] in ("edges", "hindrances", "abilities", "powers"):
        return [f"{keys[0].title()}:", *map(_described, rows[1:])]
    has_dice = any(_DIE.fullmatch(cell) for row in rows for cell in row)
    if captioned and keys[0] == "name" and len(heads) > 1 and not has_dice:
        return list(map(_described, rows[1:]))
    if "name" in (keys[0], vocabulary.COLUMN_WORDS.get(heads[0])) and _is_header(rows[0]):
        return [
            line
            for name, *cells in rows[1:]
            for line in (f"\n# {name}", *_labelled(list(zip(rows[0][1:], cells, strict=False))))
        ]
    is_caption = all(
        head in _CAPTIONS or key in (*LISTED, "name") or not head
        for head, key in zip(heads, keys, strict=True)
    )
    if is_caption and (len(heads) > 1 or not keys[0]):
        return _labelled(_pairs(rows[1:], heads))
    return _labelled(_pairs(rows, []))


def _pairs(rows: Rows, heads: list[str]) -> list[tuple[str, str]]:
    """Each label with its value. Text with no label has an empty one."""
    pairs: list[tuple[str, str]] = []
    index = 0
    while index < len(rows):
        row, below = rows[index], rows[index + 1 : index + 2]
        if below and _is_header(row) and not _is_header(below[0]):
            pairs += zip_longest(row, below[0], fillvalue="")
            index += 1
        elif below and _are_values(row) and _is_header(below[0]):
            pairs += zip_longest(below[0], row, fillvalue="")
            index += 1
        else:
            pairs += _along(row, heads)
        index += 1
    return pairs


def _along(row: list[str], heads: list[str]) -> list[tuple[str, str]]:
    """The labels in one row, each followed by its value and perhaps by remarks."""
    cells = [(head, cell) for head, cell in zip_longest(heads, row, fillvalue="") if cell]
    if len(cells) == 2 and not re.search(r"\bd\d|: ", cells[0][1]):
        return [(cells[0][1], cells[1][1])]
    pairs: list[tuple[str, str]] = []
    loose = []
    while cells:
        _, cell = cells.pop(0)
        # A skill's linked attribute may stand between it and its die.
        linked = len(cells) > 1 and vocabulary.attribute_named(cells[0][1])
        if (
            linked
            and _DIE.match(cells[1][1])
            and len(cell) < 30
            and not vocabulary.attribute_named(cell)
            and not cell.endswith(".")
        ):
            cells.pop(0)
        following = cells[0][1] if cells else ""
        labels = (
            is_label(cell) or cell.endswith(":") or cell.casefold() in vocabulary.LISTS["kinds"]
        )
        if (labels and following and not is_label(following)) or (
            _DIE.match(following) and not re.search(r"\d", cell)
        ):
            pairs.append((cell, _value(cells)))
        elif not is_nothing(cell) and not (pairs and vocabulary.attribute_named(cell)):
            loose.append(cell)
    if loose and pairs:
        remark = f"{pairs[0][0].rstrip(':')}: {'; '.join(loose)}"
        return [*pairs, ("Notes", literal.seal(literal.reveal(remark)))]
    return pairs or [("", "; ".join(loose))]


def _value(cells: list[tuple[str, str]]) -> str:
    """Takes a value, with any modifier or total that has its own column, from the cells."""
    heads = [head for head, _ in cells]
    if "total" in heads:
        del cells[: heads.index("total")]
    elif heads[0] in ("formula", "calculation", "base") and "value" in heads:
        del cells[: heads.index("value")]
    _, value = cells.pop(0)
    if cells and _DIE.fullmatch(value) and _MODIFIER.fullmatch(cells[0][1]):
        modifier = cells.pop(0)[1]
        return value + modifier if vocabulary.number(modifier) else value
    return value


def _labelled(pairs: list[tuple[str, str]]) -> list[str]:
    """The Traits are gathered where the first of them stood, since a block has one list of each."""
    lines: dict[str | int, list[str]] = {}
    remarks = []
    for index, (head, value) in enumerate(pairs):
        name = head.rstrip(": ")
        is_skill = vocabulary.skill_named(re.split(r" ?[(*]", name)[0])
        if not value or value.casefold() in _CAPTIONS or (is_skill and is_nothing(value)):
            continue
        has_a_die = name and _DIE.match(value) and name.casefold() not in ("wild die", "damage")
        is_attribute = vocabulary.attribute_named(name)
        if is_attribute or (not vocabulary.key_of(name) and (is_skill or has_a_die)):
            label = "Attributes: " if is_attribute else "Skills: "
            dice = lines.setdefault(label, [])
            dice.append(f"{'' if dice else label}{name} {vocabulary.with_d(value)}")
        elif name == "Notes":
            remarks.append(f"Notes: {value}")
        else:
            lines[index] = [f"{name}: {value}" if name else value]
    return [", ".join(each) for each in lines.values()] + remarks


def _described(row: list[str]) -> str:
    """An Edge, Hindrance or ability, with its severity and what it does."""
    name, *cells = row
    severity = [cell for cell in cells if cell.casefold() in ("major", "minor")]
    text = "; ".join(cell for cell in cells if cell not in severity and not is_nothing(cell))
    name += f" ({severity[0]})" if severity else ""
    return f"• {name}: {text}" if text else f"• {name}"


def _entries(label: str, rows: Rows) -> list[str]:
    """A table with a weapon or power on each row."""
    lines = [f"{label}:"]
    for name, *cells in rows[1:]:
        details = [
            cell if head.casefold() in _UNSAID else f"{head} {cell}".strip()
            for head, cell in zip_longest(rows[0][1:], cells, fillvalue="")
            if not is_nothing(cell)
        ]
        if details:
            lines.append(f"• {name or 'Unnamed'} ({', '.join(details)})")
        elif not is_nothing(name):
            lines.append(f"• {name}")
    return lines
