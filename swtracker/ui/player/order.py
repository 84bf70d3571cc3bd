"""The seats as a list, in one column or several."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF

from swtracker.core.board import Seat, Tag
from swtracker.ui.kit import glyphs
from swtracker.ui.player import counters, portraits
from swtracker.ui.player.canvas import (
    CENTRE,
    GAP,
    NAME,
    RIGHT,
    TAG_HEIGHT,
    Canvas,
    cells,
    centred,
    tag_width,
    take_left,
    take_right,
    width_of,
)

_LOWEST, _TALLEST = 98, 118
_BETWEEN = 6
_NARROWEST, _ROOMY, _AMPLE = 590, 740, 830
_MOST_ZOOM = 1.55
_NEXT = Tag("Next", "dull")
_SPENT = ("done", "out")
_PANELS = {"acting": ("turn", "accent_line"), "done": ("", "line"), "out": ("", "line")}


def lines_in(area: QRectF) -> int:
    return max(int((area.height() + _BETWEEN) // (_LOWEST + _BETWEEN)), 1)


def in_view(seats: Sequence[Seat], room: int) -> range:
    """Those that get a place: all, or the turn, one before it, and as many as follow."""
    if len(seats) <= room:
        return range(len(seats))
    room = max(room - 1, 1)
    turn = next((at for at, each in enumerate(seats) if each.phase == "acting"), 0)
    start = max(min(turn - (room > 3), len(seats) - room), 0)
    return range(start, start + room)


def _columns(area: QRectF, count: int) -> int:
    """Narrow columns cut names short, so they are only for when they get everyone in."""
    needed = math.ceil(count / lines_in(area))
    if needed <= area.width() // _NARROWEST:
        return max(needed, min(int(area.width() // 900), math.ceil(count / 4)))
    return max(int(area.width() // (_ROOMY if lines_in(area) > 4 else _NARROWEST)), 1)


def paint(canvas: Canvas, area: QRectF, seats: Sequence[Seat]) -> None:
    """A short list is enlarged to use the room."""
    if not seats or area.height() < _LOWEST:
        return
    columns = _columns(area, len(seats))
    lines = min(math.ceil(len(seats) / columns), lines_in(area))
    spare = area.height() / (lines * (_TALLEST + _BETWEEN)), area.width() / columns / _AMPLE
    with canvas.enlarged(area, max(min(*spare, _MOST_ZOOM), 1)) as room:
        height = min((room.height() + _BETWEEN) / lines - _BETWEEN, _TALLEST + 26)
        grid = cells(room, columns, height, _BETWEEN)
        places = [next(grid) for _ in range(lines * columns)]
        # Down each column, as a list is read.
        _fill(canvas, sorted(places, key=lambda at: (at.x(), at.y())), seats)


def _fill(canvas: Canvas, places: Sequence[QRectF], seats: Sequence[Seat]) -> None:
    shown, dealt = in_view(seats, len(places)), has_cards(seats)
    for index, place in zip(shown, places, strict=False):
        _row(canvas, place, seats[index], dealt, first=index == shown.start)
    if len(shown) < len(seats) and len(places) > 1:
        before, after = shown.start, len(seats) - shown.stop
        counts = ([f"{before} earlier"] if before else []) + ([f"{after} more"] if after else [])
        glyphs.box(canvas.painter, places[-1], 18, outline="edge", weight=2, dashed=True)
        canvas.text(places[-1], " · ".join(counts), NAME, "muted", CENTRE, bold=False)


def has_cards(seats: Sequence[Seat]) -> bool:
    return any(each.card or each.phase == "holding" for each in seats)


def _row(canvas: Canvas, rect: QRectF, seat: Seat, dealt: bool, *, first: bool) -> None:
    canvas.panel(rect, *_PANELS.get(seat.phase, ("panel", "line")))
    side = rect.height() - 18 - (rect.height() - _LOWEST) / 3
    inner = rect.adjusted(14, 0, -20, 0)
    if dealt:
        place = centred(take_left(inner, side * counters.CARD_SHAPE), side, side)
        if seat.shares and not first:
            glyphs.draw(canvas.painter, "branch", place, "muted", 36)
        elif seat.phase != "out":
            counters.card(canvas, place, seat)
    with canvas.saved() as painter:
        painter.setOpacity(0.45 if seat.phase in _SPENT else 1)
        portraits.paint(canvas, centred(take_left(inner, side, 18), side - 6, side - 6), seat)
    _words(canvas, centred(inner, inner.width(), 90 + (rect.height() - _LOWEST) / 3), seat)


def _words(canvas: Canvas, rect: QRectF, seat: Seat) -> None:
    """What has no room beside the name goes under it."""
    upper = QRectF(rect.x(), rect.y(), rect.width(), NAME + 2)
    lower = QRectF(rect.x(), rect.bottom() - TAG_HEIGHT, rect.width(), TAG_HEIGHT)
    spare, spent = rect.width() - width_of(seat.name, NAME) - GAP, seat.phase in _SPENT
    count = f"{seat.standing.count} of {seat.standing.most}" if seat.standing else ""
    most = 5 if counters.bennies_width(seat) <= spare else 1
    width = width_of(count, 40) + counters.bennies_width(seat, most)
    tags, beside = seat.tags, width <= max(spare, 0) or bool(seat.tags and spare > -40)
    is_next = seat.phase == "next" and not seat.shares
    if is_next and width + tag_width(_NEXT) + GAP > spare:
        tags, is_next = (_NEXT, *tags), False
    if beside and not (tags or counters.harm_width(seat)):
        upper = QRectF(rect)
    if width:
        place = take_right(upper if beside else lower, width)
        canvas.text(place, count, 40, "muted" if spent else "text")
        counters.bennies(canvas, place, seat, most)
    if is_next:
        canvas.tags(take_right(upper, tag_width(_NEXT) + 1), [_NEXT], RIGHT)
    canvas.text(upper, seat.name, NAME, "muted" if spent else seat.side)
    if harm := counters.harm_width(seat):
        counters.harm(canvas, take_left(lower, harm, 12), seat)
    canvas.tags(lower, tags)
