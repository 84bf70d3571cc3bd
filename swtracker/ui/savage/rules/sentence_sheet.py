"""A row's sentences on a sheet. Each slot is a chip, whose menu changes that part of the row."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from swtracker.core.refusal import Refused
from swtracker.core.wording import sentence
from swtracker.games.savage.views.sentences import edits, words
from swtracker.games.savage.views.sentences.choices import Choice, Chooser
from swtracker.games.savage.views.sentences.edits import Path
from swtracker.games.savage.views.sentences.lines import Adding, Line, More, Part, Slot, Writer
from swtracker.games.savage.views.sentences.shapes import Shape
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.form_window import FormWindow
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.marks import Adder, Ground
from swtracker.ui.kit.menu_button import in_groups
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text, write
from swtracker.ui.kit.sheet import Placed, Sheet
from swtracker.ui.kit.theme import BODY, px, text_width

_MARGIN, _PADDING, _INDENT = 12, 10, 20
_IN_VIEW = 18
_TARGET_TIP = "The character has the rule. Where nobody else is concerned, they are the target too."


class _Word(Piece):
    """A part of a sentence that can be changed."""

    text: str
    tone: str = "info"

    @property
    def name(self) -> str:
        return self.text

    def size(self) -> QSize:
        return QSize(text_width(self.text, BODY) + px(14), px(24))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, px(5), self.tone)
        write(painter, rect.adjusted(px(5), 0, -px(5), 0), self.text, f"{self.tone}_ink", BODY)


class SentenceSheet:
    def __init__(
        self, window: QWidget, chooser: Chooser, change: Callable[[Path, Any], None]
    ) -> None:
        """`change` puts a value at a path, or with None takes that part away."""
        self._window, self._chooser, self._change = window, chooser, change
        self._lines = Writer(chooser.world.rulebook, chooser.section).lines(chooser.row)

    def __call__(self, sheet: Sheet) -> None:
        margin, card = px(_MARGIN), None
        for place, line in enumerate(self._lines):
            starts_card = place > 0 and not line.depth and isinstance(line.parts[-1], More)
            if card is not None and not line.depth:
                sheet.skip(8)
                card.setBottom(sheet.height)
                card = None
            if line.heading:
                sheet.skip(16)
                sheet.flow([Text(str(line.parts[0]).upper(), "accent_line", 11, bold=True)], margin)
                continue
            sheet.skip(6)
            if starts_card:
                card = QRect(margin, sheet.height, sheet.width - 2 * margin, 0)
                sheet.placed.append(Placed(card, Ground()))
                sheet.skip(8)
            inset = margin + px(_PADDING) * (card is not None)
            sheet.flow(
                self._pieces(line), inset + px(_INDENT) * min(line.depth, 8), inset, leading=5
            )
        sheet.skip(12)

    def _pieces(self, line: Line) -> list[Piece]:
        pieces: list[Piece] = []
        for part in line.parts:
            if isinstance(part, str) and part[0] in ",)" and pieces:
                pieces[-1] = pieces[-1].but(gap=1)
            pieces.append(self._piece(part))
        return pieces

    def _piece(self, part: Part) -> Piece:
        if isinstance(part, str):
            return Text(
                part, "muted" if part.endswith(":") else "text", gap=1 if part == "(" else 5
            )
        if isinstance(part, Adding):
            return Adder(part.noun, menu=Call(self._adding, part))
        if isinstance(part, More):
            return Chip(_more_label(part), caret=True, menu=Call(self._more, part))
        tone = "warn" if part.key in ("when", "not", "fact", "event") else "info"
        tip = _TARGET_TIP if part.key == "target" else ""
        return _Word(part.text, tone, tip=tip, menu=Call(self._changing, part))

    def _entries(self, choices: Sequence[Choice], path: Path, now: Any = None) -> list[Entry]:
        def entry(choice: Choice) -> Entry:
            if choice.children:
                return Entry(choice.label, later=partial(self._entries, choice.children, path, now))
            if choice.read:
                return Entry(choice.label, Call(self._ask, choice, path, now))
            if choice.value is None:
                return Entry(choice.label)
            return Entry(choice.label, Call(self._change, path, choice.value))

        entries = [entry(each) for each in choices]
        names = [each.label.casefold() for each in choices if not each.read]
        if len(entries) <= _IN_VIEW + 2 or names == sorted(names):
            return in_groups(entries)
        # They are in order of how often they are wanted.
        rest = sorted(entries[_IN_VIEW:], key=lambda each: each.label.casefold())
        return [*entries[:_IN_VIEW], Entry("More", children=in_groups(rest))]

    def _ask(self, choice: Choice, path: Path, now: Any) -> None:
        read = choice.read
        assert read is not None
        text = "/".join(map(str, now)) if isinstance(now, list) else "" if now is None else str(now)
        _ValueWindow(self._window, text, lambda typed: self._change(path, read(typed))).show()

    def _adding(self, part: Adding) -> list[Entry]:
        choices = self._chooser.of(part.key, part.shape)
        if part.shape.kind == "mapping":
            there = edits.at(self._chooser.row, part.path) or {}
            choices = [each.then(there.__or__) for each in choices]
        return self._entries(choices, part.path)

    def _changing(self, slot: Slot) -> list[Entry]:
        choices = self._chooser.of(slot.key, slot.shape)
        if len(choices) == 1 and choices[0].read:
            choices = [choices[0].but(label="Change…")]
        others = []
        if slot.key == "not":
            others.append(Entry("Make it so", Call(self._change, slot.path, _affirmed(slot.value))))
        elif slot.shape.kind == "condition":
            others += [
                Entry("Is not so", Call(self._change, slot.path, {"not": slot.value})),
                Entry("Or", later=partial(self._alternatives, slot, choices)),
                Entry(
                    "At least…", Call(self._change, slot.path, {"fact": slot.value, "at_least": 2})
                ),
                Entry(
                    "At most…", Call(self._change, slot.path, {"fact": slot.value, "at_most": 1})
                ),
            ]
        elif slot.next:
            further = self._chooser.of(slot.key, slot.shape)
            others.append(Entry("Add another", children=self._entries(further, slot.next)))
        if slot.removes:
            others.append(Entry("Remove", Call(self._change, slot.removes, None)))
        now = None if slot.shape.kind in ("selector", "fact", "condition") else slot.value
        changes = self._entries(choices, slot.path, now)
        return [*changes, *([GAP] if changes and others else []), *others]

    def _more(self, part: More) -> list[Entry]:
        entries = [
            entry
            for key in part.keys
            for entry in self._entries(
                [self._chooser.more(part.model, key)], (*part.path, key.name)
            )
        ]
        if not part.path:
            return entries
        row, place = self._chooser.row, part.path[-1]
        whole = [Entry("Remove", Call(self._change, part.path, None))]
        if isinstance(place, int):
            count = len(edits.members(edits.at(row, part.path[:-1])))
            for label, step in (("Move up", -1), ("Move down", 1)):
                if 0 <= place + step < count:
                    whole.append(
                        Entry(label, Call(self._change, (), edits.moved(row, part.path, step)))
                    )
        elif (starts := self._chooser.of("", Shape("model", models=(part.model,))))[1:]:
            entries = self._entries(starts, part.path)
        return [*whole, GAP, *entries]

    def _alternatives(self, slot: Slot, facts: list[Choice]) -> list[Entry]:
        either = [each.then(lambda fact: {"any": [slot.value, fact]}) for each in facts]
        return self._entries(either, slot.path)


def _more_label(part: More) -> str:
    if not part.path:
        return "Details"
    return "More" if isinstance(part.path[-1], int) else sentence(words.spaced(part.path[-1]))


def _affirmed(denied: list[Any]) -> Any:
    return denied[0] if len(denied) == 1 else {"any": denied}


class _ValueWindow(FormWindow):
    about_one_campaign = True

    def __init__(self, parent: QWidget, text: str, use: Callable[[str], None]) -> None:
        super().__init__(parent, "Change the rule")
        self._use, self._field = use, Field("Value")
        self._field.setText(text)
        self._field.selectAll()
        self._field.submitted.connect(self.submit)
        self.setMinimumWidth(min(px(480), parent.width()))
        self.lay_out(self._field, verb="Use it", hint="")

    def save(self) -> None:
        if not (text := " ".join(self._field.text().split())):
            raise Refused("Type something first")
        self._use(text)
