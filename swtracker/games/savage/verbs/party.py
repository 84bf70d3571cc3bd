"""Lines for the party: who is here, followers, and Advances."""

from collections.abc import Iterable

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching
from swtracker.core.refusal import Refused
from swtracker.core.roster import MOST_COMBATANTS
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.games.savage.combat import arrivals, roster
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.model.career import AdvanceKind
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import advances, party
from swtracker.games.savage.rules import spelling
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.blocks import library_entry, name_and_count, read_part
from swtracker.games.savage.views import party_list

_KINDS: tuple[AdvanceKind, ...] = ("edge", "skill", "attribute", "hindrance")


def _member(words: Words, world: World, *, last: bool = True) -> str:
    """One who stands for their squad, whether or not it is here."""
    at = words.at
    absent = {
        unit[0].id: unit[0].block.name
        for unit in party.units(world)
        if len(unit) > 1 and unit[0].id not in world.fight.row_of
    }
    try:
        found = who.anyone(words, world, last=last)
    except Refused:
        squads = matching(" ".join(token.text for token in words.tokens[at : words.at]), absent)
        if len(squads) != 1:
            raise
        found = squads[0]
    return world.fight.rows[found].members[0] if found in world.fight.rows else found


def _absent(words: Words, world: World) -> Command:
    each = world.cast[_member(words, world)]
    row = world.fight.row_of.get(each.id)
    if each.side != "hero" and not party.followed_hero(world, each):
        raise Refused(f"Only a hero or a follower can be absent; `remove` takes {each.name} out")
    if row is None:
        raise Refused(f"{each.name} is already absent")
    return roster.Remove(whom=row.members)


def _follower(words: Words, world: World) -> Command:
    hero = who.individual(words, world)
    count = words.number("the count", 1, MOST_COMBATANTS) if words.at_number() else 0
    wild_card = len(words.ahead()) > 1 and words.flag("wildcard")
    words.expect(block.name for block in world.library.values())
    name, count = name_and_count(words, count)
    if words.flag(":"):
        block = read_part(words, name)
    else:
        entry = library_entry(world, name)
        block = world.library[entry] if entry else StatBlock(name=name)
    block = block.but(wild_card=block.wild_card or wild_card)
    return party.Hire(hero=hero, block=block, count=count)


def _follow(words: Words, world: World) -> Command:
    follower = _member(words, world)
    hero = "" if words.flag("off") else who.individual(words, world, last=True)
    return party.Follow(who=follower, hero=hero)


def known_name(text: str, known: Iterable[str], *, starts: bool = True) -> str:
    """The known name that the text spells or `starts`; else the text, as a name of its own."""
    text = arrivals.checked_name(text)
    names = {name: name for name in known}
    spelled = [name for name in names if spelling.key(name) == spelling.key(text)]
    found = spelled[:1] or (matching(text, names) if starts else [])
    return who.only(text, found, names, "") if found else text.title() if text.islower() else text


def _choice(words: Words, known: list[str], kind: AdvanceKind) -> str:
    words.expect(known)
    tokens = []
    while not words.done and words.peek() not in (",", "anyway"):
        tokens.append(words.ahead()[0])
        words.take("a name")
    if not tokens:
        raise Refused(f"The {kind} is missing")
    # An Edge may be homebrew, so its name must never be taken for the start of another.
    starts = kind != "edge" and not tokens[0].quoted
    name = known_name(" ".join(token.text for token in tokens), known, starts=starts)
    if kind == "skill" and name not in known and not tokens[0].quoted and "(" not in name:
        raise Refused(f"{quoted(name)} is not a skill of this edition; in quotes, it is a new one")
    return name


def _advance(words: Words, world: World) -> Command:
    each = world.cast[_member(words, world)]
    if words.flag("back"):
        return advances.TakeBackAdvance(who=each.id)
    kind = words.one_of(_KINDS)
    known = {
        "edge": advances.edge_names(world),
        "skill": advances.skill_names(world, each.block),
        "attribute": [name.title() for name in ATTRIBUTES],
        "hindrance": [hindrance.name for hindrance in each.block.hindrances],
    }[kind]
    names = [_choice(words, known, kind)]
    while words.flag(","):
        names.append(_choice(words, known, kind))
    anyway = words.flag("anyway")
    return advances.TakeAdvance(who=each.id, kind=kind, names=tuple(names), anyway=anyway)


def _advances(words: Words, world: World) -> Command:
    each = _member(words, world, last=False)
    if words.flag("edges"):
        return advances.ShowEdges(who=each)
    if words.done:
        return advances.ShowAdvances(who=each)
    count = words.number("the count of Advances", 0, advances.MOST_ADVANCES)
    return advances.SetAdvances(who=each, count=count)


VERBS: tuple[Verb[World], ...] = (
    Verb("party", "List the heroes and their followers", lambda *_: party_list.ShowParty()),
    Verb("absent WHO", "A hero sits out, with their followers", _absent),
    Verb(
        "present WHO",
        "Bring them back",
        lambda words, world: roster.Return(who=_member(words, world)),
    ),
    Verb(
        "follower HERO [N] [wildcard] NAME [: TEXT]",
        "New followers for a hero, from the library or from TEXT",
        _follower,
    ),
    Verb("follow WHO HERO|off", "Make someone a hero's follower", _follow),
    Verb(
        "advance WHO edge|skill|attribute|hindrance NAME[, NAME] [anyway]",
        "Take an Advance; anyway overrules its rules. `advance WHO back` takes the last one back",
        _advance,
    ),
    Verb(
        "advances WHO [N|edges]",
        "List their Advances, set the count, or list the Edges open to them",
        _advances,
    ),
)
