"""Between a table or deck as text and its row. What a line does is in brackets: `[add 2 Ghoul]`."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, get_args

from msgspec import Struct, field

from swtracker.core.names import matching
from swtracker.core.refusal import Refused
from swtracker.core.wording import folded, listed, plain_minus, quoted
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.formats.pasted_tables import PastedCard, Span
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import own_rules
from swtracker.games.savage.rules.own_rows import dice_span
from swtracker.games.savage.rules.rulebook import Raw, Section
from swtracker.games.savage.rules.steps import BUILT_IN_COUNTERS
from swtracker.games.savage.rules.vocabulary import Location

_MARK = re.compile(r"(?i) ?\[(table|status|add|counter|card|injury|rule) ([^\[\]]+)\]")
_ARRIVAL = re.compile(r"(?i)(?:(\d{1,2})|(\d*d\d+(?:[+-]\d+)?)) (.+)")


def _id_of(what: str, name: str, names: Mapping[str, str]) -> str:
    found = matching(name, names)
    if len(found) > 1:
        raise Refused(f"{quoted(name)} could be {listed((names[each] for each in found), 'or')}")
    if not found:
        raise Refused(f"There is no {what} called {quoted(name)}")
    return found[0]


def names_in(section: Section[Any]) -> dict[str, str]:
    return {row_id: section.written(row_id)["name"] for row_id in section}


class TableText(Struct):
    world: World
    own: Mapping[str, str] = field(default_factory=dict)
    """The id and name of the table in hand, which may roll itself."""
    kept: list[Raw] = field(default_factory=list)
    """Steps that have no words here. `[rule 1]` stands for the first."""

    def _step(self, word: str, rest: str) -> Raw:
        book = self.world.rulebook
        match word:
            case "table":
                return {
                    "do": "table",
                    "table": _id_of(word, rest, {**names_in(book.tables), **self.own}),
                }
            case "card":
                return {"do": "card", "deck": _id_of("deck", rest, names_in(book.decks))}
            case "status":
                return {"do": "status", "status": _id_of(word, rest, names_in(book.statuses))}
            case "counter":
                return self._counter(rest)
            case "add":
                return self._arrival(rest)
            case "injury":
                place, _, effect = rest.partition(" ")
                location = _id_of("place of injury", place, {e: e for e in get_args(Location)})
                return {"do": "injure", "location": location} | (
                    {"effect": effect} if effect else {}
                )
        if not (rest.isdecimal() and len(rest) < 4 and 0 < int(rest) <= len(self.kept)):
            raise Refused(f"There is no rule {quoted(rest)} to keep")
        return self.kept[int(rest) - 1]

    def _counter(self, text: str) -> Raw:
        name, _, amount = plain_minus(text).rpartition(" ")
        if not re.fullmatch(r"[+-](?:\d{1,2}|\d*d\d+)", amount):
            raise Refused("A change to a counter is written as [counter Sanity -1]")
        names = names_in(self.world.rulebook.counters) | {
            e: e.replace("-", " ") for e in BUILT_IN_COUNTERS
        }
        by = {"roll": amount} if "d" in amount else {"add": int(amount)}
        return {"do": "counter", "counter": _id_of("counter", name, names), **by}

    def _arrival(self, text: str) -> Raw:
        found = _ARRIVAL.fullmatch(text)
        name, names = (
            found[3] if found else text,
            {e.name: e.name for e in self.world.library.values()},
        )
        name = name if matching(name, names) else name.removesuffix("s")
        step: Raw = {"do": "arrive", "block": _id_of("stat block in the library", name, names)}
        if found:
            step |= {"roll": found[2]} if found[2] else {"count": int(found[1])}
        return step

    def _split(self, line: str) -> Raw:
        """Its `text`, and its `steps` if it has any."""
        steps = [self._step(word.lower(), rest.strip()) for word, rest in _MARK.findall(line)]
        return {"text": _MARK.sub("", line).strip()} | ({"steps": steps} if steps else {})

    def results(self, spans: Iterable[Span]) -> list[Raw]:
        found = [{"up_to": each.high, **self._split(each.text)} for each in spans]
        if bare := next((each for each in found if not each["text"]), None):
            raise Refused(f"The result for {bare['up_to']} needs words as well as brackets")
        return found

    def cards(self, cards: Iterable[PastedCard]) -> list[Raw]:
        found = []
        for card in cards:
            marks = "".join(each[0] for each in _MARK.finditer(card.name))
            row = {"name": checked_name(_MARK.sub("", card.name)), **self._split(card.text + marks)}
            row |= {"copies": card.copies} if card.copies != 1 else {}
            found.append({key: value for key, value in row.items() if value != ""})
        return found

    def _mark(self, step: Raw) -> str:
        """Its words, if they would be read back as the same step."""
        book = self.world.rulebook
        with suppress(KeyError, TypeError, ValueError, Refused):
            match step["do"]:
                case "table":
                    word, rest = "table", book.tables[step["table"]].name
                case "card":
                    word, rest = "card", book.decks[step["deck"]].name
                case "status":
                    word, rest = "status", book.statuses[step["status"]].name
                case "counter":
                    name = names_in(book.counters).get(step["counter"], step["counter"])
                    word, rest = "counter", f"{name} {step.get('roll') or format(step['add'], '+')}"
                case "arrive":
                    word, rest = (
                        "add",
                        f"{step.get('roll') or step.get('count', '')} {step['block']}".strip(),
                    )
                case _:
                    word, rest = "injury", f"{step['location']} {step.get('effect', '')}".strip()
            if _MARK.fullmatch(f"[{word} {rest}]") and self._step(word, rest) == step:
                return f"[{word} {rest}]"
        self.kept.append(step)
        return f"[rule {len(self.kept)}]"

    def _line(self, entry: Raw) -> str:
        return " ".join([*entry.get("text", "").split(), *map(self._mark, entry.get("steps", ()))])

    def of_table(self, row: Raw) -> str:
        low, lines = dice_span(row.get("dice", "d6"))[0], []
        for result in row["results"]:
            high = result["up_to"]
            lines.append(f"{f'{low}-' if low < high else ''}{high}\t{self._line(result)}")
            low = high + 1
        return "\n".join(lines)

    def of_deck(self, row: Raw) -> str:
        lines = []
        for card in row["cards"]:
            copies = f" ×{card['copies']}" if card.get("copies", 1) > 1 else ""
            lines.append(f"{card['name']}{copies}: {self._line(card)}".removesuffix(": "))
        return "\n".join(lines)


def new_id(world: World, section: str, name: str) -> str:
    """Raises Refused if the name is taken. Unlike an Edge's, its digits count."""
    taken = names_in(world.rulebook.sections[section]).values()
    if folded(checked_name(name)) in map(folded, taken):
        raise Refused(f"There is already a {section} called {quoted(name)}")
    return own_rules.free_id(world, section, name)
