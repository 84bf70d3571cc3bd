"""The manual: its contents and a search beside the page."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from swtracker.app import manual
from swtracker.core.record import Record
from swtracker.ui.help.manual_page import ManualPage
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dialog import Dialog
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.layouts import across, down, widget_of
from swtracker.ui.kit.pieces import Text
from swtracker.ui.kit.row_list import RowList
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px

FIRST_PAGE = "docs/first-fight.md"


class _Row(Record):
    key: manual.Place
    current = False

    @property
    def text(self) -> str:
        return ", ".join(filter(None, (self.key.heading, self.key.title)))

    def arrange(self, sheet: Sheet) -> None:
        sheet.skip(5)
        sheet.flow([Text(self.key.heading or self.key.title, points=13)], px(8), px(4))
        if self.key.heading not in ("", self.key.title):
            sheet.flow([Text(self.key.title, "muted", 11)], px(8), px(4))
        sheet.skip(6)


class ManualWindow(Dialog):
    def __init__(self, parent: QWidget) -> None:
        self._contents = manual.contents()
        super().__init__(parent, "Manual")
        self.setWindowFlags(Qt.WindowType.Window)
        self._trail: list[tuple[str, int]] = []
        self.search = Field("Search the manual", "Search the manual")
        self.search.textChanged.connect(self._list_places)
        self.search.installEventFilter(self)
        self.list: RowList[_Row] = RowList("Contents", lambda act: None, "No page has those words.")
        self.list.picked.connect(self._show_picked)
        self.page = ManualPage()
        self.page.followed.connect(self._follow)
        self.search.submitted.connect(self.page.setFocus)
        self._back = Button("Back", clicked=self._go_back)
        QShortcut(QKeySequence.StandardKey.Back, self, self._back.click)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        side = widget_of(down(across(self.search, self._back), self.list))
        side.setFixedWidth(px(250))
        self.setLayout(across(side, self.page, spacing=10, margins=(10,) * 4))
        self.resize(min(px(1120), parent.width()), min(px(760), parent.height() * 7 // 8))
        if layout := self.layout():
            layout.activate()
        self._list_places()
        self._follow(FIRST_PAGE, "")

    def _list_places(self) -> None:
        query = self.search.text().strip()
        self.page.mark(query.split())
        places = manual.search(query) if query else self._contents
        self.list.show_items([_Row(place) for place in places])
        if query and places:
            self.list.select(places[0])
            self.page.turn_to(places[0].page, places[0].anchor)
        else:
            self._mark_page()

    def _mark_page(self) -> None:
        for row in self.list.rows.items:
            if row.key.page == self.page.page:
                self.list.select(row.key)
                return

    def _show_picked(self) -> None:
        if row := self.list.selected:
            self._turn_to(row.key.page, row.key.anchor)

    def _follow(self, page: str, anchor: str) -> None:
        self._turn_to(page, anchor)
        self._mark_page()

    def _turn_to(self, page: str, anchor: str) -> None:
        if self.page.page:
            self._trail.append((self.page.page, self.page.verticalScrollBar().value()))
        self._back.setEnabled(bool(self._trail))
        self.page.turn_to(page, anchor)

    def _go_back(self) -> None:
        page, scrolled = self._trail.pop()
        self._back.setEnabled(bool(self._trail))
        self.page.turn_to(page)
        self.page.verticalScrollBar().setValue(scrolled)
        self._mark_page()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """From the search field, the arrows go through the list and the page keys scroll."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.list, event)
        if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            return QApplication.sendEvent(self.page, event)
        return False
