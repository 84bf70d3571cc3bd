"""Rows and columns of widgets."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, QObject
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QSpacerItem,
    QVBoxLayout,
    QWidget,
)

from swtracker.ui.kit.theme import look, px

Part = QWidget | QLayout | None
"""None is a stretch."""


def _filled(layout: QBoxLayout, parts: Sequence[Part], spacing: int, margins: QMargins) -> None:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margins)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif part is None:
            layout.addStretch(1)
        else:
            layout.addLayout(part)


class Strut(QObject):
    """Keeps a row at least this tall, at whatever zoom."""

    def __init__(self, row: QHBoxLayout, height: int) -> None:
        super().__init__(row)
        self._row, self._height = row, height
        self._spacer = QSpacerItem(0, px(height))
        row.addSpacerItem(self._spacer)
        look.changed.connect(self._fit)

    def _fit(self) -> None:
        self._spacer.changeSize(0, px(self._height))
        self._row.invalidate()


def across(
    *parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0,) * 4
) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, parts, spacing, QMargins(*margins))
    return layout


def down(
    *parts: Part, spacing: int = 6, margins: tuple[int, int, int, int] = (0,) * 4
) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, parts, spacing, QMargins(*margins))
    return layout


def widget_of(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget
