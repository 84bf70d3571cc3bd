"""The top bar: workspaces, the round, undo, and the button that moves play on."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from swtracker.app import samples
from swtracker.ui.action_table import Actions
from swtracker.ui.controller import CampaignController
from swtracker.ui.game_view import GameView
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.controls import link
from swtracker.ui.kit.handlers import tooltip
from swtracker.ui.kit.layouts import across
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Placed, Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import look, px

_ROOMY = 1100


class TopBar(QWidget):
    workspace_chosen = Signal(str)

    def __init__(self, controller: CampaignController, view: GameView, actions: Actions) -> None:
        super().__init__()
        self._controller, self._view, self._actions = controller, view, actions
        self._playing = True
        self._pieces: Sequence[Piece] = ()
        spaces = (each for each in view.workspaces if not each.within)
        self._tabs = {each.name: Button(each.name, kind="flat") for each in spaces}
        group = QButtonGroup(self)
        for name, tab in self._tabs.items():
            tab.setCheckable(True)
            group.addButton(tab)
            tab.clicked.connect(lambda _=False, name=name: self.workspace_chosen.emit(name))
        self.headline = SheetView("Round", controller.do)
        self._buttons = {
            "undo": Button("Undo", glyph="undo"),
            "redo": Button(glyph="redo"),
            "next": Button(kind="primary"),
        }
        self._buttons["redo"].setAccessibleName("Redo")
        for action_id, button in self._buttons.items():
            button.clicked.connect(actions[action_id].trigger)
        self._right = across(*self._buttons.values(), spacing=8)
        self._tools: dict[str, Sequence[QWidget]] = {}
        self._sample = SheetView("Sample", controller.do, snug=True)
        tabs = across(*self._tabs.values(), self._sample)
        layout = across(tabs, self.headline, self._right, spacing=12, margins=(0, 2, 0, 6))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        look.changed.connect(self._label_buttons)

    def mark(self, workspace: str, *, playing: bool) -> None:
        space = next(each for each in self._view.workspaces if each.name == workspace)
        self._tabs[space.within or workspace].setChecked(True)
        self._playing = playing
        self._buttons["next"].setVisible(playing)
        self._show_tools(workspace)
        self.refresh()

    def yield_gold(self, elsewhere: bool) -> None:
        button = self._buttons["next"]
        button.relabel(button.label, button.key, "plain" if elsewhere else "primary")

    def _show_tools(self, workspace: str) -> None:
        if workspace not in self._tools:
            space = next(each for each in self._view.workspaces if each.name == workspace)
            self._tools[workspace] = space.tools()
            for tool in self._tools[workspace]:
                self._right.insertWidget(self._right.indexOf(self._buttons["next"]), tool)
        for name, tools in self._tools.items():
            for tool in tools:
                tool.setVisible(name == workspace)

    def refresh(self) -> None:
        campaign = [Text(self._controller.campaign.name[:60], bold=True, wraps=False)]
        pieces = self._view.headline() if self._playing else campaign
        if pieces != self._pieces:
            self._pieces = pieces
            self.headline.show_sheet(self._arrange)
        for action_id, button in self._buttons.items():
            action: QAction = self._actions[action_id]
            button.setEnabled(action.isEnabled())
            button.setToolTip(tooltip(action.iconText()))
        self._label_buttons()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._label_buttons()

    def _label_buttons(self) -> None:
        """A narrow window needs the room for the round."""
        roomy, action = self.width() >= px(_ROOMY), self._actions["next"]
        self._buttons["next"].relabel(action.text(), action.shortcut().toString() if roomy else "")
        self._buttons["undo"].relabel("Undo" if roomy else "")
        self._buttons["undo"].setAccessibleName("Undo")
        self._mark_sample(roomy)

    def _mark_sample(self, roomy: bool) -> None:
        """Renaming a sample makes it the GM's own."""
        new = self._actions.act("new")
        tip = "An invented campaign to try things on. Click to start your own"
        mark = Chip("Sample", "warn", act=new, tip=tip, gap=8)
        self._sample.show_lines([mark, link("Start your own", new)] if roomy else [mark])
        self._sample.setVisible(self._controller.campaign.name in samples.NAMES.values())

    def _arrange(self, sheet: Sheet) -> None:
        """In the middle of the window if it can be. The name is cut short before the rest wraps."""
        if not self._pieces:
            return
        name, *rest = self._pieces
        widths = [each.size().width() + px(each.gap) for each in self._pieces]
        spare = sheet.width - sum(widths)
        left = max(min((self.width() - sum(widths)) // 2 - self.headline.x(), spare), 2)
        width = max(name.size().width() + min(spare - 2, 0), min(name.size().width(), px(90)))
        sheet.height = 2
        sheet.flow(rest, left + width + px(name.gap))
        sheet.height = max(sheet.height, name.size().height() + 2) + 2
        place = sheet.put(name, left, (sheet.height - name.size().height()) // 2, width)
        sheet.placed = [Placed(place, name), *sheet.placed[:-1]]
