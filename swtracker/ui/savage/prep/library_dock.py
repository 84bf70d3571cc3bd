"""The library: a search field over a sortable list of every stat block."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.prep.library.search import INDEX, Index, Order
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import MOVES, deletes
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.long_list import ROW, LongList
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import Entry, pop_up
from swtracker.ui.kit.pieces import Glyph, Piece, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.prep.library_actions import LibraryActions
from swtracker.ui.savage.prep.prep_context import PrepContext, Saved

_COLUMNS: dict[Order, str] = {"name": "Name", "parry": "Parry", "toughness": "Tough."}
_SEARCH_TIP = (
    "Finds by name, tag, Edge, ability, power or weapon, and forgives a slip.\n"
    "Narrow a word with tag:, edge:, ability:, power:, weapon: or is:wildcard."
)
_BARE = "The library is empty. Click New, paste a stat block, or drop a file here."


def _lefts(width: int) -> dict[Order, int]:
    """In a narrow dock, Parry gives up its column to the names."""
    parry: dict[Order, int] = {"parry": width - px(140)} if width >= px(285) else {}
    return {"name": px(11), **parry, "toughness": width - px(92)}


class SearchField(Field):
    """The arrows go on to the list, and a pasted stat block is imported, not searched for."""

    def __init__(self, rows: LongList, paste: Call) -> None:
        super().__init__("Search", "Search: name, Edge, tag:harbor")
        self._rows, self._paste = rows, paste
        self.setToolTip(_SEARCH_TIP)
        self.setClearButtonEnabled(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pastes = event.matches(QKeySequence.StandardKey.Paste)
        pasted = QGuiApplication.clipboard().text().strip() if pastes else ""
        if event.key() in MOVES:
            self._rows.setFocus()
            self._rows.keyPressEvent(event)
        elif "\n" in pasted or len(pasted) > 80:
            self._paste()
        else:
            super().keyPressEvent(event)


class LibraryDock(Dock):
    def __init__(
        self,
        context: PrepContext,
        imports: Callable[[], Sequence[Entry]],
        paste: Callable[[], None],
    ) -> None:
        do = context.controller.do
        super().__init__("Library", do)
        self._context = context
        self._listed: tuple[Mapping[str, StatBlock] | None, object] = (None, None)
        self._order: Order = "name"
        self._backwards = False
        self._session = context.controller.session
        self.list = LongList("Library", do, self._arrange_row)
        self.list.setSelectionMode(LongList.SelectionMode.ExtendedSelection)
        self.library_actions = library_actions = LibraryActions(
            context, lambda: self.list.chosen, self.show_entries
        )
        self.search = SearchField(self.list, Call(do, Call(paste)))
        self._header = SheetView("Sort by", do)
        self._new = MenuButton("New", library_actions.new_entries, do)
        buttons = (
            self._new,
            MenuButton("Import", imports, do),
            MenuButton("Export", library_actions.export_entries, do),
        )
        top, foot = (
            across(self.search, margins=(9, 0, 9, 0)),
            across(*buttons, None, margins=(9, 8, 4, 9)),
        )
        self.body.setLayout(
            down(top, self._header, self.list, foot, spacing=0, margins=(1, 0, 1, 0))
        )
        self.setFocusProxy(self.list)

        self.search.textChanged.connect(self._searched)
        self.search.submitted.connect(self.list.setFocus)
        self.list.picked.connect(self._pick)
        self.list.opened.connect(lambda: do(Call(library_actions.edit)))
        self.list.typed.connect(self._search_for)
        self.list.menu_wanted.connect(self._show_menu)
        context.controller.changed.connect(self._follow)
        context.subject_changed.connect(self._mark_subject)
        self._header.show_sheet(self._arrange_header)
        self._follow()

    @property
    def _index(self) -> Index:
        INDEX.follow(self._context.world)
        return INDEX

    def start_search(self) -> None:
        self.bring_up()
        self.search.setFocus()
        self.search.selectAll()

    def ask_new(self) -> None:
        self.bring_up()
        self._new.click()

    def show_entries(self, keys: Sequence[str]) -> None:
        """Select them, giving up the search if it would hide any."""
        if not set(keys) <= set(self.list.keys):
            self.search.clear()
        self.list.choose(keys)
        self._pick()

    def _search_for(self, text: str) -> None:
        if text.strip():
            self.search.begin_with(text)

    def _follow(self) -> None:
        switched = self._session is not self._context.controller.session
        self._session = self._context.controller.session
        row = self.list.currentIndex().row()
        world, (library, book) = self._context.world, self._listed
        if world.library is library and world.rulebook is book and not switched:
            return
        self._listed = (world.library, world.rulebook)
        self._list_found()
        if switched:
            self.search.clear()
        subject = self._context.subject
        added = () if switched or library is None else world.library.keys() - library.keys()
        if added:
            self._context.show_saved(next(key for key in world.library if key in added))
        elif self.list.keys and (switched or subject is None or subject.block is None):
            # What was in the editor has gone, so its neighbour takes its place.
            row = 0 if switched else min(max(row, 0), len(self.list.keys) - 1)
            self.show_entries([self.list.keys[row]])
        elif self.list.currentIndex().row() != row:
            self.list.scrollTo(self.list.currentIndex())

    def _searched(self) -> None:
        self._list_found()
        if self.search.text().strip() or not self.list.chosen:
            self.list.choose(self.list.keys[:1])
            self._pick()
        else:
            self.list.scrollTo(self.list.currentIndex())

    def _list_found(self) -> None:
        names = self._index.names
        keys = self._index.find(self.search.text(), self._order, backwards=self._backwards)
        self.list.empty = "Nothing matches. Esc clears the search." if names else _BARE
        self.list.show_rows(keys, list(map(names.__getitem__, keys)))
        self._count()

    def _count(self) -> None:
        found, whole, chosen = len(self.list.keys), len(self._index.cards), len(self.list.chosen)
        text = f"{found:,} of {whole:,}" if found < whole else f"{whole:,}"
        self.set_corner(Text((f"{chosen:,} selected · " if chosen > 1 else "") + text, "muted", 12))

    def _pick(self) -> None:
        chosen, current = self.list.chosen, self.list.current
        if chosen:
            self._context.show_saved(current if current in chosen else chosen[0])
        self._count()

    def _mark_subject(self) -> None:
        """The selection never points at one block while the editor shows another."""
        subject = self._context.subject
        key = subject.key if isinstance(subject, Saved) else ""
        if key not in self.list.chosen:
            self.list.choose([key])
            self._count()

    def _sort(self, order: Order) -> None:
        self._backwards = not self._backwards if order == self._order else order != "name"
        self._order = order
        self._header.show_sheet(self._arrange_header)
        self._list_found()
        self.list.scrollToTop()

    def _arrange_header(self, sheet: Sheet) -> None:
        for order, left in _lefts(sheet.width - px(10)).items():
            sorts = order == self._order
            label = Text(_COLUMNS[order], "text" if sorts else "muted", 12, gap=3)
            arrow = [Glyph("caret" if self._backwards else "up", "muted", 9)] if sorts else []
            tip = f"Sort by {order.title()}"
            sheet.put(Run((label, *arrow), act=Call(self._sort, order), tip=tip), left, px(9))
        sheet.height = px(29)

    def _arrange_row(self, key: str, sheet: Sheet) -> None:
        card = self._index.cards[key]
        # The columns stay under their headings whether or not there is a scroll bar.
        block, lefts = card.block, _lefts(self.list.width() - px(10))

        def put(piece: Piece, left: int, room: int = 0) -> None:
            size = piece.size()
            sheet.put(piece, left, (px(ROW) - size.height()) // 2, min(room, size.width()))

        star = [Glyph("star", points=12)] if block.wild_card else []
        room = lefts.get("parry", lefts["toughness"]) - lefts["name"] - px(6)
        put(Run((*star, Text(block.name))), lefts["name"], room)
        if "parry" in lefts:
            put(Text("–" if block.vehicle else str(card.parry)), lefts["parry"])
        armor = [Text(f"({block.armor})", "muted")] if block.armor else []
        put(Run((Text(str(card.toughness), gap=3), *armor)), lefts["toughness"])
        enlist = Call(self._enlist, key)
        plus = Glyph("plus", "faint", 10, 6, act=enlist, tip="Add to the encounter")
        put(plus, lefts["toughness"] + px(66))

    def _enlist(self, key: str) -> None:
        self._context.group_wanted.emit([key])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # As a shortcut of the window's, it would delete from here when meant for another list.
        if deletes(event) and self.list.hasFocus():
            self._context.controller.do(Call(self.library_actions.delete))
        else:
            super().keyPressEvent(event)

    def _show_menu(self, at: QPoint) -> None:
        entries = (
            self.library_actions.row_entries()
            if self.list.chosen
            else self.library_actions.new_entries()
        )
        pop_up(self, at, entries, self._context.controller.do)
