"""A row of buttons and fields that goes on in further rows when it is full."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget

from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px

_GAP = 6
_REASONS = (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show)


class ButtonRows(QWidget):
    """One part may be the `filler`, which takes what its row has left, and at `least` so much.

    The first row is at least `height` tall, so that it stays put as its parts come and go.
    """

    def __init__(
        self,
        parts: Sequence[QWidget],
        filler: QWidget | None = None,
        least: int = 120,
        height: int = 0,
    ) -> None:
        super().__init__()
        self._parts: list[QWidget] = []
        self._filler, self._least, self._height = filler, least, height
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(px(max(height, 31)))
        for place, part in enumerate(parts):
            self.insert(place, part)

    def insert(self, place: int, part: QWidget) -> None:
        part.setParent(self)
        self._parts.insert(place, part)

    def sizeHint(self) -> QSize:
        return QSize(sum(self._size(each).width() + _GAP for each in self._parts), self.height())

    def event(self, event: QEvent) -> bool:
        if event.type() in _REASONS:
            self._wrap()
        return super().event(event)

    def _size(self, part: QWidget) -> QSize:
        size = part.sizeHint()
        if part is self._filler:
            size.setWidth(max(px(self._least), part.needed if isinstance(part, SheetView) else 0))
        size = size.expandedTo(part.minimumSize()).boundedTo(part.maximumSize())
        return QSize(min(size.width(), self.width()), size.height())

    def _rows(self) -> list[list[QWidget]]:
        rows: list[list[QWidget]] = [[]]
        used = 0
        for part in (each for each in self._parts if each.isVisibleTo(self)):
            width = self._size(part).width()
            if rows[-1] and used + width > self.width():
                rows, used = [*rows, []], 0
            rows[-1].append(part)
            used += width + _GAP
        return rows

    def _wrap(self) -> None:
        top = 0
        for index, row in enumerate(self._rows()):
            spare = self.width() + _GAP - sum(self._size(each).width() + _GAP for each in row)
            fixed = [self._size(each).height() for each in row if each is not self._filler]
            middle = max([0 if index else px(self._height), *fixed])
            left, bottom = 0, top + middle
            for part in row:
                size = self._size(part)
                part.resize(size.width() + spare * (part is self._filler), size.height())
                part.move(left, top + max(middle - part.height(), 0) // 2)
                left, bottom = left + part.width() + _GAP, max(bottom, part.y() + part.height())
            top = bottom + px(4)
        self.setFixedHeight(top - px(4))
