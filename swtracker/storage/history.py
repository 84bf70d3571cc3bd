"""The changes that can be undone and redone."""

from collections import Counter, deque
from functools import partial
from typing import Literal

from pydantic_core import to_json

from swtracker.core.patch import Edit, Patch, inverse
from swtracker.core.record import Record
from swtracker.storage.files import MEGABYTE
from swtracker.storage.json_limits import parsed
from swtracker.storage.sharing import Packer, Shared, may_have_places, unpack

Move = Literal["do", "undo", "redo"]
DEPTH = 1000
HEAVIEST = 50 * MEGABYTE
"""Of all the steps together. Only thousands of portraits or huge imports come near it."""


class Change(Record):
    """The patch is held as JSON, which takes a tenth of the memory."""

    label: str
    packed: bytes
    shared: tuple[Shared, ...] = ()
    """The stat blocks and portraits whose keys it has."""

    @staticmethod
    def of(label: str, patch: Patch) -> "Change":
        packer = Packer()
        packed = to_json([[e.path, e.before, e.after, e.at] for e in patch])
        if may_have_places(packed):
            pack = packer.pack
            packed = to_json(
                [[e.path, pack(e.before, e.path), pack(e.after, e.path), e.at] for e in patch]
            )
        return Change(label, packed, tuple(packer.shared.values()))

    def patch(self, move: Move) -> Patch:
        edits = tuple(Edit(tuple(path), *rest) for path, *rest in parsed(self.packed))
        if self.shared:
            unpacked = partial(unpack, shared={each.key: parsed(each.json) for each in self.shared})
            edits = tuple(
                Edit(e.path, unpacked(e.before, e.path), unpacked(e.after, e.path), e.at)
                for e in edits
            )
        return inverse(edits) if move == "undo" else edits


class History:
    def __init__(self) -> None:
        self.done: deque[Change] = deque()
        self.undone: list[Change] = []
        self.weight = 0
        """In bytes, with each stat block and portrait counted once."""
        self._uses: Counter[str] = Counter()

    def copy(self) -> "History":
        made = History()
        made.done, made.undone, made.weight = self.done.copy(), self.undone.copy(), self.weight
        made._uses = self._uses.copy()
        return made

    def next(self, move: Move) -> Change | None:
        """What an undo or a redo would act on."""
        pile = self.done if move == "undo" else self.undone
        return pile[-1] if pile else None

    def make(self, move: Move, change: Change) -> None:
        if move == "undo":
            self.undone.append(self.done.pop())
        elif move == "redo":
            self.done.append(self.undone.pop())
        else:
            self.done.append(change)
            self._count(change, 1)
            while self.undone:
                self._count(self.undone.pop(), -1)
            while len(self.done) > DEPTH or (self.weight > HEAVIEST and len(self.done) > 1):
                self._count(self.done.popleft(), -1)

    def _count(self, change: Change, sign: int) -> None:
        self.weight += sign * len(change.packed)
        for each in change.shared:
            before = self._uses.pop(each.key, 0)
            if before + sign:
                self._uses[each.key] = before + sign
            if 0 in (before, before + sign):
                self.weight += sign * len(each.json)
