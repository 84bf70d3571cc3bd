"""The encounter being prepared, and the way into a fight."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QWidget

from swtracker.core.commands import Command
from swtracker.core.refusal import Refused
from swtracker.games.savage.model.fight import Light
from swtracker.games.savage.model.group import Group
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import encounter_edits, encounters, parking
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.forms import ComboBox
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.name_box import NameBox
from swtracker.ui.kit.pieces import Chip
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.night.menus import ask_reminder, reminder_chips
from swtracker.ui.savage.prep import encounter_menus as menus
from swtracker.ui.savage.prep.encounter_controls import (
    GroupField,
    NotesField,
    RunButtons,
    run_status,
)
from swtracker.ui.savage.prep.encounter_rows import GroupItem, group_item
from swtracker.ui.savage.prep.keyed_list import KeyedList
from swtracker.ui.savage.prep.prep_context import PrepContext, Saved
from swtracker.ui.savage.prep.verdicts import Asked, Verdicts
from swtracker.ui.savage.scenes.prepared import PreparedScenes

if TYPE_CHECKING:
    from swtracker.games.savage.forecast.trials import Tally
    from swtracker.ui.savage.prep.printing import Printout

_EMPTY = "Add foes from the Library, or type “6 thug” below."
_TONES = {"Fair": "mild", "Hard": "harsh", "Deadly": "grave", "Stalemate": "dull"}
_FOR_THE_REST = 260
"""The height of window that is left to the bars and the party."""
_LIGHTS: dict[Light, str] = {
    "normal": "Normal light",
    "dim": "Dim light",
    "dark": "Dark",
    "pitch": "Pitch dark",
}


def _title(world: World, key: str, open_key: str, tally: "Tally | None") -> str:
    """The buttons already tell how the open one stands, and a chip its verdict."""
    more = (tally.verdict if tally else "", run_status(world, key)) if key != open_key else ()
    return " · ".join((world.encounters[key].name, *filter(None, more)))


def _forecast_chip(tally: "Tally | None", act: Call) -> Chip:
    if tally is None:
        return Chip("Forecast", "info", act=act, tip="How this encounter is likely to go")
    tip = f"The heroes win about {tally.win:.0%}. {tally.risk}."
    return Chip(f"Forecast: {tally.verdict}", _TONES.get(tally.verdict, "safe"), act=act, tip=tip)


class EncounterDock(Dock):
    def __init__(self, context: PrepContext) -> None:
        super().__init__("Encounter", context.controller.do)
        self._context, self._controller = context, context.controller
        self._session = context.controller.session
        self._known = set(context.world.encounters)
        self.key = self._told = ""
        """The open encounter's; empty if there is none."""
        self._picker, self._light = ComboBox("Open encounter"), ComboBox("Light", _LIGHTS)
        self._picker.setPlaceholderText("Nothing is prepared yet")
        self._picker.setObjectName("heading")
        self._picker.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._picker.edited.connect(self._open)
        self._light.setObjectName("quiet")
        self._light.edited.connect(self._set_light)
        head = across(self._picker, self._light, spacing=2, margins=(5, 0, 7, 0))
        head.setStretch(0, 1)
        self.list: KeyedList[GroupItem] = KeyedList("Groups", self._do, _EMPTY)
        self.add = GroupField(context, self._enlist)
        self.notes = NotesField(context)
        self._scenes = PreparedScenes(context.controller)
        self._reminders = SheetView("Reminders", self._do)
        for later in (self._scenes, self.notes):
            # The field stays under the mouse when the first foe brings these into view.
            policy = later.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            later.setSizePolicy(policy)
        self._running = RunButtons(context, self._do)
        self._running.main.clicked.connect(self.go)
        more = MenuButton("More", self._more_entries, self._do)
        buttons, page = ButtonRows([self._running.main, self._running.again, more]), QWidget()
        page.setLayout(
            down(
                head,
                self.list,
                down(self.add, self._scenes, self._reminders, self.notes, margins=(9, 0, 9, 0)),
                spacing=4,
                margins=(1, 0, 1, 0),
            )
        )
        self.verdicts = Verdicts(self)
        self.verdicts.changed.connect(self._follow)
        self._area = scrolling(page)
        self.body.setLayout(down(self._area, down(buttons, margins=(10, 0, 10, 9))))
        context.encounter_wanted.connect(self._open)
        context.subject_changed.connect(self._ask_for_verdicts)
        self.add.textChanged.connect(self._ask_for_verdicts)
        context.group_wanted.connect(self._enlist_entries)
        context.controller.changed.connect(self._follow)
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.verdicts.stop()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        world = self._context.world
        self._choose()
        self._tell_of_opening()
        encounter = world.encounters.get(self.key)
        groups = encounters.groups(world, encounter) if encounter else {}
        self.list.show_items(
            [group_item(self._context, self.key, *each) for each in groups.items()]
        )
        self._picker.set_choices(
            {key: _title(world, key, self.key, self.verdicts.of(key)) for key in world.encounters}
        )
        self._picker.show_value(self.key)
        self._picker.setEnabled(encounter is not None)
        self._light.show_value(encounter.light if encounter else "normal")
        self._light.setVisible(encounter is not None)
        self._scenes.follow(self.key, encounter)
        self._reminders.show_lines(
            reminder_chips(encounter.reminders if encounter else {}, self.key)
        )
        self._reminders.setVisible(bool(encounter and encounter.reminders))
        self._running.follow(self.key, runnable=bool(groups or (encounter and encounter.scenes)))
        parked = Call(menus.parked_entries, self._controller)
        chip = Chip(f"{len(world.parked)} parked", "info", caret=True, menu=parked)
        new = Chip("New", glyph="plus", act=Call(self.ask_new), tip="Prepare another encounter")
        foresee = Call(self._context.forecast_wanted.emit)
        forecast = _forecast_chip(self.verdicts.of(self.key), foresee)
        self._ask_for_verdicts()
        self.set_corner(*([chip] if world.parked else []), *([forecast] if groups else []), new)
        self.notes.setVisible(encounter is not None)
        self.notes.follow(self.key)
        QTimer.singleShot(0, self, self._show_every_group)

    def _ask_for_verdicts(self) -> None:
        if self.isVisible():
            world, subject = self._context.world, self._context.subject
            key = self.add.entry or (subject.key if isinstance(subject, Saved) else "")
            seed, entry = str(self._controller.campaign.seed), key if key in world.library else ""
            self.verdicts.follow(Asked(world, seed, self.key, entry))

    def _show_every_group(self) -> None:
        """The list never scrolls by itself. The dock grows for it, while its neighbour can give."""
        rows = range(len(self.list.rows.items))
        needed = max(sum(self.list.sheet(row).height for row in rows) + px(4), px(60))
        grown = needed > self.list.minimumHeight()
        self.list.setMinimumHeight(needed)
        window, page = self.parentWidget(), self._area.widget()
        if grown and page and isinstance(window, QMainWindow):
            lacking = page.minimumSizeHint().height() - self._area.height()
            height = min(self.height() + lacking, window.height() - px(_FOR_THE_REST))
            if height > self.height():
                window.resizeDocks([self], [height], Qt.Orientation.Vertical)
        if self.add.hasFocus():
            QTimer.singleShot(0, self, lambda: self._area.ensureWidgetVisible(self.add))

    def _tell_of_opening(self) -> None:
        if self._told != self.key:
            self._told = self.key
            self._context.encounter_opened.emit(self.key)

    def _choose(self) -> None:
        """One that is new, or back after an undo, is opened."""
        world = self._context.world
        if self._session is not self._controller.session:
            self._session, self._known, self.key = (
                self._controller.session,
                set(world.encounters),
                "",
            )
        fresh = [key for key in world.encounters if key not in self._known]
        wanted = (*fresh[-1:], self.key, world.fight.encounter, *reversed(list(world.encounters)))
        self.key = next((key for key in wanted if key in world.encounters), "")
        self._known = set(world.encounters)

    def start_adding(self) -> None:
        self.bring_up()
        self.add.setFocus()

    def go(self) -> None:
        """What the main button does."""
        self.refresh()
        if self._running.act is None:
            raise Refused("Add someone to the encounter first")
        self._do(self._running.act)

    def _open(self, key: str) -> None:
        self.key = key
        self.refresh()

    def _set_light(self, light: Light) -> None:
        if not self._do(encounters.SetEncounter(encounter=self.key, light=light)):
            self.refresh()

    def _do(self, act: Act) -> bool:
        # A click leaves the keyboard in its field, whose last words may not be saved yet.
        self.notes.finish()
        self._context.save_wanted.emit()
        return self._controller.do(act)

    def _more_entries(self) -> list[Entry]:
        key, world = self.key, self._context.world
        acts: dict[str, Act] = {
            "Add a reminder…": Call(ask_reminder, self._controller, key),
            "Rename…": Call(self._ask_rename),
            "Duplicate": encounters.CopyEncounter(encounter=key),
            "Print its stat blocks…": Call(lambda: self.printout().ask_printer()),
            "Save them as a PDF…": Call(lambda: self.printout().ask_pdf()),
            "Delete": encounters.DeleteEncounter(encounter=key),
        }
        keep = encounters.KeepFight() if parking.in_progress(world) else None
        return [
            *(Entry(label, act if key else None) for label, act in acts.items()),
            GAP,
            Entry("New from the fight on the table", keep),
            *menus.parked_entries(self._controller),
        ]

    def _ask(self, title: str, name: str, verb: str, make: Callable[[str], Command]) -> None:
        def use(name: str) -> bool:
            if done := self._do(make(name)):
                self.add.setFocus()
            return done

        NameBox(self, title, name, verb, use).show()

    def ask_new(self) -> None:
        names = (each.name for each in self._context.world.encounters.values())
        name = encounters.unused_name(encounters.UNNAMED, names)
        self._ask("New encounter", name, "Create", lambda new: encounters.NewEncounter(name=new))

    def _ask_rename(self) -> None:
        key = self.key
        self._ask(
            "Rename the encounter",
            self._context.world.encounters[key].name,
            "Rename",
            lambda new: encounters.SetEncounter(encounter=key, name=new),
        )

    def printout(self) -> "Printout":
        from swtracker.ui.savage.prep.printing import Printout

        self.refresh()
        if not self.key:
            raise Refused("There is no encounter to print")
        encounter = self._context.world.encounters[self.key]
        blocks = encounters.blocks(self._context.world, encounter)
        lines = [item.text for item in self.list.rows.items]
        if encounter.light != "normal":
            lines.append(_LIGHTS[encounter.light])
        return Printout(
            self._controller, encounter.name, blocks, "\n".join([*lines, encounter.notes])
        )

    def _enlist(self, groups: Sequence[Group]) -> bool:
        before = self._context.world.encounters.get(self.key)
        done = self._do(
            encounter_edits.Enlist(encounter=self.key, groups=tuple(groups))
            if before
            else encounters.NewEncounter(groups=tuple(groups))
        )
        if done:
            held = self._context.world.encounters[self.key].groups
            changed = [key for key in held if not before or held[key] != before.groups.get(key)]
            self.list.reveal(changed[-1])
            if len(groups) == 1 and groups[0].entry in self._context.world.library:
                self._context.show_saved(groups[0].entry)
        return done

    def _enlist_entries(self, entries: list[str]) -> None:
        self.bring_up()
        self.refresh()
        library = self._context.world.library
        if groups := [Group(block=library[key], entry=key) for key in entries if key in library]:
            self._enlist(groups)
