"""An import in progress: what was read, which of it is ticked, and the GM's corrections."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal

from swtracker.core.record import Record
from swtracker.core.wording import folded
from swtracker.games.savage.combat.block_changes import changes
from swtracker.games.savage.formats.reading import Batch, Reading
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep.library.commands import (
    Clash,
    Place,
    Shelve,
    by_name,
    held,
    tidy_name,
    updated,
)
from swtracker.ui.controller import Move


class ImportSession(QObject):
    """A block's key is its name as read, so ticks and corrections outlast a new reading."""

    changed = Signal()
    corrected = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.clear()

    def clear(self) -> None:
        self.readings: dict[str, Reading] = {}
        self.problems: Sequence[str] = ()
        self.unticked: set[str] = set()
        self.place: Place = "library"
        self.choice: Clash | None = None
        self._corrected: dict[str, StatBlock] = {}
        self._earlier: dict[Move, list[tuple[str, StatBlock]]] = {"undo": [], "redo": []}
        self.changed.emit()

    def take(self, batch: Batch) -> None:
        before, seen = self.readings, Counter[str]()
        self.readings, self.problems = {}, batch.problems
        for reading in batch.readings:
            seen[reading.block.name] += 1
            self.readings[f"{seen[reading.block.name]} {reading.block.name}"] = reading
        self._corrected = {
            key: _carried_over(before[key].block, block, self.readings[key].block)
            for key, block in self._corrected.items()
            if key in self.readings
        }
        for steps in self._earlier.values():
            steps[:] = [
                (key, _carried_over(before[key].block, block, self.readings[key].block))
                for key, block in steps
                if key in self.readings
            ]
        self.changed.emit()

    def block(self, key: str) -> StatBlock:
        return self._corrected.get(key) or self.readings[key].block

    def correct(self, key: str, block: StatBlock) -> None:
        self._earlier["redo"].clear()
        self._put(key, block, "undo")

    def next_key(self, move: Move) -> str:
        """Of the block that this move would change, if any."""
        return self._earlier[move][-1][0] if self._earlier[move] else ""

    def retrace(self, move: Move) -> None:
        self._put(*self._earlier[move].pop(), "redo" if move == "undo" else "undo")

    def _put(self, key: str, block: StatBlock, way_back: Move) -> None:
        self._earlier[way_back].append((key, self.block(key)))
        self._corrected[key] = block
        self.changed.emit()
        self.corrected.emit()

    @property
    def ticked(self) -> list[str]:
        return [key for key in self.readings if key not in self.unticked]

    def tick(self, keys: Sequence[str], on: bool) -> None:
        self.unticked = self.unticked - set(keys) if on else self.unticked | set(keys)
        self.changed.emit()

    @property
    def clash(self) -> Clash:
        """Unless the GM chooses, nothing in the library is overwritten, and a hero is updated."""
        return self.choice or ("replace" if self.place == "party" else "both")

    def choose(self, place: Place, choice: Clash | None) -> None:
        self.place, self.choice = place, choice
        self.changed.emit()

    def namesakes(self, world: World) -> dict[str, str]:
        """For each block whose name is taken, the id of what has that name."""
        taken = by_name(held(world, self.place))
        names = {key: folded(tidy_name(self.block(key).name)) for key in self.readings}
        return {key: taken[name] for key, name in names.items() if name in taken}

    def changes(self, world: World, key: str, namesake: str) -> list[str]:
        """What adding this block would do to the one that has its name."""
        if self.clash != "replace" or key in self.unticked:
            return []
        new = updated(world, self.place, namesake, self.block(key))
        return changes(held(world, self.place)[namesake], new) or ["nothing"]

    def command(self) -> Shelve:
        blocks = tuple(map(self.block, self.ticked))
        return Shelve(blocks=blocks, place=self.place, clash=self.clash)


def _carried_over(read: StatBlock, corrected: StatBlock, reread: StatBlock) -> StatBlock:
    """A correction stands until the text changes that same field."""
    kept: dict[str, Any] = {
        name: getattr(corrected, name)
        for name in StatBlock.model_fields
        if getattr(read, name) == getattr(reread, name)
    }
    return reread.but(**kept)


class Imported(Record):
    """A block of the import, as a subject for the editor."""

    import_session: ImportSession
    key: str
    whereabouts = "not added yet"

    @property
    def block(self) -> StatBlock | None:
        return (
            self.import_session.block(self.key)
            if self.key in self.import_session.readings
            else None
        )

    def put(self, block: StatBlock) -> None:
        self.import_session.correct(self.key, block)
