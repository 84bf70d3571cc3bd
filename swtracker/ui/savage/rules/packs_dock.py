"""The campaign's packs, and the windows that add, remove and export one."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from swtracker.app.savage import pack_files
from swtracker.core.commands import Command
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed, shortened
from swtracker.games.savage.formats.pack_file import PackFile
from swtracker.games.savage.model.homebrew import Pack
from swtracker.games.savage.prep import packs
from swtracker.games.savage.views.sentences import words
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.file_picker import pick_files, pick_new_file
from swtracker.ui.kit.form_window import FormWindow
from swtracker.ui.kit.forms import Label, Style, captioned
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.rules.page import RulesPage

_HINT = "A pack is a setting's rules in one file. Drop one on the window, or try a sample."
_MOST_NAMES = 12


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
                [Text(shortened(pack.summary, 160), "muted", 13)] if pack.summary else [],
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


class _PackWindow(FormWindow):
    about_one_campaign = True

    def __init__(self, page: RulesPage, title: str) -> None:
        super().__init__(page.window, title)
        self._page = page
        self.setMinimumWidth(min(px(560), page.window.width()))

    def run(self, command: Command) -> None:
        controller = self._page.controller
        controller.said.emit(controller.session.run(command).events[-1].text, False)


def _paragraph(text: str, style: Style = "text") -> Label:
    return Label(text, style, wrap=True)


def _names(names: Iterable[str]) -> str:
    return listed(map(shortened, names), most=_MOST_NAMES)


def offer_pack(page: RulesPage, path: Path) -> None:
    AddWindow(page, pack_files.read(path)).show()


class AddWindow(_PackWindow):
    def __init__(self, page: RulesPage, found: PackFile) -> None:
        super().__init__(page, "Add a pack")
        self._found, world, pack = found, page.world, found.pack
        rows: list[tuple[str, QWidget]] = [
            (
                words.section_title(section),
                _paragraph(_names(each["name"] for each in by_id.values())),
            )
            for section, by_id in pack.rows.items()
        ]
        if found.blocks:
            rows.append(("Stat blocks", _paragraph(_names(each.name for each in found.blocks))))
        contents = QFormLayout(verticalSpacing=4, horizontalSpacing=12)
        for title, names in rows:
            contents.addRow(Label(title, "muted"), names)
        notes = [_paragraph("It overrides none of the campaign's rules.", "good")]
        if overridden := packs.overridden(world, pack):
            notes = [_paragraph(f"It overrides {_names(overridden)}.", "warning")]
        if kept := packs.outranked(world, pack):
            notes.append(_paragraph(f"The campaign keeps its own {_names(kept)}.", "warning"))
        if packs.named(world, pack.name):
            notes.append(_paragraph("It takes the place of the pack of the same name.", "warning"))
        head = [_paragraph(pack.name, "title")]
        head += [_paragraph(shortened(pack.summary, 400), "muted")] if pack.summary else []
        hint = "It is copied into the campaign."
        self.lay_out(*head, contents, *notes, verb="Add the pack", hint=hint)
        self.setFocus()

    def save(self) -> None:
        self.run(packs.AddPack(pack=self._found.pack, blocks=self._found.blocks))


class RemoveWindow(_PackWindow):
    def __init__(self, page: RulesPage, pack: Pack) -> None:
        super().__init__(page, "Remove a pack")
        self._name = pack.name
        if users := packs.users(page.world, packs.paths_of(pack.rows)):
            use = _paragraph(f"Its rules are used by {_names(users)}.", "warning")
        else:
            use = _paragraph("No stat block names any of its rules.", "good")
        hint = "Stat blocks stay as they are."
        self.lay_out(_paragraph(pack.name, "title"), use, verb="Remove the pack", hint=hint)
        self.setFocus()

    def save(self) -> None:
        self.run(packs.RemovePack(name=self._name))


class ExportWindow(_PackWindow):
    def __init__(self, page: RulesPage) -> None:
        super().__init__(page, "Export a pack")
        world = page.world
        self._name, self._summary = (
            Field("Pack's name"),
            Field("Summary", "What it is for, in a line"),
        )
        self._name.setMaxLength(80)
        self._name.setText(page.controller.campaign.name)
        users = set(packs.users(world, packs.paths_of(world.homebrew.rows)))
        self._blocks = sorted(
            world.library.values(), key=lambda e: (e.name not in users, e.name.casefold())
        )
        self._list = QListWidget()
        self._list.setAccessibleName("Stat blocks to include")
        self._list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        for block in self._blocks:
            item = QListWidgetItem(
                block.name + (" · uses these rules" if block.name in users else ""), self._list
            )
            item.setCheckState(Qt.CheckState.Unchecked)
        for field in (self._name, self._summary):
            field.submitted.connect(self.submit)
        contents = packs.contents(Pack(name="", rows=world.homebrew.rows))
        hint = f"With the campaign's {contents}."
        fields = map(
            captioned, (self._name, self._summary, *([self._list] if self._blocks else []))
        )
        self.lay_out(*fields, verb="Export…", hint=hint)

    def save(self) -> None:
        if not (name := " ".join(self._name.text().split())):
            raise Refused("The pack needs a name")
        ticked = (self._list.item(row).checkState() for row in range(self._list.count()))
        blocks = tuple(
            e for e, on in zip(self._blocks, ticked, strict=True) if on == Qt.CheckState.Checked
        )
        export = pack_files.ExportPack(
            path="", name=name, summary=self._summary.text(), blocks=blocks
        )
        do = self._page.controller.do
        pick_new_file(
            self._page.window,
            "Export a pack",
            name,
            "toml",
            lambda path: do(export.but(path=str(path))),
        )
