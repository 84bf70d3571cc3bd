"""The code that brings a phone to the table, beside the board."""

from PySide6.QtCore import QRectF

from swtracker.core.record import Record
from swtracker.ui.kit.qr_code import QrCode
from swtracker.ui.player.canvas import (
    CENTRE,
    NAME,
    SMALL,
    Canvas,
    centred,
    take_left,
    take_right,
    take_top,
)

_SIDE = 400


class Invitation(Record):
    url: str
    code: tuple[bytes, ...]


def paint(canvas: Canvas, area: QRectF, invitation: Invitation) -> None:
    """It takes its room from the area, which keeps the rest."""
    if area.width() > area.height():
        panel = take_right(area, _SIDE + 64, 24)
        words = centred(panel, _SIDE + 40, _SIDE + 200)
        code = centred(take_top(words, _SIDE), _SIDE, _SIDE)
    else:
        panel = take_top(area, _SIDE + 48)
        inner = panel.adjusted(24, 24, -24, -24)
        code = take_left(inner, _SIDE)
        words = centred(inner, inner.width(), 184)
    canvas.panel(panel)
    canvas.piece(QrCode(invitation.code), code)
    canvas.text(take_top(words, 72), "Scan to join", NAME, align=CENTRE)
    host, secret = invitation.url.split("/")[2:4]
    for line in (f"{host}/", secret):
        canvas.text(take_top(words, 30), line, SMALL + 4, "muted", CENTRE, bold=False)
