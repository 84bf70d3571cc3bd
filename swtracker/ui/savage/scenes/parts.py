"""What the panels of the smaller scenes are built from."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from swtracker.core.commands import Command
from swtracker.core.events import spelled
from swtracker.core.prompts import ASK, AUTO, USUAL, Given
from swtracker.core.wording import signed
from swtracker.core.words import read_whole
from swtracker.games.savage.dice.checks import TraitCheck
from swtracker.games.savage.dice.traits import ATTRIBUTES, LINKED, SIDES
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Representative
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.commands import SetScene
from swtracker.games.savage.stats import stats
from swtracker.games.savage.verbs.rolls import both_rolls
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.grid import MARGIN, Cell, Line, Push, grid, spread
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.keys import ENTER
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import in_groups
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.question import Option, Question, answer_to, typed_roll
from swtracker.ui.savage.roll_tools import roll_chips
from swtracker.ui.savage.scenes.panel import ScenePanel

Block = Callable[[Sheet], None]
"""It holds its pieces ready, since a sheet is laid out again whenever its width changes."""


def line(left: Cell, right: Cell = (), padding: int = 4) -> Block:
    return partial(spread, left=left, right=right, padding=padding)


def table(columns: Sequence[tuple[str, int]], lines: Sequence[Line]) -> Block:
    if not lines:
        return line([Text("Add the heroes under the initiative list.", "muted", 13)])
    return partial(grid, columns=columns, lines=lines)


def show(view: SheetView, blocks: Sequence[Block], below: int = 0) -> None:
    def arrange(sheet: Sheet) -> None:
        for block in blocks:
            block(sheet)
        sheet.skip(below)

    view.show_sheet(arrange)


class SheetPanel(ScenePanel):
    """A panel that is all painted."""

    def build(self) -> None:
        self._view = SheetView(f"{self.accessibleName()} tracker", self.controller.do)
        self.body.setLayout(down(self._view))

    def show_blocks(self, *blocks: Block) -> None:
        show(self._view, blocks, below=6)


def setter(key: str, field: str) -> Callable[[Any], Command]:
    return lambda value: SetScene(scene=key, changes={field: value})


def caption(*words: str) -> Piece:
    return Text(" · ".join(filter(None, words)), "muted", 12, wraps=False, gap=9)


def verdict_chip(won: bool, good: str, bad: str) -> Piece:
    return Chip(good if won else bad, "good" if won else "bad", "tick" if won else "cross")


def modifier_entries(now: int, amounts: Iterable[int], set_to: Callable[[int], Act]) -> list[Entry]:
    return [Entry(signed(n) if n else "No modifier", set_to(n), n == now) for n in amounts]


def modifier_chip(
    label: str, now: int, amounts: Iterable[int], set_to: Callable[[int], Act]
) -> Piece:
    tone = "plain" if not now else "good" if now > 0 else "bad"
    menu = modifier_entries(now, amounts, set_to)
    return Chip(f"{label} {signed(now)}" if now else label, tone, caret=True, menu=menu)


def working(check: TraitCheck) -> list[Piece]:
    text = spelled(check.modifiers).strip()
    return [Text(text, "muted", 13, wraps=False)] if text else []


def skill_entries(
    world: World,
    each: Combatant,
    choose: Callable[[str], Act],
    first: Sequence[str] = (),
    only: bool = False,
) -> list[Entry]:
    """The suggested ones, then their own, then the rest."""

    def entry(skill: str) -> Entry:
        return Entry(f"{skill} {stats.trait(each, skill, world) or '(unskilled)'}", choose(skill))

    if only:
        return list(map(entry, first))
    own = [skill for skill in each.block.skills if skill not in first]
    rest = sorted(
        skill for skill in {*LINKED, *world.rulebook.skill_names} if skill not in (*first, *own)
    )
    return [
        *map(entry, first),
        GAP,
        *map(entry, own),
        GAP,
        Entry("Attribute", children=[entry(name.title()) for name in ATTRIBUTES]),
        Entry("Other skill", children=in_groups([Entry(name, choose(name)) for name in rest])),
    ]


def roll_button(
    label: str, make: Callable[[Given], Command], *, primary: bool = False, least: int = 0
) -> Piece:
    """A click goes by the campaign's dice setting, and its menu overrules that."""
    ways = [Entry("Roll it here", make(AUTO)), Entry("Type what was rolled", make(ASK))]
    return Push(label, primary, least, act=make(USUAL), menu=ways)


def reroll_chips(controller: CampaignController, key: str, who: str = "") -> list[Piece]:
    """The ways to change the last roll, if it was made for this scene."""
    action = controller.campaign.action
    if not action or action.command.args.get("scene") != key:
        return []
    rolls = (mark for mark in action.marks if mark.kind in ("trait", "support"))
    mark = next((each for each in rolls if each.who and who in ("", each.who)), None)
    return roll_chips(controller, mark) if mark else []


def roll_question(
    title: str, detail: str, make: Callable[[Given], Command], *more: Option
) -> Question:
    """For the prompt panel: a roll that Enter makes, or that takes the table's total."""
    options = [Option("Roll", make(AUTO), ENTER), *more]
    return Question(title, detail, options, lambda text: make(typed_roll(text)), urgent=True)


def opposed_question(title: str, detail: str, make: Callable[[Given, Given], Command]) -> Question:
    """One total is the first side's, and two are both sides'."""
    options = [Option("Roll", make(AUTO, USUAL), ENTER)]
    return Question(title, detail, options, lambda text: make(*_both(text)), urgent=True)


def _both(text: str) -> tuple[Given, Given]:
    ours, theirs = read_whole(text, both_rolls)
    if len(ours.values) == 2 and ours.kind == "total" and theirs == USUAL:
        ours, theirs = (ours.but(values=(total,)) for total in ours.values)
    return ours, theirs


class OpposedRollBar(QWidget):
    """Rolls both sides of an opposed roll, or takes the table's two totals."""

    def __init__(
        self, controller: CampaignController, name: str, make: Callable[[Given, Given], Command]
    ) -> None:
        super().__init__()
        self._controller, self._make = controller, make
        self.button = Button("Roll", clicked=self._submit)
        self.field = Field(name, "or the totals: 7 vs 5")
        self.field.setFixedWidth(px(160))
        self.field.submitted.connect(self._submit)
        controller.changed.connect(self.field.abandon)
        self.beside = SheetView(f"{name} so far", controller.do)
        row = across(self.button, self.field, self.beside, spacing=8, margins=(MARGIN, 5, 8, 8))
        row.setStretch(2, 1)
        self.setLayout(row)

    def show_state(self, label: str, pieces: Sequence[Piece], *, open_: bool) -> None:
        if self.field.hasFocus() and not open_:
            self._controller.released.emit()
        self.button.relabel(label)
        self.button.setVisible(open_)
        self.field.setVisible(open_)
        self.beside.show_lines(pieces)

    def _command(self) -> Command:
        text, prompt = self.field.text().strip(), self._controller.campaign.prompt
        return answer_to(prompt, text) if prompt and text else self._make(*_both(text))

    def _submit(self) -> None:
        if self._controller.do_made(self._command):
            self._controller.released.emit()


def command_field(
    controller: CampaignController, name: str, hint: str, verb: str, read: Callable[[str], Command]
) -> Field:
    """Enter runs the command that `read` makes of its text."""
    field = Field(name, hint)
    field.offer_button(verb)

    def submit() -> None:
        if controller.do_made(lambda: read(field.text())):
            field.clear()
            controller.released.emit()

    field.submitted.connect(submit)
    return field


def die_entries(now: str | None, set_to: Callable[[str], Act]) -> list[Entry]:
    return [Entry(f"d{n}", set_to(f"d{n}"), now == f"d{n}") for n in SIDES]


def die_label(check: TraitCheck, known: bool) -> str:
    return f"{check.name} {check.die}" + ("" if known else ", assumed")


def representative_chips(
    world: World,
    key: str,
    field: str,
    side: Representative,
    check: TraitCheck,
    nobody: str,
    *also: str,
) -> list[Piece]:
    """Who it is, and their Trait. `also` are other Traits to offer first."""

    def change(**changes: Any) -> Act:
        return SetScene(scene=key, changes={f"{field}.{n}": v for n, v in changes.items()})

    def people() -> list[Entry]:
        able = (each for each in world.present if not each.out)
        entries = [Entry(each.name, change(who=each.id), each.id == side.who) for each in able]
        outsider = Entry("Someone not in the list", change(who="", cap=""), not side.who)
        return [*in_groups(entries), GAP, outsider]

    def traits() -> list[Entry]:
        usual = list(dict.fromkeys([check.name.partition(" (capped")[0], *also]))
        if not side.who:
            others = (Entry(name, change(trait=name), name == check.name) for name in usual)
            return [*die_entries(side.die, lambda die: change(die=die)), GAP, *others]
        each = world.cast[side.who]
        caps = skill_entries(world, each, lambda skill: change(cap=skill))
        return [
            *skill_entries(world, each, lambda skill: change(trait=skill), usual),
            Entry("Capped by", children=[Entry("Nothing", change(cap=""), not side.cap), *caps]),
        ]

    name = world.cast[side.who].name if side.who else nobody
    label = die_label(check, bool(side.who or side.die))
    return [
        Chip(name, caret=True, menu=Call(people)),
        Chip(label, "info", bold=True, caret=True, menu=Call(traits)),
    ]
