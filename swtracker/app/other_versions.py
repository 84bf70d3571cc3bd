"""Finding the changes that a campaign's file lacks, and that its journal cannot put back."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from swtracker.app.campaign import Campaign
from swtracker.app.validating import parsed
from swtracker.core.patch import MISFITS, inverse, patched
from swtracker.core.refusal import Refused
from swtracker.storage import document, journal, paths, spare
from swtracker.storage.files import read_bytes, write_beside
from swtracker.storage.notices import Offer

_MOST_BACKUPS = 3


def other_versions(path: Path, found: Campaign, journal_fits: bool) -> list[Offer]:
    offers = []
    if copy := spare.left_for(path, found.seed, found.revision):
        text = f"Changes that could not be saved to {path.name} were kept as {copy.name}"
        offers.append(Offer(text, copy))
    if not journal_fits and path.exists() and (offer := _from_journal(path, found)):
        offers.append(offer)
    return offers


def _from_journal(path: Path, found: Campaign) -> Offer | None:
    """Write the journal's campaign beside the file, if that or a backup leads on to it."""
    with suppress(OSError, Refused):
        lines = read_bytes(paths.journal(path), document.LARGEST)
        last = journal.last_revision(lines)
        # A saved campaign that was then played on elsewhere lacks nothing.
        if last is None or (last <= found.revision and journal.ends_saved(lines)):
            return None
        for start in _starts(path, found):
            if (campaign := _carried_on(start, lines, path)) and campaign != found:
                kept = write_beside(path, "recovered", campaign.pieces())
                text = f"{path.name} was changed or replaced while it was closed, and lacks changes"
                return Offer(f"{text} that you made. A version with them is {kept.name}", kept)
    return None


def _starts(path: Path, found: Campaign) -> Iterator[Campaign]:
    from swtracker.storage import backups

    yield found
    for backup in backups.history(path, found.seed)[:_MOST_BACKUPS]:
        with suppress(Refused):
            yield parsed(backup.data(), path)


def _carried_on(campaign: Campaign, lines: bytes, path: Path) -> Campaign | None:
    replay = journal.since(lines, campaign.revision)
    if replay.revision != journal.last_revision(lines):
        return None
    try:
        for patch in replay.unsaved:
            before, campaign = campaign, patched(campaign, patch)
            # Only what a change was made from comes back when it is undone.
            if patched(campaign, inverse(patch)) != before:
                return None
        return parsed(b"".join(campaign.but(revision=replay.revision).pieces()), path)
    except (*MISFITS, Refused):
        return None
