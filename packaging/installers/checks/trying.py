"""What the checks of every system share."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from installers import project
from installers.shell import Failed, Word, call, environment, need, say

SCREENSHOTS = project.BUILD / "screenshots"
PARTY = "new hero Zoë: Attributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6\n"
STALE = f"{project.CONTENTS}/from-an-older-version/stale.txt"
_PATIENCE_S = 120


def passed(what: str) -> None:
    say(f"ok: {what}")


def expect(holds: object, what: str, seen: object = "") -> None:
    if not holds:
        raise Failed(f"It is not so that {what}\n{seen}".strip())
    passed(what)


def built(file: Path) -> Path:
    if not file.exists():
        raise Failed(f"There is no {file} to check; build it first")
    return file


def self_tested(output: str, what: str, platform: str) -> None:
    """Its exit status has been seen. It cannot know of a module that was left out altogether."""
    whole = f"Modules: imported {len(project.modules())}\n" in output
    real = f"frozen, on Qt's {platform} " in output and "not frozen" not in output
    expect(whole and real, f"{what} passes its self-test, with every module", output)


def has_licences(contents: Path) -> None:
    names = ("Qt/LGPL-3.0.txt", "Qt/GPL-3.0.txt", "Python/LICENSE.txt", "Inter/LICENSE.txt")
    there = all((contents / "licences" / name).is_file() for name in names)
    expect(there and any(contents.glob("licences/PDFium/**/pdfium.txt")), "it has the licences")


def add_stale_file(program: Path) -> None:
    (program / STALE).parent.mkdir()
    (program / STALE).write_text("The new version has no such file.\n")


def snapshot(*places: Path) -> dict[Path, bytes]:
    """Each file that is, or is under, one of them."""
    paths = (path for place in places for path in (place, *place.rglob("*")))
    return {path: path.read_bytes() for path in paths if path.is_file()}


def intact(kept: Mapping[Path, bytes], after: str) -> None:
    lost = [file for file, data in kept.items() if not file.exists() or file.read_bytes() != data]
    expect(kept and not lost, f"all {len(kept)} of the user's files are the same {after}", lost)


def round_of(reply: str) -> int:
    """From what `swtracker run --json` printed."""
    return int(json.loads(reply.splitlines()[-1])["round"])


def until(happened: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_S
    while not happened():
        if time.monotonic() > deadline:
            raise Failed(f"Gave up waiting for {what}")
        time.sleep(0.2)


class Window:
    """A program on the check's own screen, worked by real keys."""

    def __init__(self, process: subprocess.Popen[bytes], display: str) -> None:
        self._process, self._env = process, {"DISPLAY": display, "LC_ALL": "C.UTF-8"}
        self._id = ""

    def await_title(self, pattern: str) -> None:
        def found() -> str:
            if self._process.poll():
                raise Failed(f"{self._process.args!r} ended with {self._process.returncode}")
            search = ["xdotool", "search", "--onlyvisible", "--name", pattern]
            ids = subprocess.run(search, env=environment(self._env), capture_output=True).stdout
            self._id = ids.decode().partition("\n")[0]
            return self._id

        until(found, f"a window called {pattern}")
        time.sleep(1)

    def press(self, key: str) -> None:
        call("xdotool", "windowfocus", "--sync", self._id, "sleep", ".3", "key", key, env=self._env)
        time.sleep(1)

    def photograph(self, name: str) -> None:
        SCREENSHOTS.mkdir(parents=True, exist_ok=True)
        call("import", "-window", "root", SCREENSHOTS / f"{name}.png", env=self._env)

    def status(self) -> int | None:
        until(lambda: self._process.poll() is not None, "the program to end")
        return self._process.poll()


@contextmanager
def window(command: Sequence[Word], title: str, env: Mapping[str, str]) -> Iterator[Window]:
    need("xdotool", "imagemagick")
    nowhere = subprocess.DEVNULL  # Under wine, Python does not start if one of these is a file.
    with subprocess.Popen(
        command, env=environment(env), stdin=nowhere, stdout=nowhere, stderr=nowhere
    ) as process:
        try:
            shown = Window(process, env["DISPLAY"])
            shown.await_title(title)
            yield shown
        finally:
            process.kill()


def deal_and_quit(shown: Window, picture: str) -> None:
    shown.press("space")
    shown.photograph(picture)
    shown.press("ctrl+q")
    expect(shown.status() == 0, f"the window opens and quits; see {SCREENSHOTS / picture}.png")
