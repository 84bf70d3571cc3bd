"""A list whose rows are painted sheets."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from operator import is_
from typing import Any, Generic, TypeVar

from msgspec import Struct, field
from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from swtracker.ui.kit import glyphs
from swtracker.ui.kit.cursor import SIDEWAYS
from swtracker.ui.kit.handlers import Doer
from swtracker.ui.kit.keys import MOVES
from swtracker.ui.kit.pixmap_cache import paint_cached
from swtracker.ui.kit.row_model import Index, Item, RowModel
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_list import SheetList
from swtracker.ui.kit.theme import colour, look, px

T = TypeVar("T", bound=Item)

_ALL_MEASURED = 12
"""In a longer list, a row keeps its last height, or a guess, until it comes into view."""
_TALLEST_PICTURE = 800
"""A taller row is mostly out of view, and a picture of it would take megabytes."""
_Key = Qt.Key
_Hint = QAbstractItemView.ScrollHint
_MOVES = (*MOVES, _Key.Key_Home, _Key.Key_End)


class _Laid(Struct):
    item: Item
    sheet: Sheet
    picture_key: object = field(default_factory=object)


class _Delegate(QStyledItemDelegate):
    def __init__(self, rows: "RowList[Any]") -> None:
        super().__init__(rows)
        self._rows = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._rows.row_size(index.row())

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._rows.paint_row(painter, option.rect, index.row())


class RowList(SheetList, Generic[T]):
    picked = Signal()
    """The user has clicked a row, or moved to one."""
    menu_wanted = Signal(QPoint)
    _items_shown = Signal()

    def __init__(self, name: str, do: Doer, empty: str, *, selects: bool = True) -> None:
        super().__init__(name, do, empty)
        self.rows: RowModel[T] = RowModel()
        self.pressed_at: QPoint | None = None
        """Where the click is, while `picked` is telling of one."""
        self.sideways: Callable[[int], None] = self.step_piece
        """What Left and Right do."""
        self._selects = selects
        self._laid: dict[Hashable, _Laid] = {}
        self._heights: dict[Hashable, int] = {}
        """What Qt has been told."""
        self._fitted: tuple[int, QSize] | None = None
        """The scroll and the size at which the rows in view were last found to be right."""
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if selects else Qt.FocusPolicy.TabFocus)
        look.changed.connect(self.forget_sheets)
        self._items_shown.connect(self._lay_out_ahead, Qt.ConnectionType.QueuedConnection)

    @property
    def selected(self) -> T | None:
        index = self.currentIndex()
        return self.rows.items[index.row()] if index.isValid() else None

    def show_items(self, items: Sequence[T]) -> None:
        if len(items) == len(self.rows.items) and all(map(is_, items, self.rows.items)):
            return
        self._fitted = None
        # Qt may ask for a row's size, and so have it measured, while the model changes.
        told = dict(self._heights)
        changed = self.rows.sync(items)
        if max(len(self._laid), len(self._heights)) > len(items):
            keys = {item.key for item in items}
            self._laid = {key: laid for key, laid in self._laid.items() if key in keys}
            self._heights = {key: each for key, each in self._heights.items() if key in keys}
        if len(items) <= _ALL_MEASURED:
            self._measure(changed)
        if changed and self._heights != told:
            self.scheduleDelayedItemsLayout()
        self._pointer.move(None)
        self._items_shown.emit()

    def _lay_out_ahead(self) -> None:
        """A layout that is left to the painting has the list painted a second time."""
        if self.isVisible():
            self.executeDelayedItemsLayout()
            self._fit_view()

    def select(self, key: Hashable) -> None:
        self.setCurrentIndex(self.rows.index(self.rows.row_of(key)))

    def pick_row(self, row: int) -> None:
        super().pick_row(row)
        self.picked.emit()

    def reveal(self, key: Hashable) -> None:
        self.scrollTo(self.rows.index(self.rows.row_of(key)))

    def sheet(self, row: int) -> Sheet:
        return self._laid_out(self.rows.items[row], self.viewport().width()).sheet

    def _laid_out(self, item: T, width: int) -> _Laid:
        laid = self._laid.get(item.key)
        if laid is None or laid.item is not item or laid.sheet.width != width:
            laid = self._laid[item.key] = _Laid(item, Sheet(width))
            item.arrange(laid.sheet)
        return laid

    def row_size(self, row: int) -> QSize:
        items, heights = self.rows.items, self._heights
        key = items[row].key
        # A log's first two rows change with each action, and a guess would cost a second layout.
        if len(items) <= _ALL_MEASURED or row < 2 or not heights:
            self._measure([row])
        if key not in heights:
            heights[key] = next(iter(heights.values()))
        # A list view stretches its rows to its own width.
        return QSize(1, heights[key])

    def _measure(self, rows: Iterable[int]) -> bool:
        """True if any has a new size."""
        items, width = self.rows.items, self.viewport().width()
        heights = {items[row].key: self._laid_out(items[row], width).sheet.height for row in rows}
        fresh = not heights.items() <= self._heights.items()
        self._heights |= heights
        return fresh

    def _fit_view(self) -> bool:
        """Give the rows in view their true heights. True if that has moved any."""
        view = (self.verticalScrollBar().value(), self.viewport().size())
        if len(self.rows.items) <= _ALL_MEASURED or view == self._fitted:
            return False
        if not self._measure(self._in_view()):
            self._fitted = view
            return False
        self.doItemsLayout()
        return True

    def _in_view(self) -> Iterator[int]:
        top, width = self.indexAt(QPoint()), self.viewport().width()
        room = self.viewport().height() - self.visualRect(top).top()
        for row in range(max(top.row(), 0), len(self.rows.items)):
            if room <= 0:
                return
            yield row
            room -= self._laid_out(self.rows.items[row], width).sheet.height

    def scrollTo(self, index: Index, hint: _Hint = _Hint.EnsureVisible) -> None:
        super().scrollTo(index, hint)
        while index.isValid() and self._fit_view():
            super().scrollTo(index, hint)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._fit_view()
        super().paintEvent(event)

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        chosen = row == self.currentIndex().row() and (self._selects or self.hasFocus())
        if self.rows.items[row].current:
            painter.fillRect(rect, colour("turn"))
            painter.fillRect(rect.x(), rect.y(), px(4), rect.height(), colour("accent"))
        elif chosen:
            painter.fillRect(rect, colour("chosen"))
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, colour("line"))
        laid = self._laid_out(self.rows.items[row], self.viewport().width())
        if laid.sheet.height > _TALLEST_PICTURE:
            painter.save()
            painter.translate(rect.topLeft())
            laid.sheet.paint(painter, within=self.viewport().rect().translated(-rect.topLeft()))
            painter.restore()
        else:
            # Painting a row costs far more than copying it, and a scroll repaints them all.
            paint_cached(painter, rect, laid.picture_key, laid.sheet.paint_at)
        if chosen:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            glyphs.box(
                painter,
                rect.adjusted(1, 0, -1, -1),
                px(4),
                outline="focus",
                weight=1 + self.hasFocus(),
            )

    def forget_sheets(self) -> None:
        self._laid.clear()
        self._fitted = None
        self.scheduleDelayedItemsLayout()

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # A list view would measure every row again; `show_items` knows when that is needed.
        QAbstractItemView.dataChanged(self, first, last, roles)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # Rows wrap, but Qt does not measure them again when the list's width changes.
        if event.size().width() != event.oldSize().width():
            self.scheduleDelayedItemsLayout()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        # Qt's own step is a whole row, which makes the wheel jump.
        self.verticalScrollBar().setSingleStep(px(18))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer.move(event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        placed = self.piece_at(point)
        if self._selects and self.indexAt(point).isValid():
            self.setCurrentIndex(self.indexAt(point))
            self.pressed_at = point
            self.picked.emit()
            self.pressed_at = None
        if event.button() == Qt.MouseButton.LeftButton:
            self._pointer.activate(placed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Two quick clicks on a plus are two clicks.
        self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            if not self._pointer.open_menu(self.focused_piece()):
                corner = self.visualRect(self.currentIndex()).bottomLeft() + QPoint(px(48), -2)
                self.menu_wanted.emit(self.viewport().mapToGlobal(corner))
        elif self.indexAt(event.pos()).isValid():
            placed = self.piece_at(event.pos())
            # A piece's menu that a left click opens is not repeated; the row's is more use.
            if not (placed and placed.piece.act and self._pointer.open_menu(placed)):
                self.menu_wanted.emit(event.globalPos())

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would make the first row current, which would look like a target nobody had picked.
        if not self._selects:
            super().focusInEvent(event)
        self.update(self.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.piece_takes(event):
            return
        # Letters and digits belong to the window, not to a search among the rows.
        if event.key() in _MOVES:
            super().keyPressEvent(event)
            self.picked.emit()
        elif event.key() in SIDEWAYS:
            self.sideways(SIDEWAYS[event.key()])
        else:
            event.ignore()
