"""The top bar's buttons for the docks that are on call."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.layouts import across
from swtracker.ui.kit.theme import look, px

_ROOMY = 1200


class Toggles(QWidget):
    """A narrow or zoomed window needs their room for the round, and has the docks as tabs."""

    def __init__(self, window: QWidget, docks: Sequence[Dock]) -> None:
        super().__init__()
        self._window, self._buttons = window, [_toggle(each) for each in docks]
        self.setLayout(across(*self._buttons, spacing=8))
        window.installEventFilter(self)
        look.changed.connect(self._fit)
        self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        for button in self._buttons:
            button.setVisible(self._window.width() >= px(_ROOMY))


def _toggle(dock: Dock) -> Button:
    button = Button(dock.windowTitle(), kind="flat")
    button.setCheckable(True)
    button.setChecked(dock.isVisible())
    button.setToolTip(f"Show or hide the {dock.windowTitle()} panel")
    button.clicked.connect(lambda: dock.setVisible(button.isChecked()))
    dock.visibilityChanged.connect(button.setChecked)
    return button
