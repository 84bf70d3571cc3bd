"""A chase: the cards, and who is on each."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPen

from swtracker.core.board import Place, Runner, Track
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.playing_card import PlayingCard
from swtracker.ui.kit.theme import colour
from swtracker.ui.player import counters
from swtracker.ui.player.canvas import (
    CENTRE,
    RIGHT,
    SMALL,
    Canvas,
    cells,
    centred,
    take_left,
    take_right,
    take_top,
    width_of,
)

_CARD = 112
_EMPTY, _NARROWEST, _WIDEST = 96, 200, 420
_TOKEN, _CREW, _BETWEEN = 48, 34, 6
_NAME = 34
_MOST_STACKED = 3 * (_TOKEN + _BETWEEN) + 2 * _CREW
_ENDS = 116
"""For the count of those who are off either end."""
_TONES = {"hero": "info", "ally": "good", "foe": "bad"}


def _token_height(runner: Runner) -> int:
    return _TOKEN + _CREW * bool(runner.crew)


def height_of(track: Track) -> float:
    """For a track in a line."""
    stacks = (sum(_token_height(r) + _BETWEEN for r in place.runners) for place in track.places)
    captions = 40 * any(place.caption for place in track.places)
    return 84 + _CARD + 14 + captions + min(max(stacks, default=0), _MOST_STACKED) + 10


def paint(canvas: Canvas, rect: QRectF, track: Track) -> None:
    canvas.panel(rect)
    inner = rect.adjusted(24, 14, -24, -10)
    head = take_top(inner, 54)
    title = min(width_of(track.title, 40), head.width() / 2)
    detail = min(width_of(track.detail, SMALL, False), head.width() - title - 16)
    canvas.text(take_right(head, detail), track.detail, SMALL, "muted", RIGHT, bold=False)
    canvas.text(head, track.title, 40)
    if track.grid:
        _grid(canvas, inner.adjusted(0, 0, 0, -12), track)
    elif track.places:
        _line(canvas, inner, track.places)


def _least(place: Place) -> float:
    return _NARROWEST if place.runners else _EMPTY


def _wanted(place: Place) -> float:
    names = (max(width_of(r.name, _NAME), width_of(r.crew, SMALL, False)) for r in place.runners)
    return max(min(max(names, default=0) + 40, _WIDEST), _least(place))


def in_view(places: Sequence[Place], width: float) -> range:
    """The stretch around whoever has the turn that shows the most of the others."""
    if sum(map(_least, places)) <= width:
        return range(len(places))
    taken = [at for at, place in enumerate(places) if place.runners] or [0]
    centre = next((at for at in taken if any(r.acting for r in places[at].runners)), taken[-1])

    def stretch(start: int) -> range:
        stop, room = start, width - 2 * _ENDS
        while stop < len(places) and (room := room - _least(places[stop])) >= 0:
            stop += 1
        return range(start, max(stop, start + 1))

    def merit(span: range) -> tuple[int, int, float]:
        held = [at for at in taken if at in span]
        return len(held), min(len(span), 9), -abs(held[0] + held[-1] - span.start - span.stop + 1)

    starts = range(max(centre - int(width // _EMPTY), 0), centre + 1)
    return max((span for span in map(stretch, starts) if centre in span), key=merit)


def _line(canvas: Canvas, area: QRectF, places: Sequence[Place]) -> None:
    span, road = in_view(places, area.width()), area.y() + _CARD / 2
    ends = (places[: span.start], take_left, "behind"), (places[span.stop :], take_right, "ahead")
    for beyond, take, word in ends:
        if count := sum(len(place.runners) for place in beyond):
            end = take(area, _ENDS, 0)
            canvas.text(take_top(end, 60).translated(0, 6), str(count), 46, "text", CENTRE)
            canvas.text(take_top(end, 20), word, SMALL, "muted", CENTRE, bold=False)
    canvas.painter.setPen(QPen(colour("edge"), 4))
    canvas.painter.drawLine(QLineF(area.left(), road, area.right() - 4, road))
    head = QRectF(area.right() - 26, road - 15, 30, 30)
    glyphs.draw(canvas.painter, "arrow", head, "edge")
    shown = places[span.start : span.stop]
    for place, width in zip(shown, _widths(shown, area.width() - 24), strict=True):
        column = take_left(area, width, 0)
        _card(canvas, centred(take_top(column, _CARD), _CARD * counters.CARD_SHAPE, _CARD), place)
        if place.caption:
            words = take_top(column, 24)
            canvas.text(words, place.caption, SMALL, "muted", CENTRE, bold=False)
        _stack(canvas, column.adjusted(4, -2, -4, 0), place.runners)


def _widths(places: Sequence[Place], room: float) -> list[float]:
    """Even where names allow it, and otherwise wider where there are names."""
    wanted, least = list(map(_wanted, places)), list(map(_least, places))
    if sum(wanted) > room:
        share = (room - sum(least)) / max(sum(wanted) - sum(least), 1)
        return [low + (high - low) * max(share, 0) for low, high in zip(least, wanted, strict=True)]
    even = room / len(places)
    for count, widest in enumerate(sorted(wanted, reverse=True)[:-1], 1):
        if widest > even:
            room -= widest
            even = room / (len(places) - count)
    return [max(each, even) for each in wanted]


def _card(canvas: Canvas, rect: QRectF, place: Place) -> None:
    glyphs.box(canvas.painter, rect, 10, "panel")
    canvas.piece(PlayingCard(place.card), rect)
    if any(each.acting for each in place.runners):
        glyphs.box(canvas.painter, rect.adjusted(-7, -7, 7, 7), 16, outline="accent_line", weight=5)


def _grid(canvas: Canvas, area: QRectF, track: Track) -> None:
    """Columns with nobody in them give their width to the rest."""
    across = track.grid
    lines = -(-len(track.places) // across)
    height = (area.height() + 8) / lines - 8
    tall = min(height - 16, 84)
    narrow = tall * counters.CARD_SHAPE + 24
    used = [any(place.runners for place in track.places[at::across]) for at in range(across)]
    wide = (area.width() + 8 - (narrow + 8) * used.count(False)) / max(sum(used), 1) - 8
    if wide > _WIDEST:
        wide = _WIDEST
        narrow = (area.width() + 8 - (wide + 8) * sum(used)) / max(used.count(False), 1) - 8
    for first, line in zip(
        range(0, len(track.places), across), cells(area, 1, height, 8), strict=False
    ):
        for place, taken in zip(track.places[first : first + across], used, strict=False):
            cell = take_left(line, wide if taken else narrow, 8)
            glyphs.box(canvas.painter, cell, 12, "raised")
            _square(canvas, cell, place, tall)


def _square(canvas: Canvas, cell: QRectF, place: Place, tall: float) -> None:
    """Names go beside the card or, where the square is tall and narrow, under it."""
    width = tall * counters.CARD_SHAPE
    if cell.width() - width < _NARROWEST and cell.height() > 170:
        cell.adjust(4, 12, -4, -4)
        _card(canvas, centred(take_top(cell, 58), 62 * counters.CARD_SHAPE, 62), place)
        _stack(canvas, cell.adjusted(0, -4, 0, 0), place.runners)
        return
    cell.adjust(12, 4, -6, -4)
    _card(canvas, centred(take_left(cell, width, 12), width, tall), place)
    needed = sum(_token_height(each) + _BETWEEN for each in place.runners) - _BETWEEN
    _stack(canvas, centred(cell, cell.width(), min(needed, cell.height())), place.runners)


def _stack(canvas: Canvas, area: QRectF, runners: Sequence[Runner]) -> None:
    """Crews go first if there is too little room, and then the last names."""
    crews = sum(_token_height(each) + _BETWEEN for each in runners) <= area.height() + 12
    room = max(int((area.height() + 12) // (_TOKEN + _BETWEEN)), 1)
    shown = list(runners)
    if len(runners) > room:
        shown = sorted(runners, key=lambda each: not each.acting)[: max(room - 1, 1)]
    top = area.y()
    if len(shown) < len(runners) and room == 1:
        count = f"& {len(runners) - 1} more"
        place = take_right(area, width_of(count, SMALL), 4)
        canvas.text(QRectF(place.x(), top, place.width(), _TOKEN), count, SMALL, "muted")
    for each in shown:
        height = _token_height(each) if crews else _TOKEN
        words = max(width_of(each.name, _NAME), width_of(each.crew, SMALL, False) * crews)
        body = QRectF(area.x(), top, area.width(), height)
        _token(canvas, centred(body, min(words + 32, area.width()), height), each)
        top += height + _BETWEEN
    if len(shown) < len(runners) and room > 1:
        more = QRectF(area.x(), top, area.width(), _TOKEN - 8)
        canvas.text(more, f"+{len(runners) - len(shown)} more", SMALL, "muted", CENTRE)


def _token(canvas: Canvas, rect: QRectF, runner: Runner) -> None:
    tone = "plain" if runner.down else _TONES[runner.side]
    outline = "accent_line" if runner.acting else ("faint" if runner.down else "")
    radius = 6 if runner.side == "foe" else 22
    glyphs.box(canvas.painter, rect, radius, tone, outline, weight=4, dashed=runner.down)
    words = rect.adjusted(10, 0, -10, 0)
    name = QRectF(words.x(), words.y(), words.width(), _TOKEN)
    size = _NAME if width_of(runner.name, _NAME) <= name.width() else SMALL
    canvas.text(name, runner.name, size, f"{tone}_ink", CENTRE)
    if rect.height() > _TOKEN:
        crew = words.adjusted(0, _TOKEN - 8, 0, -4)
        canvas.text(crew, runner.crew, SMALL, f"{tone}_ink", CENTRE, bold=False)
