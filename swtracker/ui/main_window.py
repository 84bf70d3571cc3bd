"""The main window. It only puts the bars, docks and actions together, and routes loose keys.

It is shown before the campaign is read, so this module imports its parts only as it needs them.
"""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication, QKeyEvent, QStatusTipEvent
from PySide6.QtWidgets import QLabel, QTabWidget, QToolBar, QWidget

from swtracker.core.refusal import Refused
from swtracker.storage.preferences import Preferences
from swtracker.ui.campaigns.campaign_window import CampaignWindow
from swtracker.ui.kit.theme import look

if TYPE_CHECKING:
    from swtracker.app.session import Session
    from swtracker.core.events import Event
    from swtracker.ui.game_view import GameView

DEFAULT_SIZE = (1366, 768)


class MainWindow(CampaignWindow):
    def __init__(self, preferences: Preferences) -> None:
        self._playing = self._has_session = False
        super().__init__()
        self.preferences = preferences
        self.restyle()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.restyle)
        self.setContentsMargins(6, 0, 6, 6)
        self.setDockNestingEnabled(True)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        self.setAnimated(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        if not self.restoreGeometry(QByteArray.fromBase64(preferences.geometry.encode())):
            self.resize(*DEFAULT_SIZE)
        self.setWindowTitle("swtracker")
        self.setCentralWidget(
            QLabel("Opening the campaign…", alignment=Qt.AlignmentFlag.AlignCenter)
        )

    def load_session(self, session: "Session") -> None:
        from swtracker import games
        from swtracker.ui.action_table import Actions
        from swtracker.ui.actions import of_game
        from swtracker.ui.campaigns.campaign_menu import CampaignMenu
        from swtracker.ui.campaigns.opener import Opener
        from swtracker.ui.campaigns.warning_bar import ERROR_LOG, WarningBar
        from swtracker.ui.controller import CampaignController
        from swtracker.ui.frame.announcer import Announcer
        from swtracker.ui.frame.command_bar import CommandBar
        from swtracker.ui.frame.focus import Focus
        from swtracker.ui.frame.key_router import KeyRouter
        from swtracker.ui.frame.log_dock import LogDock
        from swtracker.ui.frame.phones import Phones
        from swtracker.ui.frame.player_screen import PlayerScreen
        from swtracker.ui.frame.top_bar import TopBar
        from swtracker.ui.frame.window_actions import window_actions
        from swtracker.ui.frame.workspaces import Workspaces
        from swtracker.ui.kit.layouts import down

        if notice := self.takeCentralWidget():
            notice.deleteLater()
        preferences = self.preferences
        self.controller = controller = CampaignController(session, self)
        package = games.PACKAGES[controller.campaign.state.game]
        view: GameView = import_module(f"swtracker.ui.{package}.view").View(controller, self)
        self.view = view
        self.prompt = view.prompt_dock()
        docks = {
            self.prompt.objectName(): lambda: self.prompt,
            "Log": lambda: LogDock(controller, view.inks, view.roll_chips, view.dice_tray),
            **view.docks,
        }
        self.workspaces = Workspaces(self, view.workspaces, docks, preferences.layouts)
        self.campaigns = CampaignMenu(self, controller)
        own = of_game(package, view.actions())
        if not self._has_session:
            self.player_screen = PlayerScreen(self, preferences, lambda name: self.table[name])
            self.phones = Phones(self, preferences, self.player_screen)
        shown = [*self.player_screen.serve(controller), *self.phones.serve(controller)]
        self.warnings = WarningBar(controller, preferences, Opener(self).open)
        # One toolbar holds both the top bar and the warnings: a saved layout would hide a second.
        top = QWidget()
        self.focus = Focus(self, controller, top, self._home, self._question)
        files = self.campaigns.actions(self.warnings.save_elsewhere())
        table = [*files, *own, *shown, *window_actions(self, self), ERROR_LOG]
        self.table: Actions = Actions(self, controller, table, preferences)
        self._keys = KeyRouter(top, controller, view, self.prompt, self.table)
        Announcer(top, controller, lambda: self.prompt.question)
        self.top_bar = TopBar(controller, view, self.table)
        self.command_bar = CommandBar(
            controller, preferences.commands, view.edition, self.table.act("rules")
        )
        self.player_screen.put_sign_in(self.command_bar)
        self.phones.put_sign_in(self.command_bar)
        top.setLayout(down(self.top_bar, self.warnings, spacing=0))
        self._add_bar("TopBar", top, Qt.ToolBarArea.TopToolBarArea)
        self._add_bar("CommandBar", self.command_bar, Qt.ToolBarArea.BottomToolBarArea)

        self.top_bar.workspace_chosen.connect(self.show_workspace)
        self.prompt.gold_shown.connect(self.top_bar.yield_gold)
        controller.changed.connect(self._refresh)
        controller.released.connect(self.focus.go_home)
        controller.workspace_wanted.connect(self._visit)
        controller.guest_wanted.connect(self.workspaces.host)
        controller.mode_wanted.connect(self._show_mode)
        controller.dock_wanted.connect(self._call_up)
        controller.answered.connect(self._show_answer)
        controller.outgrown.connect(self._reload_session)
        self.show_workspace(view.workspaces[0].name)
        self._refresh()
        self._has_session = True

    def _reload_session(self, session: "Session") -> None:
        from swtracker.ui.frame.clearing import clear_out

        old = self.controller
        self.workspaces.remember()
        self._retired = clear_out(self)
        self.load_session(session)
        # The command that changed the game has yet to say so.
        old.said.connect(self.controller.said)

    def show_open_failure(self, path: Path, refusal: Refused) -> None:
        from swtracker.app.open_failures import diagnose
        from swtracker.ui.campaigns.opener import Opener
        from swtracker.ui.campaigns.recovery_page import present

        self.setProperty("failure", str(refusal))
        present(Opener(self), diagnose(path, refusal))

    def restyle(self) -> None:
        look.apply(self.preferences.theme, self.preferences.zoom)

    def show_workspace(self, name: str) -> None:
        self.workspaces.show(name)
        self._playing = self.workspaces.playing
        self.table.enter_mode(self.workspaces.mode)
        self.controller.playing = self._playing
        self.top_bar.mark(name, playing=self._playing)
        self.prompt.refresh()
        self.focus.go_home()

    def _visit(self, name: str) -> None:
        if not self.workspaces.current or name != self.workspaces.current.name:
            self.show_workspace(name)

    def _call_up(self, title: str) -> None:
        if not (self.workspaces.current and title in self.workspaces.current.tabs):
            self.show_workspace(next(w.name for w in self.view.workspaces if title in w.tabs))
        self.workspaces.call_up(title)

    def _show_mode(self, mode: str) -> None:
        if mode != self.workspaces.mode:
            self.show_workspace(next(w.name for w in self.view.workspaces if w.mode == mode))

    def _add_bar(self, name: str, content: QWidget, area: Qt.ToolBarArea) -> None:
        bar = QToolBar(movable=False)
        bar.setObjectName(name)
        bar.addWidget(content)
        self.addToolBar(area, bar)

    def _refresh(self) -> None:
        # Qt would take [*] in a title for its own marker.
        self.setWindowTitle(f"{self.controller.title.replace('[*]', '[*][*]')} – swtracker")
        self.table.refresh()
        self.top_bar.refresh()

    def _home(self) -> QWidget:
        home = self.workspaces.home() or self.view.home()
        return home.focusProxy() or home

    def _question(self) -> str:
        question = self.prompt.question
        return question.title if self._playing and question.waits else ""

    def focusNextPrevChild(self, forward: bool) -> bool:
        if self._has_session:
            self.focus.tab(1 if forward else -1)
        return True

    def _show_answer(self, title: str, events: Sequence["Event"]) -> None:
        from swtracker.core.wording import sentence
        from swtracker.ui.help.help_window import HelpWindow

        lines = [(event.text, event.working) for event in events]
        HelpWindow(self, sentence(title), {title: lines}).show()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            assert isinstance(event, QKeyEvent)
            if self._playing and self._keys.overrides_shortcut(event):
                event.accept()
                return True
        elif event.type() == QEvent.Type.UpdateRequest:
            # A layout that is still waiting would have the window painted twice.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        elif isinstance(event, QStatusTipEvent) and event.tip():
            self.controller.said.emit(event.tip().strip(), False)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.focus.go_home()
        elif not (self._has_session and self._keys.take(event)):
            event.ignore()

    def save_all(self) -> None:
        if not self._has_session:
            return
        self.workspaces.remember()
        self.preferences.geometry = bytes(self.saveGeometry().toBase64().data()).decode()
        self.preferences.save()
        if store := self.controller.session.store:
            store.save()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._has_session:
            return
        from swtracker.ui.kit.handlers import Call

        self.save_all()
        if self.controller.do(Call(self.controller.session.check_leaving)):
            self.controller.session.close()
        else:
            self.warnings.refresh()
            event.ignore()
