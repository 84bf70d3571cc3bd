"""The notes' place in the window. Their dock is made when it is first called for."""

from typing import TYPE_CHECKING

from swtracker.games.savage.prep.notes import ShowNotes
from swtracker.ui.actions import Action
from swtracker.ui.savage.prep.prep_context import PrepContext
from swtracker.ui.savage.selection import world_of

if TYPE_CHECKING:
    from swtracker.ui.savage.notes.notes_dock import NotesDock


class Notes:
    def __init__(self, prep: PrepContext) -> None:
        self._controller, self._prep = prep.controller, prep
        self._dock: NotesDock | None = None
        prep.controller.answerers[ShowNotes] = lambda command: self.open(
            command.note, command.query
        )

    def actions(self) -> list[Action]:
        return [
            Action("notes", "Campaign", "Notes", self._toggle, ("F4",)),
            Action("end-night", "Campaign", "End the night…", self._end_night),
        ]

    def _toggle(self) -> None:
        if self._dock and self._dock.isVisible():
            self._dock.put_away()
        else:
            self.open()

    def open(self, note: str = "", query: str = "") -> None:
        from swtracker.ui.savage.notes.notes_dock import NotesDock

        self._dock = self._dock or NotesDock(self._prep)
        self._controller.guest_wanted.emit(self._dock)
        self._dock.look_up(note, query)

    def _end_night(self) -> None:
        from swtracker.ui.savage.notes.end_night import EndNightWindow

        def show_recap() -> None:
            self.open(list(world_of(self._controller).notes)[-1])

        EndNightWindow(self._controller, show_recap).show()
