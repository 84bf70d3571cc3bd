"""The Prep workspace's place in the window. Each dock is imported when it is first needed."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from swtracker.app.savage.library_sources import Restock
from swtracker.ui.actions import Action, Listing
from swtracker.ui.controller import CampaignController
from swtracker.ui.game_view import PLAY, Column, Workspace
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.drop_zone import DropZone, Load, load_of
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.savage.prep.prep_context import PrepContext

if TYPE_CHECKING:
    from swtracker.ui.savage.prep.editor_dock import EditorDock
    from swtracker.ui.savage.prep.encounter_dock import EncounterDock
    from swtracker.ui.savage.prep.import_dock import ImportDock
    from swtracker.ui.savage.prep.library_dock import LibraryDock
    from swtracker.ui.savage.prep.party_dock import PartyDock

PREP = Workspace(
    "Prep",
    (
        Column(24, {"Library": 1}),
        Column(48, {"Import": 4, "Editor": 5}),
        Column(28, {"Encounter": 11, "Party": 9}),
    ),
    mode="prep",
    home="Library",
    tabs={"Forecast": "Editor"},
    small=(
        Column(32, {"Library": 1}),
        Column(39, {"Editor|Import": 1}),
        Column(29, {"Encounter|Party": 1}),
    ),
    wide=(
        Column(20, {"Library": 1}),
        Column(38, {"Import": 4, "Editor": 5}),
        Column(22, {"Encounter": 1}),
        Column(20, {"Party": 1}),
    ),
)


class Prep:
    def __init__(self, controller: CampaignController) -> None:
        self._controller = controller
        self.context = PrepContext(controller)
        self.context.fight_wanted.connect(lambda: controller.mode_wanted.emit(PLAY))
        hint = "Drop stat blocks to import them"
        DropZone(controller.window, hint, lambda load: controller.do(Call(self.take, load)))

    @cached_property
    def library(self) -> "LibraryDock":
        from swtracker.ui.savage.prep.library_dock import LibraryDock

        return LibraryDock(self.context, self._import_entries, self._paste)

    @cached_property
    def editor(self) -> "EditorDock":
        from swtracker.ui.savage.prep.editor_dock import EditorDock

        return EditorDock(
            self.context, lambda: self.library.library_actions.new_entries(), self._import_entries
        )

    @cached_property
    def importer(self) -> "ImportDock":
        from swtracker.ui.savage.prep.import_dock import ImportDock

        return ImportDock(self.context, lambda keys: self.library.show_entries(keys))

    @cached_property
    def encounter(self) -> "EncounterDock":
        from swtracker.ui.savage.prep.encounter_dock import EncounterDock

        return EncounterDock(self.context)

    @cached_property
    def party(self) -> "PartyDock":
        from swtracker.ui.savage.prep.party_dock import PartyDock

        return PartyDock(self.context)

    def docks(self) -> dict[str, Callable[[], Dock]]:
        return {
            "Library": lambda: self.library,
            "Import": lambda: self.importer,
            "Editor": lambda: self.editor,
            "Encounter": lambda: self.encounter,
            "Party": lambda: self.party,
        }

    def take(self, load: Load) -> None:
        """Import what was dropped or pasted. A picture becomes the edited block's portrait."""
        self._controller.mode_wanted.emit(PREP.mode)
        if isinstance(load, str):
            self.importer.take_text(load)
        elif not (len(load) == 1 and self.editor.take_portrait(load[0])):
            self.importer.take_files(load)

    def _paste(self) -> None:
        mime = QGuiApplication.clipboard().mimeData()
        self.take(load_of(mime) if mime else "")

    def _add(self) -> None:
        """While the editor holds a block that is being imported, the same key confirms that."""
        if self.importer.in_editor:
            self.importer.confirm()
        else:
            self.library.library_actions.enlist()

    def _imports(self) -> list[Action]:
        def row(
            name: str, label: str, act: Callable[[], Call | Restock | None], *keys: str
        ) -> Action:
            return Action(f"import-{name}", "Library", label, act, keys, gap=name == "paste")

        return [
            row("paste", "Import what is on the clipboard", self._paste, "Ctrl+V"),
            row("text", "Type or paste a stat block", lambda: self.take(""), "Ctrl+Shift+V"),
            row("files", "Import files…", lambda: self.importer.ask_files(), "Ctrl+I"),
            row("folder", "Import a folder or vault…", lambda: self.importer.ask_folder()),
            row("campaign", "Copy from another campaign…", lambda: self.importer.ask_campaign()),
            row("starters", "Restore the built-in stat blocks", Restock),
        ]

    def _import_entries(self) -> list[Entry]:
        return [Entry(each.label, Call(self._perform, each)) for each in self._imports()]

    def _perform(self, action: Action) -> None:
        if act := action.act():
            self._controller.do(act)

    def actions(self) -> list[Action | Listing]:
        def on_selected(name: str, label: str, *keys: str, gap: bool = False) -> Action:
            def act() -> None:
                getattr(self.library.library_actions, name)()

            return Action(f"library-{name}", "Library", label, act, keys, gap=gap)

        return [
            Action("find", "Library", "Search", lambda: self.library.start_search(), ("Ctrl+F",)),
            Action("new-block", "Library", "New…", lambda: self.library.ask_new(), ("Ctrl+B",)),
            on_selected("edit", "Edit", "F2", gap=True),
            Action("enlist", "Library", "Add to the encounter", self._add, ("Ctrl+Return",)),
            on_selected("add_to_fight", "Add to the fight", "Ctrl+Shift+Return"),
            on_selected("duplicate", "Duplicate", "Ctrl+D"),
            on_selected("ask_tag", "Tag…", "Ctrl+T"),
            on_selected("delete", "Delete", "Ctrl+Del"),
            *self._imports(),
            on_selected("copy", "Copy as text", "Ctrl+C", gap=True),
            Listing("Library/Export", lambda: self.library.library_actions.export_entries()),
            *_encounter_actions(lambda: self.encounter, lambda: self.party),
        ]


def _encounter_actions(
    encounter: Callable[[], "EncounterDock"], party: Callable[[], "PartyDock"]
) -> list[Action]:
    rows: tuple[tuple[str, str, str, Callable[[], None]], ...] = (
        ("new", "New encounter…", "Ctrl+Shift+E", lambda: encounter().ask_new()),
        ("add", "Add a group by name", "Ctrl+Shift+A", lambda: encounter().start_adding()),
        ("run", "Run the open encounter", "Ctrl+R", lambda: encounter().go()),
        ("print", "Print its stat blocks…", "Ctrl+P", lambda: encounter().printout().ask_printer()),
        ("party", "Go to the party", "Ctrl+Shift+P", lambda: party().take_keyboard()),
    )
    return [
        Action(f"prepare-{name}", "Encounter/Prepare", label, act, (key,))
        for name, label, key, act in rows
    ]
