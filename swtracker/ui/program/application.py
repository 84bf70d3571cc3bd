"""Qt's application, which is also where macOS sends the files that it wants opened."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """A subclass, since an event filter here would be called for every event of every widget."""

    waiting: Path | None = None
    """A file that came before there was a window to open it in."""
    open_file: Callable[[Path], None] | None = None

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(arguments)
        # As a Mac is first set up, Tab would pass over every button and chip.
        self.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return super().event(event)
        if self.open_file:
            self.open_file(Path(event.file()))
        else:
            self.waiting = Path(event.file())
        return True
