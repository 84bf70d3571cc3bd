"""A sheet's pieces, as a screen reader gets them."""

from collections.abc import Iterable
from functools import partial

from swtracker.ui.kit import cursor
from swtracker.ui.kit.accessible import PRESS, SHOW_MENU, Part, Role
from swtracker.ui.kit.pieces import Piece
from swtracker.ui.kit.pointer import Pointer
from swtracker.ui.kit.sheet import Placed


def with_pieces(
    whole: Part, placed: Iterable[Placed], focused: Placed | None, pointer: Pointer
) -> Part:
    """Those that have no name and do nothing are only decoration."""
    told = cursor.in_reading_order(each for each in placed if each.piece.name or each.piece.live)
    return whole.but(
        count=len(told),
        child=lambda index: _part(told[index], pointer),
        focus=told.index(focused) if focused and focused in told else None,
    )


def _part(placed: Placed, pointer: Pointer) -> Part:
    piece = placed.piece
    actions = {PRESS: partial(pointer.activate, placed)} if piece.live else {}
    if piece.menu:
        actions[SHOW_MENU] = partial(pointer.open_menu, placed)
    description = "" if piece.tip == piece.name else piece.tip
    return Part(_role(piece), piece.name, placed.rect, description, piece.checked, actions=actions)


def _role(piece: Piece) -> Role:
    if not piece.live:
        return Role.StaticText
    if piece.checked is not None:
        return Role.RadioButton if piece.exclusive else Role.CheckBox
    return Role.Button if piece.act else Role.ButtonMenu
