"""Pop-up menus, described as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QMenu, QWidget

from swtracker.ui.kit.acts import Act, Doer, tooltip


@dataclass(frozen=True)
class Entry:
    label: str
    act: Act | None = None
    checked: bool | None = None
    children: Sequence["Entry"] = ()
    tip: str = ""


GAP = Entry("")


def literal(label: str) -> str:
    """A menu would take an ampersand in the user's text for a mnemonic."""
    return label.replace("&", "&&").replace("\t", " ")


def fill(menu: QMenu, entries: Sequence[Entry], do: Doer) -> None:
    menu.setToolTipsVisible(True)
    for entry in entries:
        if entry is GAP:
            menu.addSeparator()
        elif entry.children:
            fill(menu.addMenu(literal(entry.label)), entry.children, do)
        else:
            action = menu.addAction(literal(entry.label))
            action.setToolTip(tooltip(entry.tip))
            action.setEnabled(entry.act is not None)
            action.setCheckable(entry.checked is not None)
            action.setChecked(bool(entry.checked))
            action.triggered.connect(lambda _=False, act=entry.act: do(act))


def _menu(parent: QWidget, entries: Sequence[Entry], do: Doer) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu, entries, do)
    return menu


def pop_up(parent: QWidget, at: QPoint, entries: Sequence[Entry], do: Doer) -> None:
    _menu(parent, entries, do).popup(at)


def drop_down(
    source: QWidget, entries: Sequence[Entry], do: Doer, part: QRect | None = None
) -> None:
    """Below a widget or a part of it, or else above: under the mouse, a slow click would choose."""
    menu, rect = _menu(source, entries, do), source.rect() if part is None else part
    below, height = source.mapToGlobal(rect.bottomLeft()), menu.sizeHint().height()
    above, room = below - QPoint(0, rect.height() + height), source.screen().availableGeometry()
    flips = below.y() + height > room.bottom() and above.y() >= room.top()
    menu.popup(above if flips else below)
