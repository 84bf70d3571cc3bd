"""A campaign's file, and telling our version of it from one that another program put there."""

import errno
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from swtracker.storage import document, file_identity, paths
from swtracker.storage.files import MEGABYTE, drafted, put_in_place, stamp, write_beside
from swtracker.storage.notices import Offer
from swtracker.storage.versions import Version


class CampaignFile:
    def __init__(self, path: Path, notices: list[str]) -> None:
        self.path, self._notices = path, notices
        self.digest = ""
        """Of what was last read or written; empty for a campaign that is new to this file."""
        self._kept: dict[str, Path] = {}
        self._known = self._seen = stamp(path)

    def begin(self, digest: str) -> None:
        if self.digest:
            self._known = None
        self.digest = digest

    def other_version(self) -> Version | None:
        """That of the campaign which another program has put there."""
        identity = file_identity.of(self._other() or b"")
        return identity.version if identity else None

    def write(self, pieces: Sequence[bytes], announce: Callable[[str], None]) -> None:
        """The last piece is the closing newline, which is no part of a digest."""
        size = sum(map(len, pieces))
        if size > document.LARGEST:
            raise OSError(f"it would be over the limit of {document.LARGEST // MEGABYTE} MB")
        # Filling the disk for a moment could cost the journal a line. Some drives always say 0.
        if 0 < _room(self.path.parent) < size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        digest = document.digest_of(pieces[:-1])
        with drafted(self.path, pieces) as draft:
            announce(digest)
            self._keep_other()
            written = stamp(draft)
            put_in_place(draft, self.path)
        self.digest, self._known = digest, written

    def touched(self) -> bool:
        return stamp(self.path) != self._known

    def disturbed(self) -> bool:
        """Whether it is `lost`, and has stood so since the last asking."""
        before, self._seen = self._seen, stamp(self.path)
        return self._seen == before and self.lost()

    def lost(self) -> bool:
        """Whether it has gone, been emptied, or is another's."""
        now = stamp(self.path)
        if now is None or (now != self._known and self._other() is not None):
            return True
        self._known = now
        return False

    def _other(self) -> bytes | None:
        """What the file holds, unless that is our version, however an editor has encoded it."""
        try:
            with suppress(UnicodeError):
                if document.digest_of(document.pieces_in(self.path)) == self.digest:
                    return None
            data = self.path.read_bytes()
            return None if document.digest(document.utf8(data)) == self.digest else data
        except FileNotFoundError:
            return None
        except UnicodeError:
            return data

    def _keep_other(self) -> None:
        data = self._other()
        if not data:
            return
        digest = document.digest_of([data])
        if digest in self._kept and self._kept[digest].exists():
            return
        if self.digest:
            kept = write_beside(self.path, "changed outside", data)
            what = "was changed by another program. Yours stays open, and that version is"
        else:
            kept = write_beside(self.path, "replaced", data)
            what = "was there already, and is"
            # After a crash, its last changes are only there.
            with suppress(FileNotFoundError):
                paths.journal(self.path).replace(paths.journal(kept))
        self._kept[digest] = kept
        self._notices.append(Offer(f"{self.path.name} {what} kept as {kept.name}", kept))


def _room(folder: Path) -> int:
    try:
        return shutil.disk_usage(folder).free
    except OSError:
        return 0
