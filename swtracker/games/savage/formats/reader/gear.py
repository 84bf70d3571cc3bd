"""Reads a list of gear, and finds the weapons and armor in it."""

import re
from functools import lru_cache

from swtracker.core.wording import quoted
from swtracker.games.savage.formats.reader import pieces, traits, vocabulary
from swtracker.games.savage.formats.reader.draft import Draft
from swtracker.games.savage.formats.reader.pieces import Piece, final, flat, named
from swtracker.games.savage.formats.reader.weapons import read_weapon, unread
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.stats import armor

_BRACKETED = re.compile(r"(.+?) ?[(\[]((?>(?:[^()]|\([^()]*\))*))[)\]](.*)")
_BARE = re.compile(
    r"(?i)(.+?)[,\s–—-]* ((?:str ?\+ ?d\d|(?:range )?\d+/\d+/\d).*"
    r"|(?:damage )?\dd\d+(?:[-+]\d)?(?:,.*| (?:ap|rof|range|shots|reach|damage|\d+/).*)?)"
)
_DETAIL = re.compile(r"(?i)(?:ap|rof|shots|reach|range|damage):? ?[\d—-]|\dd\d+(?:[-+]\d)?$|etc\b")
_QUALIFIER = re.compile(
    rf"(?i)(?:{vocabulary.any_of(vocabulary.LISTS['qualifiers'])}|\w{{4,}}ed|\.\d\d+|[\d.]+ ?mm)"
    r"(?: ?[(:]|$| str\b| \d)"
)
_GUNS, _BLADES = set(vocabulary.LISTS["ranged"]), set(vocabulary.LISTS["melee"])
_NEARLY_A_WEAPON = re.compile(r"(?i)(?<!str)[ (]d\d+\)?$|\bstr ?\+ ?d\d")
_MISSING_COMMA = re.compile(r"(?<=\))[.,;]? (?:and |or |& )?(?=[^(),]{1,60}\([^()]*\d)")
_NEXT_DESCRIBED = r"\n(?=[A-Z][^:,\n]{1,30}: )|; (?=[A-Z][^:,;\n]{1,30}: )"
_SENTENCE = re.compile(r"(?i)[^•,(:]{1,60}?\s(?:carry|carries|uses?|wields?|have|has)\s[^•]*$")
_MENTION = re.compile(
    r"(?i)([^(),.;]{1,80}?) ?(?:\(([^()]*)\)|, (?:which do(?:es)?|doing) ([^,.]*))"
)
_LEAD_IN = r"(?i).*\b(?:an?|and|or|use[sd]?|carry|carries|wields?|with|either|of|some|have|has) "
_LONGEST_NAME = 6


def read_gear(draft: Draft, piece: Piece, *, whole: bool = True) -> None:
    """A `whole` list says that nothing else is carried."""
    if whole:
        draft.add("gear")
    draft.add("weapons")
    if is_sentence(piece.text):
        draft.mark(piece)
        _weapons_in_prose(draft, flat(piece.text), flat(piece.text))
        return
    # Where each thing has its own bullet, a comma is part of its name.
    bulleted = pieces.bullets(piece) if piece.text.count("•") > 1 else []
    described = pieces.split(piece, _NEXT_DESCRIBED) if re.match(r"[^•,(]+: ", piece.text) else []
    for item in traits.without_traits(draft, bulleted or described or _with_their_details(piece)):
        draft.mark(item)
        text = flat(item.text)
        name, description = named(text)
        if description and vocabulary.key_of(name) == "gear":
            _weapons_in_prose(draft, text, description)
        elif description and "(" in name and carried_weapon(name):
            _possession(draft, text)
        elif description and (weapon := read_weapon(name, traits.unbracketed(description))):
            add_weapon(draft, weapon)
        else:
            for each in [text] if description else _MISSING_COMMA.split(text):
                _possession(draft, each)


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE.match(text))


def add_weapon(draft: Draft, weapon: Weapon) -> None:
    draft.add("weapons", weapon)
    if len(weapon.name.partition("(")[0].split()) > _LONGEST_NAME:
        draft.warnings.append(f"{quoted(weapon.name)} is long for the name of a weapon")
    last = weapon.notes.rpartition("; ")[2]
    for text in [*unread(weapon), *([last] if traits.are_traits(last) else [])]:
        said = f"{quoted(text)} was not understood, and is kept as a note on {quoted(weapon.name)}"
        draft.warnings.append(said)


def _with_their_details(piece: Piece) -> list[Piece]:
    """The items of a list. In `axe Str+d6, AP 1, rope` the second is part of the first,
    as it is in `Sword, Short (Str+d6)`.
    """
    items: list[Piece] = []
    for item in pieces.items(piece):
        if items and (_DETAIL.match(item.text) or _is_one_name(items[-1].text, item.text)):
            items[-1] = piece.cut(items[-1].start - piece.start, item.end - piece.start)
        else:
            items.append(item)
    return items


def _is_one_name(head: str, rest: str) -> bool:
    """A price list puts the kind first: `Sword, Short` and `Pistol, Colt Navy (12/24/48, 2d6)`."""
    if not re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?", head):
        return False
    if _QUALIFIER.match(rest):
        return True
    kind = head.split()[-1].casefold()
    weapon = head[0].isupper() and kind in _GUNS | _BLADES and carried_weapon(flat(rest))
    if not weapon or (_GUNS | _BLADES) & set(re.findall(r"\w+?(?=s?\b)", weapon.name.casefold())):
        return False
    return (kind in _BLADES) == weapon.damage.startswith("Str")


def _possession(draft: Draft, text: str) -> None:
    if weapon := carried_weapon(text):
        add_weapon(draft, weapon)
        return
    draft.add("gear", item := final(text))
    if (worn := armor.piece(text)) and "torso" in worn.parts:
        draft.imply_armor(worn.bonus)
        if not armor.named_as_armor(text):
            draft.warnings.append(f"{quoted(item)} is taken to be armor")
    elif _NEARLY_A_WEAPON.search(text):
        draft.warnings.append(f"{quoted(item)} is kept as gear; a weapon is written axe (Str+d6)")


@lru_cache(maxsize=1024)
def carried_weapon(text: str) -> Weapon | None:
    """`axe (Str+d6)`, `Gull (.45) (12/24/48, 2d6+1)` or `axe Str+d6`."""
    if len(text) > 1000:
        return None
    if text.count("(") == text.count(")") + 1:
        text += ")"
    # Hero Lab prints the die that the weapon is rolled with.
    text = re.sub(r" d\d+(?:[-+]\d)?(?= \((?:Str|\dd|\d+/|Range|Damage))", "", text)
    whole, name = text, ""
    while match := _BRACKETED.fullmatch(text):
        if weapon := read_weapon(name + match[1], match[2]):
            after = match[3].strip(" ,.")
            return read_weapon(name + match[1], f"{match[2]}, {after}") if after else weapon
        name, text = f"{name}{match[1]} ({match[2]})", match[3]
    match = _BARE.fullmatch(whole) if re.search(r"[d/]\d", whole) else None
    outside_brackets = match and match[1].count("(") == match[1].count(")")
    return read_weapon(match[1], match[2]) if match and outside_brackets else None


def _weapons_in_prose(draft: Draft, text: str, description: str) -> None:
    """`Weapons: They carry clubs (Str+d4) and bows (12/24/48, 2d6).` The sentence is kept too."""
    draft.add("gear", final(text))
    had = {weapon.name for weapon in draft.values["weapons"]}
    for match in _MENTION.finditer(description):
        name = re.sub(_LEAD_IN, "", match[1]).strip()
        weapon = read_weapon(name, match[2] or match[3] or "")
        if weapon and len(name.split()) <= 4 and name not in had:
            draft.add("weapons", weapon)
            # Only an English article or verb shows where the name starts.
            if name == match[1].strip() and " " in name and name.islower():
                draft.warnings.append(f"{quoted(name)} is taken from a sentence as a weapon's name")
