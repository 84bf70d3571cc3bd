"""The body of the import dock: the source, the tick list and the buttons."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from swtracker.ui.help.help_window import HelpWindow
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import key_name
from swtracker.ui.kit.layouts import across, down, widget_of
from swtracker.ui.kit.long_list import LongList
from swtracker.ui.kit.marks import Progress
from swtracker.ui.kit.pieces import Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.prep import import_rows
from swtracker.ui.savage.prep.column_map import ColumnMap
from swtracker.ui.savage.prep.import_session import Draft, ImportSession
from swtracker.ui.savage.prep.prep_context import PrepContext
from swtracker.ui.savage.prep.source_text import SourceText

_MOST_LISTED = 500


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
        words = f"Reading {what}" + f": {done:,} of {total:,}" * bool(total)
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
        self._ticks.show_lines(import_rows.tick_chips(import_session))
        taken = [key for key in ticked if key in self._taken]
        self._choices.show_lines(import_rows.clash_chips(import_session, taken))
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
        remarks = import_rows.remarks_on(import_session, key)
        lines = import_rows.remark_lines(remarks, Call(self._show_remarks, remarks))
        namesake = self._taken.get(key or "")
        if (
            key
            and namesake
            and (changes := import_session.changes(self._context.world, key, namesake))
        ):
            listing = Call(self._show_list, "What replacing it changes", changes)
            lines.append(import_rows.change_line(changes, listing))
        self._remarks.show_lines(*lines, spacing=1)
        self._remarks.setVisible(bool(lines))
        if not self.busy:
            self._progress.show_lines([Text("Nothing was found to import.", "muted")])

    def _arrange_row(self, key: str, sheet: Sheet) -> None:
        import_rows.arrange_row(self._import_session, key, key in self._taken, sheet)

    def _show_block(self) -> None:
        key = self.list.current
        self._show_panels()
        if key and not self.live:
            self.text.show_excerpt(self._import_session.readings[key])
        if key or not self.busy:
            self._context.show(Draft(self._import_session, key or ""))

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
