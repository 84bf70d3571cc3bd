"""The order that Tab goes in: as things are laid out, and not as they happened to be made."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QLayout, QScrollArea, QWidget

W = TypeVar("W", bound=QWidget)
_OWN = Qt.FindChildOption.FindDirectChildrenOnly


def is_stop(widget: QWidget) -> bool:
    return (_takes_tab(widget) or _scrolls(widget)) and widget.isVisible() and widget.isEnabled()


def _takes_tab(widget: QWidget) -> bool:
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)


def stops(widget: QWidget) -> Iterator[QWidget]:
    """Each thing in it that takes the keyboard."""
    if _takes_tab(widget) and is_stop(widget):
        yield widget
    elif widget.isVisible():
        inner = [each for part in _parts(widget) for each in stops(part)]
        yield from inner or ([widget] if _scrolls(widget) else [])


def _scrolls(widget: QWidget) -> bool:
    """Text with nothing to click must still be read to its end."""
    return isinstance(widget, QScrollArea) and widget.verticalScrollBar().maximum() > 0


def put_in_order(window: QWidget) -> None:
    for first, second in pairwise(list(stops(window))):
        QWidget.setTabOrder(first, second)


def enter(panel: QWidget) -> bool:
    """Put the keyboard where it last was in the panel, or else on its body's first stop."""
    last, body = panel.focusWidget(), getattr(panel, "body", panel)
    known = [last] if last and is_stop(last) and holds(body, last) else []
    first = next(chain(known, stops(body), stops(panel)), None)
    if first:
        give_keyboard(first, Qt.FocusReason.ShortcutFocusReason)
    return first is not None


def give_keyboard(widget: QWidget, reason: Qt.FocusReason) -> None:
    """And bring it into view. A sheet may be taller than the view, and shows its own cursor."""
    widget.setFocus(reason)
    if (area := outer(widget, QScrollArea)) and widget.height() < area.height():
        area.ensureWidgetVisible(widget, 0, 8)


def stop_at(widget: QWidget | None, among: list[QWidget]) -> int | None:
    """Where the widget, or one that it is part of, comes."""
    holders = (i for i, each in enumerate(among) if each is widget or holds(each, widget))
    return next(holders, None)


def outer(widget: QWidget, kind: type[W]) -> W | None:
    """The nearest of this kind that the widget is in, within its window."""
    while not widget.isWindow() and (parent := widget.parentWidget()):
        if isinstance(parent, kind):
            return parent
        widget = parent
    return None


def holds(whole: QWidget, part: QWidget | None) -> bool:
    return part is not None and whole.isAncestorOf(part)


def _parts(widget: QWidget) -> list[QWidget]:
    if isinstance(widget, QDockWidget):
        return [each for each in (widget.titleBarWidget(), widget.widget()) if each]
    if isinstance(widget, QScrollArea):
        return [each for each in (widget.widget(),) if each]
    own = widget.findChildren(QWidget, options=_OWN)
    laid = list(_laid_out(layout, own)) if (layout := widget.layout()) else []
    loose = (each for each in own if each not in laid and not each.isWindow())
    return [*laid, *sorted(loose, key=lambda each: (each.y(), each.x()))]


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    # PySide keeps a layout's items after Qt deletes them, and takes new objects at the same
    # addresses for them. So the items are never asked for.
    parts: list[QWidget | QLayout] = [*widgets, *layout.findChildren(QLayout, options=_OWN)]
    places = {layout.indexOf(each): each for each in parts}
    for place in sorted(places.keys() - {-1}):
        part = places[place]
        yield from _laid_out(part, widgets) if isinstance(part, QLayout) else [part]
