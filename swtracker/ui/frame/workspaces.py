"""Which docks are where: each workspace's default layouts, and those that the GM left it in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QByteArray, QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QMainWindow, QTabBar

from swtracker.ui.game_view import PLAY, Column, Workspace
from swtracker.ui.kit.dialog_fitter import DialogFitter
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.theme import px

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical
_WIDE, _USUAL, _SMALL = (1700, 800), (1200, 610), (1020, 520)
"""The least window that each kind of layout is for, at 100% zoom."""
_SMALLEST = (800, 420)
_GUEST_WIDTH = 380


class Workspaces(QObject):
    def __init__(
        self,
        window: QMainWindow,
        spaces: Sequence[Workspace],
        makers: Mapping[str, Callable[[], Dock]],
        layouts: dict[str, str],
    ) -> None:
        for former in window.findChildren(Workspaces):
            # Another game's, whose docks are gone.
            former.current = None
            former.deleteLater()
        super().__init__(window)
        self._window, self._makers, self._layouts = window, makers, layouts
        self._spaces = {space.name: space for space in spaces}
        self._made: dict[str, Dock] = {}
        self._guest: tuple[Dock, QByteArray] | None = None
        """A dock that belongs to no workspace, and the layout that it interrupted."""
        self._columns: Sequence[Column] = ()
        self._own_layout = False
        """The GM has moved something in it, so it is no longer the default."""
        self._were_closed: list[Dock] = []
        self.current: Workspace | None = None
        # Left to itself, Qt would grow the window past the screen to suit the docks.
        window.setMinimumSize(*_SMALLEST)
        window.installEventFilter(self)
        DialogFitter(window, self)
        self._resized = QTimer(self, singleShot=True, interval=0)
        self._resized.timeout.connect(self.refit)

    def dock(self, title: str) -> Dock:
        if title not in self._made:
            made = self._made[title] = self._makers[title]()
            # A saved layout places only the window's own children.
            made.setParent(self._window)
            made.hide()
            made.topLevelChanged.connect(self.note_move)
        return self._made[title]

    def make_ahead(self) -> Iterator[object]:
        """Make the other workspaces' docks a step at a time, so that a first visit is quick."""
        for space in (each for each in self._spaces.values() if not each.within):
            for title in (t for column in space.columns for ts in column.places for t in ts):
                yield (dock := self.dock(title))
                dock.ensurePolished()
                yield dock

    @property
    def mode(self) -> str:
        return self.current.mode if self.current else ""

    @property
    def playing(self) -> bool:
        return self.mode == PLAY

    def home(self) -> Dock | None:
        return self.dock(self.current.home) if self.current and self.current.home else None

    def show(self, name: str) -> None:
        self.remember()
        self.current = self._spaces[name]
        self._arrange()

    def _arrange(self) -> None:
        self._columns = self._fitting()
        if not self._restored(self._layouts.get(self._key(), "")):
            self.reset()
        self._own_layout, self._were_closed = False, self._closed()

    def _restored(self, layout: str) -> bool:
        own = self._docks()
        others = [dock for dock in self._made.values() if dock not in own]
        for dock in others:
            # Qt would keep a place for it.
            dock.hide()
            self._window.removeDockWidget(dock)
        if not self._window.restoreState(QByteArray.fromBase64(layout.encode())):
            return False
        for dock in others:
            dock.hide()
        for dock in own:
            dock.follow_tabs()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._resized.start()
        elif event.type() == QEvent.Type.MouseButtonRelease:
            self.note_move()
        return False

    def note_move(self) -> None:
        self._own_layout = True

    def refit(self) -> None:
        """After a change of zoom or of the window's size."""
        if not self.current or self._columns is self._fitting():
            return
        guest, focused = self._guest and self._guest[0], self._window.focusWidget()
        self.host(None)
        # The change has squeezed or stretched this layout, so only the GM's own is worth keeping.
        if self._own_layout or self._closed() != self._were_closed:
            self.remember()
        self._arrange()
        self.host(guest)
        if focused and focused.isVisible():
            focused.setFocus()

    def _has_room(self, width: int, height: int) -> bool:
        return self._window.width() >= px(width) and self._window.height() >= px(height)

    def _fitting(self) -> Sequence[Column]:
        space = self.current
        assert space is not None
        if self._has_room(*_USUAL):
            return (self._has_room(*_WIDE) and space.wide) or space.columns
        return (not self._has_room(*_SMALL) and space.tiny) or space.small or space.columns

    def call_up(self, title: str) -> None:
        assert self.current is not None
        dock = self.dock(title)
        if dock.isHidden():
            host = (
                self.dock(self.current.tabs[title]) if self._has_room(*_USUAL) else self._largest()
            )
            host.show()
            self._window.tabifyDockWidget(host, dock)
        dock.bring_up()

    def host(self, guest: Dock | None) -> None:
        """Show a dock at the right, or as a tab if room is short. None puts it away again."""
        window = self._window
        if self._guest and self._guest[0] is not guest:
            (leaving, layout), self._guest = self._guest, None
            window.removeDockWidget(leaving)
            window.restoreState(layout)
        if guest and not self._guest and self.current:
            self._guest = (guest, window.saveState())
            if self._has_room(*_USUAL):
                self._seat(guest)
            else:
                window.tabifyDockWidget(self._largest(), guest)
        if guest:
            guest.bring_up()

    def _seat(self, guest: Dock) -> None:
        """The widest column gives way; a laptop has no room for a fourth."""
        window, stacks = self._window, self._stacks()
        if len(stacks) > 2 and not self._has_room(*_WIDE):
            for dock in stacks[-1]:
                dock.hide()
        shown = [[dock for dock in stack if not dock.isHidden()] for stack in stacks]
        tops = [stack[0] for stack in shown if stack]
        widths = [top.width() for top in tops]
        own = min(px(_GUEST_WIDTH), window.width() * 3 // 10)
        if len(widths) > 2:
            widths = _shares(widths, window.width() - own)
        elif widths:
            widths[widths.index(max(widths))] += window.width() - own - sum(widths)
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, guest, _ACROSS)
        guest.show()
        window.resizeDocks([*tops, guest], [*widths, own], _ACROSS)

    def remember(self) -> None:
        self.host(None)
        if self.current:
            state = self._window.saveState().toBase64()
            self._layouts[self._key()] = bytes(state.data()).decode()

    def reset(self) -> None:
        assert self.current is not None
        self.host(None)
        window, columns = self._window, self._columns
        for dock in self._made.values():
            if dock.isFloating():
                dock.setFloating(False)
            # Qt remembers a removed dock as it was, and a restored layout would show it again.
            dock.hide()
            window.removeDockWidget(dock)
        if window.findChild(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly):
            # It also keeps emptied tab bars, out of sight but in the Tab key's way.
            window.restoreState(QMainWindow().saveState())
        stacks = self._stacks()
        tops = [stack[0] for stack in stacks]
        for top in tops:
            window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, top, _ACROSS)
            top.show()
        # Widths come first: in a narrow column, text wraps and takes the others' height.
        widths = _shares([each.share for each in columns], window.width())
        window.resizeDocks(tops, widths, _ACROSS)
        for stack in stacks:
            for above, below in pairwise(stack):
                window.splitDockWidget(above, below, _DOWN)
                below.show()
        for first, *others in (titles for column in columns for titles in column.places):
            for title in others:
                window.tabifyDockWidget(self.dock(first), self.dock(title))
                self.dock(title).show()
            self.dock(first).raise_()
        for dock in self._docks():
            dock.follow_tabs()
        window.resizeDocks(tops, widths, _ACROSS)
        for column, stack in zip(columns, stacks, strict=True):
            window.resizeDocks(stack, _shares(list(column.docks.values()), window.height()), _DOWN)
        if layout := window.layout():
            layout.activate()

    def panel_entries(self) -> list[Entry]:
        closable = Dock.DockWidgetFeature.DockWidgetClosable
        return [
            Entry(
                dock.windowTitle(),
                Call(dock.bring_up if dock.isHidden() else dock.hide),
                not dock.isHidden(),
            )
            for dock in self._docks()
            if dock.features() & closable
        ]

    def _closed(self) -> list[Dock]:
        return [dock for dock in self._docks() if dock.isHidden()]

    def _largest(self) -> Dock:
        return self.dock(max(self._columns, key=lambda each: each.share).largest)

    def _stacks(self) -> list[list[Dock]]:
        """Each column's docks, with only the first of those that are tabs."""
        return [[self.dock(titles[0]) for titles in each.places] for each in self._columns]

    def _docks(self) -> list[Dock]:
        places = (titles for column in self._columns for titles in column.places)
        return [self.dock(title) for titles in places for title in titles]

    def _key(self) -> str:
        """A layout saved for another set of docks would leave the new ones nowhere."""
        assert self.current is not None
        places = ", ".join(place for column in self._columns for place in column.docks)
        wide = ", wide" if self._columns is self.current.wide else ""
        return f"{self.current.name}{wide}: {places}"


def _shares(shares: list[int], whole: int) -> list[int]:
    return [whole * share // sum(shares) for share in shares]
