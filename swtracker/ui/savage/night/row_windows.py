"""The windows that make or change a counter, a roll table or a deck."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, get_args

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLayout, QPlainTextEdit, QTableWidget, QTableWidgetItem

from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, folded, isolated, sentence
from swtracker.games.savage.combat.arrivals import LONGEST_NAME, checked_name
from swtracker.games.savage.formats import pasted_tables
from swtracker.games.savage.formats.pasted_tables import PastedTable
from swtracker.games.savage.model.checking import LONGEST_LIST
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import own_rules, table_text
from swtracker.games.savage.rules.rulebook import BadRow, Raw
from swtracker.games.savage.rules.vocabulary import Location
from swtracker.games.savage.stats import things
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.form_window import FormWindow
from swtracker.ui.kit.forms import CheckBox, ComboBox, Label, SpinBox, captioned, form
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton, in_groups
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.selection import world_of

_PAUSE_MS = 150
_INSTEAD = {"": "Nothing", "fear": "The Fear Table", "injury": "The Injury Table"}


class RowWindow(FormWindow):
    about_one_campaign = True
    section: ClassVar[str]

    def __init__(
        self, controller: CampaignController, row_id: str, then: Callable[[str, str], object] | None
    ) -> None:
        super().__init__(controller.window, f"{'Change the' if row_id else 'New'} {self.section}")
        self._controller, self._id, self._then = controller, row_id, then
        self.written: Raw = (
            self.world.rulebook.sections[self.section].written(row_id) if row_id else {}
        )
        self.name = Field("Name")
        self.name.setText(self.written.get("name", ""))
        self.name.submitted.connect(self.submit)
        self.build()

    @property
    def world(self) -> World:
        return world_of(self._controller)

    @property
    def verb(self) -> str:
        return "Save" if self._id else "Add it"

    def build(self) -> None:
        raise NotImplementedError

    def entered(self, row_id: str) -> Raw:
        """The keys that this window sets. Raises Refused."""
        raise NotImplementedError

    def save(self) -> None:
        name, row_id = checked_name(self.name.text()), self._id
        if folded(name) != folded(self.written.get("name", "")):
            free = table_text.new_id(self.world, self.section, name)
            row_id = row_id or free
        entered = self.entered(row_id)
        row = (
            without(self.written, *entered)
            | {"name": name}
            | {k: v for k, v in entered.items() if v}
        )
        try:
            self._controller.session.run(own_rules.SetRow(section=self.section, id=row_id, row=row))
        except BadRow as fault:
            raise Refused(sentence(fault.why)) from None
        if self._then:
            self._then(self.section, row_id)


class CounterWindow(RowWindow):
    section = "counter"

    def build(self) -> None:
        row = self.written
        self.name.setPlaceholderText("Sanity, Corruption, Doom")
        self._start = SpinBox("Starts at", 0, 9999, row.get("start", 0))
        self._most = SpinBox("Stops at", 0, 9999, row.get("most", 0))
        self._most.setSpecialValueText("No maximum")
        self._shared = ComboBox("Kept for", {False: "Each hero", True: "The whole table"})
        self._shared.show_value(row.get("shared", False))
        self._public = CheckBox("The players see it", row.get("public", False))
        hint = (
            "Anyone whose stat block prints a figure of this name has the counter too, "
            "and starts at that figure. The Rules page can make it change by itself."
        )
        fields = form([self.name, self._shared, self._start, self._most, ("", self._public)])
        self.lay_out(fields, Label(hint, "muted", wrap=True), verb=self.verb, hint="")
        self.setMinimumWidth(px(460))

    def entered(self, row_id: str) -> Raw:
        return {
            "start": self._start.typed_value(),
            "most": self._most.typed_value(),
            "shared": self._shared.value(),
            "public": self._public.isChecked(),
        }


class PastingWindow(RowWindow):
    """The text on the left, and on the right how it was read."""

    def lay_out_text(self, head: QLayout, example: str, columns: list[str]) -> None:
        self.words = table_text.TableText(self.world)
        self.text = QPlainTextEdit(placeholderText=example, tabChangesFocus=True)
        self.text.setAccessibleName("Text")
        self.text.setTabStopDistance(px(56))
        self.read = QTableWidget(0, len(columns))
        self.read.setHorizontalHeaderLabels(columns)
        self.read.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.read.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.read.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.read.setTabKeyNavigation(False)
        self.read.setShowGrid(False)
        self.read.verticalHeader().hide()
        header = self.read.horizontalHeader()
        header.setStretchLastSection(True)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.sectionResized.connect(self.read.resizeRowsToContents)
        self.read.setAccessibleName("As it was read")
        paste = Button("Paste", clicked=self.text.paste)
        self._effects = MenuButton(
            "Give this line an effect", self._effect_entries, self.message.do
        )
        left = down(self.text, across(paste, None))
        sides = across(left, down(self.read, across(self._effects, None)), spacing=10)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        whole = down(head, sides, spacing=8)
        whole.setStretch(1, 1)
        self.lay_out(whole, verb=self.verb, hint="")
        self.size_within(self._controller.window, 940, 560)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self.refresh)
        self.text.textChanged.connect(self.pause.start)

    def lines(self) -> list[tuple[str, str]]:
        """Each result or card, as its two columns. Raises Refused."""
        raise NotImplementedError

    def as_text(self, lines: Sequence[tuple[str, str]]) -> str:
        return "\n".join("\t".join(each).rstrip() for each in lines)

    def refresh(self) -> None:
        chosen = self.read.currentIndex().row()
        self.read.setRowCount(0)
        self.words.world = self.world
        try:
            lines = self.lines()
            self.read.setRowCount(min(len(lines), LONGEST_LIST))
            for place, line in enumerate(lines[:LONGEST_LIST]):
                for column, text in enumerate(line):
                    self.read.setItem(place, column, QTableWidgetItem(isolated(text)))
            self.entered(self._id or "new")
        except Refused as refusal:
            self.say(str(refusal) if self.text.toPlainText().strip() else "", "warning")
        else:
            self.say(
                f"{counted(len(lines), 'result' if self.section == 'table' else 'card')} read."
            )
        self.read.resizeColumnToContents(0)
        self.read.resizeRowsToContents()
        self.read.selectRow(min(max(chosen, 0), self.read.rowCount() - 1))
        self._effects.setEnabled(self.read.rowCount() > 0)

    def _add_effect(self, words: str) -> None:
        self.refresh()
        lines, at = self.lines(), self.read.currentIndex().row()
        lines[at] = (lines[at][0], f"{lines[at][1]} [{words}]".strip())
        self.text.selectAll()
        self.text.insertPlainText(self.as_text(lines))
        self.refresh()

    def _effect_entries(self) -> list[Entry]:
        book = self.world.rulebook

        def entries(pattern: str, names: Iterable[str]) -> list[Entry]:
            ordered = sorted(names, key=str.casefold)
            return in_groups([Entry(e, Call(self._add_effect, pattern.format(e))) for e in ordered])

        def named(section: str) -> list[str]:
            return list(table_text.names_in(book.sections[section]).values())

        itself = (
            [self.name.text()]
            if self.section == "table" and self.name.text() and not self._id
            else []
        )
        foes = [each.name for each in self.world.library.values()]
        numbers = (
            Entry(n, children=entries(f"add {n} {{}}", foes)) for n in ("1", "2", "3", "d4", "d6")
        )
        changes = (
            f"{e} {n}"
            for e in (*named("counter"), "Bennies", "Fatigue")
            for n in ("+1", "-1", "-2", "-d4")
        )
        return [
            Entry("Rolls on a table", children=entries("table {}", named("table") + itself)),
            Entry("Puts on a status", children=entries("status {}", named("status"))),
            Entry("Adds foes", children=list(numbers) if foes else []),
            Entry("Changes a counter", children=entries("counter {}", changes)),
            Entry("Draws a card", children=entries("card {}", named("deck"))),
            Entry("Causes an injury", children=entries("injury {}", get_args(Location))),
        ]


class TableWindow(PastingWindow):
    section = "table"

    def build(self) -> None:
        row = self.written
        self._dice = Field("Dice", "From the text")
        self._dice.setText(row.get("dice", "d6" if row else ""))
        self._dice.keep_width(130)
        self._instead = ComboBox("Replaces", _INSTEAD)
        self._instead.show_value(row.get("instead_of", ""))
        self._public = CheckBox("The players see its results", row.get("public", False))
        fields = map(captioned, (self.name, self._dice, self._instead))
        head = across(*fields, down(None, self._public, margins=(0, 0, 0, 6)), spacing=10)
        head.setStretch(0, 1)
        example = (
            "Paste a table from a PDF, a spreadsheet or a web page, or type it:\n\n"
            "2-4 The rope frays\n5-9 Nothing happens\n10-12 A lucky find"
        )
        self.lay_out_text(head, example, ["Roll", "Result"])
        self._dice.textChanged.connect(self.pause.start)
        self.text.setPlainText(self.words.of_table(row) if row else "")
        self.refresh()

    def _table(self) -> PastedTable:
        table = pasted_tables.read_table(self.text.toPlainText(), self._dice.text().strip())
        self._dice.setPlaceholderText(table.dice)
        if table.name and not self.name.text() and not self.name.isModified():
            self.name.setText(table.name[:LONGEST_NAME])
        return table

    def lines(self) -> list[tuple[str, str]]:
        spans = self._table().spans
        return [(f"{e.low}–{e.high}" if e.low < e.high else str(e.low), e.text) for e in spans]

    def as_text(self, lines: Sequence[tuple[str, str]]) -> str:
        # The heading that gave the dice is not among the lines.
        self._dice.setText(self._table().dice)
        return super().as_text(lines)

    def save(self) -> None:
        self._table()
        super().save()

    def entered(self, row_id: str) -> Raw:
        table = self._table()
        self.words.own = {row_id: self.name.text()}
        return {
            "dice": table.dice,
            "instead_of": self._instead.value(),
            "public": self._public.isChecked(),
            "results": self.words.results(table.spans),
        }


class DeckWindow(PastingWindow):
    section = "deck"

    def build(self) -> None:
        row = self.written
        self._nightly = SpinBox(
            "Dealt to each hero each game night", 0, 20, row.get("each_night", 0)
        )
        head = across(captioned(self.name), captioned(self._nightly), spacing=10)
        head.setStretch(0, 1)
        example = "A card on each line:\n\nStorm: Everyone is soaked\nFeast ×3: Gain a Benny"
        self.lay_out_text(head, example, ["Card", "What it says"])
        self.text.setPlainText(self.words.of_deck(row) if row else "")
        self.refresh()

    def lines(self) -> list[tuple[str, str]]:
        cards = pasted_tables.read_cards(self.text.toPlainText())
        return [(things.worded(each.name, each.copies), each.text) for each in cards]

    def entered(self, row_id: str) -> Raw:
        cards = pasted_tables.read_cards(self.text.toPlainText())
        return {"each_night": self._nightly.typed_value(), "cards": self.words.cards(cards)}
