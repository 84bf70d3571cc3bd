"""The track or the dogfight grid: its layout, and moving tokens on it by mouse or keys."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from swtracker.core.cards import Card
from swtracker.core.record import Record
from swtracker.games.savage.model.chase import Way
from swtracker.games.savage.rules.chase_tables import GRID_SIDE
from swtracker.games.savage.scenes.chase.overrides import ExtendTrack
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.handlers import Act, Call, Doer
from swtracker.ui.kit.marks import Ground
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.kit.sheet import Placed, Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.scenes.chase_pieces import ChaseCard, Token, TrackEnd

_CARD_HEIGHT, _END, _NARROWEST, _OCCUPIED = 72, 24, 42, 132
_WAYS: dict[int, Way] = {
    Qt.Key.Key_Right: "forward",
    Qt.Key.Key_Left: "back",
    Qt.Key.Key_Up: "up",
    Qt.Key.Key_Down: "down",
}


class TrackPlace(Record):
    """One Chase Card, and what is on it."""

    number: int
    card: Card
    distance: int | None
    """The Range from whoever is selected."""
    tokens: tuple[Token, ...]
    tip: str
    menu: Call

    def face(self, width: int, height: int) -> ChaseCard:
        here = self.distance == 0
        return ChaseCard(self.card, self.number, width, height, here, tip=self.tip, menu=self.menu)

    def caption(self, room: int) -> Text:
        if self.distance is None:
            long, short = f"Card {self.number}", str(self.number)
        else:
            long, short = f"Range {self.distance}", str(self.distance)
        if self.distance == 0:
            return Text("here", "text", 11, bold=True, wraps=False)
        whole = Text(long, "muted", 11, wraps=False)
        fits = whole.size().width() + px(6) <= room
        return whole if fits else Text(short, "muted", 11, wraps=False)


def _lines(spots: Sequence[TrackPlace], room: int) -> list[list[tuple[TrackPlace, int]]]:
    """Each card with its width. Empty cards give way to tokens, and a long track wraps."""
    lines: list[list[tuple[TrackPlace, int]]] = [[]]
    for spot in spots:
        wanted = max((each.size().width() + px(4) for each in spot.tokens), default=0)
        least = min(max(wanted, px(_NARROWEST)), px(_OCCUPIED))
        if lines[-1] and sum(width for _, width in lines[-1]) + least > room:
            lines.append([])
        lines[-1].append((spot, least))
    usual = px(_NARROWEST)
    while usual < px(_OCCUPIED) and all(
        sum(max(width, usual + 1) for _, width in line) <= room for line in lines
    ):
        usual += 1
    return [[(spot, max(width, usual)) for spot, width in line] for line in lines]


class TrackView(SheetView):
    def __init__(
        self,
        do: Doer,
        dropped: Callable[[Token, int | Token], Act | None],
        nudged: Callable[[Token | None, Way], Act | None],
    ) -> None:
        """A token is `dropped` on another or on a card: 0 and one past the last are new cards."""
        self._zones: dict[int, QRect] = {}
        self._held: Placed | None = None
        self._grip, self._dragged_to = QPoint(), QPoint()
        self._dragging = False
        super().__init__("Chase track", do)
        self._do, self._dropped, self._nudged = do, dropped, nudged

    def show_track(self, spots: Sequence[TrackPlace], tray: Sequence[Piece], *, grid: bool) -> None:
        def arrange(sheet: Sheet) -> None:
            self._zones = {}
            sheet.skip(5)
            (self._arrange_grid if grid else self._arrange_track)(sheet, spots)
            sheet.flow(tray, px(2), px(2), leading=4)
            sheet.skip(2)

        focused = self.focused_piece()
        self.show_sheet(arrange)
        if focused and isinstance(focused.piece, Token):
            # The keyboard stays on a token that has moved.
            whom = [getattr(each.piece, "whom", None) for each in self._live()]
            if focused.piece.whom in whom:
                self._cursor = whom.index(focused.piece.whom)

    def _arrange_track(self, sheet: Sheet, spots: Sequence[TrackPlace]) -> None:
        self._put_end(sheet, 0, px(2), sheet.height)
        x = top = 0
        for line in _lines(spots, sheet.width - 2 * px(_END)):
            x, top = px(_END), sheet.height
            bottom = top + px(_CARD_HEIGHT + 48)
            for spot, width in line:
                bottom = max(bottom, self._put_column(sheet, spot, x, top, width))
                self._zones[spot.number] = QRect(x, top - px(4), width, 0)
                x += width
            for spot, _ in line:
                self._zones[spot.number].setBottom(bottom)
            sheet.height = bottom + px(4)
        self._put_end(sheet, len(spots) + 1, x + px(2), top)

    def _put_end(self, sheet: Sheet, number: int, x: int, y: int) -> None:
        label = f"Add a card at the {'front' if number else 'rear'}"
        end = TrackEnd(label, _CARD_HEIGHT, act=ExtendTrack(rear=not number), tip=label)
        self._zones[number] = sheet.put(end, x, y).adjusted(-px(2), 0, px(2), px(48))

    def _put_column(self, sheet: Sheet, spot: TrackPlace, x: int, y: int, width: int) -> int:
        face = spot.face(min(54, width * 100 // px(100) - 8), _CARD_HEIGHT)
        for piece in (face, spot.caption(width - px(2)), *spot.tokens):
            fitted = min(piece.size().width(), width - px(2))
            placed = sheet.put(piece, x + (width - fitted) // 2, y, fitted)
            y = placed.bottom() + px(6 if piece is face else 4)
        return y

    def _arrange_grid(self, sheet: Sheet, spots: Sequence[TrackPlace]) -> None:
        width = sheet.width // GRID_SIDE
        for first in range(0, len(spots), GRID_SIDE):
            top, row = sheet.height, spots[first : first + GRID_SIDE]
            bottom = top + px(44)
            for column, spot in enumerate(row):
                sheet.put(spot.face(36, 44), column * width + px(7), top)
                margins = column * width + px(52), sheet.width - (column + 1) * width + px(4)
                sheet.height = top - px(2)
                sheet.flow([spot.caption(width)], *margins)
                sheet.skip(1)
                sheet.flow(spot.tokens, *margins)
                bottom = max(bottom, sheet.height)
            for column, spot in enumerate(row):
                zone = QRect(column * width, top - px(4), width, bottom - top + px(8))
                self._zones[spot.number] = zone
                sheet.placed.insert(0, Placed(zone.adjusted(px(2), 0, -px(2), 0), Ground()))
            sheet.height = bottom + px(11)

    def _under(self, point: QPoint) -> tuple[int | Token, QRect] | None:
        """Where the held token would land, if it can."""
        if self._held is None or not isinstance(self._held.piece, Token):
            return None
        found: list[tuple[int | Token, QRect]] = [
            (piece, rect) for rect, piece in self.sheet.placed if isinstance(piece, Token)
        ]
        for target, rect in (*found, *self._zones.items()):
            if rect.contains(point) and self._dropped(self._held.piece, target):
                return target, rect
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        found = self.sheet.at(point)
        if event.button() == Qt.MouseButton.LeftButton and found and isinstance(found.piece, Token):
            self._held, self._grip, self._dragging = found, point, False
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            super().mouseMoveEvent(event)
            return
        self._dragged_to = event.position().toPoint()
        far = (self._dragged_to - self._grip).manhattanLength() >= QApplication.startDragDistance()
        self._dragging = self._dragging or far
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        landing = self._under(event.position().toPoint())
        held, dragged, self._held, self._dragging = self._held, self._dragging, None, False
        self.update()
        if held and isinstance(held.piece, Token):
            moved = self._dropped(held.piece, landing[0]) if landing else None
            if act := moved if dragged else held.piece.act:
                self._do(act)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = _WAYS.get(event.key())
        if way is None or not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
            return
        focused = self.focused_piece()
        token = focused.piece if focused and isinstance(focused.piece, Token) else None
        if act := self._nudged(token, way):
            self._do(act)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (self._held and self._dragging):
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if landing := self._under(self._dragged_to):
                glyphs.box(painter, landing[1].adjusted(-2, -1, 2, 2), px(8), "chosen", "focus")
            self.sheet.paint(painter)
            painter.setOpacity(0.85)
            self._held.piece.paint(
                painter, self._held.rect.translated(self._dragged_to - self._grip)
            )
