"""A screen of the build's own, so that no window opens on the desktop and none is needed."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from installers.shell import Failed, need


@contextmanager
def display() -> Iterator[str]:
    """Gives the value for DISPLAY."""
    need("xvfb")
    reading, writing = os.pipe()
    options = ["-displayfd", str(writing), "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(
        ["Xvfb", *options, "-screen", "0", "1366x768x24"],
        pass_fds=[writing],
        stderr=subprocess.DEVNULL,
    ) as server:
        os.close(writing)
        try:
            with os.fdopen(reading) as answer:
                number = answer.readline().strip()
            if not number:
                raise Failed("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()
