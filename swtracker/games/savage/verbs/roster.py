"""Lines for who is in the fight, and for the campaign's settings."""

import re
from collections.abc import Callable, Mapping

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching
from swtracker.core.refusal import Refused
from swtracker.core.roster import MOST_COMBATANTS
from swtracker.core.wording import folded, quoted
from swtracker.core.words import Words
from swtracker.games.savage import arrivals, library, roster, settings, squads
from swtracker.games.savage.combatant import Side
from swtracker.games.savage.report import Show
from swtracker.games.savage.statblock import StatBlock
from swtracker.games.savage.verbs import who
from swtracker.games.savage.world import World

_COUNT = re.compile(r"[x×]([0-9]{1,9})")
_KINDS: dict[str, tuple[Side, bool]] = {
    "hero": ("hero", True),
    "wildcard": ("foe", True),
    "extra": ("foe", False),
    "ally": ("ally", False),
}
SIDES: tuple[Side, ...] = ("hero", "ally", "foe")


def read_part(text: str, name: str) -> StatBlock:
    """Typed figures. A slip is refused, where an import would only warn of it."""
    from swtracker.games.savage.formats import text as reader

    reading = reader.read_part(text, name)
    if reading.faults:
        raise Refused(reading.faults[0])
    return reading.block


def merged(block: StatBlock, part: StatBlock) -> StatBlock:
    """Attributes and skills are added to; anything else that the part gives is replaced."""
    changes = {name: getattr(part, name) for name in part.model_fields_set - {"name"}}
    for name in ("attributes", "skills", "trait_notes", "figures"):
        changes[name] = {**getattr(block, name), **getattr(part, name)}
    if "toughness" in changes:
        changes.setdefault("armor", 0)
    if "weapons" in changes:
        # Gear lists what is carried, and Special Abilities what is natural; each leaves the other.
        replaced = {"gear" not in changes, "abilities" in changes}
        kept = tuple(each for each in block.weapons if each.natural not in replaced)
        changes["weapons"] = kept + part.weapons
    return block.but(**changes)


def name_and_count(words: Words, until: Callable[[], bool] = lambda: False) -> tuple[str, int]:
    parts: list[str] = []
    count = 1
    while not words.done and words.peek() != ":" and not (parts and until()):
        token = words.ahead()[0]
        words.take("a name")
        if parts and not token.quoted and (match := _COUNT.fullmatch(token.text.lower())):
            count = _checked_count(int(match[1]))
        else:
            parts.append(token.text)
    return arrivals.checked_name(" ".join(parts).replace(" ,", ",")), count


def _checked_count(count: int) -> int:
    if not 1 <= count <= MOST_COMBATANTS:
        raise Refused(f"A squad has 1 to {MOST_COMBATANTS:,} members, not {count:,}")
    return count


def _new(words: Words, world: World) -> Command:
    side, wild_card = _KINDS[words.one_of(_KINDS)]
    if side == "ally":
        wild_card = words.among(["wildcard", "extra"]) == "wildcard"
    name, count = name_and_count(words)
    text = words.rest() if words.flag(":") else ""
    block = read_part(text, name) if text else StatBlock(name=name)
    return roster.Join(block=block.but(wild_card=wild_card), side=side, count=count)


def library_names(world: World) -> dict[str, str]:
    """Whoever `add` can bring in: heroes who are sitting out, and the library."""
    absent = {key: each.name for key, each in world.cast.items() if key not in world.fight.row_of}
    return {**absent, **library.names(world)}


def from_library(world: World, name: str) -> list[str]:
    """The entries that a name could mean. It may be plural, as in `6 thugs`."""
    return _meant(name, library_names(world))


def library_entry(world: World, name: str, *, exact: bool = False) -> str:
    """The one stat block that a name means, or nothing if there is none."""
    names = library.names(world)
    if exact:
        return next((key for key, each in names.items() if folded(each) == folded(name)), "")
    found = _meant(name, names)
    return who.only(name, found, names, "") if found else ""


def _meant(name: str, names: Mapping[str, str]) -> list[str]:
    lower = name.casefold()
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))
    singulars = [lower.removesuffix(end) + new for end, new in endings if lower.endswith(end)]
    return next(filter(None, (matching(form, names) for form in (name, *singulars))), [])


def read_arrival(words: Words) -> tuple[str, int, Side, bool]:
    """`[N] [ally] [hidden] NAME [xN]`: the name, the count, the side and whether hidden."""
    count = _checked_count(words.number("the count", 0, 10**9)) if words.at_number() else 0
    flags = set()
    while len(words.ahead()) > 1 and (flag := words.among(["ally", "hidden"])):
        flags.add(flag)
    name, trailing = name_and_count(words)
    return name, count or trailing, "ally" if "ally" in flags else "foe", "hidden" in flags


def _add(words: Words, world: World) -> Command:
    names = library_names(world)
    if all(token.text.isdigit() or token.text in ("ally", "hidden") for token in words.ahead()):
        words.expected.extend(names.values())
    name, count, side, hidden = read_arrival(words)
    missing = f"The library has no {quoted(name)}; `new` makes one up"
    key = who.only(name, from_library(world, name), names, missing)
    if key in world.cast:
        return roster.Return(who=key)
    return roster.Join(block=world.library[key], side=side, count=count, hidden=hidden)


def _whom(words: Words, world: World) -> tuple[str, ...]:
    found = who.anyone(words, world, last=True)
    return world.fight.rows[found].members if found in world.fight.rows else (found,)


def _edit(words: Words, world: World) -> Command:
    edited = world.cast[_whom(words, world)[0]]
    words.one_of([":"])
    part = read_part(words.rest(), edited.block.name)
    return roster.Edit(who=edited.id, block=merged(edited.block, part))


def _rename(words: Words, world: World) -> Command:
    edited = world.cast[_whom(words, world)[0]]
    return roster.Edit(who=edited.id, block=edited.block.but(name=name_and_count(words)[0]))


def _share(words: Words, world: World) -> Command:
    row = who.row(words, world)
    return squads.Share(row=row, leader=None if words.flag("off") else who.row(words, world))


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "new hero|wildcard|extra|ally NAME [xN] [: TEXT]",
        "Put someone new in the fight. TEXT is any part of a stat block",
        _new,
    ),
    Verb("add [N] [ally] [hidden] NAME", "Add from the library, or bring a hero back", _add),
    Verb(
        "remove WHO",
        "Take out of the fight; a hero stays in the campaign",
        lambda words, world: roster.Remove(whom=_whom(words, world)),
    ),
    Verb(
        "retire WHO",
        "Take a hero out of the campaign",
        lambda words, world: roster.Remove(whom=_whom(words, world), for_good=True),
    ),
    Verb("edit WHO: TEXT", "Change any part of a stat block", _edit),
    Verb("rename WHO NAME", "Give a new name", _rename),
    Verb(
        "split WHO",
        "Give a squad member a row of their own",
        lambda words, world: squads.Split(who=who.individual(words, world, last=True)),
    ),
    Verb("share WHO LEADER|off", "Act on another row's card", _share),
    Verb(
        "side WHO hero|ally|foe",
        "Change sides",
        lambda words, world: squads.SetSide(row=who.row(words, world), side=words.one_of(SIDES)),
    ),
    Verb(
        "hide WHO",
        "Mark a row as unknown to the players",
        lambda words, world: squads.SetHidden(row=who.row(words, world)),
    ),
    Verb(
        "reveal WHO",
        "Stop hiding a row",
        lambda words, world: squads.SetHidden(row=who.row(words, world), on=False),
    ),
    Verb("title NAME", "Name the fight", lambda words, _: roster.NameFight(name=words.rest())),
    Verb("show", "List everyone, with their cards and state", lambda *_: Show()),
    Verb(
        "set dice mixed|table|app",
        "Who rolls: players for their heroes, the table for all, or the tracker for all",
        lambda words, _: settings.SetDice(mode=words.one_of(settings.DICE_MODES)),
        head_words=2,
    ),
    Verb(
        "set cards app|table",
        "Deal from the tracker's deck, or type the cards of a real one",
        lambda words, _: settings.SetCards(mode=words.one_of(settings.CARD_MODES)),
        head_words=2,
    ),
)
