"""Why a campaign will not open, and the best that can be had in its place. Nothing is written."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from swtracker.app import opening, recovery, restoring
from swtracker.app.campaign import Campaign
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.storage import backups, document, fallback_copy, file_identity, local_journal, paths
from swtracker.storage.backup_file import Backup
from swtracker.storage.store import InUse
from swtracker.storage.worker import Stalled

Kind = Literal["damaged", "missing", "newer", "in use", "unreadable", "foreign"]


class Rescue(Record):
    backup: Backup
    campaign: Campaign
    carried: int = 0
    """How many later changes the journal added to the backup."""


class OpenFailure(Record):
    path: Path
    kind: Kind
    cause: str
    backups: tuple[Backup, ...] = ()
    rescue: Rescue | None = None
    successor: Path | None = None
    """The file that it was restored as before, in which play may have gone on."""
    unsaved: Path | None = None
    """A copy with changes that could not be saved to it, and that the rescue lacks."""


def backups_of(path: Path) -> list[Backup]:
    """For a file that cannot say which campaign it is. The surest evidence is tried first."""
    path, folders = paths.real(path), backups.folders()
    here = [each for each in folders if each.is_for(path)]
    if mark := file_identity.read(path):
        return backups.history(path, mark.seed)
    if here:
        return backups.history(path, here[0].label.seeds[0])
    # It was moved before it was damaged. Its journal may have come too.
    notes = file_identity.searchable(paths.journal(path))
    for folder in folders if notes else ():
        summaries = filter(None, (each.summary() for each in folder.backups()[:3]))
        if any(each.digest.encode() in notes for each in summaries):
            return backups.history(folder.file, folder.label.seeds[0])
    return []


def last_good(path: Path, among: list[Backup]) -> Rescue | None:
    path = paths.real(path)
    for place, backup in enumerate(among):
        with suppress(Refused):
            plain = restoring.campaign_in(backup)
            later = plain
            for each in (paths.journal(path), local_journal.path_for(path)):
                lines = recovery.read_journal(each)
                carried = next(recovery.from_backups(among[place:], lines), plain)
                if carried.revision > later.revision:
                    later = carried
            return Rescue(backup, later, later.revision - plain.revision)
    return None


def _unsaved(path: Path, rescue: Rescue | None) -> Path | None:
    """The furthest on of its fallback copies that has changes which the rescue lacks."""
    revisions = {}
    for copy in fallback_copy.left_for(paths.real(path)):
        found = file_identity.read(copy)
        if found and rescue and found.seed != rescue.campaign.seed:
            continue
        if found and not (rescue and rescue.campaign.version().contains(found.version)):
            revisions[copy] = found.version.revision
    return max(revisions, key=revisions.__getitem__, default=None)


def _is_broken(path: Path) -> bool:
    """As against a sound file that the system will not give up, or let be written."""
    try:
        if not path.is_file() or path.stat().st_size > document.LARGEST:
            return False
        path.open("rb").close()
        opening.read(path)
    except OSError:
        return False
    except Refused:
        return True
    return False


def _successor(path: Path, found: list[Backup]) -> Path | None:
    sources, name = {each.path.parent.name for each in found}, restoring.restored_name(path)
    heirs = (each.file for each in backups.folders() if sources & each.label.shares.keys())
    named = (file for file in heirs if file.stem.startswith(name) and file != paths.real(path))
    return next(filter(os.path.isfile, named), None)


def diagnose(path: Path, refusal: Refused) -> OpenFailure:
    cause = str(refusal)
    if isinstance(refusal, InUse):
        return OpenFailure(path, "in use", cause)
    if isinstance(refusal, Stalled):
        return OpenFailure(path, "unreadable", cause)
    found = backups_of(path)
    kind: Kind
    if isinstance(refusal, document.Newer):
        kind = "newer"
    elif not os.path.exists(path):  # noqa: PTH110 (it never raises)
        kind = "missing"
    elif not _is_broken(path):
        kind = "unreadable"
    else:
        kind = "damaged" if found or file_identity.seems_a_campaign(path) else "foreign"
    rescue = last_good(path, found)
    unsaved = _unsaved(path, rescue) if kind != "foreign" else None
    return OpenFailure(path, kind, cause, tuple(found), rescue, _successor(path, found), unsaved)


def with_advice(path: Path, refusal: Refused) -> Refused:
    """For the command line, which can only name the backup."""
    found = diagnose(path, refusal)
    rescue = found.rescue
    if rescue is None or found.kind not in ("damaged", "missing"):
        return refusal
    when = restoring.friendly(rescue.backup.when)
    advice = f"Its last good backup, from {when}, is {rescue.backup.path}"
    more = f" with {counted(rescue.carried, 'later change')}" if rescue.carried else ""
    return Refused(f"{refusal}. {advice}; open the campaign in the window to restore that{more}")
