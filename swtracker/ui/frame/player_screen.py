"""The GM's side of the player screen: its menu and keys, and keeping it up to date.

Nothing that builds or paints a board is imported until the screen is first opened.
"""

import warnings
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from swtracker import games
from swtracker.storage.preferences import FoeWounds, Preferences
from swtracker.ui.actions import Action, Listing
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import pressed_key
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip
from swtracker.ui.kit.sheet_view import SheetView

if TYPE_CHECKING:
    from swtracker.ui.player.displays import Displays
    from swtracker.ui.player.invitation import Invitation
    from swtracker.ui.player.window import PlayerWindow

_MENU = "View/Player screen"
_WOUNDS: dict[FoeWounds, str] = {"none": "Not shown", "words": "In words", "exact": "Exact"}
_LAG_MS = 30
"""So that the GM's own window is painted first, and a burst of changes only once."""
_SAFE_IN_VIEW = ("next", "undo", "redo", "curtain", "player-screen", "player-full")


class PlayerScreen(QObject):
    """There is one for a main window. It outlasts a change of game, which a controller does not."""

    settings_changed = Signal()
    """The curtain or the wording of foes' Wounds, which the phones follow too."""

    def __init__(
        self, main: QWidget, preferences: Preferences, action: Callable[[str], QAction]
    ) -> None:
        super().__init__(main)
        self._main, self._preferences, self._action = main, preferences, action
        self.window: PlayerWindow | None = None
        self._displays: Displays | None = None
        self.curtained = False
        self._invitation: Invitation | None = None
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._lag.timeout.connect(self._refresh)

    def serve(self, controller: CampaignController) -> list[Action | Listing]:
        """Follow this controller from now on. Gives the rows for its action table."""
        self._controller = controller
        controller.changed.connect(self._follow)
        self._follow()
        show = partial(Action, menu=_MENU)
        return [
            show(
                "player-screen",
                label="Show the player screen",
                act=self._toggle,
                keys=("F5",),
                checked=lambda: self.window is not None,
            ),
            show(
                "curtain",
                label="Curtain over the player screen",
                act=self._draw_curtain,
                keys=("F9",),
                checked=lambda: self.curtained,
            ),
            show(
                "player-full",
                label="Full screen for the players",
                act=self._toggle_full,
                keys=("F11", "Shift+F5"),  # A Mac keeps F11 for showing its desktop.
                checked=self._is_full,
            ),
            Listing(f"{_MENU}/Display", self._display_entries),
            Listing(f"{_MENU}/Foes' Wounds", self._wound_entries),
        ]

    def put_sign_in(self, bar: QWidget) -> None:
        self.sign = SheetView("Player screen", self._controller.do, snug=True)
        if layout := bar.layout():
            layout.addWidget(self.sign)
        self._show_sign()

    def invite(self, invitation: "Invitation | None") -> None:
        """Show the phones' code beside the board, or stop."""
        self._invitation = invitation
        self._refresh()

    def open(self) -> None:
        if self.window is None:
            self._made().open()

    @property
    def lagging(self) -> bool:
        return self._lag.isActive()

    def _is_full(self) -> bool:
        return self.window is not None and self.window.isFullScreen()

    def _covers_main(self) -> bool:
        if not (self.window and self._displays and self._is_full()):
            return False
        # Under Wayland, Qt may be wrong about where a window is.
        return self._main.screen() in (self.window.screen(), self._displays.filled)

    def _display_entries(self) -> list[Entry]:
        def entry(number: int) -> Entry:
            screen = QGuiApplication.screens()[number]
            size = screen.size() * screen.devicePixelRatio()
            name = f"{number + 1}: {screen.model() or screen.name()}".strip(": ")
            own = " (yours)" if screen is self._main.screen() else ""
            filled = self.window is not None and self._is_full() and self.window.screen() is screen
            return Entry(
                f"{name}, {size.width()}×{size.height()}{own}", Call(self._choose, number), filled
            )

        return [entry(number) for number in range(len(QGuiApplication.screens()))]

    def _wound_entries(self) -> list[Entry]:
        chosen = self._preferences.foe_wounds
        return [Entry(text, Call(self._set_wounds, w), w == chosen) for w, text in _WOUNDS.items()]

    def _sign_entries(self) -> list[Entry]:
        return [
            Entry("Curtain", Call(self._draw_curtain), self.curtained),
            Entry("Full screen", Call(self._toggle_full), self._is_full()),
            Entry("Display", children=self._display_entries()),
            Entry("Foes' Wounds", children=self._wound_entries()),
            GAP,
            Entry("Close the player screen", Call(self._toggle)),
        ]

    def _show_sign(self) -> None:
        """The GM sits behind the screen, and cannot see what it shows."""
        text, tone = ("Curtain down", "warn") if self.curtained else ("Player screen on", "good")
        tip = "The player screen is " + ("curtained" if self.curtained else "showing play")
        self.sign.show_lines([Chip(text, tone, caret=True, menu=self._sign_entries, tip=tip)])
        self.sign.setVisible(self.window is not None)

    def _toggle(self) -> None:
        if self.window:
            self.window.close()
        else:
            self._made().open()

    def _draw_curtain(self) -> None:
        """A closed screen opens behind it, so that nothing shows even for a moment."""
        self.curtained = not self.curtained
        self.settings_changed.emit()
        self.open()
        self._refresh()
        self._show_sign()

    def _toggle_full(self) -> None:
        if self.window is None:
            self._toggle()
            self._set_full(True)
        else:
            self._set_full(not self._is_full())

    def _set_full(self, full: bool) -> None:
        if full != self._is_full():
            self._made().set_full(full)

    def _choose(self, number: int) -> None:
        for screen in QGuiApplication.screens()[number : number + 1]:
            self._made().choose(screen)

    def _set_wounds(self, shown: FoeWounds) -> None:
        self._preferences.foe_wounds = shown
        self.settings_changed.emit()
        self._preferences.save()
        self._refresh()

    def _made(self) -> "Displays":
        if self._displays is None:
            from swtracker.ui.player.awake import stay_awake
            from swtracker.ui.player.displays import Displays
            from swtracker.ui.player.window import PlayerWindow

            self.window = window = PlayerWindow()
            stay_awake(window)
            self._displays = Displays(window, self._main, self._preferences.player_screen)
            self._displays.moved.connect(self._moved)
            window.full_screen_wanted.connect(self._set_full)
            window.key_pressed.connect(self._take_key)
            window.closing.connect(self._closed)
            self._main.installEventFilter(self)
            if app := QApplication.instance():
                # A signal ends the program without closing the main window.
                app.aboutToQuit.connect(window.close)
            self._refresh()
            self._show_sign()
        return self._displays

    def _moved(self, news: str) -> None:
        self._preferences.save()
        if news:
            self._controller.said.emit(news, False)
        elif self.window and self._is_full():
            # Over the main window it needs the keyboard for Esc. Elsewhere it must not have it.
            (self.window if self._covers_main() else self._main).activateWindow()

    def _closed(self) -> None:
        if self.window and self._displays:
            self._displays.remember()
            self._preferences.save()
            self._main.removeEventFilter(self)
            # Until it is deleted, since it is still handling its own closing.
            self._retired = self.window
            self.window.deleteLater()
            self.window, self._displays, self.curtained = None, None, False
            self.settings_changed.emit()
            self._show_sign()

    def _follow(self) -> None:
        if self.window and not self.lagging:
            self._lag.start()

    def _refresh(self) -> None:
        if self.window is None:
            return
        from swtracker.core.board import Board

        self.window.show_invitation(self._invitation)
        campaign = self._controller.campaign
        if self.curtained:
            self.window.show_board(Board(campaign.name))
            return
        wounds = self._preferences.foe_wounds
        self.window.show_board(games.board(campaign.name, campaign.state, wounds))

    def _take_key(self, key: QKeyEvent) -> None:
        if not self._covers_main():
            self._pass_on(key)
        elif key.key() == Qt.Key.Key_Escape:
            self._set_full(False)
        else:
            # The table may be watching this very display, so the main window stays behind.
            for action in map(self._action, _SAFE_IN_VIEW):
                if QKeySequence(pressed_key(key)) in action.shortcuts():
                    action.trigger()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Minimizing hides the main window too, but that comes from the desktop.
        if event.type() == QEvent.Type.Hide and not event.spontaneous() and self.window:
            self.window.close()
        return False

    def _pass_on(self, key: QKeyEvent) -> None:
        """Under Wayland a new window gets the keyboard, and the desktop may not hand it back."""
        self._main.activateWindow()
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            # Only this makes fields and shortcuts work without the desktop's leave.
            QApplication.setActiveWindow(self._main)
        receiver = QApplication.activePopupWidget() or QApplication.focusWidget() or self._main
        QApplication.sendEvent(receiver, key)
