"""Docks for a game whose characters are a plain list: the list, a sheet, and a roll to make."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent

from swtracker.core.commands import Command
from swtracker.core.prompts import AUTO, Given
from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.ui.kit.acts import Call
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.dock import Dock, across, down
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import Entry, pop_up
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.kit.row_list import RowList
from swtracker.ui.kit.sheet import Sheet, widest
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.table_aid import Picks
from swtracker.ui.kit.theme import px


@dataclass(frozen=True)
class RosterRow:
    """With no token, it is a heading."""

    key: str
    text: str
    title: tuple[Piece, ...]
    token: Piece | None = None
    state: tuple[Piece, ...] = ()
    figures: tuple[Piece, ...] = ()
    current: bool = False

    def arrange(self, sheet: Sheet) -> None:
        if self.token is None:
            right = sheet.to_right(self.figures, px(7), px(10))
            sheet.skip(9)
            sheet.flow(self.title, px(12), right)
            sheet.height = max(sheet.height + px(6), px(33))
            return
        sheet.put(self.token, px(12), px(13))
        right = sheet.to_right(self.figures, px(8), px(10))
        sheet.skip(9)
        sheet.flow(self.title, px(56), right, leading=1)
        sheet.skip(4)
        tall = any(each.size().height() > px(22) for each in self.figures)
        if tall and px(56) + widest(self.state) + right > sheet.width:
            sheet.height, tall = max(rect.bottom() for rect, _ in sheet.placed) + px(3), False
        sheet.flow(self.state, px(56), right if tall else px(10), leading=4)
        sheet.height = max(sheet.height + px(9), px(60))


class _Rows(RowList[RosterRow]):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A chip at a row's end acts on that row for whoever is selected, so it selects nothing."""
        point = event.position().toPoint()
        placed = self.piece_at(point)
        beside = placed and placed.piece in self.rows.items[self.indexAt(point).row()].figures
        if placed and beside and event.button() == Qt.MouseButton.LeftButton:
            self._pointer.activate(placed)
        else:
            super().mousePressEvent(event)


class RosterDock(Dock):
    """A subclass gives the rows and their menus, and reads what is typed below them."""

    def __init__(self, title: str, picks: Picks, empty: str, hint: str) -> None:
        desk = picks.desk
        super().__init__(title, desk.do)
        self._picks = picks
        self.list: RowList[RosterRow] = _Rows(title, desk.do, empty)
        self.list.picked.connect(self._pick)
        self.list.menu_wanted.connect(self._show_row_menu)
        self.add = Field("Add", hint)
        self.add.submitted.connect(self._submit)
        self.add.offer_button("Add")
        new = MenuButton("New", self.new_entries, desk.do)
        foot = across(self.add, new, margins=(9, 0, 9, 9))
        self.body.setLayout(down(self.list, foot, margins=(1, 0, 1, 0)))
        picks.changed.connect(self.refresh)
        self.refresh()

    def rows(self) -> Sequence[RosterRow]:
        raise NotImplementedError

    def row_entries(self, key: str) -> Sequence[Entry]:
        raise NotImplementedError

    def new_entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def read(self, words: Words) -> Command:
        raise NotImplementedError

    def refresh(self) -> None:
        self.list.show_items(self.rows())
        shown = self.list.selected
        if (shown.key if shown else "") != self._picks.selected:
            self.list.select(self._picks.selected)

    def start_adding(self, text: str = "") -> None:
        self.bring_up()
        self.add.begin_with(text)

    def _pick(self) -> None:
        if row := self.list.selected:
            self._picks.pick(row.key)

    def _show_row_menu(self, at: QPoint) -> None:
        if row := self.list.selected:
            pop_up(self, at, self.row_entries(row.key), self._picks.desk.do)

    def _submit(self) -> None:
        desk = self._picks.desk
        if not self.add.text().strip():
            desk.released.emit()
        elif desk.do_made(lambda: self.read(Words(self.add.text()))):
            self.add.clear()


_FOR_THE_REST = 470
"""The height of window that a snug dock leaves for the bars and the other docks."""


def caption(text: str) -> Text:
    return Text(text.upper(), "muted", 11, bold=True, wraps=False, gap=8)


def labelled(sheet: Sheet, label: str, pieces: Sequence[Piece], indent: int = 72) -> None:
    """Lines of chips with a caption in the margin."""
    sheet.skip(7)
    sheet.captioned(caption(label), pieces, px(indent))


class SheetDock(Dock):
    """One sheet, which a subclass arranges anew after every change."""

    def __init__(self, title: str, picks: Picks, *, snug: bool = False) -> None:
        super().__init__(title, picks.desk.do, snug=snug)
        self.view = SheetView(title, picks.desk.do)
        self.area = scrolling(self.view, leave=_FOR_THE_REST * snug)
        self.column = down(self.area, spacing=7, margins=(9, 0, 7, 8))
        self.body.setLayout(self.column)
        picks.changed.connect(self.refresh)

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


class RollDock(SheetDock):
    """A roll being set up. Its button rolls it, and its field takes the table's own dice."""

    def __init__(self, title: str, picks: Picks, action_id: str, hint: str) -> None:
        super().__init__(title, picks, snug=True)
        self._desk = picks.desk
        self.button = Button("Roll")
        self.button.show_key_of(action_id)
        self.button.clicked.connect(self._press)
        self.field = Field("Real dice", hint)
        self.field.submitted.connect(self._submit)
        self.field.offer_button("Use these dice")
        self.field.textChanged.connect(self._foresee)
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
        if self._desk.do_made(lambda: self.rolled(AUTO)):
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
        words = Words(self.field.text())
        command = self.typed(words)
        words.end()
        return command

    def _foresee(self, text: str) -> None:
        if text.strip():
            self._desk.said.emit(self._desk.foresee(self._command)[0], False)

    def _press(self) -> None:
        if self.field.text().strip():
            self._submit()
        else:
            self._desk.do(Call(self.roll))

    def _submit(self) -> None:
        if not self.field.text().strip():
            self._desk.released.emit()
        elif self._desk.do_made(self._command):
            self.field.clear()
            self.made()
            self._desk.released.emit()
