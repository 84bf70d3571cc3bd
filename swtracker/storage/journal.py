"""The journal beside a campaign file: one line of JSON for each change and each save.

A save is announced with the digest of the new text before the file is replaced, and confirmed
after. The journal vouches for a file only if that is the last one confirmed or one announced since,
so it is never applied to an older copy.
"""

import io
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from msgspec import Struct, field
from pydantic_core import to_json

from swtracker.core.patch import Patch
from swtracker.storage.history import Change, History, Move
from swtracker.storage.json_limits import parsed
from swtracker.storage.migration import FORMAT, migrated_edit
from swtracker.storage.sharing import Shared, used_by


class Replay(Struct):
    history: History = field(default_factory=History)
    unsaved: list[tuple[str, Patch]] = field(default_factory=list)
    """The changes that the file does not have yet, in order, each with its run."""
    revision: int = 0
    seen: int | None = None
    saved_at: int | None = None
    """The revision of the last save."""
    intact: bool = True
    """False if lines had to be left out, other than a last one cut short by a crash."""
    gap: bool = False
    """A line has just been left out, and undo cannot reach back past it."""
    fitting: set[str] = field(default_factory=set)
    known: set[str] = field(default_factory=set)
    """The digest of every save in the journal, of which only the `fitting` may be the file's."""
    shared: dict[str, Shared] = field(default_factory=dict)


class Entry(NamedTuple):
    """A line, and what must be in the journal before it."""

    line: bytes
    shared: tuple[Shared, ...] = ()

    def text(self, written: set[str]) -> bytes:
        """`written` has the keys that the journal has, and is added to."""
        fresh = [each for each in self.shared if each.key not in written]
        written.update(each.key for each in fresh)
        lines = (b'{"shared":"%s","value":%s}\n' % (e.key.encode(), e.json) for e in fresh)
        return b"".join((*lines, self.line))


def since(data: bytes, revision: int) -> Replay:
    """What a journal holds from that revision on, whichever file it was kept for."""
    found = Replay(revision=revision)
    for line in io.BytesIO(data):
        try:
            if not line.endswith(b"\n"):
                break
            if line.startswith(b'{"shared":'):
                _take_shared(line, found)
            else:
                _follow(line, found, revision)
        except (ValueError, LookupError, TypeError):
            found.intact, found.gap = False, True
    if found.gap and not found.unsaved:
        found.history = History()
    return found


def last_revision(data: bytes) -> int | None:
    start = data.rfind(b'\n{"revision":', 0, data.rfind(b"\n")) + 1
    found = re.match(rb'\{"revision":([0-9]{1,18})', data[start : start + 40])
    return int(found[1]) if found else None


def _take_shared(line: bytes, found: Replay) -> None:
    head, _, value = line.partition(b',"value":')
    shared = Shared.of(value.rstrip()[:-1])
    if shared.key.encode() not in head:
        raise ValueError("it is not what its key stands for")
    found.shared[shared.key] = shared


def _change(said: dict[str, Any], packed: bytes, found: Replay) -> Change:
    """Each line tells its own format, so any journal can follow any file or backup."""
    label, saved_in = str(said["label"]), said.get("format", 1)
    shared = used_by(packed, found.shared).values()
    if not (found.intact or all(shared)):
        raise ValueError("its stat block was on a damaged line")
    change = Change(label, packed, tuple(filter(None, shared)))
    if saved_in == FORMAT:
        return change
    if saved_in not in range(1, FORMAT):
        raise ValueError("its format is unknown")
    return Change.of(label, tuple(migrated_edit(each, saved_in) for each in change.patch("do")))


def _follow(line: bytes, found: Replay, saved: int) -> None:
    # A patch is most of a line, and is not read until it is needed.
    head, cut, patch = line.partition(b',"patch":')
    if b"\0" in patch:
        raise ValueError("a power cut left a hole")
    said = parsed(head + b"}" if cut else line)
    if "saved" in said:
        if said["saved"] not in found.fitting:
            found.saved_at = found.seen
        found.fitting = {said["saved"]}
        found.known.add(said["saved"])
    elif "saving" in said:
        found.saved_at = found.seen
        found.fitting.add(said["saving"])
        found.known.add(said["saving"])
    else:
        move, unsaved = said["move"], said["revision"] > saved
        if found.fitting and found.saved_at is None:
            found.saved_at = said["revision"] - 1
        found.seen = said["revision"]
        if unsaved and said["revision"] != found.revision + 1:
            raise ValueError("a change is missing")
        history = History() if found.gap else found.history
        change = history.next(move)
        if move == "do":
            change = _change(said, patch.rstrip()[:-1], found)
        if change is None or move not in get_args(Move):
            raise ValueError(f"nothing to {move}")
        if unsaved:
            found.unsaved.append((str(said.get("run", "")), change.patch(move)))
            found.revision += 1
        history.make(move, change)
        found.history, found.gap = history, False


def announcement(digest: str) -> Entry:
    return Entry(to_json({"saving": digest}) + b"\n")


def confirmation(digest: str) -> Entry:
    return Entry(to_json({"saved": digest}) + b"\n")


def afresh(digest: str, revision: int, history: History) -> Iterator[Entry]:
    """For a file that is up to date: only what undo and redo need."""
    for change in (*history.done, *history.undone[::-1]):
        yield entry("do", change, revision)
    for change in history.undone:
        yield entry("undo", change, revision)
    yield confirmation(digest)


def entry(move: Move, change: Change, revision: int, run: str = "") -> Entry:
    head = b'{"revision":%d,"move":"%s"' % (revision, move.encode())
    if run:
        head += b',"run":"%s"' % run.encode()
    if move != "do":
        return Entry(head + b"}\n")
    head += b',"format":%d,"label":%s' % (FORMAT, to_json(change.label))
    return Entry(b'%s,"patch":%s}\n' % (head, change.packed), change.shared)
