"""Under the initiative list: who is still to come, and the encounter's notes."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QWidget

from swtracker.games.savage.model.fight import Fight
from swtracker.games.savage.model.group import LAST_ROUND
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Run, Text
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.night import menus
from swtracker.ui.savage.selection import world_of

_TALLEST = 150
_ROUNDS_OFFERED = 6
_ROW, _BESIDES_ROWS = 44, 170
"""Notes start folded unless the list has room for all its rows beside them."""


def _awaited(fight: Fight, key: str) -> Chip:
    from swtracker.games.savage.prep.running import Reinforce, Reschedule

    group = fight.to_come[key]
    rounds = range(fight.round + 1, min(fight.round + _ROUNDS_OFFERED, LAST_ROUND) + 1)
    menu = (
        Entry("Bring them in now", Reinforce(group=key)),
        GAP,
        *(Entry(f"In round {n}", Reschedule(group=key, round=n), n == group.round) for n in rounds),
        GAP,
        Entry("Call them off", Reschedule(group=key)),
    )
    soon = group.round == fight.round + 1
    return Chip(
        f"{group.title} · {'next round' if soon else f'round {group.round}'}",
        "good" if group.side == "ally" else "warn" if soon else "plain",
        caret=True,
        menu=menu,
        tip=f"{'Allies' if group.side == 'ally' else 'Foes'}, who arrive with that round's deal",
    )


class EncounterStrip(QWidget):
    def __init__(self, parent: QWidget, controller: CampaignController) -> None:
        super().__init__(parent)
        self._controller, self._panel = controller, parent
        self._open: bool | None = None
        self._view = SheetView("Encounter notes and reinforcements", controller.do)
        self._view.installEventFilter(self)
        parent.installEventFilter(self)
        self.setLayout(down(scrolling(self._view), margins=(9, 0, 9, 0)))
        controller.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        fight = world_of(self._controller).fight
        roomy = px(_ROW * len(fight.rows) + _BESIDES_ROWS) <= self._panel.height()
        shown = roomy if self._open is None else self._open
        line: list[Piece] = []
        head: list[Piece] = []
        if fight.notes:
            label = Text("NOTES", "muted", 11, bold=True)
            sign = Glyph("minus" if shown else "plus", "muted", 8)
            tip = "Fold the notes away" if shown else fight.notes
            head.append(Run((label, sign), act=Call(self._show_notes, not shown), tip=tip))
        if fight.to_come:
            line.append(Text("TO COME", "muted", 11, bold=True, gap=7))
            soonest = sorted(fight.to_come, key=lambda key: fight.to_come[key].round)
            line += [_awaited(fight, key) for key in soonest]
        line += menus.reminder_chips(fight.reminders, "")
        notes = [[Text(each, points=13)] for each in fight.notes.splitlines() if shown and each]
        self._view.show_lines(line, head, *notes, spacing=6)
        self.setHidden(not (line or head))

    def _show_notes(self, shown: bool) -> None:
        self._open = shown
        self.refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            if watched is self._panel:
                self.refresh()
            self.setFixedHeight(
                min(self._view.sheet.height, px(_TALLEST), self._panel.height() // 3)
            )
        return False
