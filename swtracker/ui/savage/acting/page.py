"""What the pages of the turn card share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from swtracker.core.commands import Command
from swtracker.core.events import Modifier, net
from swtracker.core.prompts import Given
from swtracker.core.record import Record
from swtracker.core.wording import signed
from swtracker.games.savage.dice.checks import TraitCheck
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import ON, Option
from swtracker.ui.kit.controls import Picker, Toggle, link
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, MORE, SEARCH, Entry, searchable
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.question import Option as Answer
from swtracker.ui.savage.acting.steps import Step

NO_TARGET = "Click a target in the initiative list."
_LONGEST = 14
"""A longer list of options keeps the rare ones in a submenu."""
_MODIFIERS = (6, 4, 3, 2, 1, -1, -2, -3, -4, -6)


class InMenu(NamedTuple):
    """Entries for Add a modifier, which are made when it opens."""

    entries: Callable[[], Sequence[Entry]]


Part = Piece | Modifier | InMenu
"""What bears on a roll: shown as it is, told in the working, or kept for Add a modifier."""


class Parties(Record):
    world: World
    actor: Combatant
    targets: tuple[str, ...]
    """Those selected, other than the actor."""
    selected: tuple[str, ...] = ()
    """All who are selected, whoever they are."""
    fresh: bool = False
    """They were picked during this turn."""

    def warnings(self, *others: str, hostile: bool = True) -> list[Piece]:
        """The GM may know better, so nothing is refused."""
        friendly = any(self.actor.allied_with(self.world.cast[who]) for who in self.targets)
        found = (*others, "Same side" if friendly and hostile else "")
        return [Chip(text, "warn", "alert", gap=4) for text in found if text]


class Draft(Record):
    """An action as it stands. With no `command`, `note` says what it lacks."""

    lead: Sequence[Piece] = ()
    """What follows the names: the weapon, Trait or power."""
    chips: Sequence[Part] = ()
    command: Callable[[Given], Command] | None = None
    check: str = ""
    """The roll, such as “Fighting d8 +2 against Parry 6”."""
    note: str = ""
    targets: tuple[str, ...] | None = None
    """Where they differ from those selected."""
    actor_name: str = ""
    bar: Callable[[int], Piece | None] | None = None
    """Its odds, for a width."""
    button: str = ""
    """If not the tab's usual words."""
    several: bool = False
    """It is for several targets, so each click adds one."""
    others: Sequence[Answer] = ()
    """Further buttons."""
    steps: Sequence[Step] = ()
    """In place of the one step that tells of its roll."""
    typed: Callable[[str], Command] | None = None
    """Reads the field, if that is not for the roll."""
    hint: str = ""
    """What the empty field says."""


class Page:
    """Holds the GM's choices as words, until another character acts."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self.chosen: dict[str, str] = {}

    def draft(self, parties: Parties) -> Draft:
        raise NotImplementedError

    def clear(self) -> None:
        self.chosen.clear()

    def choose(self, name: str, value: str) -> None:
        self.chosen[name] = value
        self._changed()

    def value(self, name: str, allowed: Iterable[str], default: str = "") -> str:
        """What was chosen, for as long as it is still allowed."""
        return (
            self.chosen[name] if name in self.chosen and self.chosen[name] in allowed else default
        )

    def number(self, name: str) -> int:
        return int(self.chosen.get(name) or 0)

    def entries(self, name: str, labels: Mapping[str, str], current: str) -> list[Entry]:
        return [
            Entry(label, Call(self.choose, name, value), value == current)
            for value, label in labels.items()
        ]

    def picker(self, name: str, labels: Mapping[str, str], current: str) -> Piece:
        label = labels.get(current, current)
        return Picker(label, menu=lambda: searchable(self.entries(name, labels, current)))

    def switch(self, name: str, label: str, on: bool, tip: str = "") -> Piece:
        return Toggle(label, on, act=Call(self.choose, name, "" if on else ON), tip=tip)

    def modifier_chip(self, name: str = "modifier", label: str = "Other modifier") -> Part:
        labels = {"": "Clear"} | {str(each): f"{label} {signed(each)}" for each in _MODIFIERS}
        return self.optional(name, label, labels)

    def options(self, offered: Iterable[Option]) -> dict[str, str]:
        chosen = ((each, self.chosen.get(each.id, "")) for each in offered)
        return {each.id: word for each, word in chosen if each.pick(word)}

    def option_chips(
        self,
        offered: Sequence[Option],
        own: Callable[[Option], bool],
        usual: Mapping[str, str] | None = None,
    ) -> list[Part]:
        """The actor's own options and those in use are shown, and the rest are in the menu."""
        chosen = {**(usual or {}), **self.options(offered)}
        shown = [each for each in offered if own(each) or each.id in chosen]
        rest = [each for each in offered if not (own(each) or each.id in chosen)]
        chips = (self._option_chip(each, chosen.get(each.id, "")) for each in shown)
        return [*chips, InMenu(Call(self._option_entries, rest))]

    def _option_chip(self, option: Option, word: str) -> Piece:
        pick = option.pick(word)
        label = _with_amount(pick.label, pick.add) if pick else option.label
        if pick and option.shown != "pick" and not option.is_switch:
            label = _with_amount(option.label, pick.add) if pick.add else f"{option.label}: {label}"
        if option.is_switch:
            return self.switch(option.id, label, pick is not None, option.tip)
        return Toggle(
            label, pick is not None, True, menu=Call(self._picks, option, word), tip=option.tip
        )

    def _picks(self, option: Option, word: str) -> list[Entry]:
        labels = {pick.word: _with_amount(pick.label, pick.add) for pick in option.picks}
        clear = [GAP, Entry("Clear", Call(self.choose, option.id, ""))] if word else []
        return [*self.entries(option.id, labels, word), *clear]

    def optional(self, name: str, title: str, labels: Mapping[str, str]) -> Part:
        """In the menu until it is chosen. The empty word is for going without."""
        current = self.value(name, labels)
        if current:
            return Toggle(
                labels[current], True, True, menu=Call(self.entries, name, labels, current)
            )
        return InMenu(lambda: [Entry(title, children=self.entries(name, labels, "")[1:])])

    def _option_entries(self, options: Sequence[Option]) -> list[Entry]:
        def entry(option: Option) -> Entry:
            if not option.is_switch:
                return Entry(option.label, children=self._picks(option, ""))
            label = _with_amount(option.label, option.add)
            return Entry(label, Call(self.choose, option.id, ON), tip=option.tip)

        if len(options) <= _LONGEST:
            return list(map(entry, options))
        rare = [entry(each) for each in options if not each.common]
        return [*(entry(each) for each in options if each.common), Entry(MORE, children=rare)]


def dice_text(check: TraitCheck) -> str:
    dice = f"{check.count}×{check.die}" if check.count > 1 else check.die
    bonus = net(check.modifiers)
    return f"{check.name} {dice}" + (f" {signed(bonus)}" if bonus else "")


def _with_amount(label: str, amount: int) -> str:
    return f"{label} {signed(amount)}" if amount else label


def shown_parts(parts: Sequence[Part]) -> list[Piece]:
    """With Add a modifier at the end, if it has anything to add."""
    pieces = [each for each in parts if isinstance(each, Piece)]
    menus = [each for each in parts if isinstance(each, InMenu)]

    def entries() -> list[Entry]:
        return [SEARCH, *(entry for menu in menus for entry in menu.entries())]

    return [*pieces, link("Add a modifier…", menu=entries)] if menus else pieces


def working(parts: Sequence[Part], note: str) -> list[Piece]:
    """What the tracker has filled in by itself, and then the note."""
    known = [str(e) for e in parts if isinstance(e, Modifier) and e.amount and e.cause]
    words = [
        *(f"{each}," for each in known[:-1]),
        *(each + (" ·" if note else "") for each in known[-1:]),
    ]
    pieces: list[Piece] = [Text(each, "muted", 12, wraps=False, gap=4) for each in words]
    return [*pieces, Text(note, "muted", 12, gap=10)] if note else pieces
