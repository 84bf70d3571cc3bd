"""The one writer of a campaign on disk.

A change waits only for its own line in the journal. All else is done on another thread.
"""

import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from swtracker.core.refusal import Refused
from swtracker.storage import journal, paths
from swtracker.storage.campaign_file import CampaignFile
from swtracker.storage.files import check_writable, clear_leftovers, hindrance
from swtracker.storage.history import Change, History, Move
from swtracker.storage.journal_file import JournalFile
from swtracker.storage.later import Later
from swtracker.storage.lock import Lock, Taken
from swtracker.storage.spare import Spare

QUIET_SECONDS = 2.0
"""How long after a change the file is rewritten. Until then the journal holds it."""
_MOST_RESTORES = 3
"""With no change between. Two computers that sync one campaign would take turns for ever."""


@dataclass(frozen=True)
class Revision:
    """The campaign at one moment, which any thread may read."""

    number: int
    pieces: Callable[[], Sequence[bytes]]
    history: History


class InUse(Refused):
    """Another swtracker has the campaign open."""


class Store:
    """Holds the campaign's lock from its creation until `close`, where the folder allows one."""

    def __init__(self, path: Path) -> None:
        self.path = paths.real(path)
        self.trouble = ""
        """Why the campaign cannot be saved; empty while all is well."""
        self.cause = ""
        self.notices: list[str] = []
        self.spare = Spare(self.path)
        self._file, self._lock = CampaignFile(self.path, self.notices), Lock(self.path)
        self._journal = JournalFile(self.path, self.notices)
        self._closed = False
        self._latest: Revision | None = None
        self._written: int | None = None
        """The revision that the file has, if it has one of ours."""
        self._restores = 0
        self._saver, self._watcher = Later(self.save), Later(self.look)
        self._writing, self._appending = threading.RLock(), self._journal.turn
        try:
            self._lock.hold()
        except Taken:
            raise InUse(f"{path} is already open in another swtracker") from None
        except (FileNotFoundError, NotADirectoryError):
            cause = f"the folder {self.path.parent} does not exist"
            raise Refused(f"{path} cannot be saved: {cause}") from None
        except OSError:
            return  # It can still be read, and each save asks for the lock again.
        clear_leftovers(self.path)
        clear_leftovers(self._journal.path)

    @property
    def at_risk(self) -> bool:
        """Whether neither the file nor the journal has the latest change."""
        if self._latest is None or self._written == self._latest.number:
            return False
        return not self._journal.whole or self._written is None

    def start(
        self,
        revision: Revision,
        digest: str = "",
        recovered: int = 0,
        journal_fits: bool = False,
        *,
        afresh: bool = False,
    ) -> None:
        """Begin on a file with that digest, which lacks the `recovered` changes, or on none.

        `afresh` rewrites both the file and the journal.
        """
        self._latest, self._file.digest = revision, digest
        self._written = revision.number - recovered if digest and not afresh else None
        self._journal.inherited = not digest
        if journal_fits:
            self._journal.adopt()
        if journal_fits and not afresh:
            with suppress(OSError):
                self._lock.hold()
                self._journal.resume()
        self.save()

    def put_copy(self, pieces: Sequence[bytes]) -> None:
        """In place of `start`: write the file alone, keeping any other that is there."""
        self._file.write(pieces, lambda _: None)

    def record(self, move: Move, change: Change, revision: Revision) -> None:
        """Make a change safe. A failure is left in `trouble`, and tried again."""
        with self._appending:
            if self._closed:
                self.trouble = f"{self.path} has been closed"
                return
            line = journal.line(move, change, revision.number)
            self._append(line)
            self._journal.meanwhile.append(line)
            self._latest, self._restores = revision, 0
            self._saver.within(QUIET_SECONDS)

    def save(self) -> None:
        """Bring the file up to date, and the journal if it is lost or has grown too long."""
        with self._writing:
            with self._appending:
                self._saver.cancel()
                revision, self._journal.meanwhile = self._latest, []
            if self._closed or revision is None:
                return
            try:
                self._save(revision)
            except OSError as error:
                self._fail(hindrance(error, self.path))
                if self.at_risk and self._file.digest:
                    self.spare.keep(revision.number, revision.pieces)
            except Exception as error:
                self._fail(f"an unexpected error ({type(error).__name__})")
                sys.excepthook(type(error), error, error.__traceback__)

    def look_soon(self) -> None:
        self._watcher.within(0)

    def look(self) -> None:
        """Notice what other programs have done to the files, and put it right."""
        with self._writing:
            self._watcher.cancel()
            if self._closed or self.trouble:
                return
            with suppress(OSError):  # Saving meets the same fault, and reports it.
                if self._file.disturbed():
                    self._written = None
                else:
                    self._lock.hold()
                    if self._journal.check():
                        return
            self._restores += 1
            if self._restores > _MOST_RESTORES:
                self._fail("another program keeps changing it", retry=False)
            else:
                self.save()

    def close(self) -> None:
        with self._writing:
            self.save()
            self.release()

    def release(self) -> None:
        """Stop, and save nothing more."""
        with self._writing, self._appending:
            self._closed = True
            self._saver.cancel()
            self._lock.release()

    def _save(self, revision: Revision) -> None:
        self._journal.check()
        if self._file.lost():
            self._written = None
        self._lock.hold()
        check_writable(self.path)
        if revision.number != self._written or self.trouble:
            self._file.write(revision.pieces(), lambda new: self._append(journal.announcement(new)))
            self._written = revision.number
            self._append(journal.confirmation(self._file.digest))
        if not self._journal.whole or self._journal.overgrown(revision.history):
            try:
                self._journal.renew(
                    journal.afresh(self._file.digest, revision.number, revision.history)
                )
            except OSError:
                if not self._journal.whole:  # A long one will do for now.
                    raise
        with self._appending:
            if self._journal.whole:
                self.trouble = self.cause = ""
                self.spare.drop()

    def _append(self, line: bytes) -> None:
        try:
            self._journal.append(line)
        except OSError as error:
            self._fail(hindrance(error, self.path))
            self._saver.within(QUIET_SECONDS / 20)

    def _fail(self, cause: str, *, retry: bool = True) -> None:
        self.cause, self.trouble = cause, f"{self.path} cannot be saved: {cause}"
        if retry:
            self._saver.within(QUIET_SECONDS)
