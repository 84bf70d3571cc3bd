"""Lines for what the campaign plays by: its settings, edition, own rules and packs."""

from typing import Literal

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed, quoted
from swtracker.core.words import Words
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import choosing_rules, own_rules, packs, settings
from swtracker.games.savage.rules.rows import RuleRow
from swtracker.games.savage.stats import setting_rules

_GAMES: tuple[Literal["swade", "deluxe"], ...] = ("swade", "deluxe")


def _rule(words: Words, world: World) -> Command:
    offered = [each.id for each in setting_rules.available(world)]
    # A switch of the other edition is read, so that its refusal can say whose it is.
    rule = words.one_of(setting_rules.every() if words.peek() in setting_rules.every() else offered)
    return choosing_rules.SetRule(rule=rule, on=words.one_of(["on", "off"]) == "on")


def _name_before(words: Words, joint: str) -> str:
    parts = [words.take("a name")]
    while not words.flag(joint):
        parts.append(words.take(f"the word {joint}"))
    return " ".join(parts)


def _ability(words: Words, world: World) -> RuleRow:
    book = world.rulebook
    if words.completing and words.done:
        sections = (*book.features, book.powers)
        words.expect(each.written(row_id)["name"] for each in sections for row_id in each)
    name = words.rest().strip('"“”')
    if not name:
        raise Refused("The name of an Edge, Hindrance, Special Ability or power is missing")
    if not (row := book.feature(name) or book.powers.named(name)):
        raise Refused(f"There is no Edge, Hindrance, Special Ability or power {quoted(name)}")
    return row


def _new(words: Words, world: World) -> Command:
    name, row = _name_before(words, "like"), _ability(words, world)
    return own_rules.CopyRow(name=name, like=f"{row.section}.{row.id}")


def _same(words: Words, world: World) -> Command:
    return own_rules.same_as(world, _name_before(words, "as"), _ability(words, world))


def _reset(words: Words, world: World) -> Command:
    names = {
        f"{section}.{row_id}": str(row.get("name", row_id))
        for section, rows in world.homebrew.own.items()
        for row_id, row in rows.items()
    }
    section, _, row_id = _one_of(words, names, "rule of its own").partition(".")
    return own_rules.ResetRow(section=section, id=row_id)


def _remove_pack(words: Words, world: World) -> Command:
    names = {each.name: each.name for each in world.homebrew.packs}
    return packs.RemovePack(name=_one_of(words, names, "pack"))


def _one_of(words: Words, names: dict[str, str], what: str) -> str:
    words.expect(names.values())
    name = words.rest().strip('"“”')
    if not name:
        raise Refused("A name is missing")
    found = [name] if name in names else matching(name, names)
    if len(found) > 1:
        raise Refused(f"{quoted(name)} could be {listed(found, 'or')}")
    if not found:
        raise Refused(f"The campaign has no {what} called {quoted(name)}")
    return found[0]


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "set dice mixed|table|app",
        "Who rolls: players for their heroes, the table for all, or the tracker for all",
        lambda words, _: settings.SetDice(mode=words.one_of(settings.DICE_MODES)),
    ),
    Verb(
        "set cards app|table",
        "Deal from the tracker's deck, or type the cards of a real one",
        lambda words, _: settings.SetCards(mode=words.one_of(settings.CARD_MODES)),
    ),
    Verb(
        "set game swade|deluxe",
        "Choose the edition",
        lambda words, _: choosing_rules.SetEdition(game=words.one_of(_GAMES)),
    ),
    Verb("set rule NAME on|off", "A Setting Rule, or another switch", _rule),
    Verb(
        "ability new NAME like OTHER", "An ability or power of the campaign's own, as a copy", _new
    ),
    Verb("ability same NAME as OTHER", "Another name for an ability or power", _same),
    Verb("ability reset NAME", "Remove a rule of the campaign's own, or undo a house rule", _reset),
    Verb("pack remove NAME", "Take a pack's rules out of the campaign", _remove_pack),
)
