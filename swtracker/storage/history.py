"""The changes that can be undone and redone."""

from collections import deque
from dataclasses import dataclass
from typing import Literal

from pydantic_core import to_json

from swtracker.core.patch import Edit, Patch, inverse
from swtracker.storage.bounds import parsed
from swtracker.storage.files import MEGABYTE

Move = Literal["do", "undo", "redo"]
DEPTH = 1000
HEAVIEST = 50 * MEGABYTE
"""Of all the steps together. Only hundreds of portraits or huge imports come near it."""


@dataclass(frozen=True, slots=True)
class Change:
    """The patch is held as JSON, which takes a tenth of the memory."""

    label: str
    packed: bytes

    @staticmethod
    def of(label: str, patch: Patch) -> "Change":
        return Change(label, to_json([[e.path, e.before, e.after, e.at] for e in patch]))

    def patch(self, move: Move) -> Patch:
        edits = tuple(Edit(tuple(path), *rest) for path, *rest in parsed(self.packed))
        return inverse(edits) if move == "undo" else edits


class History:
    def __init__(self) -> None:
        self.done: deque[Change] = deque()
        self.undone: list[Change] = []
        self.weight = 0
        """In bytes."""

    def copy(self) -> "History":
        made = History()
        made.done, made.undone, made.weight = self.done.copy(), self.undone.copy(), self.weight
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
            self.weight += len(change.packed) - sum(len(each.packed) for each in self.undone)
            self.undone.clear()
            while len(self.done) > DEPTH or (self.weight > HEAVIEST and len(self.done) > 1):
                self.weight -= len(self.done.popleft().packed)
