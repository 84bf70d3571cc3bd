"""The forecast's other pages: the grid of matchups, and a sample fight."""

from collections.abc import Sequence

from swtracker.core.events import Event
from swtracker.games.savage.dice.odds_text import percent
from swtracker.games.savage.forecast.matchups import Grid
from swtracker.games.savage.model.combatant import Combatant
from swtracker.ui.kit.charts import ShareBar
from swtracker.ui.kit.pieces import Chip, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.forecast.outcome import MARGIN, line
from swtracker.ui.savage.odds_bar import shares, spelled_out

_NAMES, _NARROWEST = 104, 104
_LONGEST_SAMPLE = 600
_KEY = {
    "grave": "2+ Wounds",
    "harsh": "1 Wound",
    "mild": "Shaken",
    "dull": "No effect",
    "plain": "Miss",
}


def matchups(sheet: Sheet, grid: Grid) -> None:
    key = "One attack or power, before any Soak: the chance to Wound, then to Shake or worse."
    line(sheet, 6, Text(key, "muted", 12))
    line(sheet, 6, *(Chip(name, tone, gap=4) for tone, name in _KEY.items()))
    room = sheet.width - px(2 * MARGIN + _NAMES)
    across = max(min(room // px(_NARROWEST), len(grid.theirs)), 1)
    for heading, ours_attack in (("The heroes attack", True), ("The foes attack", False)):
        line(sheet, 14, Text(heading, bold=True))
        for first in range(0, len(grid.theirs), across):
            _table(sheet, grid, grid.theirs[first : first + across], room // across, ours_attack)


def _table(
    sheet: Sheet, grid: Grid, foes: Sequence[Combatant], step: int, ours_attack: bool
) -> None:
    lefts, width = [px(MARGIN + _NAMES) + step * n for n in range(len(foes))], step - px(12)
    sheet.skip(4)
    for left, foe in zip(lefts, foes, strict=True):
        name = foe.block.name
        sheet.put(Text(name, "foe", 13, tip=name), left, sheet.height, width)
    sheet.skip(22)
    for hero in grid.ours:
        label = Text(hero.block.name, hero.side, 13, tip=hero.block.name)
        sheet.put(label, px(MARGIN), sheet.height + px(4), px(_NAMES - 6))
        for left, foe in zip(lefts, foes, strict=True):
            pair = (hero, foe) if ours_attack else (foe, hero)
            _cell(sheet, grid, *pair, left, width)
        sheet.skip(40)


def _cell(sheet: Sheet, grid: Grid, who: Combatant, foe: Combatant, left: int, width: int) -> None:
    found = grid.cells[who.id, foe.id]
    if found is None:
        sheet.put(Text("Cannot Wound", "error", 13), left, sheet.height + px(4), width)
        return
    weapon, odds = found
    tip = f"{who.block.name} at {foe.block.name}, with {weapon}\n{spelled_out(odds)}"
    wound = Text(percent(odds.wounding), points=13, bold=True)
    figures = Run((wound, Text(f"· {percent(odds.hurting)}", "muted", 13)), tip=tip)
    taken = sheet.put(figures, left, sheet.height).width() + px(8)
    if width - taken > px(50):
        sheet.put(Text(weapon, "muted", 11, tip=tip), left + taken, sheet.height + 2, width - taken)
    worst_first = tuple(each._replace(labels=()) for each in reversed(shares(odds)))
    sheet.put(ShareBar(worst_first, width, 8, tip=tip), left, sheet.height + px(19))


def sample_log(sheet: Sheet, events: Sequence[Event]) -> None:
    if len(events) > _LONGEST_SAMPLE:
        skipped = Event(f"{len(events) - _LONGEST_SAMPLE:,} more lines are not shown", heading=True)
        events = [*events[: _LONGEST_SAMPLE - 1], skipped, events[-1]]
    for event in events:
        working = [Text(event.working, "muted", 12)] * bool(event.working)
        role = "error" if event.kind == "out" else "text"
        text = Text(event.text, role, 14 if event.heading else 13, event.heading, gap=8)
        line(sheet, 12 if event.heading else 4, text, *working)
