"""Takes files or text that are dropped anywhere on a window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.pieces import write
from swtracker.ui.kit.theme import colour, px

Load = list[Path] | str


def load_of(mime: QMimeData) -> Load:
    """Files if there are any, else text. A link is never followed."""
    files = [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]
    return files or mime.text()


class DropZone(QWidget):
    """It covers the window during a drag, so that no field takes a file's name for its text."""

    def __init__(
        self,
        window: QWidget,
        hint: str,
        take: Callable[[Load], object],
        wants: Callable[[Load], bool] | None = None,
    ) -> None:
        """What it does not want is offered to the zones that were made before it."""
        super().__init__(window)
        self._hint, self._take, self._wants = hint, take, wants or bool
        self.takes_anything = wants is None
        self.hide()
        self.setAcceptDrops(True)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or event.type() == QEvent.Type.DragMove:
            return False
        load = load_of(event.mimeData())
        if event.source() is not None or not (load and self._wants(load)):
            return False
        if isinstance(event, QDragEnterEvent):
            self.dragEnterEvent(event)
        else:
            self.dropEvent(event)
        return True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Any other action would have the sender delete what it has handed over.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.setGeometry(self.window().rect())
        self.show()
        self.raise_()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self.hide()
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.window().activateWindow()
        self._take(load_of(event.mimeData()))

    def enterEvent(self, event: QEvent) -> None:
        # The mouse is free again, so the drag ended without telling.
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.88)
            painter.fillRect(self.rect(), colour("window"))
            painter.setOpacity(1)
            frame = self.rect().adjusted(px(24), px(24), -px(24), -px(24))
            glyphs.box(painter, frame, px(14), outline="accent_line", weight=2, dashed=True)
            write(painter, frame, self._hint, "text", 22, bold=True)
