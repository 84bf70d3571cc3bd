"""The box that asks for a new campaign's name and game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from swtracker import games
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.keys import ENTER, typed_text
from swtracker.ui.kit.layouts import across
from swtracker.ui.kit.name_box import NameBox


class NewCampaignBox(NameBox):
    about_one_campaign = False

    def __init__(self, parent: QWidget, game: str, create: Callable[[str, str], bool]) -> None:
        super().__init__(parent, "New campaign", "", "Create", lambda name: create(name, self.game))
        self.game = game
        buttons: list[QWidget] = []
        for word, title in games.TITLES.items():
            button = Button(title, kind="flat")
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.toggled.connect(partial(self._choose, word, button))
            button.setChecked(word == game)
            button.installEventFilter(self)
            buttons.append(button)
        layout = self.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertLayout(1, across(*buttons, None))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Enter creates the campaign, as its button says, from among the games too."""
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and typed_text(event) == ENTER:
            self._submit()
            return True
        return False

    def _choose(self, game: str, button: Button, on: bool) -> None:
        # Tab stops only at the chosen game and the arrows choose, so the ring never misleads.
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus if on else Qt.FocusPolicy.NoFocus)
        if on:
            self.game = game
