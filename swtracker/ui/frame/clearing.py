"""Emptying the main window, so that another game can move in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QToolBar, QWidget

_OWN = Qt.FindChildOption.FindDirectChildrenOnly


def clear_out(window: QMainWindow) -> QWidget:
    """Gives the widget that holds the old parts, which must be kept until it has been deleted.

    One of those parts is still running the command that changed the game, so none can go at once.
    """
    retired, bar = QWidget(), window.menuBar()
    for action in window.findChildren(QAction, options=_OWN):
        action.setShortcuts([])
        window.removeAction(action)
        action.setParent(retired)
    bar.clear()
    for menu in bar.findChildren(QMenu, options=_OWN):
        menu.deleteLater()
    for part in window.findChildren(QWidget, options=_OWN):
        if isinstance(part, QDockWidget):
            window.removeDockWidget(part)
            part.setParent(retired)
        elif isinstance(part, QToolBar):
            window.removeToolBar(part)
            part.setParent(retired)
        elif part.isWindow():
            part.close()
            part.deleteLater()
        elif type(part).__module__.startswith("swtracker."):
            part.setParent(retired)
    retired.deleteLater()
    return retired
