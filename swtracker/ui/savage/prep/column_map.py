"""A spreadsheet's columns, each with a sample of its cells and what it is taken to hold."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from swtracker.games.savage.formats.sheets import grid
from swtracker.games.savage.formats.sheets.layout import COLUMNS, Layout, guess_layout
from swtracker.ui.kit.handlers import Call, Doer
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px

_MOST_COLUMNS = 200
_DICE = {"sides": "8 is a d8", "steps": "3 is a d8"}
_GROUPS = {
    "Traits": ("agility", "smarts", "spirit", "strength", "vigor", "attributes", "skill", "skills"),
    "Derived stats": (
        "pace",
        "running",
        "parry",
        "toughness",
        "armor",
        "size",
        "charisma",
        "power_points",
        "figure",
    ),
    "Lists": ("edges", "hindrances", "both", "gear", "powers", "abilities"),
    "Vehicles": ("handling", "top_speed", "acceleration", "speeds", "crew"),
}


class ColumnMap(SheetView):
    remapped = Signal()

    def __init__(self, do: Doer) -> None:
        super().__init__("Columns", do)
        self.sheets: Sequence[grid.Sheet] = ()
        self.layouts: dict[int, Layout] = {}
        self._index = 0

    def show_cells(self, sheets: Sequence[grid.Sheet]) -> None:
        self.sheets = sheets
        self.layouts = {index: guess_layout(sheet.rows) for index, sheet in enumerate(sheets)}
        self._turn_to(0)

    def _turn_to(self, index: int) -> None:
        self._index = index
        self.show_sheet(self._arrange_columns)

    def _remap(self, layout: Layout) -> None:
        self.layouts = {**self.layouts, self._index: layout}
        self.show_sheet(self._arrange_columns)
        self.remapped.emit()

    def _set_header(self, row: int) -> None:
        self._remap(guess_layout(self.sheets[self._index].rows, row))

    def _set_column(self, column: int, kind: str) -> None:
        layout = self.layouts[self._index]
        kinds = (*layout.columns[:column], kind, *layout.columns[column + 1 :])
        self._remap(layout.but(columns=kinds))

    def _settings(self, cells: grid.Sheet, layout: Layout) -> list[Piece]:
        headers = [
            Entry(
                f"Row {n + 1}: {', '.join(row)[:50]}",
                Call(self._set_header, n),
                n == layout.header_row,
            )
            for n, row in enumerate(cells.rows[:15])
        ]
        headers += [GAP, Entry("No header", Call(self._set_header, -1))]
        dice = [
            Entry(_DICE[each.dice], Call(self._remap, each), each == layout)
            for each in (layout.but(dice="sides"), layout.but(dice="steps"))
        ]
        header = f"Header in row {layout.header_row + 1}" if layout.header_row >= 0 else "No header"
        chips: list[Piece] = [
            Chip(header, caret=True, menu=headers),
            Chip(
                _DICE[layout.dice],
                caret=True,
                menu=dice,
                tip="What a bare number means for a Trait",
            ),
        ]
        if len(self.sheets) > 1:
            names = [Entry(each.name, Call(self._turn_to, n)) for n, each in enumerate(self.sheets)]
            chips.insert(0, Chip(cells.name, caret=True, menu=names))
        return chips

    def _kinds(self, column: int) -> list[Entry]:
        def entry(kind: str) -> Entry:
            chosen = kind == self.layouts[self._index].columns[column]
            return Entry(COLUMNS[kind], Call(self._set_column, column, kind), chosen)

        grouped = {kind for kinds in _GROUPS.values() for kind in kinds}
        groups = [
            Entry(title, children=list(map(entry, kinds))) for title, kinds in _GROUPS.items()
        ]
        return [*groups, GAP, *(entry(kind) for kind in COLUMNS if kind not in grouped)]

    def _arrange_columns(self, sheet: Sheet) -> None:
        if not self.sheets:
            return
        cells, layout = self.sheets[self._index], self.layouts[self._index]
        sheet.skip(2)
        sheet.flow(self._settings(cells, layout), 2, 2)
        sheet.skip(8)
        titles = cells.rows[layout.header_row] if layout.header_row >= 0 else ()
        body = cells.rows[layout.header_row + 1 :][:20]
        third = sheet.width * 3 // 10
        for column, kind in enumerate(layout.columns[:_MOST_COLUMNS]):
            title = "".join(titles[column : column + 1]) or f"Column {column + 1}"
            sample = ", ".join(row[column] for row in body if row[column : column + 1] > ("",))
            tone = {"ignore": "plain", "figure": "warn"}.get(kind, "info")
            chip = Chip(COLUMNS.get(kind, kind), tone, caret=True, menu=Call(self._kinds, column))
            top = sheet.height
            sheet.put(
                Text(" ".join(title.split()), points=13, bold=True), 2, top + px(2), third - px(8)
            )
            room = sheet.width - third - sheet.to_right([chip], top, 3)
            sheet.put(Text(" ".join(sample[:80].split()), "muted", 13), third, top + px(2), room)
            sheet.skip(25)
