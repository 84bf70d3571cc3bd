"""The Encounter dock's controls: the field that adds a group, the notes, and the run buttons."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent

from swtracker.core.refusal import Refused
from swtracker.core.words import read_whole
from swtracker.games.savage.model.group import Group
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import encounters, library, parking, running
from swtracker.games.savage.verbs.encounters import read_group
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.field import CompletingField
from swtracker.ui.kit.handlers import Act, Call, Doer, tooltip
from swtracker.ui.kit.menus import Entry, drop_down
from swtracker.ui.kit.saving_field import SavingText
from swtracker.ui.kit.theme import font, line_height, look, metrics, px
from swtracker.ui.savage.add_field import completed
from swtracker.ui.savage.prep import encounter_menus as menus
from swtracker.ui.savage.prep.encounter_rows import described
from swtracker.ui.savage.prep.prep_context import PrepContext

_MOST_LINES = 3


class GroupField(CompletingField):
    def __init__(self, context: PrepContext, enlist: Callable[[Sequence[Group]], bool]) -> None:
        hint = "Add: 6 thug, 2 hidden wolf round 3"
        super().__init__("Add to the encounter", hint, self._suggestions_for)
        self._context, self._enlist = context, enlist
        self.entry = ""
        """The library entry that the text names so far, if any."""
        self.textChanged.connect(self._foresee)
        self.submitted.connect(lambda: context.controller.do(Call(self._submit)))
        self.offer_button("Add them")

    def _suggestions_for(self, text: str) -> list[str]:
        return completed(text, library.names(self._context.world))

    def _group(self) -> Group:
        return read_whole(self.text(), lambda words: read_group(words, self._context.world))

    def _foresee(self, text: str) -> None:
        said = self.entry = ""
        if text.strip():
            try:
                group = self._group()
            except Refused as refusal:
                said = str(refusal)
            else:
                self.entry = group.entry
                said = f"Enter adds {described(self._context.world, group)}"
        self._context.controller.said.emit(said, False)

    def _submit(self) -> None:
        if self.text().strip() and self._enlist([self._group()]):
            self.clear()


class NotesField(SavingText):
    """Only as tall as its text, since the list of groups needs the room."""

    def __init__(self, context: PrepContext) -> None:
        super().__init__("Encounter notes", "Notes, to read during the fight")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(1)
        self._context, self._session, self._key = context, context.controller.session, ""
        self.finished.connect(self._save)
        self.textChanged.connect(self._fit)
        look.changed.connect(self._fit)

    def follow(self, key: str) -> None:
        session = self._context.controller.session
        if (key, session) != (self._key, self._session):
            self.finish()
        self._key, self._session = key, session
        notes = self._context.world.encounters[key].notes if key else ""
        if notes != self.toPlainText().strip():
            self.show_value(notes)

    def _save(self, text: str) -> None:
        controller = self._context.controller
        held = self._context.world.encounters.get(self._key)
        if held and self._session is controller.session and held.notes != text.strip():
            controller.do(encounters.SetEncounter(encounter=self._key, notes=text))

    def _fit(self) -> None:
        if self.font().pixelSize() != px(13):
            self.setFont(font(13))
        room = QRect(0, 0, self.width() - px(24), 0)
        needed = metrics(13).boundingRect(room, Qt.TextFlag.TextWordWrap, self.toPlainText())
        lines = min(max(round(needed.height() / line_height(13)), 1), _MOST_LINES)
        self.setFixedHeight(lines * (line_height(13) + 1) + px(12) + 6)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)
        super().showEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The campaign is closed before the keyboard leaves.
        if event.type() == QEvent.Type.Close:
            self.finish()
        return super().eventFilter(watched, event)


def _parked_run(world: World, key: str) -> str:
    runs = (each for each, it in world.parked.items() if it.fight.encounter == key)
    return next(runs, "") if key else ""


def run_status(world: World, key: str) -> str:
    if world.fight.encounter == key:
        return "on the table"
    return "parked" if _parked_run(world, key) else ""


class RunButtons:
    def __init__(self, context: PrepContext, do: Doer) -> None:
        self._context, self._controller, self._do = context, context.controller, do
        self._key = ""
        self.main, self.again = Button(kind="primary"), Button("Run again")
        self.act: Act | None = None
        """The main button's."""
        self.again.clicked.connect(self._run_again)

    def follow(self, key: str, *, runnable: bool) -> None:
        self._key, world = key, self._context.world
        parked, on_table = _parked_run(world, key), bool(key) and world.fight.encounter == key
        if on_table:
            label, tip = "Go to the fight", f"It is on the table, {menus.progress(world.fight)}"
            self.act = Call(self._context.fight_wanted.emit)
        elif parked:
            label, tip = "Resume", f"It is parked, {menus.progress(world.parked[parked].fight)}"
            self.act = menus.into_play(self._controller, parking.Resume(fight=parked))
        else:
            label = "Run this fight"
            tip = "The fight on the table is parked first" if parking.in_progress(world) else ""
            self.act = self._fresh_run() if runnable else None
        self.main.relabel(label)
        self.main.setToolTip(tooltip(tip))
        self.main.setEnabled(self.act is not None)
        self.again.caret = on_table
        self.again.updateGeometry()
        self.again.setVisible(runnable and bool(on_table or parked))

    def _fresh_run(self) -> Act:
        return menus.into_play(self._controller, running.RunEncounter(encounter=self._key))

    def _run_again(self) -> None:
        if self._context.world.fight.encounter != self._key:
            self._do(self._fresh_run())
            return
        restart = menus.into_play(self._controller, running.Restart())
        entries = [
            Entry("In place of the fight on the table", restart, tip=menus.START_OVER),
            Entry("And park the fight on the table", self._fresh_run()),
        ]
        drop_down(self.again, entries, self._do)
