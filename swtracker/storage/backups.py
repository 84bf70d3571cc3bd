"""The folders of backups: one for each campaign at each place that it has been opened from.

A campaign is told from others by its seed, which is drawn when it is made and goes wherever its
file goes. So a name proves nothing, and neither does a path that another campaign has taken over.
"""

import os
import threading
from contextlib import suppress
from datetime import datetime
from math import inf
from pathlib import Path

from pydantic import BaseModel, Field

from swtracker.core.record import Record
from swtracker.storage import backup_file, paths, retention
from swtracker.storage.backup_file import Backup, Summary
from swtracker.storage.files import MEGABYTE, write_whole
from swtracker.storage.versions import is_drawn
from swtracker.storage.worker import answers

ROOM = 500 * MEGABYTE
"""For each folder."""
_LABEL = "campaign.txt"
_PINNED = {"restore": 3, "upgrade": 3}
"""How many of the latest backups taken on these occasions outlast any thinning."""
_MOST_DISPLACED = 3
_taking = threading.Lock()


class Label(BaseModel):
    file: str
    name: str
    seeds: list[int] = Field(min_length=1)
    shares: dict[str, int] = {}
    """The folders that the campaign had before this one, each with its last number by then."""
    proven: int = 0
    """The number of the latest backup of a file that is known to have opened."""
    displaced: list[int] = []
    """The numbers of backups whose file was then found changed, as by a copy put back."""


class Folder(Record):
    path: Path
    label: Label

    @property
    def file(self) -> Path:
        return Path(self.label.file)

    def is_for(self, file: Path) -> bool:
        return self.file == Path(_as_text(file))

    def backups(self) -> list[Backup]:
        """The last one taken first."""
        try:
            found = filter(None, map(Backup.at, self.path.iterdir()))
            return sorted(found, key=lambda each: (each.number, each.when), reverse=True)
        except OSError:
            return []


def folders(root: Path | None = None) -> list[Folder]:
    """The last one used first."""
    found = []
    with suppress(OSError):
        for path in (root or paths.backups()).iterdir():
            with suppress(OSError, ValueError):
                label = Label.model_validate_json((path / _LABEL).read_bytes())
                found.append(((path / _LABEL).stat().st_mtime_ns, Folder(path, label)))
    return [folder for _, folder in sorted(found, key=lambda pair: -pair[0])]


def history(file: Path, seed: int) -> list[Backup]:
    """A campaign's own backups, then those from before it was moved or copied to where it is."""
    kin = [each for each in folders() if seed in each.label.seeds]
    own = [backup for each in kin if each.is_for(file) for backup in each.backups()]
    shares = next((each.label.shares for each in kin if each.is_for(file)), None)
    earlier: list[Backup] = []
    for folder in (each for each in kin if not each.is_for(file)):
        gone = _is_gone(folder.file)
        if is_drawn(seed):
            last = inf if gone or shares is None else shares.get(folder.path.name, 0)
            shared = [each for each in folder.backups() if each.number <= last]
        else:
            shared = folder.backups() if gone and folder.file.name == file.name else []
        earlier += shared
    return own + earlier


def _is_gone(file: Path) -> bool:
    return answers(file) and not os.path.exists(file)  # noqa: PTH110 (it never raises)


def take(
    root: Path,
    file: Path,
    seeds: list[int],
    occasion: str,
    pieces: list[bytes],
    summary: Summary,
) -> None:
    """Unless the latest is the same. `seeds` has all that the campaign is known by."""
    with _taking:
        folder = _folder_for(root, file, seeds, summary.name)
        latest = next(iter(folder.backups()), None)
        label = folder.label
        if latest and latest.holds(summary.digest):
            number = latest.number
            if occasion in _PINNED and latest.occasion not in _PINNED:
                name = backup_file.file_name(number, latest.when, occasion)
                latest.path.rename(folder.path / name)
        else:
            number = latest.number + 1 if latest else 1
            target = folder.path / backup_file.file_name(number, datetime.now(), occasion)
            backup_file.write(target, f"{paths.legal(summary.name)}.json", pieces, summary)
            if latest and occasion == "opened":
                label.displaced = [latest.number, *label.displaced][:_MOST_DISPLACED]
        if occasion == "opened":
            label.proven = number
        _write_label(folder)
        if occasion != "restore":  # The one being restored may be the next to go.
            _thin(folder)


def _folder_for(root: Path, file: Path, seeds: list[int], name: str) -> Folder:
    kin = [each for each in folders(root) if {*seeds} & {*each.label.seeds}]
    for folder in kin:
        if folder.is_for(file):
            folder.label.seeds = [*dict.fromkeys(seeds + folder.label.seeds)][:20]
            folder.label.name = name
            return folder
    root.mkdir(parents=True, exist_ok=True)
    # The random part keeps two swtrackers from making the same folder.
    path = root / f"{paths.legal(name)} {os.urandom(3).hex()}"
    path.mkdir()
    drawn = kin if is_drawn(seeds[0]) else []
    shares = {each.path.name: last.number for each in drawn for last in each.backups()[:1]}
    folder = Folder(path, Label(file=_as_text(file), name=name, seeds=seeds, shares=shares))
    _write_label(folder)
    return folder


def _as_text(file: Path) -> str:
    """A path need not be Unicode, but JSON must."""
    return str(file).encode(errors="replace").decode()


def _write_label(folder: Folder) -> None:
    write_whole(folder.path / _LABEL, folder.label.model_dump_json(indent=1).encode())


def _thin(folder: Folder) -> None:
    backups = folder.backups()
    numbers = (folder.label.proven, *folder.label.displaced)
    pinned = [at for at, each in enumerate(backups) if each.number in numbers]
    for occasion, count in _PINNED.items():
        pinned += [at for at, each in enumerate(backups) if each.occasion == occasion][:count]
    kept = retention.kept([(each.when, each.size) for each in backups], ROOM, pinned)
    surplus = [each.path for at, each in enumerate(backups) if at not in kept]
    for path in (*surplus, *folder.path.glob(".*.tmp")):
        with suppress(OSError):  # It will be tried again after the next backup.
            path.unlink()
