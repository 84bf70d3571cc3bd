"""The campaign's notes, beside any workspace: a list to search, and one note to read or write."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from swtracker.core.commands import Command
from swtracker.core.wording import folded, isolated
from swtracker.games.savage.actions.own_tables import RollTable
from swtracker.games.savage.combat.roster import Join
from swtracker.games.savage.formats import note_pages
from swtracker.games.savage.prep import notes
from swtracker.games.savage.prep.running import RunEncounter
from swtracker.ui.campaigns.exports import save_export
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.file_picker import pick_new_file
from swtracker.ui.kit.forms import Label
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton, in_groups
from swtracker.ui.kit.menus import SEARCH, Entry, pop_up
from swtracker.ui.kit.pieces import Chip
from swtracker.ui.kit.saving_field import SavingField, SavingText
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.notes.note_page import NotePage
from swtracker.ui.savage.prep.prep_context import PrepContext
from swtracker.ui.savage.prep.printing import pdf_of

_KEY = Qt.ItemDataRole.UserRole
_ROWS_IN_VIEW = 5
_HINT = "Write in Markdown. [[Ghoul]] links to a stat block, an encounter, a table or a note."
_KINDS = {"block": "Stat block", "encounter": "Encounter", "table": "Table", "note": "Note"}


class NoteText(SavingText):
    def _fit(self) -> None:
        """It fills the dock."""


class NotesDock(Dock):
    def __init__(self, prep: PrepContext) -> None:
        self._prep, self._controller = prep, prep.controller
        super().__init__("Notes", self._do)
        self._session, self._key, self._writing = prep.controller.session, "", False
        self._listed: object = None
        self.search = Field("Search the notes", "Search")
        self.search.textChanged.connect(self._search)
        new = Button("New", clicked=self._start)
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setAccessibleName("Notes")
        self.list.currentItemChanged.connect(self._choose)
        self.title = SavingField("Note's title")
        self.title.setObjectName("title")
        self.title.finished.connect(lambda title: self._save(title=title))
        self.page, self.text = NotePage("Note"), NoteText("Note's text", _HINT)
        self.page.followed.connect(self._follow)
        self.text.finished.connect(lambda text: self._save(text=text))
        self.title.entered.connect(self.text.setFocus)
        self._edit = Button("Edit", clicked=lambda: self._write(not self._writing))
        self._link = MenuButton("Link to", self._link_entries, self._do)
        export = MenuButton("Export", self._export_entries, self._do)
        delete = Button("Delete", clicked=lambda: self._do(notes.DeleteNote(note=self._key)))
        self._note, self._nothing = QWidget(), Label(style="muted", wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignTop)
        tools = ButtonRows([self._edit, self._link, export, delete])
        self._note.setLayout(down(self.title, self.page, self.text, tools))
        top = across(self.search, new)
        self.body.setLayout(down(top, self.list, self._note, self._nothing, margins=(9, 0, 9, 9)))
        self.set_corner(Chip("Close", act=Call(self.put_away)))
        self._controller.changed.connect(self.refresh)

    def look_up(self, note: str, query: str) -> None:
        self.search.setText(query)
        self._open(note or self._key)
        self.search.setFocus()

    def put_away(self) -> None:
        self._controller.guest_wanted.emit(None)
        self._controller.released.emit()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        world = self._prep.world
        if self._session is not self._controller.session:
            self.text.document().setModified(False)
            self.title.setModified(False)
            self._session, self._key = self._controller.session, ""
        found = notes.search(world, self.search.text())
        if self._key not in world.notes:
            self._key, self._writing = next(iter(found), ""), False
        self._show_list({key: (world.notes[key].title, line) for key, line in found.items()})
        note = world.notes.get(self._key)
        self._note.setVisible(note is not None)
        self._nothing.setVisible(note is None)
        self._nothing.show_text(
            "No note has those words." if world.notes else f"Click New. {_HINT}"
        )
        self.page.setVisible(not self._writing)
        self.text.setVisible(self._writing)
        self._link.setVisible(self._writing)
        self._edit.relabel("Done" if self._writing else "Edit")
        if note:
            self.title.show_value(note.title)
            self.text.show_value(note.text)
            self.page.show_note(note.text, notes.links(world) if "[[" in note.text else ())

    def _show_list(self, rows: Mapping[str, tuple[str, str]]) -> None:
        with QSignalBlocker(self.list):
            if rows != self._listed or list(rows) != self._keys():
                self._listed = rows
                self.list.clear()
                for key, lines in rows.items():
                    item = QListWidgetItem(isolated(" · ".join(filter(None, lines))), self.list)
                    item.setData(_KEY, key)
            self.list.setCurrentRow(list(rows).index(self._key) if self._key in rows else -1)
        self.list.setVisible(bool(rows))
        self.list.setFixedHeight(
            min(len(rows), _ROWS_IN_VIEW) * self.list.sizeHintForRow(0) + px(8) if rows else 0
        )

    def _keys(self) -> list[str]:
        return [self.list.item(row).data(_KEY) for row in range(self.list.count())]

    def showEvent(self, event: QShowEvent) -> None:
        self.window().installEventFilter(self)
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._finish()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self:
            return super().eventFilter(watched, event)
        # The campaign is closed before the keyboard leaves.
        if event.type() == QEvent.Type.Close:
            self._finish()
        return False

    def _finish(self) -> None:
        self.title.finish()
        self.text.finish()

    def _do(self, act: Act) -> bool:
        self._finish()
        return self._controller.do(act)

    def _save(self, **changes: str) -> None:
        if self._session is self._controller.session and self._key in self._prep.world.notes:
            saved = self._controller.do(notes.EditNote(note=self._key).but(**changes))
            if not saved and "text" in changes:
                # What could not be saved stays in the box.
                self.text.document().setModified(True)

    def _open(self, key: str) -> None:
        self._finish()
        if key != self._key and not self.text.document().isModified():
            self._key, self._writing = key, False
        self.refresh()

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item:
            self._open(item.data(_KEY))

    def _search(self, query: str) -> None:
        found = notes.search(self._prep.world, query)
        self._open(self._key if not query else next(iter(found), ""))

    def _write(self, writing: bool) -> None:
        self._finish()
        self._writing = writing
        self.refresh()
        (self.text if writing else self.page).setFocus()

    def _start(self) -> None:
        if self._do(notes.NewNote(title=notes.free_title(self._prep.world, "Note"))):
            self.look_up(list(self._prep.world.notes)[-1], "")
            self._write(True)
            self.title.setFocus()
            self.title.selectAll()

    def _link_entries(self) -> list[Entry]:
        names = sorted(notes.linkable(self._prep.world).items(), key=lambda e: e[1].casefold())
        kinds = (
            Entry(
                title,
                children=in_groups(
                    [
                        Entry(name, Call(self._insert, name))
                        for link, name in names
                        if link.kind == kind
                    ]
                ),
            )
            for kind, title in _KINDS.items()
        )
        return [SEARCH, *(each for each in kinds if each.children)]

    def _insert(self, name: str) -> None:
        self.text.insertPlainText(f"[[{name}]]")
        self.text.setFocus()

    def _follow(self, name: str) -> None:
        world = self._prep.world
        link = notes.links(world).get(folded(name))
        if link is None:
            return
        if link.kind == "note":
            self.look_up(link.key, "")
            return
        entries = [Entry("Open it in Prep", Call(self._visit, link))]
        if link.kind == "table":
            entries = [Entry("Roll on it", RollTable(table=link.key))]
        elif link.kind == "encounter":
            entries.append(Entry("Run it", Call(self._play, RunEncounter(encounter=link.key))))
        elif link.key in world.library:
            join = Join(block=world.library[link.key], side="foe")
            entries.append(Entry("Add it to the fight", Call(self._play, join)))
        pop_up(self, QCursor.pos(), entries, self._do)

    def _visit(self, link: notes.Link) -> None:
        self.put_away()
        self._controller.workspace_wanted.emit("Prep")
        if link.kind == "encounter":
            self._prep.encounter_wanted.emit(link.key)
        else:
            self._prep.show_saved(link.key)
            self._controller.guest_wanted.emit(self)

    def _play(self, command: Command) -> None:
        if self._controller.do(command):
            self._prep.fight_wanted.emit()

    def _export_entries(self) -> list[Entry]:
        kinds = {"md": "As Markdown…", "html": "As a web page…", "pdf": "As a PDF…"}
        saves = (Entry(label, Call(self._export, suffix)) for suffix, label in kinds.items())
        return [Entry("Copy it", Call(self._copy)), *saves]

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(
            note_pages.as_markdown(self._prep.world.notes[self._key])
        )
        self._controller.said.emit("The note is on the clipboard", False)

    def _export(self, suffix: str) -> None:
        note = self._prep.world.notes[self._key]

        def save(path: Path) -> None:
            text = note_pages.as_markdown(note) if suffix == "md" else note_pages.as_html(note)
            data = pdf_of(note.title, text) if suffix == "pdf" else text.encode()
            save_export(self._controller, path, data, note.title)

        pick_new_file(
            self, "Export the note", note.title, suffix, lambda path: self._do(Call(save, path))
        )
