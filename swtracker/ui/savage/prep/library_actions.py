"""What can be done with the stat blocks selected in the library, and the menus that offer it."""

from collections import Counter
from collections.abc import Callable, Sequence

from swtracker.core.commands import Command
from swtracker.games.savage.combat.roster import Join
from swtracker.games.savage.model.combatant import Side
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.prep.library import entries, tiers
from swtracker.games.savage.prep.library.commands import FreeNames, Shelve, by_name
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.name_box import NameBox
from swtracker.ui.savage.prep import exporting
from swtracker.ui.savage.prep.prep_context import PrepContext

_SQUADS = (2, 3, 4, 5, 6, 8, 10, 12)
_MOST_TAGS = 24


class LibraryActions:
    def __init__(
        self,
        context: PrepContext,
        chosen: Callable[[], list[str]],
        show: Callable[[Sequence[str]], None],
    ) -> None:
        self._context, self._controller = context, context.controller
        self._chosen, self._show = chosen, show

    def _keys(self) -> tuple[str, ...]:
        """Refused if nothing is selected."""
        self._blocks()
        return tuple(self._chosen())

    def _blocks(self) -> list[StatBlock]:
        self._context.save_wanted.emit()
        return entries.blocks_of(self._context.world, self._chosen())

    def _add(self, command: Command) -> bool:
        """Run a command that adds entries, and select them."""
        before = self._context.world.library
        if done := self._controller.do(command):
            self._show([key for key in self._context.world.library if key not in before])
        return done

    def new(self, kind: str) -> None:
        world = self._context.world
        label = tiers.TIERS[kind].label.lower() if kind in tiers.TIERS else kind
        name = FreeNames(by_name(world.library)).take(f"New {label.replace('blank', 'stat block')}")
        if self._add(Shelve(blocks=(tiers.starting_block(kind, name, world),))):
            self._context.editor_wanted.emit(True)

    def edit(self) -> None:
        self._blocks()
        self._context.editor_wanted.emit(False)

    def enlist(self) -> None:
        self._context.group_wanted.emit(list(self._keys()))

    def add_to_fight(self, count: int = 1, side: Side = "foe") -> None:
        for block in self._blocks():
            if not self._controller.do(Join(block=block, count=count, side=side)):
                return

    def add_to_party(self) -> None:
        self._controller.do(Shelve(blocks=tuple(self._blocks()), place="party", clash="skip"))

    def duplicate(self) -> None:
        keys = self._keys()
        if self._add(entries.DuplicateEntries(keys=keys)) and len(keys) == 1:
            self._context.editor_wanted.emit(True)

    def delete(self) -> None:
        self._controller.do(entries.DeleteEntries(keys=self._keys()))

    def ask_tag(self) -> None:
        keys = self._keys()

        def tag(text: str) -> bool:
            return self._controller.do(entries.TagEntries(keys=keys, tags=entries.tags_in(text)))

        box = NameBox(self._controller.window, "Add a tag", "", "Tag", tag)
        box.field.setPlaceholderText("harbor, smuggler")
        box.show()

    def copy(self) -> None:
        exporting.copy(self._controller, "Text", self._blocks())

    def new_entries(self) -> list[Entry]:
        foes = (Entry(t.label, Call(self.new, k), tip=t.summary) for k, t in tiers.TIERS.items())
        others = (Entry(kind.title(), Call(self.new, kind)) for kind in ("vehicle", "blank"))
        return [*foes, GAP, *others]

    def export_entries(self) -> list[Entry]:
        world = self._context.world
        if not world.library:
            return [Entry("The library is empty")]
        everything = sorted(world.library.values(), key=lambda block: block.name.casefold())
        whole = exporting.entries(self._controller, everything)
        if not self._chosen():
            return whole
        selected = exporting.entries(self._controller, self._blocks())
        return [*selected, GAP, Entry("The whole library", children=whole)]

    def row_entries(self) -> list[Entry]:
        arrivals = [
            Entry("One", Call(self.add_to_fight)),
            *(Entry(f"A squad of {count}", Call(self.add_to_fight, count)) for count in _SQUADS),
            GAP,
            Entry("One, as an ally", Call(self.add_to_fight, 1, "ally")),
        ]
        exports = exporting.entries(self._controller, self._blocks())
        return [
            Entry("Add to the encounter", Call(self.enlist)),
            Entry("Add to the fight", children=arrivals),
            Entry("Add to the party as a hero", Call(self.add_to_party)),
            GAP,
            Entry("Edit", Call(self.edit)),
            Entry("Duplicate", Call(self.duplicate)),
            Entry("Tags", children=self._tag_entries()),
            Entry("Export", children=exports),
            GAP,
            Entry("Delete", Call(self.delete)),
        ]

    def _tag_entries(self) -> list[Entry]:
        """A tag is ticked if all the selected have it."""
        keys, library = self._keys(), self._context.world.library
        theirs = Counter(tag for key in keys for tag in set(library[key].tags))
        usual = Counter(tag for block in library.values() for tag in block.tags)
        tags = {tag for each in (theirs, usual) for tag, _ in each.most_common(_MOST_TAGS)}

        def switch(tag: str, on: bool) -> Command:
            return entries.TagEntries(keys=keys, tags=(tag,), on=on)

        ticks = [
            Entry(tag, switch(tag, theirs[tag] < len(keys)), theirs[tag] == len(keys))
            for tag in sorted(tags, key=str.casefold)
        ]
        return [Entry("New tag…", Call(self.ask_tag)), GAP, *ticks]
