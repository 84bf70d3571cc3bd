"""One group of the encounter being prepared."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from swtracker.core.record import Record
from swtracker.games.savage.model.group import LAST_ROUND, Group
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import encounter_edits, encounters
from swtracker.games.savage.stats import derived
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.prep.keyed_list import OPEN
from swtracker.ui.savage.prep.prep_context import PrepContext
from swtracker.ui.savage.tokens import name_pieces

_ROUNDS_OFFERED = 10


class GroupItem(Record):
    key: str
    text: str
    title: tuple[Piece, ...]
    count: int
    acts: Mapping[str, Act]
    show: Act
    menu: Callable[[], Sequence[Entry]]
    current = False

    def arrange(self, sheet: Sheet) -> None:
        count = Text(str(self.count), bold=True)
        middle = max(count.size().width(), px(18))
        x = sheet.width - px(30)
        sheet.put(
            Glyph("caret", "muted", 10, 6, menu=self.menu, tip="Side, hiding, round"), x, px(4)
        )
        x -= px(26)
        sheet.put(Glyph("plus", "muted", 10, 6, act=self.acts["+"], tip="One more"), x, px(4))
        x -= middle
        sheet.put(
            count, x + (middle - count.size().width()) // 2, (px(30) - count.size().height()) // 2
        )
        x -= px(22)
        sheet.put(Glyph("minus", "muted", 10, 6, act=self.acts["-"], tip="One fewer"), x, px(4))
        sheet.skip(5 if any(isinstance(each, Chip) for each in self.title) else 6)
        sheet.flow(self.title, px(11), sheet.width - x)
        sheet.height = max(sheet.height + px(5), px(31))


def _open(context: PrepContext, encounter: str, key: str) -> None:
    """The editor works on the library, so a block that has left it is put back first."""
    if context.world.encounters[encounter].groups[key].entry not in context.world.library:
        context.controller.do(encounter_edits.ShelveGroup(encounter=encounter, group=key))
    context.edit_wanted.emit(context.world.encounters[encounter].groups[key].entry)


def _empty_editor(context: PrepContext, reason: str) -> None:
    """Left as it was, the editor would seem to hold this group's block."""
    context.show(None)
    context.controller.said.emit(reason, False)


def _rounds(encounter: str, key: str, group: Group) -> list[Entry]:
    last = min(max(_ROUNDS_OFFERED, group.round + 1), LAST_ROUND)
    return [
        Entry(
            f"In round {number}" if number > 1 else "From the start",
            encounter_edits.SetGroup(encounter=encounter, group=key, round=number),
            number == group.round,
        )
        for number in range(1, last + 1)
    ]


def _menu(context: PrepContext, encounter: str, key: str, group: Group) -> list[Entry]:
    set_group = partial(encounter_edits.SetGroup, encounter=encounter, group=key)
    ally, shelved = group.side == "ally", group.entry in context.world.library
    return [
        Entry("Arrives", children=_rounds(encounter, key, group)),
        Entry("Hidden", set_group(hidden=not group.hidden), group.hidden),
        Entry("On the heroes' side", set_group(side="foe" if ally else "ally"), ally),
        GAP,
        Entry(
            "Edit" if shelved else "Put in the library, and edit",
            Call(_open, context, encounter, key),
        ),
        Entry("Remove", encounter_edits.DropGroup(encounter=encounter, group=key)),
    ]


def group_item(context: PrepContext, encounter: str, key: str, group: Group) -> GroupItem:
    set_group = partial(encounter_edits.SetGroup, encounter=encounter, group=key)
    drop = encounter_edits.DropGroup(encounter=encounter, group=key)
    world, block = context.world, group.block
    menu = Call(_menu, context, encounter, key, group)
    title: list[Piece] = [Run(tuple(name_pieces(block.name, group.side, block.wild_card)), gap=7)]
    if group.side == "ally":
        title.append(Chip("ally", "good", menu=menu))
    if group.round > 1:
        rounds = Call(_rounds, encounter, key, group)
        title.append(Chip(f"round {group.round}", "info", menu=rounds, tip="When they arrive"))
    if group.hidden:
        title.append(Chip("hidden", menu=menu, tip="The players do not know of them at first"))
    opening, show = Call(_open, context, encounter, key), Call(context.show_saved, group.entry)
    if group.entry not in world.library:
        tip = f"{block.name} is not in the library, so the encounter keeps a copy"
        title.append(Chip("own copy", "warn", menu=menu, tip=tip))
        reason = f"{tip}. The row's menu puts it there, to be edited"
        opening = show = Call(_empty_editor, context, reason)
    acts: dict[str, Act] = {
        OPEN: opening,
        "+": set_group(count=group.count + 1),
        "-": set_group(count=group.count - 1) if group.count > 1 else drop,
        "H": set_group(hidden=not group.hidden),
        "Del": drop,
        **{str(number): set_group(round=number) for number in range(1, 10)},
    }
    return GroupItem(key, described(world, group), tuple(title), group.count, acts, show, menu)


def described(world: World, group: Group) -> str:
    parry, toughness = derived.parry(group.block, world), derived.toughness(group.block, world)
    what = ", ".join([group.title, *encounters.remarks(group)])
    return f"{what}: Parry {parry}, Toughness {toughness}"
