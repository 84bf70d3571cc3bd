"""Lines for the campaign's own counters, tables and decks."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded, quoted
from swtracker.core.words import MOST, Words
from swtracker.games.savage.actions import counters, decks
from swtracker.games.savage.actions.own_tables import RollTable
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.formats import pasted_tables
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import own_rules, table_text
from swtracker.games.savage.rules.rulebook import Raw, Section
from swtracker.games.savage.stats.decks import hand
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.parts import phrase

_COUNTER_WORDS = ("start", "max", "shared", "public")


def _row_id(words: Words, section: Section[Any]) -> str:
    names, what = table_text.names_in(section), section.name
    query = typed_name(words, names, f"the {what}", last=section.name == "deck")
    missing = f"There is no {what} called {quoted(query)}; `{what} new` makes one"
    return who.only(query, matching(query, names), names, missing)


def _name(words: Words, ends: Callable[[], bool]) -> str:
    if words.peek() == ":":
        raise Refused("A name is missing")
    return checked_name(phrase(words, "a name", lambda: words.peek() == ":" or ends()))


def _new_counter(words: Words, world: World) -> Command:
    row: Raw = {"name": _name(words, lambda: words.peek() in _COUNTER_WORDS)}
    while word := words.once(_COUNTER_WORDS):
        if word == "start":
            row["start"] = words.number("the start")
        elif word == "max":
            row["most"] = words.number("the maximum", 1)
        else:
            row[word] = True
    return own_rules.SetRow(
        section="counter", id=table_text.new_id(world, "counter", row["name"]), row=row
    )


def _set_counter(words: Words, world: World) -> Command:
    rows, start, holder = world.rulebook.counters, words.at, ""
    if words.done and not words.completing:
        return counters.ShowCounters()
    names = table_text.names_in(rows)
    words.expect(each.name for each in world.cast.values())
    first = typed_name(words, names, "the counter")
    alone = len(words.ahead()) < 2 and bool(
        matching(first, names) or words.at_signed() or words.at_number()
    )
    words.at = start
    everyone = not alone and words.flag("party")
    if not (alone or everyone):
        holder = who.individual(words, world)
    row = rows[_row_id(words, rows)]
    if row.shared and not alone:
        raise Refused(f"{row.name} is the whole table's, so it takes no name")
    if alone and not row.shared:
        raise Refused(f"Say whose {row.name}: a name, or party")
    relative = words.at_signed()
    count = words.number("the amount", -MOST if relative else 0)
    return counters.setting(world, row.id, holder, count, relative=relative)


def _new_table(words: Words, world: World) -> Command:
    def at_dice() -> bool:
        return bool(re.match(r"\d*d[\d%]", words.peek()))

    name = _name(words, at_dice)
    if not at_dice():
        raise Refused("The table's dice are missing, such as 2d6")
    row: Raw = {"name": name, "dice": words.take("the dice").lower().replace("d%", "d100")}
    while word := words.once(["public", "replaces"]):
        row |= (
            {"public": True}
            if word == "public"
            else {"instead_of": words.one_of(["fear", "injury"])}
        )
    words.one_of([":"])
    row_id = table_text.new_id(world, "table", name)
    spans = pasted_tables.typed_table(words.rest(), row["dice"])
    row["results"] = table_text.TableText(world, {row_id: name}).results(spans)
    return own_rules.SetRow(section="table", id=row_id, row=row)


def _roll_table(words: Words, world: World) -> Command:
    names = table_text.names_in(world.rulebook.tables)
    whole = folded(" ".join(each.text for each in words.ahead()))
    if row_id := next((key for key, name in names.items() if folded(name) == whole), ""):
        words.rest()
        return RollTable(table=row_id)
    row_id = _row_id(words, world.rulebook.tables)
    person = who.individual(words, world) if words.flag("for") else ""
    return RollTable(table=row_id, who=person, roll=words.roll())


def _new_deck(words: Words, world: World) -> Command:
    row: Raw = {"name": _name(words, lambda: words.peek() == "nightly")}
    if words.flag("nightly"):
        row["each_night"] = words.number("the cards for each hero", 1, 20)
    words.one_of([":"])
    cards = pasted_tables.read_cards(words.rest().replace(";", "\n"))
    row["cards"] = table_text.TableText(world).cards(cards)
    return own_rules.SetRow(
        section="deck", id=table_text.new_id(world, "deck", row["name"]), row=row
    )


def _card(words: Words, names: Iterable[str], missing: str) -> str:
    return who.pick(words, {name: name for name in names}, "the card", missing, last=True)


def _draw(words: Words, world: World) -> Command:
    row = world.rulebook.decks[_row_id(words, world.rulebook.decks)]
    words.expect(each.name for each in world.cast.values())
    taker = "" if words.done or words.peek() == ":" else who.individual(words, world, last=True)
    name = (
        _card(words, (e.name for e in row.cards), f"{row.name} has no card")
        if words.flag(":")
        else ""
    )
    if taker:
        return decks.DrawCard(deck=row.id, who=taker, name=name)
    return decks.TurnUpCard(deck=row.id, name=name)


def _deal(words: Words, world: World) -> Command:
    deck = _row_id(words, world.rulebook.decks)
    return decks.DealHands(
        deck=deck, count=1 if words.done else words.number("the cards for each hero", 1, 20)
    )


def _held(words: Words, world: World) -> dict[str, Any]:
    holder = who.individual(words, world)
    held = {each.name: each.deck for each in hand(world, holder)}
    name = _card(words, held, f"{world.cast[holder].name} does not hold")
    return {"deck": held[name], "who": holder, "name": name}


def _give(words: Words, world: World) -> Command:
    card = _held(words, world)
    words.one_of(["to"])
    return decks.PassCard(**card, to=who.individual(words, world, last=True))


def _remover(section: str) -> Verb[World]:
    def read(words: Words, world: World) -> Command:
        row_id = _row_id(words, world.rulebook.sections[section])
        if row_id not in world.homebrew.own.get(section, {}):
            raise Refused(f"That {section} comes from a pack; `pack remove` takes the pack out")
        return own_rules.ResetRow(section=section, id=row_id)

    return Verb(f"{section} remove NAME", f"Remove a {section} of the campaign's own", read)


VERBS: tuple[Verb[World], ...] = (
    Verb("counter [WHO|party] NAME N|+N|-N", "Set a counter; alone, list them all", _set_counter),
    Verb(
        "counter new NAME [start N] [max N] [shared] [public]",
        "A counter for each hero, or one for the table",
        _new_counter,
    ),
    _remover("counter"),
    Verb(
        "table new NAME DICE [public] [replaces fear|injury]: 1-3 TEXT; 4 TEXT; …",
        "A roll table of the campaign's own",
        _new_table,
    ),
    Verb("table roll NAME [for WHO] [ROLL]", "Roll on it", _roll_table),
    _remover("table"),
    Verb(
        "deck new NAME [nightly N]: CARD; CARD: TEXT; …", "A deck of the campaign's own", _new_deck
    ),
    Verb("deck draw NAME [WHO] [: CARD]", "Draw into a hand, or turn a card up", _draw),
    Verb("deck deal NAME [N]", "Deal to every hero", _deal),
    Verb(
        "deck play WHO CARD",
        "Play a card from a hand",
        lambda words, world: decks.PlayCard(**_held(words, world)),
    ),
    Verb(
        "deck discard WHO CARD",
        "Discard it unplayed",
        lambda words, world: decks.PassCard(**_held(words, world)),
    ),
    Verb("deck give WHO CARD to WHO", "Hand it to someone else", _give),
    Verb(
        "deck shuffle NAME",
        "Take every card back, hands included",
        lambda words, world: decks.GatherDeck(deck=_row_id(words, world.rulebook.decks)),
    ),
    _remover("deck"),
)
