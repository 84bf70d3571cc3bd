"""Finding the changes that were made on this computer, and that a campaign's file now lacks."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from swtracker.app import recovery
from swtracker.app.campaign import Campaign
from swtracker.app.loading import Loaded
from swtracker.app.validating import parsed
from swtracker.core.refusal import Refused
from swtracker.storage import journal, local_journal, paths
from swtracker.storage.file_identity import Identity
from swtracker.storage.files import write_beside
from swtracker.storage.notices import Offer
from swtracker.storage.siblings import Siblings

_REPLACED = "was replaced by a version that lacks changes made on this computer"


def overwritten(path: Path, found: Loaded) -> list[Campaign]:
    """The versions that neither the file nor any file beside it contains. Nothing is written."""
    local = b""
    with suppress(Refused):
        local = recovery.read_journal(local_journal.path_for(path))
    if found.journal_fits and local == journal.confirmation(found.digest).line:
        return []
    beside = recovery.read_journal(paths.journal(path))
    remembered = list(_remembered(path, found, local, beside))
    if not remembered:
        return []  # A version's digest takes as long as a save.
    ours = found.campaign.version()
    known = [ours, *(each.version for each in Siblings(path).all().values())]
    lost = []
    for campaign, digest in remembered:
        version = campaign.version()
        # A version with no runs can still be among the saves that led to the file.
        led_here = not version.runs and found.journal_fits and digest and digest.encode() in beside
        # A backup of an earlier format is known by its digest as it was saved.
        as_saved = version.but(digest=digest or version.digest)
        if (
            led_here
            or ours.is_edit_of(version)
            or any(each.contains(version) or each.contains(as_saved) for each in known)
        ):
            continue
        known.append(version)
        lost.append(campaign)
    return lost


def accounts(path: Path, found: Loaded) -> list[str]:
    """What opening it would tell of. Nothing is written."""
    path, campaign = paths.real(path), found.upgraded()
    ours = Identity(campaign.seed, campaign.version())
    told: list[str] = [*Siblings(path).offers(ours, campaign.name, [])]
    if overwritten(path, found):
        told.append(f"{path.name} {_REPLACED}. Opening it will keep both versions")
    return told


def keep(path: Path, lost: list[Campaign]) -> Iterator[Offer]:
    for campaign in lost:
        try:
            kept = write_beside(path, "recovered", campaign.pieces())
        except OSError:
            paths.fallback_copies().mkdir(parents=True, exist_ok=True)
            kept = write_beside(paths.fallback_copies() / path.name, "recovered", campaign.pieces())
        yield Offer(f"{path.name} {_REPLACED}. The version with them is kept as {kept.name}", kept)


def _remembered(
    path: Path, found: Loaded, local: bytes, beside: bytes
) -> Iterator[tuple[Campaign, str]]:
    """The furthest on first, each with its digest as it was saved, if it was."""
    from swtracker.storage import backups

    own = next((each.backups() for each in backups.folders() if each.is_for(path)), [])
    bases = own or backups.history(path, found.campaign.seed)
    furthest = 0
    for lines in (local, b"" if found.journal_fits else beside):
        if campaign := next(recovery.from_backups(bases, lines), None):
            furthest = max(furthest, campaign.revision)
            yield campaign, ""
        elif later := recovery.recover(found.campaign, found.digest, lines, latest=False):
            yield later.campaign, ""
    for backup in own:
        summary = backup.summary()
        if summary and summary.digest == found.digest:
            return
        with suppress(Refused):
            campaign = parsed(backup.data(), path)
            if campaign.runs or campaign.revision >= furthest:
                yield campaign, summary.digest if summary else ""
            return
