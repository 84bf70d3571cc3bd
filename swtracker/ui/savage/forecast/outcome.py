"""The charts of a forecast: who wins, how long it takes, and what it costs each hero."""

from collections.abc import Callable

from swtracker.games.savage.dice.odds_text import percent
from swtracker.games.savage.forecast.omissions import FOR_EVERYONE
from swtracker.games.savage.forecast.tactics import StartingBennies
from swtracker.games.savage.forecast.trials import MEANINGS, MOST_ROUNDS, Tally
from swtracker.ui.kit.charts import LinePlot, Series, Share, ShareBar
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.forecast.study import Study

MARGIN = 11
_WIDE = 540
_ENDINGS = (
    ("clean", "safe", "Nobody falls", "A win in which no hero falls"),
    ("won", "mild", "At a cost", "A win in which a hero falls"),
    ("undecided", "dull", "No end", f"Nobody can win, or not within {MOST_ROUNDS} rounds"),
    ("lost", "grave", "Lose", "The heroes' whole side falls"),
)


def line(sheet: Sheet, space: int, *pieces: Piece) -> None:
    sheet.skip(space)
    sheet.flow(pieces, px(MARGIN), px(MARGIN), leading=4)


def caption(text: str) -> Text:
    return Text(text, "muted", 12, wraps=False)


def charts(
    sheet: Sheet,
    study: Study,
    benny_level: StartingBennies,
    choose: Callable[[StartingBennies], None],
    *,
    outdated: bool,
) -> None:
    tallies = study.tallies
    tally = tallies[benny_level]
    if outdated:
        line(sheet, 4, _large("Working…", "muted"))
        line(sheet, 2, Text("The charts are from before the change.", "muted", 13))
    else:
        _summary(sheet, tally, settled=study.is_settled(benny_level))
    line(sheet, 8, caption("With the heroes' Bennies"))
    for each, label in study.benny_levels.items():
        sheet.skip(4)
        tone = "accent" if each == benny_level else "plain"
        chip = Chip(label, tone, "tick" * (each == benny_level), act=Call(choose, each))
        sheet.put(chip, px(MARGIN), sheet.height + px(2))
        _endings(sheet, tallies.get(each, Tally()), px(MARGIN + 112), Call(choose, each))
    sheet.skip(16)
    left, right, top = px(MARGIN), sheet.width - px(MARGIN), sheet.height
    if sheet.width < px(_WIDE):
        _heroes(sheet, tally, left, right)
        sheet.skip(10)
        _rounds(sheet, tally, left, right)
        return
    middle = sheet.width * 9 // 20
    _rounds(sheet, tally, left, middle - px(12))
    bottom, sheet.height = sheet.height, top
    _heroes(sheet, tally, middle + px(12), right)
    sheet.height = max(sheet.height, bottom)


def _large(words: str, role: str = "text", tip: str = "") -> Text:
    return Text(words, role, 22, bold=True, wraps=False, gap=10, tip=tip)


def _summary(sheet: Sheet, tally: Tally, *, settled: bool) -> None:
    points = tally.margin * 100
    margin = f"± {points:.0f}" if points >= 0.95 else f"± {points:.1f}"
    tip = "The sampling error, 19 times in 20. The tactics may be further from your table's."
    chance = (
        Text(f"Heroes win {percent(tally.win)}", points=16, wraps=False, gap=6),
        Text(margin, "muted", 13, tip=tip),
    )
    if not settled:
        line(sheet, 4, _large("So far", "muted"), *chance)
        line(sheet, 2, Text(f"This is rough, from only {tally.fights} fights.", "muted", 13))
        return
    if tally.share("undecided") == 1:
        line(sheet, 4, _large("Nobody can win this fight"))
    else:
        line(sheet, 4, _large(tally.verdict, tip=MEANINGS[tally.verdict]), *chance)
    length = f"It takes {tally.mean_rounds:.1f} rounds on average"
    if routs := tally.routs.total():
        length += f", and foes run in {percent(routs / tally.fights)}"
    line(sheet, 2, Text(f"{tally.risk}. {length}.", points=13))


def _endings(sheet: Sheet, tally: Tally, left: int, act: Call) -> None:
    shares, tips = [], []
    if tally.fights:
        for ending, tone, name, meaning in _ENDINGS:
            if chance := tally.share(ending):
                figure = percent(chance)
                shares.append(Share(chance, tone, (f"{name} {figure}", figure)))
                tips.append(f"{meaning}: {figure}")
        sheet.put(Text(percent(tally.win), points=13, bold=True), left, sheet.height + px(4))
    left += px(42)
    width = max(sheet.width - px(MARGIN) - left, 1)
    bar = ShareBar(tuple(shares), width, 24, tip="\n".join(tips), act=act)
    sheet.height = sheet.put(bar, left, sheet.height).bottom() + 1


def _rounds(sheet: Sheet, tally: Tally, left: int, right: int) -> None:
    key = (
        caption("Standing, by round:"),
        Text("— heroes", "hero", 12),
        Text("- - foes", "foe", 12),
    )
    sheet.flow(key, left, sheet.width - right)
    ours, theirs = zip(*tally.standing_by_round(), strict=True)
    series = (Series("Heroes", "hero", ours), Series("Foes", "foe", theirs, dashed=True))
    sheet.height = sheet.put(LinePlot(series, right - left), left, sheet.height + px(2)).bottom()


def _heroes(sheet: Sheet, tally: Tally, left: int, right: int) -> None:
    falls, wounds, bennies = right - px(204), right - px(108), right - px(50)
    headings = (
        (left, "Hero", ""),
        (falls, "Falls", "The chance of being Incapacitated"),
        (wounds, "Wounds", "Taken, on average"),
        (bennies, "Bennies", "Spent, on average"),
    )
    for x, text, tip in headings:
        bottom = sheet.put(Text(text, "muted", 12, tip=tip), x, sheet.height).bottom()
    for fate in tally.fates():
        top, tip = bottom + px(6), fate.name + f", mostly from {fate.cause}" * bool(fate.cause)
        sheet.put(Text(fate.name, "hero", 13, tip=tip), left, top, falls - left - px(6))
        sheet.put(Text(percent(fate.falls), points=13), falls, top)
        shares = (Share(fate.falls, "grave", ()), Share(1 - fate.falls, "plain", ()))
        sheet.put(ShareBar(shares, px(46), 8), falls + px(39), top + px(4))
        sheet.put(Text(f"{fate.wounds:.1f}", points=13), wounds, top)
        bottom = sheet.put(Text(f"{fate.bennies:.1f}", points=13), bennies, top).bottom()
    sheet.height = bottom


def left_out(sheet: Sheet, study: Study) -> None:
    line(sheet, 16, caption("Left out"))
    for who, what in (*(study.left_out or ()), ("Everyone", FOR_EVERYONE)):
        line(sheet, 3, Text(who, points=12, bold=True), Text(what, "muted", 12))
