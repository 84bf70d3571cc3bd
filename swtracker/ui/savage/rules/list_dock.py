"""Every rule that the campaign plays by, its own first."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from swtracker.core.names import fold
from swtracker.core.wording import isolated, sentence
from swtracker.games.savage.model import checking
from swtracker.games.savage.model.world import World
from swtracker.games.savage.views.sentences import words
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.forms import ComboBox
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.pieces import Text
from swtracker.ui.kit.theme import colour, look, px
from swtracker.ui.savage.rules import starting
from swtracker.ui.savage.rules.page import RulesPage

_PATH = Qt.ItemDataRole.UserRole
_Listed = tuple[str, str, str]
"""A row's name, a note on it, and its section and id."""


class ListDock(Dock):
    def __init__(self, page: RulesPage) -> None:
        super().__init__("Rules", page.controller.do)
        self._page = page
        self._shown: object = None
        self.search = Field("Search the rules", "Search")
        titles = {
            e: words.section_title(e) for e in words.SECTIONS if e in page.world.rulebook.sections
        }
        self._kind = ComboBox("Kind of rule", {"": "Every kind", **titles})
        self.list = QTreeWidget(columnCount=2)
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName("Rules")
        self.list.setHeaderHidden(True)
        # Names that are too long, such as the Arcane Backgrounds, differ at their ends.
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(1, px(88))
        new = MenuButton("New", lambda: starting.new_entries(page), page.controller.do)
        top = down(across(self.search, new), self._kind, margins=(8, 0, 8, 0))
        self.body.setLayout(down(top, self.list, margins=(2, 0, 2, 6)))
        self.setFocusProxy(self.list)
        self.search.textChanged.connect(self._refresh)
        self._kind.edited.connect(self._refresh)
        self.list.currentItemChanged.connect(self._choose)
        self.visibilityChanged.connect(self._refresh)
        page.controller.changed.connect(self._refresh)
        page.opened.connect(self._follow)
        look.changed.connect(self._refresh)

    def _refresh(self) -> None:
        world = self._page.world
        shown = (
            world.homebrew,
            world.rulebook,
            self.search.text(),
            self._kind.value(),
            colour("muted"),
        )
        if shown == self._shown or not self.isVisible():
            return
        self._shown, scrolled = shown, self.list.verticalScrollBar().value()
        own, built_in = self._found(world)
        with QSignalBlocker(self.list):
            self.list.clear()
            for heading, rows in (("This campaign's", own), ("Built in", built_in)):
                if rows:
                    self._add_heading(heading)
                for name, note, path in sorted(rows, key=lambda each: each[0].casefold()):
                    item = QTreeWidgetItem(self.list, [isolated(name), isolated(note)])
                    item.setData(0, _PATH, path)
                    item.setForeground(1, colour("error" if note == "Faulty" else "muted"))
        self.list.verticalScrollBar().setValue(scrolled)
        count = sum(map(len, world.homebrew.rows.values()))
        self.set_corner(*([Text(f"{count} of this campaign's", "muted", 12)] if count else []))
        self._mark()

    def _found(self, world: World) -> tuple[list[_Listed], ...]:
        """The campaign's own rows and the built-in ones."""
        own: list[_Listed] = []
        built_in: list[_Listed] = []
        wanted, faulty = fold(self.search.text().strip()), {e.row for e in world.homebrew.faults}
        sections = {e: world.rulebook.sections[e] for e in checking.kinds()}
        for section in {*sections, *world.homebrew.rows}:
            if self._kind.value() not in ("", section):
                continue
            ours, rows = world.homebrew.rows.get(section, {}), sections.get(section)
            usual = {each: rows.written(each) for each in rows} if rows else {}
            for row_id, row in (usual | dict(ours)).items():
                name, path = str(row.get("name", row_id)), f"{section}.{row_id}"
                if wanted in fold(f"{name} {row.get('summary', '')}"):
                    note = "Faulty" if path in faulty else _short_title(section)
                    (own if row_id in ours else built_in).append((name, note, path))
        return own, built_in

    def _add_heading(self, text: str) -> None:
        item, font = QTreeWidgetItem(self.list, [text.upper()]), self.list.font()
        font.setPixelSize(px(11))
        font.setBold(True)
        item.setFont(0, font)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        item.setForeground(0, colour("accent_line"))

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item and (path := item.data(0, _PATH)):
            section, _, row_id = path.partition(".")
            self._page.open(section, row_id)

    def _follow(self) -> None:
        """A rule that is opened from elsewhere must not be hidden by a search."""
        self._refresh()
        if self._page.id and not self._mark():
            self._kind.show_value("")
            self.search.clear()
            self._refresh()

    def _mark(self) -> bool:
        path = f"{self._page.section}.{self._page.id}"
        items = map(self.list.topLevelItem, range(self.list.topLevelItemCount()))
        item = next((each for each in items if each and each.data(0, _PATH) == path), None)
        if item:
            with QSignalBlocker(self.list):
                self.list.setCurrentItem(item)
        return item is not None


def _short_title(section: str) -> str:
    short = {"ability": "Ability", "setting": "Setting", "gear": "Gear", "alias": "Name"}
    return short.get(section, sentence(words.section_title(section).split()[-1]))
