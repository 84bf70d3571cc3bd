"""The one writer of a campaign on disk.

A change waits only for its own line in the journal, and not for long. All else is done later.
"""

import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.storage import journal, paths
from swtracker.storage.campaign_file import CampaignFile
from swtracker.storage.fallback_copy import FallbackCopy
from swtracker.storage.file_identity import Identity
from swtracker.storage.files import MEGABYTE, check_writable, clear_leftovers, write_failure
from swtracker.storage.history import Change, History, Move
from swtracker.storage.journal_file import JournalFile
from swtracker.storage.local_journal import LocalJournal
from swtracker.storage.lock import Lock, Taken
from swtracker.storage.save_timer import SaveTimer
from swtracker.storage.siblings import Siblings
from swtracker.storage.versions import Version, new_run
from swtracker.storage.worker import NOT_ANSWERING, Worker

QUIET_SECONDS = 2.0
"""How long after a change the file is rewritten. Until then the journal holds it."""
_CHANGE_SECONDS, _SAVE_SECONDS = 0.5, 2.0
"""How long a change and a save are waited for, before the drive is taken to have stalled."""
_SLOWEST_WRITE = 5 * MEGABYTE
"""In a second."""
_MOST_RESTORES = 3
"""With no change between. Two computers that sync one campaign would take turns for ever."""


class Revision(Record):
    """The campaign at one moment, which any thread may read."""

    number: int
    runs: tuple[str, ...]
    seed: int
    name: str
    pieces: Callable[[], Sequence[bytes]]
    history: History


class InUse(Refused):
    """Another swtracker has the campaign open."""


class Store:
    """Holds the campaign's lock from its creation until `close`, where the folder allows one."""

    def __init__(self, path: Path) -> None:
        self.path = paths.real(path)
        self.superseded = False
        """The file holds a later version from elsewhere, which the session should take."""
        self._cause = self._run = ""
        self._declined: dict[Version, bool] = {}
        """The later versions that would not open, each with whether to write over it."""
        self._newer: Version | None = None
        self.notices: list[str] = []
        self.fallback_copy = FallbackCopy(self.path)
        self._file, self._lock = CampaignFile(self.path, self.notices), Lock(self.path)
        self._journal = JournalFile(self.path, self.notices)
        self._local_journal = LocalJournal(self.path)
        self._closed = False
        self._shown: Revision | None = None
        self._latest: Revision | None = None
        """Behind the one that is shown only while the drive has stalled."""
        self._written: int | None = None
        """The revision that the file has, if it has one of ours."""
        self._restores = 0
        self._saver, self._watcher = SaveTimer(self._save_now), SaveTimer(self.look)
        self._appender, self._writer, self._local = Worker(), Worker(), Worker()
        self._siblings = Siblings(self.path)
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
    def cause(self) -> str:
        """Why the campaign cannot be saved; empty while all is well."""
        return NOT_ANSWERING if self._appender.stalled or self._writer.stalled else self._cause

    @property
    def trouble(self) -> str:
        return f"{self.path} cannot be saved: {cause}" if (cause := self.cause) else ""

    @property
    def at_risk(self) -> bool:
        """Whether neither the file nor the journal has the latest change."""
        if self._appender.stalled:
            return True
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
        outdated: bool = False,
    ) -> None:
        """Begin on a file with that digest, which lacks the `recovered` changes, or on none.

        `afresh` rewrites both the file and the journal. So does `outdated`, but by way of the old
        journal, which then fits whichever file a crash leaves.
        """

        def begin() -> None:
            with self._writing, self._appending:
                self._latest, self._run, self.superseded = revision, "", False
                self._file.begin(digest)
                current = digest and not afresh and not outdated
                self._written = revision.number - recovered if current else None
                self._journal.outdated = outdated
                self._journal.whole, self._journal.inherited = False, not digest
                if journal_fits:
                    self._journal.adopt()
                if journal_fits and not afresh:
                    with suppress(OSError):
                        self._lock.hold()
                        self._journal.resume()

        self._shown = revision
        self._local.add(self._local_journal.restart)
        self._appender.add(begin)
        self._appender.wait(_SAVE_SECONDS)
        self.save(self._offer_siblings)

    def run(self) -> str:
        """The name of the run that the next change belongs to."""
        assert self._shown is not None
        if not self._run:
            saved = self._written == self._shown.number
            self._run = new_run(self._shown.number, self._file.digest if saved else "")
        return self._run

    def put_copy(self, pieces: Sequence[bytes]) -> None:
        """In place of `start`: write the file alone, keeping any other that is there."""
        self._file.write(pieces, lambda _: None)

    def record(self, move: Move, change: Change, revision: Revision) -> None:
        """Make a change safe. A failure is left in `trouble`, and tried again."""
        if self._closed:
            self._cause = "it has been closed"
            return
        self._shown, self.superseded = revision, False
        entry = journal.entry(move, change, revision.number, self._run)
        # The local journal has no earlier steps for an undo to name.
        whole = change if move == "do" else Change.of(change.label, change.patch(move))
        local = journal.entry("do", whole, revision.number, self._run)

        def append() -> None:
            with self._appending:
                if self._journal.whole and self._journal.replaced():
                    self._journal.whole = False
                self._append(entry)
                self._journal.meanwhile.append(entry)
                self._latest, self._restores = revision, 0
                self._saver.within(QUIET_SECONDS)

        self._appender.add(append)
        self._appender.wait(_CHANGE_SECONDS)
        # Only now, or a crash could leave it ahead, which would look like an overwritten file.
        self._local.add(lambda: self._local_journal.append(local))
        if not (self.cause or self._journal.whole):
            self.save()
        if self.at_risk:
            self._local.add(self._keep_fallback_copy)

    def save(self, then: Callable[[], None] = lambda: None) -> None:
        """Bring the file up to date, and the journal if it is lost or has grown too long."""
        seconds = _SAVE_SECONDS
        if self._shown and not self._is_saved():
            seconds += sum(map(len, self._shown.pieces())) / _SLOWEST_WRITE
        for job in (self._appender.join, self._save_now, then):
            self._writer.add(job)
        if not self._appender.stalled:
            self._writer.wait(seconds)
        self._local.wait(seconds)

    def _save_now(self) -> None:
        with self._writing:
            with self._appending:
                self._saver.cancel()
                revision, self._journal.meanwhile = self._latest, []
            if self._closed or revision is None:
                return
            try:
                self._save(revision)
            except OSError as error:
                self._fail(write_failure(error, self.path))
                if self.at_risk and self._file.digest:
                    self._local.add(self._keep_fallback_copy)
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
                    if self._gives_way():
                        return
                    self._written = None
                else:
                    self._offer_siblings()
                    self._lock.hold()
                    if self._journal.check() or self._leaves_synced_journal():
                        return
            self._restores += 1
            if self._restores > _MOST_RESTORES:
                self._fail("another program keeps changing it", retry=False)
            else:
                self._save_now()

    def look_for_newer(self) -> None:
        """For a caller that does not `look` now and then."""

        def look() -> None:
            with self._writing, suppress(OSError):
                if self._file.touched():
                    self._gives_way()

        self._writer.add(look)
        self._writer.wait(_SAVE_SECONDS)

    def decline_newer(self, *, overwrite: bool) -> None:
        assert self._newer is not None
        self._declined[self._newer], self.superseded = overwrite, False

    def note_backed_up(self) -> None:
        """After closing: the last backup has every change, so the local journal need not."""
        saved = self._is_saved() and not self.trouble and self._newer is None
        line = journal.confirmation(self._file.digest).line if saved else b""
        self._local.add(lambda: self._local_journal.restart(line))
        self._local.wait(_SAVE_SECONDS)

    def drop_fallback_copy(self) -> None:
        self._local.add(self.fallback_copy.drop)
        self._local.wait(_SAVE_SECONDS)

    def close(self) -> None:
        self.save(self._release)

    def release(self) -> None:
        """Stop, and save nothing more."""
        self._closed = True
        self._writer.add(self._release)
        if not self._appender.stalled:
            self._writer.wait(_SAVE_SECONDS)
        self._local.wait(_SAVE_SECONDS)

    def _release(self) -> None:
        with self._writing, self._appending:
            self._closed = True
            self._saver.cancel()
            self._lock.release()

    def _is_saved(self) -> bool:
        return self._shown is not None and self._shown.number == self._written

    def _version(self) -> Version:
        assert self._shown is not None
        digest = self._file.digest if self._is_saved() else ""
        return Version(self._shown.number, self._shown.runs, digest)

    def _gives_way(self) -> bool:
        """Whether the file holds a later version, which would cost ours nothing to take."""
        theirs, self._newer = self._file.other_version(), None
        if theirs is None or not self._is_saved() or self._declined.get(theirs):
            return False
        ours = self._version()
        # With no change made here, it is opened as it would be after closing: nothing is lost.
        unchanged = not self._run and theirs.revision >= ours.revision
        if not (unchanged or theirs.contains(ours) or theirs.is_edit_of(ours)):
            return False
        self._newer, self.superseded = theirs, theirs not in self._declined
        return True

    def _leaves_synced_journal(self) -> bool:
        """A sync may bring a journal before its file, which is awaited, or after it."""
        if not (self._is_saved() and self._journal.replaced()):
            return False
        if not self._run and self._journal.ends_with(journal.confirmation(self._file.digest)):
            self._newer = self._version()
            self.superseded = self._newer not in self._declined
        return True

    def _offer_siblings(self) -> None:
        with self._writing:
            if self._shown and self._file.digest:
                ours = Identity(self._shown.seed, self._version())
                self.notices += self._siblings.offers(ours, self._shown.name, self.notices)

    def _keep_fallback_copy(self) -> None:
        if self._shown:
            self.fallback_copy.keep(self._shown.number, self._shown.pieces)

    def _save(self, revision: Revision) -> None:
        self._journal.check()
        if self._file.lost():
            if self._gives_way():
                return
            self._written = None
        self._lock.hold()
        check_writable(self.path)
        if revision.number != self._written or self._cause:
            self._file.write(revision.pieces(), lambda new: self._append(journal.announcement(new)))
            self._written, self._newer = revision.number, None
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
                self._cause = ""
                if self._is_saved():
                    self._local.add(self.fallback_copy.drop)

    def _append(self, entry: journal.Entry) -> None:
        try:
            self._journal.append(entry)
        except OSError as error:
            self._fail(write_failure(error, self.path))
            self._saver.within(QUIET_SECONDS / 20)

    def _fail(self, cause: str, *, retry: bool = True) -> None:
        self._cause = cause
        if retry:
            self._saver.within(QUIET_SECONDS)
