"""The characters. A click on a row makes them act, and one on its chip makes them the target."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from swtracker.core.commands import Command
from swtracker.core.words import Words
from swtracker.games.tcw.verbs import read_character
from swtracker.games.tcw.views.report import summary
from swtracker.games.tcw.world import Character, Side
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text, write
from swtracker.ui.kit.theme import colour, px
from swtracker.ui.plain_dice.roster_dock import RosterDock, RosterRow
from swtracker.ui.tcw import menus
from swtracker.ui.tcw.roll_setup import RollSetup

_EMPTY = (
    "Pools roll without characters. To track some, type “Ada” or “foe Wolf” below, or click New."
)
_SIDES: tuple[Side, ...] = ("hero", "foe")


class Shield(Piece):
    defense: int
    ink: str

    @property
    def name(self) -> str:
        return f"Defense {self.defense}"

    def size(self) -> QSize:
        return QSize(px(32), px(36))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        def at(x: float, y: float) -> QPointF:
            return QPointF(rect.x() + x * rect.width(), rect.y() + y * rect.height())

        path = QPainterPath(at(0.5, 0.03))
        path.quadTo(at(0.7, 0.15), at(0.95, 0.15))
        path.cubicTo(at(0.97, 0.6), at(0.85, 0.8), at(0.5, 0.97))
        path.cubicTo(at(0.15, 0.8), at(0.03, 0.6), at(0.05, 0.15))
        path.quadTo(at(0.3, 0.15), at(0.5, 0.03))
        painter.fillPath(path, colour("raised"))
        painter.strokePath(path, QPen(colour(self.ink), 1.6, j=Qt.PenJoinStyle.RoundJoin))
        write(painter, rect.adjusted(0, 0, 0, -px(2)), str(self.defense), "text", 16, bold=True)


class CharactersDock(RosterDock[RollSetup]):
    def __init__(self, setup: RollSetup) -> None:
        super().__init__("Characters", setup, _EMPTY, "Add: Ada, or foe Wolf vitality 4")

    def rows(self) -> Sequence[RosterRow]:
        cast = self.picks.world.characters.values()
        self.set_corner(Text("Defense · Vitality · Vigor" if cast else "", "muted", 12))
        return [self._row(each) for side in _SIDES for each in cast if each.side == side]

    def row_entries(self, key: str) -> Sequence[Entry]:
        return menus.character_entries(self.picks, self.picks.world.characters[key])

    def new_entries(self) -> Sequence[Entry]:
        return [Entry(f"{side.title()}…", menus.new_character(self.picks, side)) for side in _SIDES]

    def read(self, words: Words) -> Command:
        side = words.among(_SIDES) if len(words.ahead()) > 1 else None
        return read_character(side or "hero", words, self.picks.world)

    def _row(self, each: Character) -> RosterRow:
        setup, ink = self.picks, "muted" if each.fate else each.side
        aimed = each.id == setup.target
        aim = Call(setup.aim, "" if aimed else each.id)
        return RosterRow(
            key=each.id,
            text=f"{each.name}, {each.side}, {summary(each)}",
            title=(Text(each.name, ink, bold=True), Text(each.side, "muted", 11, wraps=False)),
            token=Shield(each.hit_target, ink, tip="Defense"),
            state=(
                menus.vitality(setup, each, 70),
                *menus.vigor(setup, each),
                *menus.state_chips(setup, each),
            ),
            figures=(
                Chip("Target", "accent" if aimed else "plain", "tick" if aimed else "", act=aim),
            ),
        )
