"""The open rule. Each change is saved as it is made, and one to a built-in rule is a house rule."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed, sentence, shortened
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import own_rules, packs
from swtracker.games.savage.rules.rulebook import BadRow, Raw, built_in
from swtracker.games.savage.views.sentences import edits, words
from swtracker.games.savage.views.sentences.choices import Chooser
from swtracker.games.savage.views.sentences.edits import Path
from swtracker.games.savage.views.sentences.lines import Writer
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.forms import Label
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down, widget_of
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.savage.night.menus import ask_row
from swtracker.ui.savage.rules import starting
from swtracker.ui.savage.rules.page import RulesPage
from swtracker.ui.savage.rules.sentence_sheet import SentenceSheet


class RuleDock(Dock):
    def __init__(self, page: RulesPage) -> None:
        super().__init__("Rule", page.controller.do)
        self._page, do = page, page.controller.do
        self._row: Raw = {}
        """As it is shown. It is ahead of the campaign's while a fault keeps it from being saved."""
        self._shown: object = None
        self.name, self._summary = Field("Rule's name"), Field("Summary", "What it does, in a line")
        self.name.setObjectName("title")
        for field, key in ((self.name, "name"), (self._summary, "summary")):
            keep = Call(self._keep_text, field, key)
            field.submitted.connect(partial(do, keep))
            field.editingFinished.connect(partial(do, keep))
        self._copy, self._reset = Button("Copy…"), Button("Reset")
        self._copy.clicked.connect(lambda: starting.ask_new(page, page.section, self._row["name"]))
        self._reset.clicked.connect(
            lambda: do(own_rules.ResetRow(section=page.section, id=page.id))
        )
        self._give = Button("Give it to them", clicked=lambda: do(own_rules.GiveWeapon(id=page.id)))
        self._as_text = Button("Edit as text…")
        self._as_text.clicked.connect(lambda: ask_row(page.controller, page.section, page.id))
        self._fault, self._users = Label(style="error", wrap=True), Label(style="muted", wrap=True)
        self._sheet = SheetView("Sentences", do)
        self._area = scrolling(widget_of(down(self._sheet, None)))
        head = down(
            across(self.name, self._as_text, self._copy, self._reset),
            self._summary,
            self._fault,
            margins=(12, 0, 12, 0),
        )
        foot = across(self._users, self._give, margins=(12, 0, 12, 6))
        self._editor, self._nothing = QWidget(), _empty_page(page)
        self._editor.setLayout(down(head, self._area, foot))
        self.body.setLayout(down(self._editor, self._nothing, margins=(1, 0, 1, 4)))
        self.visibilityChanged.connect(self._refresh)
        page.controller.changed.connect(self._refresh)
        page.opened.connect(self._refresh)

    def _refresh(self) -> None:
        page, world = self._page, self._page.world
        shown = (page.section, page.id, world.homebrew, world.rulebook)
        if not self.isVisible():
            return
        if shown != self._shown:
            self._shown = shown
            self._load(world)
        self._show_users(world)

    def _load(self, world: World) -> None:
        section, row_id = self._page.section, self._page.id
        path, rows = f"{section}.{row_id}", world.rulebook.sections.get(section)
        fault = next((each for each in world.homebrew.faults if each.row == path), None)
        written = world.homebrew.rows.get(section, {}).get(row_id)
        row = rows.written(row_id) if rows and row_id in rows and not fault else written
        self._editor.setVisible(row is not None)
        self._nothing.setVisible(row is None)
        self._row = row or {}
        self.set_corner(*self._origin(world) if row is not None else ())
        usable = bool(rows and row_id in rows and not fault)
        for each in (self.name, self._summary, self._copy, self._area):
            each.setEnabled(usable)
        is_own = row_id in world.homebrew.own.get(section, {})
        covers = rows and (row_id in built_in(section) or world.homebrew.pack_of(section, row_id))
        self._reset.relabel("Reset" if covers else "Delete")
        self._reset.setVisible(is_own)
        self._as_text.setVisible(usable and section in ("table", "deck"))
        self._copy.setVisible(section not in ("alias", "option"))
        if usable:
            self._show()
        else:
            self._show_texts()
            self._sheet.show_lines()
            unused = "It is not used in this edition."
            self._say(
                f"It is not used, since its key {fault.key} is faulty: {fault.why}."
                if fault
                else unused
            )

    def _origin(self, world: World) -> list[Piece]:
        section, row_id = self._page.section, self._page.id
        pack, title = world.homebrew.pack_of(section, row_id), words.section_title(section)
        if row_id not in world.homebrew.own.get(section, {}):
            whose = f"From {shortened(pack.name)}" if pack else "Built in"
            return [Text(f"{title} · {whose} · a change makes a house rule", "muted", 12)]
        is_new = not (pack or (section in world.rulebook.sections and row_id in built_in(section)))
        chip = Chip("Your own", "good") if is_new else Chip("House rule", "warn")
        return [Text(f"{title} · saved as you go", "muted", 12, gap=8), chip]

    def _show(self) -> None:
        page = self._page
        self._show_texts()
        self._say("")
        chooser = Chooser(page.world, page.section, page.id, self._row)
        change = partial(self._change_in, (page.section, page.id), self._row)
        self._sheet.show_sheet(SentenceSheet(page.window, chooser, change))

    def _show_texts(self) -> None:
        for field, key in ((self.name, "name"), (self._summary, "summary")):
            if field.text() != (text := str(self._row.get(key, ""))):
                field.setText(text)
                field.setCursorPosition(0)
            field.setModified(False)

    def _say(self, fault: str) -> None:
        self._fault.show_text(fault)
        self._fault.setVisible(bool(fault))

    def _show_users(self, world: World) -> None:
        section, row_id = self._page.section, self._page.id
        weapon = world.rulebook.weapons.get(row_id) if section == "weapon" else None
        others = own_rules.carriers_of_other_figures(world, weapon) if weapon else []
        self._give.setVisible(bool(others))
        if others:
            self._users.show_text(f"It has other figures on {listed(others, most=5)}.")
        else:
            names = packs.users(world, {f"{section}.{row_id}"}) if row_id else []
            self._users.show_text(f"Used by {listed(names, most=6)}." if names else "")

    def _keep_text(self, field: Field, key: str) -> None:
        text = " ".join(field.text().split())
        if not field.isModified() or text == self._row.get(key, ""):
            return
        field.setModified(False)
        try:
            if key == "name":
                self._rename(text)
            else:
                self._change((key,), text or None)
        finally:
            self._show_texts()

    def _rename(self, name: str) -> None:
        """Stat blocks that have its old name keep it."""
        page, old = self._page, self._row["name"]
        if not name:
            raise Refused("It needs a name")
        taken = own_rules.namesake(page.world, page.section, name)
        if taken and taken.id != page.id:
            own_rules.check_name_is_free(page.world, page.section, name)
        row = self._row | {"name": name}
        is_named = page.id in built_in(page.section) or packs.users(
            page.world, {f"{page.section}.{page.id}"}
        )
        if is_named and old not in row.get("aliases", ()):
            row["aliases"] = [*row.get("aliases", ()), old]
        self._save(row)

    def _change_in(self, opened: tuple[str, str], row: Raw, path: Path, value: Any) -> None:
        """A window that asks for a value may be answered after the rule has moved on."""
        if opened != (self._page.section, self._page.id):
            raise Refused("Another rule is open now")
        if without(row, "name", "summary") != without(self._row, "name", "summary"):
            raise Refused("The rule has changed since this was opened")
        self._change(path, value)

    def _change(self, path: Path, value: Any) -> None:
        before, row = self._row, edits.put(self._row, path, value)
        if row.get("story") and not before.get("rules") and row.get("rules"):
            row = without(row, "story")
        try:
            self._save(row if path == ("summary",) else self._summarized(before, row))
        except BadRow as fault:
            if fault.key and not fault.key.endswith(("results", "cards")):
                raise Refused(sentence(fault.why)) from None
            # Its parts do not fit together yet, which a further change may mend.
            self._row = row
            self._show()
            self._say(f"Not saved yet: {fault.why}.")

    def _summarized(self, before: Raw, row: Raw) -> Raw:
        """A summary follows the sentences, until the GM writes one."""
        section = self._page.section
        writer, old = Writer(self._page.world.rulebook, section), before.get("summary", "")
        was, now = writer.summary(before), writer.summary(row)
        stock = (
            each for row in built_in(section).values() for each in (row, row.get("deluxe", {}))
        )
        is_stock = old in ("", was) or any(old == each.get("summary") for each in stock)
        if was == now or not is_stock or section in ("table", "deck"):
            return row
        return row | {"summary": now}

    def _save(self, row: Raw) -> None:
        page = self._page
        page.controller.session.run(own_rules.SetRow(section=page.section, id=page.id, row=row))
        page.controller.said.emit("", False)
        self._load(page.world)


def _empty_page(page: RulesPage) -> QWidget:
    hint = (
        "Add an Edge, a power or a status of your own, from a copy of one that is like it or "
        "sentence by sentence. To make a house rule, pick a built-in rule and change it."
    )
    new = MenuButton("Add a rule", lambda: starting.new_entries(page), page.controller.do)
    texts = (Label("Play by your own rules", "title"), Label(hint, "muted", wrap=True))
    return widget_of(
        down(None, *texts, across(new, None), None, spacing=10, margins=(60, 0, 60, 40))
    )
