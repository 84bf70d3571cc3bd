"""The one writer of a campaign on disk."""

import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from swtracker.core.refusal import Refused
from swtracker.storage import document, journal, paths
from swtracker.storage.files import clear_leftovers, decode, reason, write_whole
from swtracker.storage.history import DEPTH, Change, History, Move

QUIET_SECONDS = 2.0
"""How long after a change the file is rewritten. Until then the journal holds it."""

Snapshot = Callable[[], str]
"""Gives the text of one frozen revision, on whichever thread calls it."""


class InUse(Refused):
    """Another swtracker has the campaign open."""


class Store:
    """Holds the campaign's lock from its creation until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.trouble = ""
        """Why the campaign cannot be saved; empty while all is well."""
        self.notices: list[str] = []
        self.after_save: Callable[[Path], None] | None = None
        """Told of each write of the file, on the thread that wrote it and before any other."""
        self._journal: journal.Journal | None = None
        self._digest = ""
        self._latest = (0, History())
        self._doubtful = False
        """A write has failed, so the journal may be short of a line, or gone with its folder."""
        self._closed = False
        self._unsaved: Snapshot | None = None
        self._timer: threading.Timer | None = None
        self._writing = threading.RLock()
        self._appending = threading.Lock()
        self._lock = FileLock(self.path.parent / f".{self.path.name}.lock", thread_local=False)
        try:
            if not self.path.parent.is_dir():
                cause = f"the folder {self.path.parent} does not exist"
                raise Refused(f"{path} cannot be saved: {cause}")
            self._lock.acquire(blocking=False)
        except Timeout:
            raise InUse(f"{path} is already open in another swtracker") from None
        except OSError as error:
            raise Refused(f"{path} cannot be written to: {reason(error)}") from None
        clear_leftovers(self.path)
        clear_leftovers(journal.beside(self.path))

    def set_journal_aside(self) -> None:
        source = journal.beside(self.path)
        if source.exists():
            kept = paths.unused(self.path.parent, f"{self.path.stem} set aside", ".journal")
            shutil.copyfile(source, kept)
            self.notices.append(
                f"The journal did not fit {self.path.name}, so it was kept as {kept.name}"
            )

    def start(self, digest: str, revision: int, history: History, text: str | None) -> None:
        """Begin journalling. `digest` is the file's as found; `text`, if given, replaces it."""
        with self._writing:
            self._digest, self._latest = digest, (revision, history)
            if text is not None:
                self._write(text)
            self._new_journal()

    def record(
        self, move: Move, change: Change, revision: int, history: History, snapshot: Snapshot
    ) -> None:
        """Make a change safe. A failure is left in `trouble`, and tried again."""
        if self._closed:
            self.trouble = f"{self.path} has been closed"
            return
        self._latest = (revision, history)
        with self._appending:
            self._append(lambda each: each.record(move, change, revision))
            self._unsaved = snapshot
            self._schedule()
            sound = self._journal and not self._doubtful and self._journal.added <= 2 * DEPTH
        if not sound:
            self._renew()

    def save(self) -> None:
        """Bring the file up to date."""
        with self._writing:
            with self._appending:
                snapshot, self._unsaved = self._unsaved, None
                self._cancel()
            if snapshot is None:
                return
            try:
                self._write(snapshot())
                self.trouble = ""
            except OSError as error:
                # The journal carries on: a file that cannot be replaced need not cost a change.
                self._fail(error)
                with self._appending:
                    self._unsaved = self._unsaved or snapshot
                    self._schedule()

    def close(self) -> None:
        with self._writing:
            if self._closed:
                return
            if self._doubtful:
                self._renew()
            else:
                self.save()
            with self._appending:
                self._closed, self._unsaved = True, None
                self._cancel()
                self._stop_journal()
            self._lock.release()

    def _renew(self) -> None:
        """Save, and start the journal afresh. It reads the history, so the saver never calls it."""
        with self._writing:
            self.save()
            if self._unsaved is None:
                try:
                    self._new_journal()
                except OSError as error:
                    self._fail(error)

    def _new_journal(self) -> None:
        with self._appending:
            self._stop_journal()  # Windows cannot replace a file that is open.
            self._journal = journal.Journal(journal.beside(self.path), self._digest, *self._latest)
            self.trouble, self._doubtful = "", False

    def _write(self, text: str) -> None:
        digest = document.digest(text)
        self._keep_outside_version()
        with self._appending:
            self._append(lambda each: each.announce(digest))
        write_whole(self.path, text.encode())
        self._digest = digest
        with self._appending:
            self._append(lambda each: each.confirm(digest))
        if self.after_save:
            with suppress(Exception):  # The campaign is saved, whatever becomes of the rest.
                self.after_save(self.path)

    def _keep_outside_version(self) -> None:
        """Never overwrite what a sync tool or an editor has put in the file's place."""
        if not self.path.exists():
            return
        data = self.path.read_bytes()
        try:
            found = document.digest(decode(data))
        except UnicodeDecodeError:
            found = document.digest(data.hex())
        if found == self._digest:
            return
        kept = paths.unused(self.path.parent, f"{self.path.stem} changed outside")
        write_whole(kept, data)
        self._digest = found
        self.notices.append(
            f"{self.path.name} was changed by another program; that version is now {kept.name}"
        )

    def _fail(self, error: OSError) -> None:
        self.trouble, self._doubtful = f"{self.path} cannot be saved: {reason(error)}", True

    # The rest are called with `_appending` held.

    def _append(self, write: Callable[[journal.Journal], None]) -> None:
        try:
            if self._journal:
                write(self._journal)
        except OSError:
            # Nothing may follow a line that was lost or cut short.
            self._stop_journal()
            self._doubtful = True

    def _stop_journal(self) -> None:
        stopped, self._journal = self._journal, None
        if stopped:
            with suppress(OSError):
                stopped.close()

    def _schedule(self) -> None:
        if self._timer is None:
            self._timer = threading.Timer(QUIET_SECONDS, self.save)
            self._timer.daemon = True
            self._timer.start()

    def _cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
