"""How each scene stands: its tokens, and the time that is left."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from swtracker.core.board import Gauge, Meter
from swtracker.ui.kit import glyphs
from swtracker.ui.player.canvas import (
    GAP,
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

_HEIGHT = 132
STEP = _HEIGHT + GAP
_NARROWEST = 620
_TOKEN, _SMALLEST_TOKEN = 46, 22


def paint(canvas: Canvas, area: QRectF, gauges: Sequence[Gauge], most_lines: int = 1) -> None:
    """Takes the room that it needs from the top of the area."""
    if not gauges:
        return
    columns = min(max(int(area.width() // _NARROWEST), 1), len(gauges))
    shown = gauges[: columns * most_lines]
    lines = -(-len(shown) // columns)
    strip = take_top(area, lines * STEP - GAP)
    if left_out := len(gauges) - len(shown):
        more = f"+{left_out}"
        canvas.text(take_right(strip, width_of(more, 40)), more, 40, "muted")
    for gauge, cell in zip(shown, cells(strip, columns, _HEIGHT), strict=False):
        _gauge(canvas, cell, gauge)


def _gauge(canvas: Canvas, rect: QRectF, gauge: Gauge) -> None:
    canvas.panel(rect)
    inner = rect.adjusted(24, 12, -24, -14)
    head = take_top(inner, 48) if gauge.meters else inner
    if gauge.state.text:
        take_right(head, canvas.tags(head, [gauge.state], RIGHT))
    canvas.text(head, gauge.title, 40 if width_of(gauge.title, 40) <= head.width() else SMALL)
    places = cells(inner.adjusted(0, -6, 0, 0), max(len(gauge.meters), 1), 48)
    for meter, cell in zip(gauge.meters, places, strict=False):
        _meter(canvas, cell.adjusted(0, 0, -GAP * (len(gauge.meters) > 1), 0), meter)


def _meter(canvas: Canvas, rect: QRectF, meter: Meter) -> None:
    """Tokens while they can be counted from across the room, and otherwise a bar."""
    tally, fill = meter.tally, meter.side or "accent"
    size = 36 if width_of(meter.caption, 36) < rect.width() / 2 else SMALL
    words = take_left(rect, min(width_of(meter.caption, size), rect.width()), 22)
    canvas.text(words, meter.caption, size, meter.side or "text")
    if not tally.most or rect.width() < 2 * _TOKEN:
        return
    step = min(rect.width() / tally.most, _TOKEN + 10)
    if step * 0.82 < _SMALLEST_TOKEN:
        bar = centred(rect, rect.width(), 24)
        glyphs.box(canvas.painter, bar, 12, "raised", "faint", weight=2)
        if tally.count:
            bar.setWidth(max(bar.width() * min(tally.count / tally.most, 1), 24))
            glyphs.box(canvas.painter, bar, 12, fill)
        return
    for number in range(tally.most):
        token = centred(take_left(rect, step, 0), step * 0.82, step * 0.82)
        if number >= tally.count:
            glyphs.box(canvas.painter, token, step, outline="faint", weight=3)
            continue
        glyphs.box(canvas.painter, token, step, fill, meter.side or "accent_line", weight=2)
        if not meter.side:
            glyphs.draw(canvas.painter, "tick", token, "accent_ink", step * 0.42)
