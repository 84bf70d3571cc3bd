"""The Encounter dock's two fields: one that adds a group, and its notes."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent

from swtracker.core.refusal import Refused
from swtracker.core.words import read_whole
from swtracker.games.savage.model.group import Group
from swtracker.games.savage.prep import encounters, library
from swtracker.games.savage.verbs.encounters import read_group
from swtracker.ui.kit.field import CompletingField
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.saving_field import SavingText
from swtracker.ui.kit.theme import font, line_height, look, metrics, px
from swtracker.ui.savage.add_field import completed
from swtracker.ui.savage.prep.encounter_rows import described
from swtracker.ui.savage.prep.prep_context import PrepContext

_MOST_LINES = 3


class GroupField(CompletingField):
    def __init__(self, context: PrepContext, enlist: Callable[[Sequence[Group]], bool]) -> None:
        hint = "Add: 6 thug, 2 hidden wolf round 3"
        super().__init__("Add to the encounter", hint, self._suggestions_for)
        self._context, self._enlist = context, enlist
        self.textChanged.connect(self._foresee)
        self.submitted.connect(lambda: context.controller.do(Call(self._submit)))
        self.offer_button("Add them")

    def _suggestions_for(self, text: str) -> list[str]:
        return completed(text, library.names(self._context.world))

    def _group(self) -> Group:
        return read_whole(self.text(), lambda words: read_group(words, self._context.world))

    def _foresee(self, text: str) -> None:
        said = ""
        if text.strip():
            try:
                group = self._group()
            except Refused as refusal:
                said = str(refusal)
            else:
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
