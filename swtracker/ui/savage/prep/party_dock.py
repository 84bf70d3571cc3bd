"""The party: who is here tonight, how they are, and their followers."""

from PySide6.QtGui import QShowEvent

from swtracker.app import grammar
from swtracker.core.commands import Command
from swtracker.core.names import as_typed
from swtracker.core.words import Words
from swtracker.games.savage.combat.bennies import PARTY, NewSession, SetBennies
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.prep import party
from swtracker.games.savage.verbs.blocks import read_part, single_name
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import CompletingField
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip
from swtracker.ui.savage.add_field import one_block
from swtracker.ui.savage.prep.keyed_list import KeyedList
from swtracker.ui.savage.prep.party_rows import UnitItem, unit_item
from swtracker.ui.savage.prep.prep_context import PrepContext

_EMPTY = "No heroes yet. Type a name below: that is all a hero needs."
_HIRING = "follower "
_MENU = (
    Entry("Give every hero a Benny", SetBennies(holder=PARTY, count=1, relative=True)),
    Entry("New game night: reset Bennies", NewSession()),
)


class PartyDock(Dock):
    def __init__(self, context: PrepContext) -> None:
        super().__init__("Party", context.controller.do)
        self.context = context
        self.list: KeyedList[UnitItem] = KeyedList("Party", context.controller.do, _EMPTY)
        self.add = CompletingField("New hero", "New hero's name", self._suggestions_for)
        self.add.textChanged.connect(self._foresee)
        self.add.submitted.connect(self._submit)
        self.add.offer_button("Add the hero")
        foot = across(self.add, margins=(9, 0, 9, 9))
        self.body.setLayout(down(self.list, foot, margins=(1, 0, 1, 0)))
        context.controller.changed.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        world = self.context.world
        self.list.show_items([unit_item(self, unit) for unit in party.units(world)])
        heroes = party.heroes(world)
        here = sum(hero.id in world.fight.row_of for hero in heroes)
        chip = Chip(f"{here} of {len(heroes)} here", caret=True, menu=_MENU)
        self.set_corner(*([chip] if heroes else []))

    def take_keyboard(self) -> None:
        self.bring_up()
        (self.list if self.list.rows.items else self.add).setFocus()

    def open_advances(self, who: str) -> None:
        from swtracker.ui.savage.prep.advance_window import AdvanceWindow

        window = self.parentWidget() or self
        for each in window.findChildren(AdvanceWindow):
            each.close()
        AdvanceWindow(window, self.context, who).show()

    def start_hiring(self, hero: str) -> None:
        self.add.begin_with(f"{_HIRING}{as_typed(self.context.world.cast[hero].name)} ")
        self.context.controller.said.emit("Now type who follows them, such as 3 guard", False)

    def _suggestions_for(self, text: str) -> list[str]:
        hiring = text.casefold().startswith(_HIRING) and not text.endswith(" ")
        return grammar.completions(text, self.context.controller.campaign) if hiring else []

    def _command(self) -> Command:
        text = self.add.text().strip()
        if text.casefold().startswith(_HIRING):
            return grammar.parse(text, self.context.controller.campaign)
        if "\n" in text:
            block, warnings = one_block(text)
            return party.Recruit(block=block, warnings=warnings)
        words = Words(text)
        name = single_name(words)
        name = name.title() if name.islower() else name
        block = read_part(words, name) if words.flag(":") else StatBlock(name=name)
        return party.Recruit(block=block, warnings=tuple(words.warnings))

    def _foresee(self, text: str) -> None:
        controller = self.context.controller
        controller.said.emit(controller.foresee(self._command)[0] if text.strip() else "", False)

    def _submit(self) -> None:
        before = self.context.world.cast
        if self.add.text().strip() and self.context.controller.do_made(self._command):
            self.add.clear()
            self.context.hero_added.emit()
            self.list.reveal(
                next((who for who in self.context.world.cast if who not in before), "")
            )
