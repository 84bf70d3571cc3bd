"""Pop-up menus, described as data."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget, QWidgetAction

from swtracker.core.record import Record
from swtracker.core.wording import isolated
from swtracker.ui.kit.handlers import Act, Doer, tooltip
from swtracker.ui.kit.keys import typed_text
from swtracker.ui.kit.theme import px


class Entry(Record):
    label: str
    act: Act | None = None
    checked: bool | None = None
    children: Sequence["Entry"] = ()
    tip: str = ""
    later: Callable[[], Sequence["Entry"]] | None = None
    """Children that are costly, and so are made only if their submenu opens."""


GAP = Entry("")
SEARCH = Entry("Type to search")
"""As the first entry of a menu, it is a field that narrows the rest, submenus and all."""
MORE = "More"
"""The label of a submenu that only keeps its menu short."""
_MOST_SHOWN, _MOST_FOUND = 20, 10
_TYPING_PAUSE_MS = 1000


def searchable(entries: Sequence[Entry]) -> list[Entry]:
    """If they are many, with a search field, and the later ones in submenus."""
    if len(entries) <= _MOST_SHOWN:
        return list(entries)
    return [SEARCH, *_paged(entries)]


def _paged(entries: Sequence[Entry]) -> list[Entry]:
    rest = entries[_MOST_SHOWN:]
    return [*entries[:_MOST_SHOWN], Entry(MORE, children=_paged(rest))] if rest else list(entries)


def literal(label: str) -> str:
    """A menu would take an ampersand in the user's text for a mnemonic."""
    return isolated(label).replace("&", "&&").replace("\t", " ")


class Menu(QMenu):
    """Typing the start of an entry goes to it, and its first letter again to the next such."""

    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(title, parent)
        self._typed, self._typed_at = "", 0

    def submenu(self, title: str) -> "Menu":
        self.addMenu(menu := Menu(self, title))
        return menu

    def step_down(self) -> None:
        """Unlike setting the active entry, this leaves a submenu closed."""
        down = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Down, Qt.KeyboardModifier.NoModifier)
        super().keyPressEvent(down)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = typed_text(event).casefold()
        if len(text) != 1 or not text.isprintable():
            self._typed = ""
            super().keyPressEvent(event)
            return
        recent = event.timestamp() - self._typed_at < _TYPING_PAUSE_MS
        self._typed_at = event.timestamp()
        if recent and self._typed and self._seek(self._typed + text, stay=True):
            self._typed += text
        elif text != " " and self._seek(text, stay=False):
            self._typed = text

    def _seek(self, start: str, *, stay: bool) -> bool:
        entries, active = self.actions(), self.activeAction()
        first = entries.index(active) + (not stay) if active in entries else 0
        for entry in (*entries[first:], *entries[:first]):
            label = entry.text().replace("&&", "&").casefold().replace("−", "-")
            if entry.isEnabled() and entry.isVisible() and label.startswith(start):
                for _ in entries:
                    if self.activeAction() is not entry:
                        self.step_down()
                return True
        return False


class SearchMenu(Menu):
    def __init__(self, parent: QWidget, entries: Sequence[Entry], do: Doer) -> None:
        super().__init__(parent)
        self._entries, self._do = entries, do
        # The menu keeps the keyboard, so that its arrows and Enter work while typing.
        self.field = QLineEdit(placeholderText=SEARCH.label)
        self.field.setAccessibleName("Search")
        self.field.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.field.setMinimumWidth(px(240))
        holder = QWidgetAction(self)
        holder.setDefaultWidget(self.field)
        self.addAction(holder)
        fill(self, entries, do)

    def step_down(self) -> None:
        super().step_down()
        if isinstance(self.activeAction(), QWidgetAction):
            super().step_down()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        text = event.text()
        if event.key() == Qt.Key.Key_Backspace:
            self._search(self.field.text()[:-1])
        elif text and text.isprintable():
            self._search(self.field.text() + text)
        else:
            super().keyPressEvent(event)

    def _search(self, text: str) -> None:
        self.field.setText(text)
        words = _plain(text).split()
        starts = [re.compile(rf"(?<![^\W\d]){re.escape(word)}") for word in words]
        every = _flattened(self._entries)
        found = [e for e in every if all(start.search(_plain(e.label)) for start in starts)]
        found.sort(key=lambda each: not _plain(each.label).startswith(_plain(text)))
        self.setActiveAction(self.actions()[0])
        for action in self.actions()[1:]:
            self.removeAction(action)
        shown = (found[:_MOST_FOUND] or [Entry("Nothing matches")]) if words else self._entries
        fill(self, shown, self._do)
        self.step_down()


def _plain(text: str) -> str:
    return text.casefold().replace("−", "-")


def _flattened(entries: Sequence[Entry], within: str = "") -> Iterator[Entry]:
    """Each is named along with its submenu, unless its own label says as much."""
    for entry in entries:
        if entry.children:
            yield from _flattened(entry.children, entry.label)
        elif entry.act:
            told = within == MORE or _plain(within) in _plain(entry.label)
            yield entry if told else entry.but(label=f"{within}: {entry.label}")


def fill(menu: Menu, entries: Sequence[Entry], do: Doer) -> None:
    menu.setToolTipsVisible(True)
    for entry in entries:
        if entry is GAP:
            menu.addSeparator()
        elif entry.later:
            submenu = menu.submenu(literal(entry.label))
            submenu.aboutToShow.connect(partial(_fill_once, submenu, entry.later, do))
        elif entry.children:
            fill(menu.submenu(literal(entry.label)), entry.children, do)
        else:
            action = menu.addAction(literal(entry.label))
            action.setToolTip(tooltip(entry.tip))
            action.setEnabled(entry.act is not None)
            action.setCheckable(entry.checked is not None)
            action.setChecked(bool(entry.checked))
            action.triggered.connect(lambda _=False, act=entry.act: do(act))


def _fill_once(menu: Menu, entries: Callable[[], Sequence[Entry]], do: Doer) -> None:
    if not menu.actions():
        fill(menu, entries(), do)


def _menu(parent: QWidget, entries: Sequence[Entry], do: Doer) -> Menu:
    if entries and entries[0] is SEARCH:
        menu: Menu = SearchMenu(parent, entries[1:], do)
    else:
        fill(menu := Menu(parent), entries, do)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def pop_up(parent: QWidget, at: QPoint, entries: Sequence[Entry], do: Doer) -> None:
    _open(_menu(parent, entries, do), at, by_key=not QGuiApplication.mouseButtons())


def drop_down(
    source: QWidget, entries: Sequence[Entry], do: Doer, part: QRect | None = None
) -> None:
    """Below a widget or a part of it, or else above: under the mouse, a slow click would choose."""
    menu, rect = _menu(source, entries, do), source.rect() if part is None else part
    below, height = source.mapToGlobal(rect.bottomLeft()), menu.sizeHint().height()
    above, room = below - QPoint(0, rect.height() + height), source.screen().availableGeometry()
    flips = below.y() + height > room.bottom() and above.y() >= room.top()
    _open(menu, above if flips else below, by_key=not source.underMouse())
    menu.aboutToHide.connect(partial(_follow_mouse, source))


def _follow_mouse(source: QWidget) -> None:
    """While a menu has the mouse, nothing tells the widget that it has left."""
    over = source.rect().contains(source.mapFromGlobal(QCursor.pos()))
    source.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, over)
    source.update()


def _open(menu: Menu, at: QPoint, *, by_key: bool) -> None:
    menu.popup(at)
    if by_key:
        menu.step_down()
