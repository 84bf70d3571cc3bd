"""Slow work on another thread, with its progress and a way to stop it."""

import atexit
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QThreadPool, Signal

Work = Callable[[Callable[[int, int], bool]], object]
"""It is given a function to report to, which answers whether to go on. It never touches Qt."""

_BETWEEN_REPORTS = 0.04
_LONGEST_WAIT_MS = 5000
_MOST_THREADS = 16
_STACK_BYTES = 16 * 1024 * 1024
"""As Python gives its own threads. The system's default on a Mac is too small for it."""


class _Workers(QObject):
    """It outlives every Job, so that a thread never signals from an object that has gone."""

    progressed = Signal(object, int, int)
    ended = Signal(object, object)

    def __init__(self) -> None:
        super().__init__()
        # The PDF library must never run on two threads at once.
        self.single = QThreadPool(self, maxThreadCount=1, stackSize=_STACK_BYTES)
        self.several = QThreadPool(self, maxThreadCount=_MOST_THREADS, stackSize=_STACK_BYTES)
        self.stops: set[threading.Event] = set()
        atexit.register(stop_all)

    def run(self, work: Work, stop: threading.Event) -> None:
        reported, has_begun = 0.0, False

        def report(done: int, total: int) -> bool:
            nonlocal reported, has_begun
            # The first result is never held back.
            if time.monotonic() - reported >= _BETWEEN_REPORTS or (done and not has_begun):
                reported, has_begun = time.monotonic(), bool(done)
                self.progressed.emit(stop, done, total)
            return not stop.is_set()

        outcome: Future[Any] = Future()
        if not stop.is_set():
            try:
                outcome.set_result(work(report))
            except Exception as error:
                outcome.set_exception(error)
        self.stops.discard(stop)
        if not stop.is_set():
            self.ended.emit(stop, outcome)


@cache
def _workers() -> _Workers:
    return _Workers()


def stop_all() -> bool:
    """Call before the program ends, which frees what the work uses. False if some is stuck."""
    workers = _workers()
    for stop in workers.stops.copy():
        stop.set()
    return all(pool.waitForDone(_LONGEST_WAIT_MS) for pool in (workers.single, workers.several))


class Job(QObject):
    progressed = Signal(int, int)
    ended = Signal(object)
    """With a Future, whose `result` gives the outcome or raises what the work raised."""

    def __init__(self, parent: QObject, *, alone: bool = True) -> None:
        """Work that reads no PDF need not run `alone`."""
        super().__init__(parent)
        workers = _workers()
        self._pool = workers.single if alone else workers.several
        self._stop: threading.Event | None = None
        workers.progressed.connect(self._progressed, Qt.ConnectionType.QueuedConnection)
        workers.ended.connect(self._ended, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> bool:
        return self._stop is not None

    def start(self, work: Work) -> None:
        self.cancel()
        self._stop = stop = threading.Event()
        self._on_deletion = self.destroyed.connect(lambda: stop.set())
        _workers().stops.add(stop)
        self._pool.start(partial(_workers().run, work, stop))

    def cancel(self) -> None:
        if self._stop:
            self._stop.set()
            QObject.disconnect(self._on_deletion)
        self._stop = None

    def _progressed(self, stop: threading.Event, done: int, total: int) -> None:
        if stop is self._stop:
            self.progressed.emit(done, total)

    def _ended(self, stop: threading.Event, outcome: Future[Any]) -> None:
        if stop is self._stop:
            self.cancel()
            self.ended.emit(outcome)
