"""Why a campaign will not open, and the best that can be had in its place. Nothing is written."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from swtracker.app import opening, restoring
from swtracker.app.campaign import Campaign
from swtracker.core.patch import MISFITS, patched
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.storage import backups, document, journal
from swtracker.storage.backup_file import Backup
from swtracker.storage.files import read_bytes
from swtracker.storage.store import InUse

Kind = Literal["damaged", "missing", "newer", "in use", "unreadable", "foreign"]

_SEED = re.compile(rb'"seed"\s*:\s*(-?[0-9]{1,30})\s*[,}]')
_MARKS = (re.compile(rb'"format"\s*:\s*[0-9]'), re.compile(rb'"(state|seed)"\s*:'))


@dataclass(frozen=True)
class Rescue:
    backup: Backup
    campaign: Campaign
    carried: int = 0
    """How many later changes the journal added to the backup."""


@dataclass(frozen=True)
class Setback:
    path: Path
    kind: Kind
    cause: str
    backups: tuple[Backup, ...] = ()
    rescue: Rescue | None = None
    successor: Path | None = None
    """The file that it was restored as before, in which play may have gone on."""


def _bytes_of(path: Path) -> bytes:
    """Without the zeros of UTF-16, so that keys can be searched for in any encoding."""
    try:
        return read_bytes(path, document.LARGEST).replace(b"\0", b"") if path.is_file() else b""
    except (OSError, Refused):
        return b""


def _has_marks(data: bytes) -> bool:
    opens = data[:100].lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n").startswith(b"{")
    return opens and all(mark.search(data) for mark in _MARKS)


def seems_a_campaign(path: Path) -> bool:
    """Whole or not, as against a file of stat blocks or anything else."""
    if Backup.at(path) or os.path.exists(journal.beside(path)):  # noqa: PTH110 (it never raises)
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return b"{" in file.read(100) and _has_marks(_bytes_of(path))
    return False


def backups_of(path: Path) -> list[Backup]:
    """For a file that cannot say which campaign it is. The surest evidence is tried first."""
    path, folders = path.resolve(), backups.folders()
    here = [each for each in folders if each.is_for(path)]
    if seeds := _SEED.findall(_bytes_of(path)):
        return backups.history(path, int(seeds[-1]))
    if here:
        return backups.history(path, here[0].label.seeds[0])
    # It was moved before it was damaged. Its journal may have come too.
    notes = _bytes_of(journal.beside(path))
    for folder in folders if notes else ():
        summaries = filter(None, (each.summary() for each in folder.backups()[:3]))
        if any(each.digest.encode() in notes for each in summaries):
            return backups.history(folder.file, folder.label.seeds[0])
    return []


def last_good(path: Path, among: list[Backup]) -> Rescue | None:
    for place, backup in enumerate(among):
        with suppress(Refused):
            plain = Rescue(backup, restoring.campaign_in(backup))
            return _carried_forward(plain, among[place:], journal.beside(path.resolve())) or plain
    return None


def _carried_forward(plain: Rescue, among: list[Backup], beside: Path) -> Rescue | None:
    """A journal is applied only to a backup whose digest it records, which may be an older one."""
    notes = _bytes_of(beside)
    for backup in among if notes else ():
        summary = backup.summary()
        if not (summary and summary.digest.encode() in notes):
            continue
        with suppress(Refused, *MISFITS):
            base = restoring.campaign_in(backup)
            replay = journal.replay_from(beside.read_bytes(), summary.digest, base.revision)
            if replay is None or replay.revision <= plain.campaign.revision:
                return None
            later = patched(base, (edit for patch in replay.unsaved for edit in patch))
            if not later.game.faults(later.state):
                carried = replay.revision - plain.campaign.revision
                return Rescue(plain.backup, later.but(revision=replay.revision), carried)
    return None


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
    named = (file for file in heirs if file.stem.startswith(name) and file != path.resolve())
    return next(filter(os.path.isfile, named), None)


def setback(path: Path, refusal: Refused) -> Setback:
    cause = str(refusal)
    if isinstance(refusal, InUse):
        return Setback(path, "in use", cause)
    found = backups_of(path)
    kind: Kind
    if isinstance(refusal, document.Newer):
        kind = "newer"
    elif not os.path.exists(path):  # noqa: PTH110 (it never raises)
        kind = "missing"
    elif not _is_broken(path):
        kind = "unreadable"
    else:
        kind = "damaged" if found or seems_a_campaign(path) else "foreign"
    return Setback(path, kind, cause, tuple(found), last_good(path, found), _successor(path, found))


def with_advice(path: Path, refusal: Refused) -> Refused:
    """For the command line, which can only name the backup."""
    found = setback(path, refusal)
    rescue = found.rescue
    if rescue is None or found.kind not in ("damaged", "missing"):
        return refusal
    when = restoring.friendly(rescue.backup.when)
    advice = f"Its last good backup, from {when}, is {rescue.backup.path}"
    more = f" with {counted(rescue.carried, 'later change')}" if rescue.carried else ""
    return Refused(f"{refusal}. {advice}; open the campaign in the window to restore that{more}")
