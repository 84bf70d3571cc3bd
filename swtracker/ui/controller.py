"""The window's side of the open campaign: panels send it commands, and redraw when it changes."""

from collections.abc import Callable
from typing import Any, Literal, Protocol

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from swtracker import games
from swtracker.app import grammar
from swtracker.app.campaign import Campaign
from swtracker.app.session import Session, SessionCommand
from swtracker.core.commands import Command, Timing
from swtracker.core.play import waiting
from swtracker.core.refusal import Refused
from swtracker.storage import paths
from swtracker.ui.kit.handlers import Act, Call

Move = Literal["undo", "redo"]


class Unsaved(Protocol):
    """Work that is not in the campaign yet. Undo and redo go to it first."""

    def label(self, move: Move) -> str:
        """Empty if it has no such move to make."""

    def retrace(self, move: Move) -> None: ...


class CampaignController(QObject):
    """A controller serves one game's panels, and never shows them a campaign of another game."""

    changed = Signal()
    outgrown = Signal(object)
    """The session, whose campaign is now another game's and needs a new controller."""
    said = Signal(str, bool)
    """A message for the status line, and whether it is a refusal."""
    happened = Signal(object)
    """The events of a command that has been run."""
    answered = Signal(str, object)
    """A query's name and its events, which are shown but not logged."""
    steps_shown = Signal(bool)
    """Whether a panel now shows the last action step by step, so that the log need not."""
    line_started = Signal(str)
    released = Signal()
    """A field is done with the keyboard."""
    workspace_wanted = Signal(str)
    dock_wanted = Signal(str)
    """Bring up one of the docks that a workspace keeps for a tab."""
    guest_wanted = Signal(object)
    """A dock to show at the side of whatever workspace this is, or None to put it away."""
    mode_wanted = Signal(str)
    """Go to a workspace of this mode, unless one is showing."""

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__()
        self.session = session
        self.window = window
        """The parent of any dialog that a panel or a menu opens."""
        self.playing = True
        """Outside play there is no log, so outcomes go to the status line."""
        self.log_covered = False
        """They do so too while it is closed, or behind another dock's tab."""
        self.takers: dict[str, Callable[[Command], None]] = {}
        """By class name, the slow queries that a panel answers in its own time."""
        self.answerers: dict[type[Command], Callable[[Any], None]] = {}
        """The queries that a panel shows in its own way."""
        self.unsaved: Unsaved | None = None
        self._shown = session.campaign
        session.listeners.append(self._follow)

    @property
    def campaign(self) -> Campaign:
        return self.session.campaign

    @property
    def title(self) -> str:
        """Two versions of a campaign have one name, so a file that is named otherwise is told."""
        name, path = self.campaign.name, self.session.path
        return f"{name} ({path.name})" if path and path.stem != paths.legal(name) else name

    def switch(self, session: Session) -> None:
        try:
            self.session.check_leaving()
        except Refused:
            session.close()
            raise
        self.session.close()
        self.session = session
        session.listeners.append(self._follow)
        self._follow()

    def _follow(self) -> None:
        session = self.session
        if games.PACKAGES[session.campaign.state.game] == games.PACKAGES[self._shown.state.game]:
            self._shown = session.campaign
            self.changed.emit()
            return
        session.listeners = [each for each in session.listeners if each != self._follow]
        # Until the old panels are deleted, they see a copy of what they last showed.
        self.session = Session(self._shown)
        self.outgrown.emit(session)

    def do(self, act: Act) -> bool:
        """False, with the reason shown, if it was refused."""
        try:
            if isinstance(act, Call):
                act()
            else:
                self._run(act)
        except Refused as refusal:
            self.said.emit(self._worded(refusal), True)
            return False
        return True

    def _worded(self, refusal: Refused) -> str:
        """The prompt panel has the answers as buttons, so they are not given as words to type."""
        prompt = self.campaign.prompt
        blocked = prompt and str(refusal) == waiting(prompt)
        return (
            f"Answer the open prompt first: {prompt.title}" if prompt and blocked else str(refusal)
        )

    def do_made(self, make: Callable[[], Command]) -> bool:
        """Run a command whose making can itself be refused, as when it is read from a field."""
        return self.do(Call(lambda: self._run(make())))

    def ask_name(self, title: str, name: str, verb: str, make: Callable[[str], Command]) -> None:
        """Run the command that is made of the answer. The box stays open if that is refused."""
        from swtracker.ui.kit.name_box import NameBox

        NameBox(self.window, title, name, verb, lambda new: self.do_made(lambda: make(new))).show()

    def enter(self, line: str) -> bool:
        return self.do_made(lambda: grammar.parse(line, self.campaign))

    def foresee(self, make: Callable[[], Command]) -> tuple[str, bool]:
        """What a command would do, or why it would be refused; and whether it would be."""
        try:
            return self.session.preview(make()), False
        except Refused as refusal:
            return str(refusal), True

    def start_line(self, text: str) -> Call:
        """An act that hands the command bar the start of a line to finish."""
        return Call(self._start_line, text)

    def _start_line(self, text: str) -> None:
        self.line_started.emit(text)

    def _run(self, command: Command) -> None:
        if take := self.takers.get(type(command).__name__):
            take(command)
            self.said.emit("", False)
            return
        outcome = self.session.run(command)
        if answer := self.answerers.get(type(command)):
            answer(command)
            self.said.emit("", False)
            return
        if command.timing is Timing.QUERY:
            self.answered.emit(command.label(self.campaign.state), outcome.events)
        self.happened.emit(outcome.events)
        # Undo and the like are not logged, so the status line is all that tells of them.
        unseen = isinstance(command, SessionCommand) or not self.playing or self.log_covered
        told = outcome.events if unseen else ()
        self.said.emit(told[-1].text if told else "", False)
