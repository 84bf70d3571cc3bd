"""The packs that the campaign has, and the ways to add and make one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from swtracker.app.savage import pack_files
from swtracker.core.wording import shortened
from swtracker.games.savage.model.homebrew import Pack
from swtracker.games.savage.prep import packs
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.file_picker import pick_files
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.rules.pack_windows import ExportWindow, RemoveWindow, offer_pack
from swtracker.ui.savage.rules.page import RulesPage

_HINT = "A pack is a setting's rules in one file. Drop one on the window, or try a sample."


class PacksDock(Dock):
    def __init__(self, page: RulesPage) -> None:
        super().__init__("Packs", page.controller.do)
        self._page, do = page, page.controller.do
        self._sheet, listing = SheetView("Packs", do), QWidget()
        listing.setLayout(down(self._sheet, None))
        self._export = Button("Export…", clicked=lambda: ExportWindow(page).show())
        buttons = across(
            MenuButton("Add a pack", self._sources, do), self._export, None, margins=(10, 0, 10, 6)
        )
        self.body.setLayout(down(scrolling(listing), buttons, margins=(1, 0, 1, 4)))
        self.visibilityChanged.connect(self._refresh)
        page.controller.changed.connect(self._refresh)

    def _refresh(self) -> None:
        if self.isVisible():
            homebrew = self._page.world.homebrew
            self._export.setEnabled(bool(homebrew.rows))
            self._sheet.show_sheet(partial(self._arrange, homebrew.packs))

    def _arrange(self, added: Sequence[Pack], sheet: Sheet) -> None:
        margin = px(11)
        if not added:
            sheet.flow([Text(_HINT, "muted", 13)], margin, margin)
        for pack in added:
            sheet.skip(3)
            right = sheet.to_right(
                [Chip("Remove…", act=Call(self._ask_removal, pack))], sheet.height, margin
            )
            sheet.flow(
                [Text(pack.name, bold=True, gap=8), Text(packs.contents(pack), "muted", 13)],
                margin,
                right,
            )
            sheet.skip(4)
            sheet.flow(
                [Text(shortened(pack.summary, 160), "muted", 13)] * bool(pack.summary),
                margin,
                margin,
            )
            sheet.skip(8)

    def _ask_removal(self, pack: Pack) -> None:
        RemoveWindow(self._page, pack).show()

    def _sources(self) -> list[Entry]:
        samples = (
            Entry(f"The {e.stem} sample…", Call(offer_pack, self._page, e))
            for e in pack_files.samples()
        )
        return [Entry("From a file…", Call(self._ask_file)), GAP, *samples]

    def _ask_file(self) -> None:
        def offer(paths: list[Path]) -> None:
            self._page.controller.do(Call(offer_pack, self._page, paths[0]))

        pick_files(self, "Add a pack", "Packs (*.toml)", offer)
