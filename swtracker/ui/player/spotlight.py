"""Whose turn it is, and who is next: as a column beside the list, or a banner over it."""

from PySide6.QtCore import QRectF

from swtracker.core.board import Board, Seat, Tag
from swtracker.ui.player import counters, order, portraits
from swtracker.ui.player.canvas import (
    CENTRE,
    GAP,
    NAME,
    RIGHT,
    SMALL,
    Canvas,
    centred,
    tag_width,
    take_left,
    take_right,
    take_top,
    width_of,
)

BANNER_HEIGHT = 170
NEXT_HEIGHT = 124


def column(canvas: Canvas, area: QRectF, board: Board, seat: Seat) -> None:
    ordered = order.has_cards(board.seats)
    stage = take_top(area, area.height() - (NEXT_HEIGHT + GAP) * ordered)
    canvas.panel(stage, "turn", "accent_line")
    tags = _tags(seat)
    holds = bool(counters.harm_width(seat) or counters.bennies_width(seat))
    width = stage.width() - 56
    name = 110 if width_of(seat.name, 76) <= width else 160
    side = min(stage.width() * 0.56, stage.height() - 440)
    inner = centred(stage, width, 52 + side + 36 + name + 72 * holds + 60 * bool(tags))
    canvas.text(take_top(inner, 36), "NOW", 36, "accent_line", CENTRE)
    face = centred(take_top(inner, side + 20), side, side)
    canvas.glow(face.center(), min(side * 0.82, stage.width() / 2 - 4), "accent")
    portraits.paint(canvas, face, seat)
    if seat.card:
        height = side * 0.52
        place = QRectF(face.right() - height * 0.44, face.bottom() - height * 0.92, height, height)
        counters.card(canvas, place, seat, tilt=9)
    canvas.heading(take_top(inner, name), seat.name, (88, 76, 66, 56, NAME))
    if holds:
        counters.holdings(canvas, take_top(inner, 56), seat, 1.3)
    needed = sum(tag_width(tag) + 8 for tag in tags)
    with canvas.enlarged(take_top(inner, 50), 1.25 if needed * 1.25 <= width else 1) as line:
        canvas.tags(line, tags, CENTRE)
    if ordered:
        up_next(canvas, area, board)


def banner(canvas: Canvas, rect: QRectF, seat: Seat) -> None:
    canvas.panel(rect, "turn", "accent_line")
    inner, side = rect.adjusted(20, 0, -24, 0), rect.height() - 36
    if seat.card:
        place = take_left(inner, side * counters.CARD_SHAPE, 20)
        counters.card(canvas, centred(place, side, side), seat)
    portraits.paint(canvas, centred(take_left(inner, side, 24), side - 6, side - 6), seat)
    inner = centred(inner, inner.width(), 132)
    label = QRectF(inner.x(), inner.y(), inner.width(), 42)
    canvas.text(take_left(label, width_of("NOW", 32)), "NOW", 32, "accent_line")
    canvas.tags(label, _tags(seat), RIGHT)
    size = next((s for s in (80, 66, 56) if width_of(seat.name, s) <= inner.width()), NAME)
    canvas.text(inner.adjusted(0, 46, 0, 0), seat.name, size)


def up_next(canvas: Canvas, rect: QRectF, board: Board) -> None:
    canvas.panel(rect)
    inner, seat = centred(rect, rect.width() - 48, 92), board.first("next")
    if seat and seat.card:
        counters.card(canvas, centred(take_right(inner, 92 * counters.CARD_SHAPE), 92, 92), seat)
    if seat and inner.width() - width_of(seat.name, NAME) > 110:
        portraits.paint(canvas, centred(take_left(inner, 92, 18), 86, 86), seat)
    canvas.text(QRectF(inner.x(), inner.y(), inner.width(), 32), "NEXT", SMALL, "muted")
    name = seat.name if seat else f"Round {board.round + 1}"
    canvas.text(inner.adjusted(0, 36, 0, 0), name, NAME, seat.side if seat else "text")


def _tags(seat: Seat) -> list[Tag]:
    standing = seat.standing
    count = [Tag(f"{standing.count} of {standing.most} standing", "dull")] if standing else []
    return [*count, *seat.tags]
