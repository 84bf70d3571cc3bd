"""Fields that show a saved value, and hand over what was typed when the GM is done with them."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from swtracker.ui.kit.keys import ENTERS, asks_about_undo
from swtracker.ui.kit.theme import px

_PAUSE_MS = 1200
_AWAY_BRIEFLY = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class SavingField(QLineEdit):
    """Enter or leaving it finishes, and Escape puts the value back. Undo is the campaign's."""

    finished = Signal(str)
    entered = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self._value = ""
        self.editingFinished.connect(self.finish)

    def show_value(self, value: str) -> None:
        """What is half typed is left alone."""
        self._value = value
        if not self.isModified() and self.text() != value:
            self.setText(value)
            self.setCursorPosition(0)

    def finish(self) -> None:
        if self.isModified():
            self.setModified(False)
            self.finished.emit(self.text())
            self.show_value(self._value)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # A long value is known by its start. A pop-up menu may still want the selection.
        if event.reason() not in _AWAY_BRIEFLY:
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        return False if asks_about_undo(event) and not self.isModified() else super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTERS:
            self.finish()
            self.selectAll()
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self._value)
        else:
            super().keyPressEvent(event)


class SavingText(QPlainTextEdit):
    """Several lines, which it grows to hold. A pause in the typing finishes too."""

    finished = Signal(str)

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.finish)
        self.textChanged.connect(self._pause.start)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def show_value(self, value: str) -> None:
        if not self.document().isModified() and self.toPlainText() != value:
            self.setPlainText(value)

    def finish(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self.finished.emit(self.toPlainText())

    def _fit(self) -> None:
        lines = min(max(int(self.document().size().height()), 2), 12)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + px(26))

    def event(self, event: QEvent) -> bool:
        if asks_about_undo(event):
            self.finish()
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish()
        super().focusOutEvent(event)
