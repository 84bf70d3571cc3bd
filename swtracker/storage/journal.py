"""The journal beside a campaign file: one line of JSON for each change and each save.

A save is announced with the digest of the new text before the file is replaced, and confirmed
after. The journal fits a file only if that is the last one confirmed or one announced since, so
it is never applied to an older copy, or to one that was edited elsewhere.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

from pydantic_core import to_json

from swtracker.core.patch import Patch
from swtracker.storage.bounds import parsed
from swtracker.storage.history import Change, History, Move


@dataclass
class Replay:
    history: History = field(default_factory=History)
    unsaved: list[Patch] = field(default_factory=list)
    """The changes that the file does not have yet, in order."""
    revision: int = 0
    intact: bool = True
    """False if lines had to be left out, other than a last one cut short by a crash."""
    gap: bool = False
    """A line has just been left out, and undo cannot reach back past it."""
    fitting: set[str] = field(default_factory=set)
    known: set[str] = field(default_factory=set)
    """The digest of every save in the journal, of which only the `fitting` may be the file's."""


def replay_from(data: bytes, digest: str, revision: int) -> Replay | None:
    """For a copy, such as a backup. None unless it is of one of the saves in the journal."""
    found = since(data, revision)
    return found if digest in found.known else None


def since(data: bytes, revision: int) -> Replay:
    """What a journal holds from that revision on, whichever file it was kept for."""
    found = Replay(revision=revision)
    for line in io.BytesIO(data):
        try:
            if line.endswith(b"\n"):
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


def ends_saved(data: bytes) -> bool:
    """Whether the last change was made before the last save began."""
    began = data.rfind(b'\n{"saving":')
    confirmed = data.rfind(b'\n{"saved":')
    return data.rfind(b'\n{"revision":') < (confirmed if began < 0 else began) <= confirmed


def _follow(line: bytes, found: Replay, saved: int) -> None:
    # A patch is most of a line, and is not read until it is needed.
    head, cut, patch = line.partition(b',"patch":')
    if b"\0" in patch:
        raise ValueError("a power cut left a hole")
    entry = parsed(head + b"}" if cut else line)
    if "saved" in entry:
        found.fitting = {entry["saved"]}
        found.known.add(entry["saved"])
    elif "saving" in entry:
        found.fitting.add(entry["saving"])
        found.known.add(entry["saving"])
    else:
        move, unsaved = entry["move"], entry["revision"] > saved
        if unsaved and entry["revision"] != found.revision + 1:
            raise ValueError("a change is missing")
        history = History() if found.gap else found.history
        change = history.next(move)
        if move == "do":
            change = Change(str(entry["label"]), patch.rstrip()[:-1])
        if change is None or move not in get_args(Move):
            raise ValueError(f"nothing to {move}")
        if unsaved:
            found.unsaved.append(change.patch(move))
            found.revision += 1
        history.make(move, change)
        found.history, found.gap = history, False


def line(move: Move, change: Change, revision: int) -> bytes:
    head = b'{"revision":%d,"move":"%s"' % (revision, move.encode())
    if move != "do":
        return head + b"}\n"
    return head + b',"label":%s,"patch":%s}\n' % (to_json(change.label), change.packed)


def announcement(digest: str) -> bytes:
    return to_json({"saving": digest}) + b"\n"


def confirmation(digest: str) -> bytes:
    return to_json({"saved": digest}) + b"\n"


def afresh(digest: str, revision: int, history: History) -> Iterator[bytes]:
    """The lines for a file that is up to date: only what undo and redo need."""
    for change in (*history.done, *history.undone[::-1]):
        yield line("do", change, revision)
    for change in history.undone:
        yield line("undo", change, revision)
    yield confirmation(digest)
