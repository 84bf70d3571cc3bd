"""A button that shows its key."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.keys import ENTERS, bound
from swtracker.ui.kit.pieces import LEFT, write
from swtracker.ui.kit.theme import BODY, px, text_width

Kind = Literal["plain", "primary", "flat"]


class Button(QAbstractButton):
    def __init__(
        self,
        label: str = "",
        key: str = "",
        kind: Kind = "plain",
        glyph: str = "",
        *,
        clicked: Callable[..., object] | None = None,
    ) -> None:
        super().__init__()
        self.label, self.key, self.kind, self.glyph = "", key, kind, glyph
        self.caret = False
        # A click must leave the keyboard where it was.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.relabel(label, key, kind)
        if clicked:
            self.clicked.connect(clicked)

    def relabel(self, label: str, key: str = "", kind: Kind | None = None) -> None:
        if (label, key, kind or self.kind) != (self.label, self.key, self.kind):
            self.label, self.key, self.kind = label, key, kind or self.kind
            self.setAccessibleName(label)
            self.updateGeometry()
            self.update()

    def show_key_of(self, action_id: str) -> None:
        self._action_id = action_id
        bound.changed.connect(self._show_bound_key)
        self._show_bound_key()

    def _show_bound_key(self) -> None:
        self.relabel(self.label, bound.key(self._action_id))

    def _bold(self) -> bool:
        return self.kind == "primary" or self.isCheckable()

    def _key_width(self) -> int:
        return text_width(self.key, 11) + px(10) if self.key else 0

    def sizeHint(self) -> QSize:
        # As wide plain as gold, so that nothing shifts when the gold moves to another button.
        label = text_width(self.label, BODY, self._bold() or bool(self.key))
        parts = [w for w in (px(13) * bool(self.glyph), label, self._key_width()) if w]
        return QSize(sum(parts) + px(7) * (len(parts) - 1) + px(24 + 15 * self.caret) + 2, px(31))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), px(70)), px(31))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTERS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        hot = self.isEnabled() and (self.underMouse() or self.isDown())
        if not self.isEnabled():
            fill, outline, ink = "", "line", "faint"
        elif self.kind == "primary":
            fill, outline, ink = "accent", "accent_ink" if hot else "", "accent_ink"
        elif self.kind == "flat":
            fill = "hover" if hot else "panel" if self.isChecked() else ""
            outline = "edge" if self.isChecked() else ""
            ink = "muted" if self.isCheckable() and not self.isChecked() else "text"
        else:
            fill, outline, ink = "hover" if hot else "raised", "edge", "text"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            glyphs.box(painter, self.rect(), px(6), fill, outline)
            if self.hasFocus():
                glyphs.box(painter, self.rect(), px(6), outline="focus", weight=2)
            self._paint_face(painter, self.rect().adjusted(px(12), 0, -px(12), 0), ink)

    def _paint_face(self, painter: QPainter, room: QRect, ink: str) -> None:
        if self.glyph and not self.label:
            glyphs.draw(painter, self.glyph, self.rect(), ink, px(13))
        elif self.glyph:
            glyphs.draw(painter, self.glyph, QRect(room.x(), 0, px(13), room.height()), ink)
            room.adjust(px(20), 0, 0, 0)
        if self.caret:
            glyphs.draw(
                painter, "caret", QRect(room.right() - px(9), 1, px(10), room.height()), ink
            )
            room.adjust(0, 0, -px(15), 0)
        if width := self._key_width():
            cap = QRect(room.right() - width + 1, (room.height() - px(17)) // 2, width, px(17))
            key_ink = ink if self.kind == "primary" or not self.isEnabled() else "muted"
            glyphs.box(painter, cap, px(4), outline=key_ink)
            write(painter, cap, self.key, key_ink, 11)
            room.adjust(0, 0, -width - px(7), 0)
        write(painter, room, self.label, ink, BODY, self._bold(), LEFT)
