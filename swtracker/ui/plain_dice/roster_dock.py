"""The list of a game's characters, over a field that adds one."""

from collections.abc import Sequence
from typing import Generic

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QMouseEvent

from swtracker.core.commands import Command
from swtracker.core.record import Record
from swtracker.core.words import Words
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import Entry, pop_up
from swtracker.ui.kit.pieces import Piece
from swtracker.ui.kit.row_list import RowList
from swtracker.ui.kit.sheet import Sheet, widest
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.picks import P


class RosterRow(Record):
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


class RosterDock(Dock, Generic[P]):
    """A subclass gives the rows and their menus, and reads what is typed below them."""

    def __init__(self, title: str, picks: P, empty: str, hint: str) -> None:
        controller = picks.controller
        super().__init__(title, controller.do)
        self.picks = picks
        self.list: RowList[RosterRow] = _Rows(title, controller.do, empty)
        self.list.picked.connect(self._pick)
        self.list.menu_wanted.connect(self._show_row_menu)
        self.add = Field("Add", hint)
        self.add.submitted.connect(self._submit)
        self.add.offer_button("Add")
        new = MenuButton("New", self.new_entries, controller.do)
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
        if (shown.key if shown else "") != self.picks.selected:
            self.list.select(self.picks.selected)

    def start_adding(self) -> None:
        self.bring_up()
        self.add.begin_with("")

    def _pick(self) -> None:
        if row := self.list.selected:
            self.picks.pick(row.key)

    def _show_row_menu(self, at: QPoint) -> None:
        if row := self.list.selected:
            pop_up(self, at, self.row_entries(row.key), self.picks.controller.do)

    def _submit(self) -> None:
        controller = self.picks.controller
        if not self.add.text().strip():
            controller.released.emit()
        elif controller.do_made(lambda: self.read(Words(self.add.text()))):
            self.add.clear()
