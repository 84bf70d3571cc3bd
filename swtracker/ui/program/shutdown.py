"""Saving when the system ends the program: at logout, at shutdown, or by a signal."""

import signal
import socket
from collections.abc import Callable

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

_SIGNALS = ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK")


def end_in_good_order(app: QApplication, save: Callable[[], None]) -> None:
    """`save` must not close anything, since another program may yet call off a logout."""
    app.commitDataRequest.connect(lambda _: save())
    # A handler would wait for Python to run, and then break into whatever command that was.
    ends = socket.socketpair()
    ends[1].setblocking(False)
    signal.set_wakeup_fd(ends[1].fileno())
    for name in _SIGNALS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: None)

    def end() -> None:
        ends[0].recv(64)
        save()
        app.exit(0)

    QSocketNotifier(ends[0].fileno(), QSocketNotifier.Type.Read, app).activated.connect(end)
