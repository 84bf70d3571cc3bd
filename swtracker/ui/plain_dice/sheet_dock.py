"""A dock that is one sheet, and the kind that sets up a roll."""

from collections.abc import Sequence
from typing import Generic

from swtracker.core.commands import Command
from swtracker.core.prompts import AUTO, Given
from swtracker.core.refusal import Refused
from swtracker.core.words import Words, read_whole
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.picks import P
from swtracker.ui.question import answer_to

_FOR_THE_REST = 470
"""The height of window that a snug dock leaves for the bars and the other docks."""


def labelled(sheet: Sheet, label: str, pieces: Sequence[Piece], indent: int = 72) -> None:
    """Lines of chips with a caption in the margin."""
    sheet.skip(7)
    caption = Text(label.upper(), "muted", 11, bold=True, wraps=False, gap=8)
    sheet.captioned(caption, pieces, px(indent))


class SheetDock(Dock, Generic[P]):
    """One sheet, which a subclass arranges anew after every change."""

    def __init__(self, title: str, picks: P, *, snug: bool = False) -> None:
        super().__init__(title, picks.controller.do, snug=snug)
        self.picks = picks
        self.view = SheetView(title, picks.controller.do)
        self.area = scrolling(self.view, leave=_FOR_THE_REST * snug)
        self.column = down(self.area, spacing=7, margins=(9, 0, 7, 8))
        self.body.setLayout(self.column)
        self.build()
        picks.changed.connect(self.refresh)
        self.refresh()

    def build(self) -> None:
        """Add any widgets below the sheet."""

    def arrange(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def tools(self) -> Sequence[Piece]:
        return ()

    def refresh(self) -> None:
        self.set_corner(*self.tools())
        self.view.show_sheet(self._framed)

    def _framed(self, sheet: Sheet) -> None:
        sheet.height = 2
        self.arrange(sheet)
        sheet.height += 2


class RollDock(SheetDock[P]):
    """A roll being set up. Its button rolls it, and its field takes the table's own dice."""

    def __init__(self, title: str, picks: P, action_id: str, hint: str) -> None:
        self._controller, self._action_id, self._hint = picks.controller, action_id, hint
        super().__init__(title, picks, snug=True)

    def build(self) -> None:
        self.button = Button("Roll", clicked=self._press)
        self.button.show_key_of(self._action_id)
        self.field = Field("Real dice", self._hint)
        self.field.submitted.connect(self._submit)
        self.field.offer_button("Use these dice")
        self.field.textChanged.connect(self._foresee)
        self._controller.changed.connect(self.field.abandon)
        self.column.addWidget(ButtonRows([self.button, self.field], self.field, 160))

    def rolled(self, given: Given) -> Command:
        raise NotImplementedError

    def typed(self, words: Words) -> Command:
        raise NotImplementedError

    def wording(self) -> str:
        """The button's. It raises Refused if the roll cannot be made yet."""
        raise NotImplementedError

    def made(self) -> None:
        """Forget whatever was only for that roll."""

    def roll(self) -> None:
        if self._controller.do_made(lambda: self.rolled(AUTO)):
            self.made()

    def start_typing(self, text: str) -> None:
        self.bring_up()
        self.field.begin_with(text)

    def refresh(self) -> None:
        super().refresh()
        try:
            wording = self.wording()
        except Refused:
            wording = ""
        self.button.relabel(wording or "Roll", self.button.key)
        self.button.setEnabled(bool(wording))

    def _command(self) -> Command:
        if prompt := self._controller.campaign.prompt:
            return answer_to(prompt, self.field.text())
        return read_whole(self.field.text(), self.typed)

    def _foresee(self, text: str) -> None:
        if text.strip():
            self._controller.said.emit(self._controller.foresee(self._command)[0], False)

    def _press(self) -> None:
        if self.field.text().strip():
            self._submit()
        else:
            self._controller.do(Call(self.roll))

    def _submit(self) -> None:
        if not self.field.text().strip():
            self._controller.released.emit()
        elif self._controller.do_made(self._command):
            self.made()
            self._controller.released.emit()
