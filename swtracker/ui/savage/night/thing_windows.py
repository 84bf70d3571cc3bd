"""Someone's things, and the loot of the last fight. Each click is saved as it is made."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from swtracker.core.commands import Command
from swtracker.core.refusal import Refused
from swtracker.core.wording import shortened
from swtracker.games.savage.actions.things import GiveThing, SetThing, ShareLoot, TakeLoot, UseThing
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.night import MOST_THINGS
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import things
from swtracker.games.savage.stats.things import Thing
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dialog import Dialog
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.forms import Label, MessageLine, SpinBox
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.layouts import Part, across, down
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import Entry
from swtracker.ui.savage.night.chips import others
from swtracker.ui.savage.selection import world_of


class ListWindow(Dialog):
    """A line of widgets for each thing, made afresh only when the things themselves change."""

    about_one_campaign = True

    def __init__(self, controller: CampaignController, title: str) -> None:
        super().__init__(controller.window, title)
        self.controller, self.message = controller, MessageLine()
        self.boxes: dict[str, SpinBox] = {}
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFrameShape(QScrollArea.Shape.NoFrame)
        self._made: object = None

    @property
    def world(self) -> World:
        return world_of(self.controller)

    def lay_out(self, *tools: Part) -> None:
        close = Button("Close", clicked=self.accept)
        foot = across(self.message, close)
        self.setLayout(down(self._area, *tools, foot, spacing=8, margins=(14,) * 4))
        self.controller.changed.connect(self.refresh)
        self.refresh()

    def do(self, act: Act) -> bool:
        return self.message.do(act if isinstance(act, Call) else Call(self.run, act))

    def run(self, command: Command) -> None:
        self.message.say(" · ".join(e.text for e in self.controller.session.run(command).events))

    def refresh(self) -> None:
        raise NotImplementedError

    def line(self, thing: Thing) -> list[QWidget]:
        raise NotImplementedError

    def show_things(self, found: Sequence[Thing], made_from: object, if_none: str) -> None:
        if made_from == self._made:
            return
        self._made, self.boxes = made_from, {}
        page, grid = QWidget(), QGridLayout()
        grid.setSpacing(5)
        for place, thing in enumerate(found):
            for column, widget in enumerate(self.line(thing)):
                grid.addWidget(widget, place, column)
        grid.setColumnStretch(0, 1)
        page.setLayout(down(grid if found else Label(if_none, "muted", wrap=True), None))
        scrolled = self._area.verticalScrollBar().value()
        # The click that led here may have come from one of the old page's buttons.
        if old := self._area.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self._area.setWidget(page)
        self._area.verticalScrollBar().setValue(scrolled)

    def button(self, label: str, name: str, make: Callable[[], Command]) -> Button:
        button = Button(label, clicked=lambda: self.do(make()))
        button.setAccessibleName(name)
        return button


class ThingsWindow(ListWindow):
    def __init__(self, controller: CampaignController, who: str) -> None:
        super().__init__(controller, f"{world_of(controller).cast[who].name}'s things")
        self._who = who
        self._new = Field("Thing to add", "Add: 3 potions, 50 gold, $20")
        self._new.submitted.connect(lambda: self.do(Call(self._add)))
        self._new.offer_button("Add it")
        self.lay_out(self._new)
        self.size_within(controller.window, 540, 420)
        self._new.setFocus()

    def refresh(self) -> None:
        if self._who not in self.world.cast:
            self.close()
            return
        found = [e for e in things.all_of(self.world.cast[self._who]).values() if e.number]
        self.show_things(found, [each.name for each in found], "They carry nothing yet.")
        for thing in found:
            self.boxes[thing.name].show_value(thing.number)

    def line(self, thing: Thing) -> list[QWidget]:
        who, name = self._who, thing.name
        box = self.boxes[name] = SpinBox(f"Number of {name}", 0, MOST_THINGS, thing.number)
        box.edited.connect(lambda count: self.do(SetThing(who=who, name=name, count=count)))
        use = self.button("Use one", f"Use {name}", lambda: UseThing(who=who, name=name))
        give = MenuButton("Give", lambda: self._takers(name), self.do)
        give.setAccessibleName(f"Give {name}")
        return [Label(name, wrap=True), box, use, give]

    def _takers(self, name: str) -> list[Entry]:
        number = self.boxes[name].value()
        counts = sorted({n for n in (1, 2, 5, 10, 50, 100, number // 2, number) if 0 < n <= number})

        def entry(taker: Combatant) -> Entry:
            gift = GiveThing(who=self._who, name=name, to=taker.id)
            if number == 1:
                return Entry(taker.name, gift)
            return Entry(taker.name, children=[Entry(f"{n:,}", gift.but(count=n)) for n in counts])

        takers = others(self.world, self.world.cast[self._who])
        return list(map(entry, takers)) or [Entry("Nobody else is here")]

    def _add(self) -> None:
        parts = [each.strip() for each in re.split(r",(?!\d{3})", self._new.text()) if each.strip()]
        for place, part in enumerate(parts, 1):
            name, number = things.name_and_count(part.removeprefix("+"))
            count = 1 if number is None else number
            self.run(SetThing(who=self._who, name=name, count=count, relative=True))
            self._new.setText(", ".join(parts[place:]))


class LootWindow(ListWindow):
    def __init__(self, controller: CampaignController) -> None:
        if world_of(controller).recap is None:
            raise Refused("End the fight first")
        super().__init__(controller, "Loot")
        self._rest = MenuButton("Give all the rest to", self._takers, self.do)
        self.lay_out(across(self._rest, None))
        self.message.say("Click who takes it.")
        self.size_within(controller.window, 440 + 80 * len(self.world.heroes), 400)

    def refresh(self) -> None:
        found, heroes = things.loot(self.world), [(e.id, e.name) for e in self.world.heroes]
        self.show_things(found, (found, heroes), "The fallen foes have nothing left.")
        self._rest.setEnabled(bool(found))

    def _takers(self) -> list[Entry]:
        return [Entry(each.name, TakeLoot(who=each.id)) for each in self.world.heroes]

    def line(self, thing: Thing) -> list[QWidget]:
        name, heroes = thing.name, self.world.heroes
        # One hero wants one of six axes, but all of the gold.
        usual = 1 if thing.weapon or things.name_and_count(thing.gear)[1] is None else thing.number
        box = SpinBox(f"Number of {name}", 1, thing.number, usual)

        firsts = [each.name.split()[0] for each in heroes]

        def taker(hero: Combatant) -> Button:
            first = hero.name.split()[0]
            return self.button(
                shortened(first if firsts.count(first) == 1 else hero.name, 12),
                f"{hero.name} takes {name}",
                lambda: TakeLoot(who=hero.id, name=name, count=box.typed_value()),
            )

        share = self.button("Share out", f"Share out {name}", lambda: ShareLoot(name=name))
        share.setEnabled(1 < len(heroes) <= thing.number)
        return [
            Label(things.worded(name, thing.number), wrap=True),
            box,
            *map(taker, heroes),
            share,
        ]
