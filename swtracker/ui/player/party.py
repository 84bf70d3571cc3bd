"""Between fights: the campaign's name and the party. With no party, it is the curtain."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPen

from swtracker.core.board import Board, Seat, Tag
from swtracker.core.cards import Card
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.playing_card import PlayingCard
from swtracker.ui.kit.theme import colour
from swtracker.ui.player import counters, gauges, order, portraits
from swtracker.ui.player.canvas import CENTRE, GAP, NAME, Canvas, cells, centred, take_top

_FAN = ("AC", "AD", "RJ", "AH", "AS")
_NARROWEST, _WIDEST = 290, 420
_LOWEST, _TALLEST = 480, 600


def paint(canvas: Canvas, area: QRectF, board: Board) -> None:
    if not (board.seats or board.gauges):
        _curtain(canvas, area, board.title)
        return
    head = take_top(area, 150 if board.gauges or len(board.seats) > 6 else 230)
    canvas.heading(head.adjusted(0, 0, 0, -44), board.title, (104, 84, 64, NAME))
    _rule(canvas, QPointF(head.center().x(), head.bottom() - 22))
    gauges.paint(canvas, area, board.gauges, 1 if area.width() > area.height() else 3)
    if board.seats:
        _tiles(canvas, area, board.seats)


def _curtain(canvas: Canvas, area: QRectF, title: str) -> None:
    middle = area.center() - QPointF(0, 110 if title else 0)
    canvas.glow(middle, 430, "accent")
    for index in (0, 4, 1, 3, 2):
        with canvas.saved() as painter:
            painter.translate(middle + QPointF(0, 520))
            painter.rotate((index - 2) * 15)
            canvas.piece(PlayingCard(Card(_FAN[index])), QRectF(-130, -670, 260, 260))
    words = QRectF(area.x(), middle.y() + 230, area.width(), 210)
    canvas.heading(words, title, (104, 84, 64, NAME))


def _rule(canvas: Canvas, middle: QPointF) -> None:
    canvas.painter.setPen(QPen(colour("edge"), 2))
    for way in (-1, 1):
        canvas.painter.drawLine(
            QLineF(middle + QPointF(way * 120, 0), middle + QPointF(way * 420, 0))
        )
    for index, suit in enumerate("SHDC"):
        place = QRectF(middle.x() - 92 + 52 * index, middle.y() - 14, 28, 28)
        glyphs.draw(canvas.painter, suit, place, "accent_line")


def _tiles(canvas: Canvas, area: QRectF, seats: Sequence[Seat]) -> None:
    """A party too large for a tile each is listed."""
    for narrowest in (_WIDEST, _NARROWEST):
        lines = -(-len(seats) // max(int((area.width() + GAP) // (narrowest + GAP)), 1))
        height = min((area.height() + GAP) / lines - GAP, _TALLEST)
        if height >= _LOWEST:
            break
    else:
        order.paint(canvas, area, seats)
        return
    across = -(-len(seats) // lines)
    width = min((area.width() + GAP) / across - GAP, _WIDEST)
    zoom = min(area.width() / (across * (width + GAP)), area.height() / (lines * (height + GAP)))
    with canvas.enlarged(area, max(min(zoom, 1.2), 1)) as room:
        _lay(canvas, room, seats, across, QSizeF(width, height))


def _lay(canvas: Canvas, area: QRectF, seats: Sequence[Seat], across: int, tile: QSizeF) -> None:
    width, height = tile.width(), tile.height()
    block = centred(area, area.width(), -(-len(seats) // across) * (height + GAP) - GAP)
    block.moveTop((block.y() + area.y()) / 2)
    for first in range(0, len(seats), across):
        some = seats[first : first + across]
        line = centred(take_top(block, height), len(some) * (width + GAP) - GAP, height)
        for seat, cell in zip(some, cells(line, len(some), height), strict=False):
            _tile(canvas, cell, seat)


def _tile(canvas: Canvas, rect: QRectF, seat: Seat) -> None:
    canvas.panel(rect)
    side = min(rect.width() * 0.68, rect.height() - 330)
    inner = centred(rect, rect.width() - 24, side + 286).translated(0, 16)
    face = centred(take_top(inner, side), side, side)
    canvas.glow(face.center(), min(side * 0.72, face.center().y() - rect.y()), seat.side)
    portraits.paint(canvas, face, seat)
    if seat.card:
        tall = max(side * 0.5, 100)
        place = QRectF(face.right() - tall * 0.65, face.bottom() - tall, tall, tall)
        counters.card(canvas, place, seat, tilt=9)
    canvas.heading(
        take_top(inner, 108), seat.name, (NAME + 4 if rect.width() >= _WIDEST - 1 else NAME, NAME)
    )
    lines = cells(inner.translated(0, -10), 1, 44, 8)
    if seat.standing:
        count = f"{seat.standing.count} of {seat.standing.most} standing"
        canvas.tags(next(lines), [Tag(count, "dull")], CENTRE)
    if width := counters.bennies_width(seat):
        counters.bennies(canvas, centred(next(lines), width, 44), seat)
    if width := counters.harm_width(seat):
        counters.harm(canvas, centred(next(lines), width - 6, 44), seat)
    canvas.tags(next(lines), seat.tags, CENTRE)
