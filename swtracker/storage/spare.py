"""A copy in the usual folder, for as long as a campaign cannot be saved where it belongs."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from swtracker.storage import paths
from swtracker.storage.files import write_beside, write_whole

_WORD = "unsaved"


class Spare:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._revision: int | None = None
        self.path: Path | None = None

    def keep(self, revision: int, pieces: Callable[[], Sequence[bytes]]) -> None:
        if revision == self._revision:
            return
        with suppress(OSError):  # It may well be on the same full disk.
            paths.campaigns().mkdir(parents=True, exist_ok=True)
            if self.path:
                write_whole(self.path, pieces())
            else:
                self.path = write_beside(paths.campaigns() / self._campaign.name, _WORD, pieces())
            self._revision = revision

    def drop(self) -> None:
        if self.path:
            with suppress(OSError):
                self.path.unlink()
        self.path = self._revision = None


def left_for(campaign: Path) -> Path | None:
    """The latest one that an earlier run left, unless the campaign has been saved since."""
    named = re.compile(re.escape(paths.legal(f"{campaign.stem[:40]} {_WORD}")) + r"( \d+)?\.json")
    with suppress(OSError):
        spares = [each for each in paths.campaigns().iterdir() if named.fullmatch(each.name)]
        latest = max([campaign, *spares], key=lambda each: each.stat().st_mtime_ns)
        return latest if latest != campaign else None
    return None
