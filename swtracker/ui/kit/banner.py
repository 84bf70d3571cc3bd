"""A coloured strip with a warning, and the buttons that deal with it."""

from collections.abc import Sequence

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from swtracker.core.record import Record
from swtracker.core.wording import shortened
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.handlers import Act, Doer
from swtracker.ui.kit.layouts import across
from swtracker.ui.kit.pieces import Glyph, Text
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px

_MOST_BUTTONS = 2
_LONGEST = 320


class Notice(Record):
    tone: str
    headline: str
    text: str
    choices: Sequence[tuple[str, Act]]
    tip: str = ""


class Banner(QWidget):
    def __init__(self, do: Doer) -> None:
        super().__init__()
        self._notice: Notice | None = None
        self._do = do
        self._words = SheetView("Warning", do)
        self._buttons = [Button() for _ in range(_MOST_BUTTONS)]
        for index, button in enumerate(self._buttons):
            button.clicked.connect(lambda _=False, index=index: self._choose(index))
        layout = across(self._words, *self._buttons, spacing=8, margins=(12, 4, 5, 4))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def show_notice(self, notice: Notice | None) -> None:
        if notice == self._notice:
            return
        self._notice = notice
        if notice:
            ink = f"{notice.tone}_ink"
            text = shortened(notice.text, _LONGEST)
            headline = [Text(notice.headline, ink, bold=True, gap=10)] if notice.headline else []
            words = Text(text, ink, 13, tip=notice.tip or notice.text)
            self._words.show_lines([Glyph("alert", ink, 14), *headline, words])
            for button, (label, _) in zip(self._buttons, notice.choices, strict=False):
                button.relabel(label)
            for index, button in enumerate(self._buttons):
                button.setVisible(index < len(notice.choices))
        self.setVisible(notice is not None)
        self.update()

    def _choose(self, index: int) -> None:
        if self._notice:
            self._do(self._notice.choices[index][1])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            glyphs.box(painter, self.rect(), px(8), self._notice.tone if self._notice else "")
