"""The log as entries: one for each action, which opens to its working."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import field

from swtracker.core.events import Event, Log
from swtracker.core.record import Record
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px

Key = tuple[int, int]
"""An action's line and 0 or, for an event from before lines were kept, its place below 0."""

_UNLISTED = "library"
"""The kind of event that tells of prep."""
_MOST_OUTCOMES = 2


class Told(NamedTuple):
    event: Event
    chips: tuple[Piece, ...] = ()


def actions(log: Log) -> Iterator[tuple[Key, list[tuple[int, Event]]]]:
    """Newest first, each with its events and their places on their page."""
    for page in reversed(range(len(log))):
        found: dict[Key, list[tuple[int, Event]]] = {}
        for index, event in enumerate(log[page].events):
            if event.kind != _UNLISTED:
                key = (event.line, 0) if event.line else (-1 - page, -1 - index)
                found.setdefault(key, []).append((index, event))
        yield from reversed(found.items())


class LogEntry(Record):
    key: Key
    told: tuple[Told, ...]
    opened: bool = False
    tools: tuple[Piece, ...] = ()
    """At the right of its first line."""
    current: bool = False
    """It is being corrected."""
    inks: Mapping[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return " ".join(f"{event.text}. {event.working}" for event, _ in self.told)

    @property
    def copied(self) -> str:
        events = (each.event for each in self.told)
        return "\n".join(f"{e.text} ({e.working})" if e.working else e.text for e in events)

    def arrange(self, sheet: Sheet) -> None:
        sheet.skip(6)
        right = sheet.to_right(self.tools, px(6), px(10))
        lead = lead_of(self.told)
        others = [each for each in self.told if each is not lead]
        self._event(sheet, lead, px(12), right, working=self.opened or not others or _sums_up(lead))
        if self.opened:
            for each in others:
                sheet.skip(5)
                self._event(sheet, each, px(24), px(10), working=True)
        elif others and not _sums_up(lead):
            # What a heading brings starts with its news, and an action ends with its outcome.
            shown = others[:_MOST_OUTCOMES] if lead.event.heading else others[-_MOST_OUTCOMES:]
            texts = [each.event.text for each in shown]
            sheet.skip(1)
            sheet.flow([Text(" · ".join(texts), points=12)], px(12), px(10), leading=1)
        sheet.skip(7)

    def _event(self, sheet: Sheet, told: Told, left: int, right: int, *, working: bool) -> None:
        event, chips = told
        sheet.flow(self._words(event), left, right, leading=1)
        if working and event.working:
            sheet.skip(1)
            sheet.flow([Text(event.working, "muted", 12)], left, px(10), leading=1)
        if chips:
            sheet.skip(3)
            sheet.flow(chips, left, px(10))

    def _words(self, event: Event) -> list[Text]:
        if event.heading:
            return [Text(event.text, "accent_line", bold=True)]
        if event.kind == "void":
            return [Text(event.text, "muted")]
        starts = (event.text[: space.start()] for space in re.finditer(" ", event.text[:100]))
        name = max((start for start in starts if start in self.inks), key=len, default="")
        named = [Text(name, self.inks[name], bold=True, gap=4)] if name else []
        return [*named, Text(event.text.removeprefix(name).strip())]


def lead_of(told: Sequence[Told]) -> Told:
    """What an entry starts with: its summary, else its heading, else what happened first."""
    summaries = (each for each in reversed(told) if _sums_up(each))
    headings = (each for each in told if each.event.heading)
    return next(summaries, None) or next(headings, told[0])


def _sums_up(told: Told) -> bool:
    return told.event.kind == "summary"
