"""A copy in the usual folder, for as long as a campaign cannot be saved where it belongs."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from swtracker.storage import marks, paths
from swtracker.storage.files import stamp, write_beside, write_whole

_WORD = "unsaved"


class Spare:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._revision: int | None = None
        self._stamp: tuple[int, int] | None = None
        self.path: Path | None = None
        self.behind = False
        """The last try at bringing it up to date failed."""

    def keep(self, revision: int, pieces: Callable[[], Sequence[bytes]]) -> None:
        if revision == self._revision and self.path and stamp(self.path):
            return
        ours = self._ours()
        try:
            paths.campaigns().mkdir(parents=True, exist_ok=True)
            if ours:
                write_whole(ours, pieces())
            else:
                ours = write_beside(paths.campaigns() / self._campaign.name, _WORD, pieces())
        except OSError:  # It may well be on the same full disk.
            self.behind = True
        else:
            self.path, self._stamp, self._revision, self.behind = ours, stamp(ours), revision, False

    def drop(self) -> None:
        if ours := self._ours():
            with suppress(OSError):
                ours.unlink()
        self.path = self._revision = None

    def _ours(self) -> Path | None:
        """Not once it has been opened or saved over, which makes it a campaign of the GM's."""
        if self.path and stamp(self.path) == self._stamp and not stamp(paths.journal(self.path)):
            return self.path
        return None


def left_for(campaign: Path, seed: int | None, revision: int) -> Path | None:
    """The furthest on of those that earlier runs left, if it is past that revision."""
    named = re.compile(re.escape(paths.legal(f"{campaign.stem[:40]} {_WORD}")) + r"( \d+)?\.json")
    found = None
    with suppress(OSError):
        for each in paths.campaigns().iterdir():
            mark = marks.read(each) if named.fullmatch(each.name) else None
            if mark and seed in (None, mark.seed) and mark.revision > revision:
                found, revision = each, mark.revision
    return found
