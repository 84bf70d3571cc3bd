"""The GM reference: a search field over one page, or over the list of topics."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from swtracker.core.wording import quoted
from swtracker.games.savage.views.reference import search, templates
from swtracker.games.savage.views.reference.page import Grid, Page
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit import grid as tables
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px, text_width
from swtracker.ui.savage.selection import world_of

_MARGIN, _GUTTER, _POINTS, _MOST_CHIPS = tables.MARGIN, 12, 13, 4
_STEPS = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class ReferenceDock(Dock):
    def __init__(self, controller: CampaignController, close: Callable[[], None]) -> None:
        super().__init__("Reference", controller.do)
        self._controller, self._close = controller, close
        self.setFeatures(Dock.DockWidgetFeature.DockWidgetMovable)
        self._found: list[Page] = []
        self._at = 0
        self._rules: tuple[object, ...] = ()
        self.field = Field("Search the rules", "Search: cover, soak, falling…")
        self.field.textChanged.connect(self._search)
        self.field.submitted.connect(controller.released)
        self._page = SheetView("Page", controller.do)
        self._area = scrolling(self._page)
        top = across(self.field, margins=(10, 0, 10, 0))
        self.body.setLayout(down(top, self._area, margins=(1, 0, 1, 6)))
        controller.changed.connect(self._follow)

    def look_up(self, query: str) -> None:
        self.field.blockSignals(True)
        self.field.setText(query)
        self.field.blockSignals(False)
        self._search()
        self.field.selectAll()
        self.field.setFocus()

    def _follow(self) -> None:
        world = world_of(self._controller)
        if self.isVisible() and (world.rulebook, *world.rules) != self._rules:
            self._search()

    def _search(self) -> None:
        world = world_of(self._controller)
        self._rules = (world.rulebook, *world.rules)
        self._found = search.find(world, self.field.text())
        self._index = [] if self._found else templates.pages(world)
        topics = [Chip("Topics", act=Call(self.look_up, ""))] if self.field.text() else []
        edition = Text(world.edition.title, "muted", 12, gap=8)
        self.set_corner(edition, *topics, Chip("Close", act=Call(self._close), tip="Esc"))
        self._turn_to(0)

    def _turn_to(self, place: int) -> None:
        self._at = place
        self._page.show_sheet(self._arrange_page if self._found else self._arrange_index)
        self._area.verticalScrollBar().setValue(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Escape:
            self._close()
        elif key in _STEPS and self._found:
            self._turn_to((self._at + _STEPS[key]) % len(self._found))
        elif key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            bar = self._area.verticalScrollBar()
            bar.setValue(bar.value() + bar.pageStep() * (1 if key == Qt.Key.Key_PageDown else -1))
        else:
            event.ignore()

    def _arrange_index(self, sheet: Sheet) -> None:
        margin = px(_MARGIN)
        if query := self.field.text().strip():
            sheet.skip(4)
            sheet.flow(
                [Text(f"Nothing on {quoted(query)}. Try a topic:", points=13)], margin, margin
            )
        for section in dict.fromkeys(page.section for page in self._index):
            sheet.skip(8)
            sheet.flow([Text(section.upper(), "muted", 11, bold=True)], margin, margin)
            sheet.skip(5)
            titles = (page.title for page in self._index if page.section == section)
            chips = [Chip(title, act=Call(self.look_up, title), gap=4) for title in titles]
            sheet.flow(chips, margin, margin, leading=4)
            sheet.skip(4)

    def _others(self) -> list[Piece]:
        """The pages that match. Those that find no room are in a menu."""
        found = list(enumerate(self._found))
        near = found[:_MOST_CHIPS] if self._at < _MOST_CHIPS else [*found[:3], found[self._at]]
        chips: list[Piece] = [
            Chip(
                page.title, "info" if n == self._at else "plain", act=Call(self._turn_to, n), gap=4
            )
            for n, page in near
        ]
        if rest := [Entry(p.title, Call(self._turn_to, n)) for n, p in found if (n, p) not in near]:
            chips.append(Chip(f"{len(rest)} more", caret=True, menu=rest))
        return chips

    def _arrange_page(self, sheet: Sheet) -> None:
        page, margin = self._found[self._at], px(_MARGIN)
        sheet.skip(3)
        if len(self._found) > 1:
            sheet.flow(self._others(), margin, margin, leading=4)
            sheet.skip(10)
        whole = (
            [Chip("Whole page", "info", act=Call(self.look_up, page.title))] if page.partial else []
        )
        sheet.flow([Text(page.title, points=18, bold=True, gap=10), *whole], margin, margin)
        for block in page.blocks:
            sheet.skip(8)
            if isinstance(block, str):
                sheet.flow([Text(block, points=_POINTS)], margin, margin, leading=2)
            else:
                _arrange_grid(sheet, block)
        sheet.skip(8)


def _arrange_grid(sheet: Sheet, grid: Grid) -> None:
    widths = _widths(grid, sheet.width - 2 * px(_MARGIN))
    lines = [
        tables.Line([[Text(cell, points=_POINTS, bold=not at)] for at, cell in enumerate(row)])
        for row in grid.rows
    ]
    heads = grid.heads or [""] * len(widths)
    tables.grid(sheet, list(zip(heads, widths, strict=True)), lines, least=18)


def _widths(grid: Grid, room: int) -> list[int]:
    """Each column gets its longest word, and they share the rest by how much more they need."""
    least, most = [], []
    for at, cells in enumerate(zip(*grid.rows, strict=True)):
        head = text_width(grid.heads[at], 11) if grid.heads else 0
        words = [word for cell in cells for word in cell.split()]
        least.append(max(head, _widest(words, bold=not at)) + px(_GUTTER))
        most.append(max(head, _widest(cells, bold=not at)) + px(_GUTTER))
    if sum(most) <= room:
        slack = min((room - sum(most)) // len(most), px(40))
        widths = [width + slack for width in most[:-1]]
        return [*widths, room - sum(widths)]
    # A short label is not worth breaking to spare a long text a few pixels.
    short = room // (2 * len(most) - 1)
    least = [high if high <= short else low for low, high in zip(least, most, strict=True)]
    spare, wanted = max(room - sum(least), 0), max(sum(most) - sum(least), 1)
    return [low + spare * (high - low) // wanted for low, high in zip(least, most, strict=True)]


def _widest(texts: Sequence[str], *, bold: bool) -> int:
    return max((text_width(text, _POINTS, bold) for text in texts), default=0)
