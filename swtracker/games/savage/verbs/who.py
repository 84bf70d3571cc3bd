"""Reading WHO, and the names of a character's Traits and weapons."""

from collections.abc import Callable, Mapping

from swtracker.core.commands import Command
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed, quoted
from swtracker.core.words import Words
from swtracker.games.savage.dice.traits import ATTRIBUTES, LINKED
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.model.world import World

Reader = Callable[[Words, World], Command]


def anyone(words: Words, world: World, *, last: bool = False) -> str:
    """The id of an individual, or of a squad's row. `last` means that no number can follow."""
    fight = world.fight
    names = {row.id: row.squad for row in fight.rows.values() if row.squad}
    names |= {each.id: each.name for each in world.present}
    absent = {who: each.name for who, each in world.cast.items() if who not in names}
    query = typed_name(words, names | absent, "a name", last=last)
    found = matching(query, names | absent)
    found = [key for key in found if key in names] or found
    # A squad's name starts each member's too, and stands for them.
    found = [key for key in found if key not in fight.row_of or fight.row_of[key].id not in found]
    return only(query, found, names | absent, f"Nobody in the fight is called {quoted(query)}")


def only(query: str, found: list[str], names: Mapping[str, str], if_none: str) -> str:
    if not found:
        raise Refused(if_none)
    if len(found) > 1:
        raise Refused(f"{quoted(query)} could be {listed((names[key] for key in found), 'or')}")
    return found[0]


def pick(
    words: Words, names: Mapping[str, str], what: str, if_none: str, *, last: bool = False
) -> str:
    """The key of the one that the next words name. `if_none` is followed by what was typed."""
    query = typed_name(words, names, what, last=last)
    return only(query, matching(query, names), names, f"{if_none} {quoted(query)}")


def individual(words: Words, world: World, *, last: bool = False) -> str:
    found = anyone(words, world, last=last)
    if squad := world.fight.rows.get(found):
        # A number that ends the line was left for a roll, but a squad's name needs it more.
        numbered = {str(each.number): each.id for each in world.members(squad)}
        if len(words.ahead()) == 1 and words.peek() in numbered:
            return numbered[words.take("a number")]
        members = listed((each.name for each in world.members(squad)), "or")
        raise Refused(f"{squad.squad} is a squad; say which one: {members}")
    return found


def front(world: World, found: str) -> Combatant:
    """Who stands for what `anyone` found."""
    squad = world.fight.rows.get(found)
    return world.front(squad) if squad else world.cast[found]


def everyone(words: Words, world: World) -> bool:
    """Whether the next word is `all`, and nobody's name."""
    return not any(each.name.casefold() == "all" for each in world.present) and words.flag("all")


def standing(words: Words, world: World) -> list[str]:
    """Those of the named squad who are not out, or else all of it."""
    squad = world.fight.rows[row(words, world, last=False)]
    return [each.id for each in world.members(squad) if not each.out] or list(squad.members)


def individuals(words: Words, world: World, *, last: bool = False) -> tuple[str, ...]:
    """Names with commas between. `all` before a squad's name means those of it still standing."""
    found: list[str] = []
    while not found or words.flag(","):
        if everyone(words, world):
            found += standing(words, world)
        else:
            found.append(individual(words, world, last=last))
    return tuple(dict.fromkeys(found))


def row(words: Words, world: World, *, last: bool = True) -> str:
    return row_of(world, anyone(words, world, last=last))


def row_of(world: World, found: str) -> str:
    """The row of what `anyone` found."""
    if found in world.fight.rows:
        return found
    if found not in world.fight.row_of:
        raise Refused(f"{world.cast[found].name} is sitting out; `add` brings them back")
    return world.fight.row_of[found].id


def trait(words: Words, *rollers: Combatant) -> str:
    """A skill that neither the character nor the rulebook has must be quoted."""
    skills = (name for each in rollers for name in each.block.skills)
    own = {name: name for name in (*map(str.title, ATTRIBUTES), *skills)}
    known = {name: name for name in LINKED} | own
    was_quoted = not words.done and words.ahead()[0].quoted
    query = typed_name(words, known, "a Trait")
    exact = [name for name in known if name.casefold() == query.casefold()]
    found = exact[-1:] or matching(query, own) or matching(query, known)
    if not found and was_quoted and query.strip():
        return query.strip()
    unknown = f"{quoted(query)} is not a Trait; put it in quotes to roll it unskilled"
    return only(query, found, known, unknown)


def weapon(words: Words, combatant: Combatant) -> Weapon:
    weapons = combatant.block.weapons
    names = {str(index): each.name for index, each in enumerate(weapons)}
    return weapons[int(pick(words, names, "a weapon", f"{combatant.name} has no weapon called"))]


def alone(command: Callable[..., Command]) -> Reader:
    """For a line that is only `WHO`."""
    return lambda words, world: command(who=individual(words, world, last=True))


def with_roll(command: Callable[..., Command]) -> Reader:
    """For a line that is only `WHO [ROLL]`."""
    return lambda words, world: command(who=individual(words, world), roll=words.roll())


def one_row(command: Callable[..., Command]) -> Reader:
    """For a line whose only `WHO` stands for their whole row."""
    return lambda words, world: command(row=row(words, world))
