"""Telling whether one version of a campaign has every change of another.

Each opening that changes a campaign is a *run*, and the campaign lists its runs. Two copies that
were played apart have different runs, whatever their counts of changes.
"""

import secrets

from swtracker.core.record import Record

MOST_RUNS = 500
"""A version from before all of these is taken to have changes of its own."""
RUN_PATTERN = r"[0-9]{1,18}-[0-9a-f]*-[0-9a-f]+"
_LEAST_DRAWN_SEED = 2**24


def is_drawn(seed: int) -> bool:
    """A small seed was typed, as with `run --seed 1`, and may be any number of campaigns'."""
    return seed >= _LEAST_DRAWN_SEED


def new_run(revision: int, digest: str, suffix: str = "") -> str:
    """The name of a run that starts from that version."""
    return f"{revision}-{digest[:12]}-{suffix or secrets.token_hex(4)}"


def start_of(run: str) -> tuple[int, str]:
    revision, digest, _ = run.split("-")
    return int(revision), digest


class Version(Record):
    revision: int
    runs: tuple[str, ...]
    digest: str = ""

    def contains(self, other: "Version") -> bool:
        """False unless it is certain."""
        if other.digest and other.digest == self.digest:
            return True
        starts = [start_of(run) for run in self.runs]
        if any(digest and other.digest.startswith(digest) for _, digest in starts):
            return True
        if not other.runs or other.runs[-1] not in self.runs:
            return False
        following = starts[self.runs.index(other.runs[-1]) + 1 :]
        if not following:
            return other.revision < self.revision
        left_at, digest = following[0]
        # At the very revision, another digest means that one of the two was edited by hand.
        return other.revision < left_at or (other.revision == left_at and not digest)

    def is_edit_of(self, other: "Version") -> bool:
        """Whether nothing but an editor can have made them differ."""
        return bool(self.runs) and (self.runs, self.revision) == (other.runs, other.revision)

    def fork_from(self, other: "Version") -> str:
        """What this version is known by however it is played on: its first run of its own."""
        return next((run for run in self.runs if run not in other.runs), self.digest)
