"""The body of the import dock: the source, the tick list, the remarks and the buttons."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from swtracker.core.wording import counted
from swtracker.games.savage.prep.library.commands import Clash, Place
from swtracker.ui.help.help_window import HelpWindow
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import key_name
from swtracker.ui.kit.layouts import across, down, widget_of
from swtracker.ui.kit.long_list import ROW, LongList
from swtracker.ui.kit.marks import Progress, TickBox
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.prep.column_map import ColumnMap
from swtracker.ui.savage.prep.import_session import Imported, ImportSession
from swtracker.ui.savage.prep.prep_context import PrepContext
from swtracker.ui.savage.prep.source_text import SourceText

_MOST_LISTED = 500
_CLASHES: dict[Clash, str] = {"replace": "Replace", "both": "Keep both", "skip": "Skip"}
_PLACES: dict[Place, str] = {"library": "To the library", "party": "To the party, as heroes"}
_MOST_REMARKS = 2
_MOST_CHANGES = 5
LEGEND = [
    Chip("read", "info", tip="It is in the stat block", gap=3),
    Chip("extra", "warn", tip="Dotted: kept as one of your setting's own figures", gap=3),
    Chip("notes", "plain", tip="Description, which is kept in the notes", gap=3),
    Chip("not read", "bad", tip="Wavy: not understood, and kept in the notes", gap=3),
]


class ImportView(QWidget):
    confirmed = Signal()
    cancelled = Signal()

    def __init__(self, context: PrepContext, import_session: ImportSession) -> None:
        super().__init__()
        self._context, self._import_session = context, import_session
        self._taken: dict[str, str] = {}
        self.live = False
        """The text is the GM's to change, and is read again as they do."""
        self.busy = False
        do = context.controller.do
        self.text, self.columns = SourceText(), ColumnMap(do)
        self._mapping = scrolling(self.columns)
        self._progress = SheetView("Progress", do)
        self.list = LongList("Stat blocks found", do, self._arrange_row)
        self._ticks = SheetView("Ticks", do)
        self._side = widget_of(down(self._ticks, self.list, spacing=2))
        self._side.setMinimumWidth(px(150))
        self._remarks, self._choices = (
            SheetView("Import remarks", do),
            SheetView("Import choices", do),
        )
        self._cancel, self.add = Button("Cancel"), Button(kind="primary")
        self._cancel.setToolTip("Esc")
        middle = across(self.text, self._mapping, self._progress, self._side, spacing=8)
        for index, share in enumerate((13, 13, 13, 7)):
            middle.setStretch(index, share)
        middle.addStrut(px(70))
        foot = ButtonRows([self._choices, self._cancel, self.add], self._choices, 40)
        layout = down(middle, None, self._remarks, foot, margins=(10, 0, 10, 9))
        layout.setStretch(0, 1000)
        self.setLayout(layout)
        self.text.setMinimumHeight(px(70))

        for signal in (self.add.clicked, self.text.confirmed, self.list.opened):
            signal.connect(self.confirmed)
        self._cancel.clicked.connect(self.cancelled)
        self.list.picked.connect(self._pick)
        self.list.typed.connect(self._toggle)
        import_session.changed.connect(self.refresh)

    def show_progress(self, what: str, done: int, total: int) -> None:
        words = f"Reading {what}" + (f": {done:,} of {total:,}" if total else "")
        bar = Progress(done / total if total else 0, tip=words)
        self._progress.show_lines([Text(words, "muted")], [bar])

    def show_read(self) -> None:
        """Follow a new reading: list its blocks, mark the text, and put one in the editor."""
        import_session = self._import_session
        if self.live:
            self.text.mark(import_session.readings.values())
        if self.list.current is None:
            self.list.choose(self.list.keys[:1])
        self._show_block()

    def show_block(self, key: str) -> None:
        self.list.choose([key])
        self._pick()

    def refresh(self) -> None:
        import_session = self._import_session
        keys, ticked = list(import_session.readings), import_session.ticked
        self._taken = import_session.namesakes(self._context.world) if keys else {}
        self.list.show_rows(keys, [import_session.block(key).name for key in keys])
        self._ticks.show_lines(tick_chips(import_session))
        taken = [key for key in ticked if key in self._taken]
        self._choices.show_lines(clash_chips(import_session, taken))
        many = f" {len(ticked):,}" if len(keys) > 1 else ""
        typing = self.text.hasFocus() and not self.text.isReadOnly()
        self.add.relabel(
            f"Add{many}" if many and taken else f"Add{many} to {import_session.place}",
            key_name("Ctrl+Enter") if typing else "Enter",
        )
        self.add.setEnabled(bool(ticked))
        self._show_panels()

    def _show_panels(self) -> None:
        import_session, key = self._import_session, self.list.current
        cells = bool(self.columns.sheets) and not self.busy
        text = (
            not self.busy
            and not cells
            and (self.live or bool(key and import_session.readings[key].source))
        )
        alone = bool(key) and not (text or cells)
        self._progress.setVisible(self.busy or not (text or cells or alone))
        self._mapping.setVisible(cells)
        self.text.setVisible(text)
        self._side.setVisible(not self.busy and (len(import_session.readings) > 1 or alone))
        remarks = remarks_on(import_session, key)
        lines = remark_lines(remarks, Call(self._show_remarks, remarks))
        namesake = self._taken.get(key or "")
        if (
            key
            and namesake
            and (changes := import_session.changes(self._context.world, key, namesake))
        ):
            listing = Call(self._show_list, "What replacing it changes", changes)
            lines.append(change_line(changes, listing))
        self._remarks.show_lines(*lines, spacing=1)
        self._remarks.setVisible(bool(lines))
        if not self.busy:
            self._progress.show_lines([Text("Nothing was found to import.", "muted")])

    def _arrange_row(self, key: str, sheet: Sheet) -> None:
        arrange_row(self._import_session, key, key in self._taken, sheet)

    def _show_block(self) -> None:
        key = self.list.current
        self._show_panels()
        if key and not self.live:
            self.text.show_excerpt(self._import_session.readings[key])
        if key or not self.busy:
            self._context.show(Imported(self._import_session, key or ""))

    def _show_remarks(self, remarks: list[tuple[str, str]]) -> None:
        self._show_list("Left out, or worth a look", [text for text, _ in remarks])

    def _show_list(self, heading: str, texts: list[str]) -> None:
        lines = [(text, "") for text in texts[:_MOST_LISTED]]
        HelpWindow(self.window(), "Import", {heading: lines}).show()

    def _pick(self) -> None:
        self._show_block()
        if self.live and (key := self.list.current):
            self.text.scroll_to(self._import_session.readings[key])

    def _toggle(self, text: str) -> None:
        if text == " " and (key := self.list.current):
            self._import_session.tick([key], key in self._import_session.unticked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        else:
            super().keyPressEvent(event)


def arrange_row(import_session: ImportSession, key: str, taken: bool, sheet: Sheet) -> None:
    block, reading, on = (
        import_session.block(key),
        import_session.readings[key],
        key not in import_session.unticked,
    )
    top = (px(ROW) - px(20)) // 2
    tip = f"{'Leave out' if on else 'Import'} {block.name}"
    sheet.put(TickBox(on, act=Call(import_session.tick, [key], not on), tip=tip), px(5), top)
    signs: list[Piece] = [Chip("taken", tip="Its name is taken")] if taken else []
    if reading.warnings:
        role = "error" if reading.faults else "warn_ink"
        signs.append(Glyph("alert", role, 12, 4, tip="\n".join(reading.warnings), gap=0))
    room = sheet.width - px(30) - sheet.to_right(signs, top, px(4))
    star = [Glyph("star", points=11)] if block.wild_card else []
    name = Run((*star, Text(block.name, "text" if on else "muted", 13)))
    size = name.size()
    sheet.put(name, px(30), (px(ROW) - size.height()) // 2, min(room, size.width()))


def tick_chips(import_session: ImportSession) -> list[Piece]:
    keys = list(import_session.readings)
    return [
        Text(f"{len(import_session.ticked):,} of {len(keys):,}", "muted", 12, gap=8),
        Chip("Tick all", act=Call(import_session.tick, keys, True), tip="Space ticks one"),
        Chip("Untick all", act=Call(import_session.tick, keys, False)),
    ]


def remarks_on(import_session: ImportSession, key: str | None) -> list[tuple[str, str]]:
    """What was left out, then the warnings about the block in view, each with its ink."""
    reading = import_session.readings.get(key or "")
    warnings = reading.warnings if reading else ()
    return [(text, "error") for text in import_session.problems] + [
        (text, "warn_ink") for text in warnings
    ]


def remark_lines(remarks: list[tuple[str, str]], show_all: Call) -> list[list[Piece]]:
    lines: list[list[Piece]] = [
        [Glyph("alert", role, 11, gap=2), Text(text[:300], role, 13, tip=text, gap=8)]
        for text, role in remarks[:_MOST_REMARKS]
    ]
    if len(remarks) > _MOST_REMARKS:
        lines[-1].append(Chip(f"{len(remarks) - _MOST_REMARKS:,} more", "warn", act=show_all))
    return lines


def change_line(changes: list[str], show_all: Call) -> list[Piece]:
    line: list[Piece] = [Text("Changes:", "muted", 13, wraps=False)]
    line.append(Text("; ".join(changes[:_MOST_CHANGES])[:300], points=13, gap=8))
    if len(changes) > _MOST_CHANGES:
        line.append(Chip(f"{len(changes) - _MOST_CHANGES:,} more", act=show_all))
    return line


def place_chip(import_session: ImportSession) -> Chip:
    places = [
        Entry(label, Call(import_session.choose, place, None), place == import_session.place)
        for place, label in _PLACES.items()
    ]
    return Chip(f"to the {import_session.place}", caret=True, menu=places, gap=8)


def clash_chips(import_session: ImportSession, taken: list[str]) -> list[Piece]:
    """What is to become of the ticked blocks whose names are taken."""
    if not taken:
        return []
    words = (
        "Name taken:"
        if len(import_session.readings) == 1
        else f"{counted(len(taken), 'name')} taken:"
    )
    pieces: list[Piece] = [Text(words, "muted", 13, wraps=False)]
    for clash, label in _CLASHES.items():
        on, act = (
            clash == import_session.clash,
            Call(import_session.choose, import_session.place, clash),
        )
        pieces.append(Chip(label, "info" if on else "plain", "tick" if on else "", act=act, gap=3))
    return pieces
