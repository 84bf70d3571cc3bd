"""Bringing a saved campaign up to date from a journal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from swtracker.app.campaign import Campaign
from swtracker.app.validating import first_fault, parsed, rehearsed
from swtracker.core.patch import MISFITS, Patch, inverse, patched
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.storage import document, journal
from swtracker.storage.files import read_bytes
from swtracker.storage.history import History
from swtracker.storage.versions import start_of

if TYPE_CHECKING:
    from swtracker.storage.backup_file import Backup

LONGEST_JOURNAL = 2 * document.LARGEST
"""Far more than swtracker lets one grow to."""
_MOST_BASES = 3


class Recovered(Record):
    campaign: Campaign
    history: History
    intact: bool
    """False if some of the journal's lines had to be left out."""


def read_journal(path: Path) -> bytes:
    """Empty if there is none, or it is over the limit."""
    try:
        if path.stat().st_size > LONGEST_JOURNAL:
            return b""
    except OSError:
        return b""
    return read_bytes(path, LONGEST_JOURNAL)


def recover(base: Campaign, digest: str, lines: bytes, *, latest: bool) -> Recovered | None:
    """The base with the changes that follow it in the journal. None unless they fit.

    With `latest`, it must be the journal's last save, so that an older copy put back stays older.
    """
    replay = journal.since(lines, base.revision)
    vouched = digest in (replay.fitting if latest else replay.known)
    if latest and not vouched and (digest in replay.known or replay.saved_at != base.revision):
        return None
    if not (latest or vouched or _leads_on(base, digest, replay)):
        return None
    campaign = base
    try:
        for run, patch in replay.unsaved:
            if run and run not in campaign.runs[-1:] and start_of(run)[0] != campaign.revision:
                return None
            campaign = (patched if vouched else _exactly)(campaign, patch).revised(run)
        if not vouched:
            if not (replay.history.done or replay.history.undone):
                return None
            _check_steps(campaign, replay.history)
        if replay.unsaved:
            if first_fault(campaign):
                return None
            campaign = rehearsed(campaign, Path("The journal"))
    except (*MISFITS, Refused):
        return None
    return Recovered(campaign, replay.history, replay.intact)


def from_backups(backups: Sequence["Backup"], lines: bytes) -> Iterator[Campaign]:
    """Where the journal leads from each of the latest backups, and from those that it names."""
    last = journal.last_revision(lines)
    for place, backup in enumerate(backups if last is not None else ()):
        summary = backup.summary()
        if summary and (place < _MOST_BASES or summary.digest.encode() in lines):
            with suppress(Refused):
                base = parsed(backup.data(), backup.path)
                found = recover(base, summary.digest, lines, latest=False)
                if found and found.campaign.revision > base.revision:
                    yield found.campaign


def _leads_on(base: Campaign, digest: str, replay: journal.Replay) -> bool:
    """Whether the first change was made in the base's own run, or in one that started from it."""
    run = replay.unsaved[0][0] if replay.unsaved else ""
    return not run or run in base.runs[-1:] or digest.startswith(start_of(run)[1])


def _exactly(campaign: Campaign, patch: Patch) -> Campaign:
    """Only what a change was made from comes back when it is undone."""
    after = patched(campaign, patch)
    if patched(after, inverse(patch)) != campaign:
        raise ValueError("the change was made from something else")
    return after


def _check_steps(campaign: Campaign, history: History) -> None:
    """A file that was laid out, sorted or edited keeps its undo if every step still fits."""
    back = ahead = campaign
    for change in reversed(history.done):
        back = _exactly(back, change.patch("undo"))
    for change in reversed(history.undone):
        ahead = _exactly(ahead, change.patch("redo"))
