"""The steps of the turn card: what is about to be rolled, what has been, and what is asked."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.core.events import Event
from swtracker.core.prompts import Mark, Prompt
from swtracker.core.record import Record
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep.reminders import DropReminder
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.controls import link
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.kit.sheet import Placed, Sheet
from swtracker.ui.kit.theme import colour, px
from swtracker.ui.question import Question
from swtracker.ui.savage import roll_tools

MARGIN = 12
_LABEL_WIDTH, _MEMBERS_WIDTH = 66, 100
_NARROW = 430
"""Below this, what stands at a step's right goes under it."""
_MOST_STEPS = 4
_STATES = ("status", "effect", "fatigue")
_LABELS = {
    "attack": "Attack",
    "damage": "Damage",
    "soak": "Soak",
    "power": "Power",
    "roll": "Roll",
    "opposed": "Roll",
    "recovery": "Recover",
    "fear": "Fear",
    "healing": "Healing",
    "injury": "Injury",
    "action": "Action",
    "counter": "Result",
    "own": "Result",
    **dict.fromkeys(("harm", "fate", "summary", *_STATES), "Result"),
}
"""By the kind of event. The other kinds are left to the log."""


class Band(Piece):
    """The ground of a step, with a line above it."""

    fill: str = ""

    def size(self) -> QSize:
        return QSize(0, 0)

    def paint(self, painter: QPainter, rect: QRect) -> None:
        if self.fill:
            painter.fillRect(rect, colour(self.fill))
        painter.fillRect(rect.x(), rect.y(), rect.width(), 1, colour("line"))


class Step(Record):
    label: str | Sequence[Piece]
    """A word, or the pips of those whom it concerns."""
    head: Sequence[Piece]
    detail: Sequence[Piece] = ()
    tools: Sequence[Piece] = ()
    bar: Callable[[int], Piece | None] | None = None
    fill: str = ""

    def arrange(self, sheet: Sheet) -> None:
        top, first, margin = sheet.height, len(sheet.placed), px(MARGIN)
        label = [Text(self.label, "muted", 13)] if isinstance(self.label, str) else self.label
        width = px(_LABEL_WIDTH if isinstance(self.label, str) else _MEMBERS_WIDTH)
        left = margin + width * bool(self.label)
        narrow = sheet.width < px(_NARROW)
        bar_width = sheet.width - left - margin if narrow else sheet.width * 3 // 10
        bar = [each] if self.bar and (each := self.bar(bar_width)) else []
        sheet.height = top + px(8)
        sheet.flow(label if self.label else (), margin, sheet.width - left)
        below_label, sheet.height = sheet.height, top + px(7)
        right = sheet.to_right(() if narrow else bar, sheet.height - px(1), margin)
        sheet.flow(self.head, left, right, leading=2)
        sheet.skip(4 if self.detail or self.tools else 0)
        if narrow or not self.detail:
            sheet.flow([*self.detail, *self.tools, *(bar if narrow else ())], left, margin)
        else:
            right = sheet.to_right(self.tools, sheet.height - px(1), margin)
            sheet.flow(self.detail, left, right, leading=2)
        sheet.height = max(sheet.height, below_label) + px(7)
        ground = QRect(0, top, sheet.width, sheet.height - top)
        sheet.placed.insert(first, Placed(ground, Band(self.fill)))


def note(text: str) -> list[Piece]:
    return [Text(text, "muted", 12)] if text else []


def asked(question: Question, prompt: Prompt | None) -> Step:
    label = _LABELS.get(prompt.kind, "Roll" if prompt.takes == "roll" else "") if prompt else ""
    return Step(
        label,
        [Text(question.title, points=15, bold=True)],
        [*([Text(question.detail, "muted", 13)] if question.detail else []), *question.chips],
        fill="turn" if question.urgent else "",
    )


def reminders(world: World) -> list[Step]:
    """Those that have come up. They stay until they are put away, and play does not wait."""
    return [
        Step(
            "Reminder",
            [Text(each.text, points=15, bold=True)],
            note(each.when),
            [link("Done", DropReminder(key=key))],
            fill="turn",
        )
        for key, each in world.fight.reminders.items()
        if each.due
    ]


def taken(controller: CampaignController) -> list[Step]:
    """Those of the last action, for as long as it can be revised. The last tells how it ended."""
    campaign = controller.campaign
    if (action := campaign.action) is None:
        return []
    events = campaign.log[-1].events[action.first_event :]
    rolled = {mark.event for mark in action.marks if not mark.offer}
    told = [
        (at, event)
        for at, event in enumerate(events)
        if event.kind in _LABELS or (event.kind == "ability" and at in rolled)
    ]
    # What an attack costs its maker, such as being Vulnerable, is not how it ended.
    attackers = {event.who[:1] for _, event in told if event.kind == "attack"}
    told = [(at, e) for at, e in told if not (e.kind in _STATES and e.who[:1] in attackers)]
    if told and told[-1][1].kind == "summary" and len(told) > _MOST_STEPS + 1:
        told = told[-1:]
    return [
        _step(
            controller,
            event,
            [m for m in action.marks if m.event == at and not m.offer],
            last=not action.prompt and at == told[-1][0],
        )
        for at, event in told[-_MOST_STEPS - (not action.prompt) :]
    ]


def _step(controller: CampaignController, event: Event, marks: list[Mark], *, last: bool) -> Step:
    tools = [piece for mark in marks for piece in roll_tools.roll_links(controller, mark)]
    head = Text(event.text, points=15 if last else 13, bold=last)
    return Step(_LABELS.get(event.kind, "Roll"), [head], note(event.working), tools)
