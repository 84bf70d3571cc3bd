"""The commands that every game has."""

from typing import Any, Literal

from swtracker import games
from swtracker.app.session import Session, SessionCommand
from swtracker.core.board import USUAL_WOUNDS
from swtracker.core.commands import Command, Timing
from swtracker.core.record import as_json
from swtracker.core.refusal import Refused
from swtracker.core.table import Table

LONGEST_NAME = 200


class Retrace(SessionCommand):
    move: Literal["undo", "redo"]

    def apply(self, session: Session) -> str:
        return f"{'Undid' if self.move == 'undo' else 'Redid'} {session.retrace(self.move)}"

    def foretell(self, session: Session) -> str:
        change = session.history.next(self.move)
        if change is None:
            raise Refused(f"There is nothing to {self.move}")
        return f"{self.move.title()} {change.label}"


class NameCampaign(SessionCommand):
    name: str

    def label(self, state: Any) -> str:
        return "renaming of the campaign"

    def apply(self, session: Session) -> str:
        name = " ".join(self.name.split())
        if not name:
            raise Refused("A name is needed")
        if len(name) > LONGEST_NAME:
            raise Refused(f"A campaign's name has at most {LONGEST_NAME} characters")
        session.commit(session.campaign.but(name=name), self.label(None))
        return f"The campaign is now {name}"


class Note(Command):
    timing = Timing.ASIDE
    text: str

    def label(self, state: Any) -> str:
        return "note"

    def run(self, table: Table[Any]) -> None:
        if not self.text:
            raise Refused("The note's text is missing")
        table.tell(self.text, "Note", kind="note")


class ShowBoard(Command):
    timing = Timing.QUERY
    title: str = ""

    def label(self, state: Any) -> str:
        return "what the players see"

    def run(self, table: Table[Any]) -> None:
        board = games.board(self.title, table.state, USUAL_WOUNDS)
        table.step("board").conclude(as_json(board))
        table.tell("Round {round}" if board.round else "Between fights", round=board.round)
        for seat in board.seats:
            card = [seat.card] if seat.card else []
            table.tell(seat.name, ", ".join([*card, *(tag.text for tag in seat.tags)]))
        if board.track:
            table.tell(board.track.title, board.track.detail)
        for gauge in board.gauges:
            table.tell(gauge.title, ", ".join(meter.caption for meter in gauge.meters))


class Help(Command):
    timing = Timing.QUERY
    lines: tuple[tuple[str, str], ...]

    def label(self, state: Any) -> str:
        return "list of commands"

    def run(self, table: Table[Any]) -> None:
        for usage, summary in self.lines:
            table.tell(usage, summary)
