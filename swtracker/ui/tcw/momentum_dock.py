"""The last roll as it fell, and what its Momentum can buy."""

from collections.abc import Sequence

from swtracker.core.refusal import objection
from swtracker.core.wording import counted
from swtracker.games.tcw.momentum import SPENDS, SpendMomentum, SpendWord
from swtracker.games.tcw.pools import HIT
from swtracker.games.tcw.world import Face, Throw, World
from swtracker.ui.kit.dice import Die
from swtracker.ui.kit.gauges import Coins, PriceTile
from swtracker.ui.kit.keys import bound
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.sheet_dock import SheetDock
from swtracker.ui.tcw.roll_setup import RollSetup

KEYS: dict[SpendWord, str] = {
    "damage": "D",
    "aid": "I",
    "speed": "S",
    "overwhelm": "O",
    "deflect": "F",
    "triumph": "U",
}
_WAITING = "Each die that shows 4 or more is a hit. Hits past the Hit Target are Momentum."
_ROOM_FOR_THREE = 480


def spending(word: SpendWord) -> str:
    """The label of its action, and its id."""
    return f"Spend on {word.title()}"


def _obstacle(world: World, spend: SpendMomentum) -> str:
    return objection(lambda: spend.check(world))


def aid_entries(world: World) -> list[Entry]:
    """The roller's allies who can be aided now."""
    roller = world.characters.get(world.throw.who) if world.throw else None
    allies = (e for e in world.characters.values() if not roller or e.side == roller.side)
    spends = {each.name: SpendMomentum(on="aid", whom=each.id) for each in allies if not each.fate}
    return [Entry(name, spend) for name, spend in spends.items() if not _obstacle(world, spend)]


class MomentumDock(SheetDock[RollSetup]):
    def tools(self) -> Sequence[Piece]:
        throw = self.picks.world.throw
        if throw is None or not throw.momentum:
            return []
        calling = f", {throw.calling} from the Calling" if throw.calling else ""
        pieces = [Text(f"{throw.left} of {throw.momentum} left{calling}", "muted", 12, gap=8)]
        spend = SpendMomentum(on="calling")
        ability = [Chip("Calling ability", act=spend, tip="Spend 1 on it")] if throw.left else []
        return [*pieces, Coins(throw.left, throw.spent, gap=8), *ability]

    def arrange(self, sheet: Sheet) -> None:
        throw, top = self.picks.world.throw, sheet.height
        if throw:
            dice = (_die(each, 42 if len(throw.faces) < 9 else 34) for each in throw.faces)
            sheet.flow([*dice, *_verdict(throw)], 2, 2, leading=4)
        else:
            sheet.skip(12)
            sheet.flow([Text(_WAITING, "muted", 13)], 2, 2)
        sheet.height = max(sheet.height, top + px(42)) + px(9)
        gap, across = px(6), 3 if sheet.width >= px(_ROOM_FOR_THREE) else 2
        width = (sheet.width - 4 - gap * (across - 1)) // across
        for index, word in enumerate(KEYS):
            row, column = divmod(index, across)
            x, y = 2 + column * (width + gap), sheet.height + row * px(52)
            last = sheet.put(self._tile(word), x, y, width)
        sheet.height = last.bottom() + 1

    def _tile(self, word: SpendWord) -> Piece:
        world, (cost, buys) = self.picks.world, SPENDS[word]
        key = bound.key(spending(word))
        if word == "aid":
            return PriceTile("Aid", buys, cost, key, menu=aid_entries(world))
        spend = SpendMomentum(on=word)
        why_not = _obstacle(world, spend)
        act = None if why_not else spend
        return PriceTile(word.title(), buys, cost, key, act=act, tip=why_not)


def _die(face: Face, span: int) -> Piece:
    hit = face.shows >= HIT
    tone = "bad" if face.kind == "negative" else "good"
    shows = f"−{face.shows}" if face.kind == "negative" else str(face.shows)
    return Die(face.sides, shows, tone, span=span, hollow=not hit, gap=2)


def _verdict(throw: Throw) -> list[Piece]:
    return [
        Text("", gap=4),
        Chip(
            "Success" if throw.success else "Failure", "good" if throw.success else "bad", bold=True
        ),
        Text(f"{counted(throw.hits, 'hit')}, HT {throw.hit_target}", "muted", 13, wraps=False),
        *([Chip(f"{throw.damage} damage", "bad")] if throw.damage is not None else []),
    ]
