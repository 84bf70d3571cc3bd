"""Errors that nobody expected: written to a log of bounded size, and kept for the window."""

import faulthandler
import os
import re
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path

from swtracker import __version__
from swtracker.storage import paths

LARGEST = 500_000
"""In bytes. A longer log takes the place of the one before it."""
_LONGEST_ENTRY = 20_000
_QUIET_SECONDS = 300
"""Before the same error is reported again. One in painting comes back with every frame."""
_FATAL = re.compile("Fatal Python error|access violation|stack overflow")
"""Windows also records exceptions that the system goes on to handle."""

unseen: list[str] = []
"""The latest, until the GM dismisses it."""
_reported: dict[object, float] = {}
_writing = threading.RLock()


def path() -> Path:
    return paths.logs() / "errors.log"


def install() -> None:
    """From here on, an error on any thread is reported and the program carries on."""
    sys.excepthook = lambda kind, error, trace: report(error)
    threading.excepthook = lambda event: report(event.exc_value)
    sys.unraisablehook = lambda event: report(event.exc_value)
    with suppress(OSError):
        _watch_for_crashes()


def report(error: BaseException | None) -> None:
    if error is None or isinstance(error, SystemExit):
        return
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)]
    place, now = (type(error), *frames[-1:]), time.monotonic()
    if place in _reported and now - _reported[place] < _QUIET_SECONDS:
        return
    _reported[place] = now
    _tell(f"Something went wrong ({summary(error)})", "".join(traceback.format_exception(error)))


def summary(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip().splitlines()[0][:120]


def _tell(headline: str, details: str) -> None:
    unseen[:] = [headline]
    head = f"{time.strftime('%Y-%m-%d %H:%M:%S')} swtracker {__version__} on {sys.platform}"
    entry = f"{head}\n{details[-_LONGEST_ENTRY:]}\n"
    with _writing, suppress(OSError):
        log = path()
        log.parent.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):
            if log.stat().st_size > LARGEST:
                log.replace(log.with_name("errors.old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(entry)
    if sys.stderr:
        with suppress(OSError, ValueError):
            sys.stderr.write(entry)


def _watch_for_crashes() -> None:
    """A crash in Qt ends the program at once, so it is told of at the next start."""
    crashes = paths.logs() / "crash.log"
    crashes.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        if _FATAL.search(last := crashes.read_text(encoding="utf-8", errors="replace")):
            _tell("swtracker crashed when it was last used", last[:_LONGEST_ENTRY])
    faulthandler.enable(
        os.open(crashes, os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND, 0o666)
    )
