"""What the docks of the Prep workspace share."""

from typing import Protocol

from PySide6.QtCore import QObject, Signal

from swtracker.app.session import Session
from swtracker.core.record import Record
from swtracker.games.savage.combat.roster import Edit
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.ui.controller import CampaignController
from swtracker.ui.savage.selection import world_of


class Subject(Protocol):
    @property
    def block(self) -> StatBlock | None:
        """None once it is gone."""

    @property
    def whereabouts(self) -> str: ...

    def put(self, block: StatBlock) -> None:
        """Raises Refused."""


class Saved(Record):
    """A library entry, or a member of the cast."""

    controller: CampaignController
    session: Session
    key: str

    @property
    def block(self) -> StatBlock | None:
        if self.session is not self.controller.session:
            return None
        world = world_of(self.controller)
        return world.cast[self.key].block if self.key in world.cast else world.library.get(self.key)

    @property
    def whereabouts(self) -> str:
        member = world_of(self.controller).cast.get(self.key)
        place = "fight" if member and member.side == "foe" else "party" if member else "library"
        return f"in the {place} · saved as you go"

    def put(self, block: StatBlock) -> None:
        from swtracker.games.savage.prep.library.entries import EditEntry

        if self.key in world_of(self.controller).cast:
            self.session.run(Edit(who=self.key, block=block))
        else:
            self.session.run(EditEntry(key=self.key, block=block))


class PrepContext(QObject):
    edit_wanted = Signal(str)
    """Open this library entry, or this member of the cast, in the editor."""
    group_wanted = Signal(list)
    """Add these library entries to the encounter being prepared."""
    fight_wanted = Signal()
    """Go to the Fight workspace."""
    forecast_wanted = Signal()
    encounter_wanted = Signal(str)
    encounter_opened = Signal(str)
    hero_added = Signal()
    subject_changed = Signal()
    editor_wanted = Signal(bool)
    """Give the editor the keyboard. True if the block is new, and so wants a name."""
    save_wanted = Signal()
    """Save whatever is half typed in the editor, since its block is about to be used."""

    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self.controller = controller
        self.subject: Subject | None = None
        self._seen = (controller.session, self.world.cast)
        self.edit_wanted.connect(self._edit)
        controller.changed.connect(self._show_new_member)

    @property
    def world(self) -> World:
        return world_of(self.controller)

    def show(self, subject: Subject | None) -> None:
        """Put it in the editor."""
        if subject != self.subject:
            self.save_wanted.emit()
            self.subject = subject
        self.subject_changed.emit()

    def saved(self, key: str) -> Saved:
        return Saved(self.controller, self.controller.session, key)

    def show_saved(self, key: str) -> None:
        self.show(self.saved(key))

    def _show_new_member(self) -> None:
        (session, before), cast = self._seen, self.world.cast
        self._seen = (self.controller.session, cast)
        if session is self.controller.session and cast is not before:
            added = [who for who in cast if who not in before and cast[who].side != "foe"]
            if added:
                self.show_saved(added[0])

    def _edit(self, key: str) -> None:
        self.show_saved(key)
        self.editor_wanted.emit(False)
