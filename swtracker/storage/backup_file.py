"""One backup: a zip that holds the campaign's file, with a summary of it as its comment."""

import re
import tempfile
import zipfile
import zlib
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import IO

from pydantic import BaseModel

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.storage import document
from swtracker.storage.files import CHUNK, MEGABYTE, reason, write_whole

_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(r"([0-9]+) ([0-9-]{10} [0-9.]{8}) ([a-z]+)\.zip")
_FAULTS = (OSError, ValueError, LookupError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error)


class Summary(BaseModel):
    """Enough to choose between backups without reading any of them."""

    digest: str = ""
    name: str = ""
    game: str = ""
    lines: list[tuple[str, str]] = []


class Backup(Record):
    path: Path
    number: int
    """Counts up in its folder, so the order holds whatever the clock did."""
    when: datetime
    occasion: str
    size: int

    @staticmethod
    def at(path: Path) -> "Backup | None":
        """None for any other file."""
        if not (named := _NAME.fullmatch(path.name)):
            return None
        try:
            when = datetime.fromisoformat(named[2].replace(".", ":"))
            return Backup(path, int(named[1]), when, named[3], path.stat().st_size)
        except (OSError, ValueError):
            return None

    def summary(self) -> Summary | None:
        try:
            with zipfile.ZipFile(self.path) as archive:
                return Summary.model_validate_json(archive.comment)
        except _FAULTS:
            return None

    def data(self) -> bytes:
        try:
            with zipfile.ZipFile(self.path) as archive, archive.open(archive.infolist()[0]) as file:
                data = file.read(document.LARGEST + 1)
        except _FAULTS as error:
            cause = reason(error) if isinstance(error, OSError) else "it is damaged"
            raise Refused(f"The backup {self.path.name} cannot be read: {cause}") from None
        if len(data) > document.LARGEST:
            raise Refused(f"The backup {self.path.name} is too large to be a campaign")
        return data

    def holds(self, digest: str) -> bool:
        """Whether it is of that version of the campaign, and can still be read."""
        summary = self.summary()
        if summary is None or summary.digest != digest:
            return False
        try:
            with zipfile.ZipFile(self.path) as archive:
                return archive.testzip() is None
        except _FAULTS:
            return False


def file_name(number: int, when: datetime, occasion: str) -> str:
    return f"{number:05} {when:{_STAMP}} {occasion}.zip"


def write(path: Path, member: str, pieces: Sequence[bytes], summary: Summary) -> None:
    """Neither the pieces nor the zip are ever held whole, which would take much memory."""
    with tempfile.SpooledTemporaryFile(MEGABYTE, dir=str(path.parent)) as packed:
        _pack(packed, member, pieces, summary)
        packed.seek(0)
        write_whole(path, iter(lambda: packed.read(CHUNK), b""))


def _pack(packed: IO[bytes], member: str, pieces: Sequence[bytes], summary: Summary) -> None:
    # A flat clock battery can give a date that a zip has no way to write.
    now = min(max(datetime.now(), datetime(1980, 1, 1)), datetime(2107, 1, 1))
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = summary.model_dump_json().encode()
        entry = zipfile.ZipInfo(member, now.timetuple()[:6])
        entry.compress_type = zipfile.ZIP_DEFLATED
        with archive.open(entry, "w") as file:
            for piece in pieces:
                file.write(piece)
