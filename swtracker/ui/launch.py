"""Starting the window."""

import gc
import os
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QDeadlineTimer, QEventLoop, QThread, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from swtracker.core.refusal import Refused
from swtracker.storage import paths
from swtracker.storage.preferences import Preferences
from swtracker.ui.application import Application
from swtracker.ui.main_window import MainWindow

_IDLE_MS = 300
_LONGEST_WAIT_MS = 200
"""For the desktop to put the window on screen, which it never does if that is minimized."""


def application() -> QApplication:
    existing = QApplication.instance()
    if isinstance(existing, QApplication):
        return existing
    # Qt would abort, with pages of advice that do not name the cause.
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise Refused("There is no display to open the window on; `swtracker run` needs none")
    app = Application(["swtracker"])
    app.setDesktopFileName("swtracker")
    app.setWindowIcon(QIcon(str(paths.resource("icons", "swtracker.png"))))
    return app


def open_window(campaign: Path | None) -> MainWindow:
    """Show the window on that campaign, else the last one, else a fresh copy of the sample.

    If the campaign will not open, the window says why, and has no desk until another does.
    """
    app = application()
    window = MainWindow(Preferences.load())
    _paint_frame(window)

    from swtracker.ui.opener import Opener

    opener = Opener(window)
    if isinstance(app, Application):
        opener.resume(app.waiting or campaign)
        app.waiting, app.open_file = None, opener.open_sent
    else:
        opener.resume(campaign)
    return window


def _paint_frame(window: MainWindow) -> None:
    """The rules and panels take longer to load than Qt does. Keys pressed meanwhile will wait."""
    room = window.screen().availableGeometry()
    cramped = room.width() <= window.width() or room.height() <= window.height()
    on_a_desktop = QApplication.platformName() != "offscreen"
    if cramped and on_a_desktop and not window.preferences.geometry:
        window.showMaximized()
    else:
        window.show()
    patience = QDeadlineTimer(_LONGEST_WAIT_MS)
    while not (window.windowHandle().isExposed() or patience.hasExpired()):
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        QThread.msleep(1)


def start(campaign: Path | None) -> MainWindow:
    # What start-up makes lives as long as the program, so the collector need never look at it.
    gc.disable()
    try:
        return open_window(campaign)
    finally:
        gc.freeze()
        gc.enable()


def run(campaign: Path | None) -> int:
    window = start(campaign)
    sys.excepthook = lambda *error: _report(window, *error)
    # While the GM is still taking the window in, so that the first key does not wait for it.
    if furnished := hasattr(window, "desk"):
        QTimer.singleShot(_IDLE_MS, window.desk.campaign.game.verbs)
    # With no screen, nobody could answer a window that says why the campaign will not open.
    answerable = furnished or QApplication.platformName() != "offscreen"
    try:
        status = application().exec() if window.isVisible() and answerable else 0
    finally:
        if furnished := hasattr(window, "desk"):
            window.desk.session.close()
    if not furnished:
        raise Refused(window.property("setback"))
    return status


def _report(
    window: MainWindow, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An unexpected error is logged and shown, and play goes on."""
    details = "".join(traceback.format_exception(kind, error, trace))
    log = paths.logs() / "errors.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
    if hasattr(window, "desk"):
        window.desk.said.emit(f"Something went wrong ({kind.__name__}); details are in {log}", True)
