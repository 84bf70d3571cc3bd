"""The Forecast dock. It follows its fight or encounter while it shows, and otherwise rests."""

from concurrent.futures import Future
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer

from swtracker.app.savage.forecasting import Forecast, ForecastQuery, SampleFight, TuneGroup
from swtracker.core.commands import Command
from swtracker.core.refusal import Refused
from swtracker.games.savage.forecast.tactics import StartingBennies, Tactics
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.job import Job
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.marks import Progress
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView, scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.forecast import outcome, pages
from swtracker.ui.savage.forecast.outcome import MARGIN, caption, line
from swtracker.ui.savage.forecast.study import Study
from swtracker.ui.savage.forecast.terms import tactics_lines
from swtracker.ui.savage.forecast.tuner import Tuner
from swtracker.ui.savage.prep.prep_context import PrepContext

OUTCOME, MATCHUPS, SAMPLE = PAGES = ("Outcome", "Matchups", "Sample")
_TITLE_PADDING = 5
"""So that the focus ring clears the text."""


class ForecastDock(Dock):
    def __init__(self, context: PrepContext) -> None:
        super().__init__("Forecast", context.controller.do)
        self._context, self._controller = context, context.controller
        self.query = Forecast()
        self.study: Study | None = None
        self._shown: Study | None = None
        """The last with any figures, whose charts stay up until the next has its first."""
        self._page, self._sample, self._trouble = OUTCOME, 1, ""
        self._drawn: object = None
        self._in_view = False
        self._fights, self._aside = Job(self, alone=False), Job(self, alone=False)
        self._tuner = Tuner(self, self._redraw)
        for job in (self._fights, self._aside, self._tuner.job):
            job.ended.connect(self._ended)
        for job in (self._fights, self._tuner.job):
            job.progressed.connect(self._progressed)
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self._settled)
        self.view = SheetView("Forecast", context.controller.do)
        self._area = scrolling(self.view)
        self.body.setLayout(down(self._area, margins=(1, 0, 1, 6)))
        self.visibilityChanged.connect(self._came_or_went)
        context.controller.changed.connect(self._changed)
        context.encounter_opened.connect(self._follow_encounter)

    @property
    def busy(self) -> bool:
        jobs = (self._fights, self._aside, self._tuner.job)
        return self._settling.isActive() or any(job.running for job in jobs)

    def open_at(self, page: str, encounter: str) -> None:
        self._page = page
        self._ask(encounter=encounter)
        self.view.setFocus()

    def take(self, command: Command) -> None:
        """A typed line. Raises Refused as it would."""
        assert isinstance(command, ForecastQuery)
        command.trial(self._context.world)
        self._page = SAMPLE if isinstance(command, SampleFight) else OUTCOME
        self._sample = command.number if isinstance(command, SampleFight) else 1
        terms = {name: getattr(command, name) for name in ForecastQuery.model_fields}
        self.query = command if isinstance(command, Forecast) else Forecast(**terms)
        self._follow()
        if isinstance(command, TuneGroup) and self.study:
            self._tuner.group, self._tuner.percent = command.group, command.percent
            self._tuner.start(self._context.world, self.query, self.study)

    def _came_or_went(self, in_view: bool) -> None:
        self._in_view = in_view
        self._settling.start()

    def _changed(self) -> None:
        if self._in_view:
            self._settling.start()

    def _settled(self) -> None:
        if self._in_view:
            self._follow()
        else:
            self._stop()

    def _follow_encounter(self, key: str) -> None:
        if self.query.encounter:
            self.query = self.query.but(encounter=key)
            self._changed()

    def _ask(self, **changes: Any) -> None:
        self.query = self.query.but(**changes)
        self._follow()

    def _stop(self) -> None:
        if self._fights.running:
            self.study = None
        for job in (self._fights, self._aside, self._tuner.job):
            job.cancel()

    def _follow(self) -> None:
        """Start afresh if anything that bears on the forecast has changed."""
        world = self._context.world
        if self.query.encounter not in world.encounters:
            self.query = self.query.but(encounter="")
        try:
            trial = self.query.but(benny_level="current").trial(
                world, str(self._controller.campaign.seed)
            )
        except Refused as refusal:
            self._stop()
            self.study, self._shown, self._trouble = None, None, str(refusal)
        else:
            study = self.study
            if not study or (study.trial, study.fights) != (trial, self.query.fights):
                self._stop()
                self.study, self._trouble = Study(trial, self.query.fights), ""
                self._run()
            if self.study and self.query.benny_level not in self.study.benny_levels:
                self.query = self.query.but(benny_level="current")
            self._work_out_page()
        self._redraw()

    def _run(self) -> None:
        if self.study:
            self._trouble = ""
            self._fights.start(partial(self.study.run, self.query.benny_level))
            self._redraw()

    def _cancel(self) -> None:
        self._fights.cancel()
        self._redraw()

    def _work_out_page(self) -> None:
        study, wanted = self.study, (self.query.benny_level, self._sample)
        if study and self._page == MATCHUPS and not study.grid:
            self._aside.start(study.match_up)
        elif study and self._page == SAMPLE and wanted not in study.samples:
            self._aside.start(partial(study.tell_sample, *wanted))

    def _turn_to(self, page: str, sample: int) -> None:
        self._page, self._sample = page, sample
        self._area.verticalScrollBar().setValue(0)
        self._follow()

    def _progressed(self) -> None:
        found = self.study and (self.study.tallies, self.study.tuned, self.study.left_out)
        if self._page == OUTCOME and found != self._drawn:
            self._drawn = found
            self._redraw()

    def _ended(self, future: Future[None]) -> None:
        try:
            future.result()
        except Refused as refusal:
            self._trouble = str(refusal)
        self._redraw()

    def _redraw(self) -> None:
        if self.study and self.study.done:
            self._shown = self.study
        tabs = [
            Chip(page, "info" if page == self._page else "plain", gap=4, act=turn)
            for page in PAGES
            if (turn := Call(self._turn_to, page, self._sample))
        ]
        self.set_corner(*tabs, Glyph("cross", "muted", 10, 5, act=Call(self.hide), tip="Close"))
        self.view.show_sheet(self._arrange)

    def _arrange(self, sheet: Sheet) -> None:
        sheet.skip(3)
        taken = sheet.to_right(self._status(), sheet.height + px(1), px(MARGIN))
        sheet.flow([self._subject()], px(MARGIN - _TITLE_PADDING), taken)
        study = self.study
        if self._trouble:
            advice = "Add foes to the fight, or choose a prepared encounter above."
            line(sheet, 10, Text(f"{self._trouble}.", points=13))
            line(sheet, 4, Text(advice if "a foe" in self._trouble else "", "muted", 13))
        elif self._page == OUTCOME:
            self._outcome(sheet)
        elif study and self._page == MATCHUPS and study.grid:
            pages.matchups(sheet, study.grid)
        elif study and self._page == SAMPLE:
            events = study.samples.get((self.query.benny_level, self._sample), ())
            pages.sample_log(sheet, events)
        sheet.skip(8)

    def _outcome(self, sheet: Sheet) -> None:
        study, shown = self.study, self._shown
        if study and self._fights.running:
            bar = Progress(study.done / study.fights)
            sheet.put(bar, px(MARGIN), sheet.height + px(4), sheet.width - 2 * px(MARGIN))
        sheet.skip(11)
        if shown and (shown is study or self._fights.running):
            level, choose = self._level_of(shown), self._choose_benny_level
            outcome.charts(sheet, shown, level, choose, outdated=shown is not study)
        if study:
            self._tuner.arrange(sheet, self._context.world, self.query, study)
        tactics_lines(sheet, self.query.tactics, self._choose_tactics)
        if shown:
            outcome.left_out(sheet, shown)

    def _level_of(self, study: Study) -> StartingBennies:
        """The chosen one, once it has figures."""
        chosen = self.query.benny_level
        return chosen if chosen in study.tallies else next(iter(study.tallies), chosen)

    def _choose_benny_level(self, benny_level: StartingBennies) -> None:
        self._tuner.job.cancel()
        self._ask(benny_level=benny_level)

    def _choose_tactics(self, tactics: Tactics) -> None:
        self._ask(tactics=tactics)

    def _choose_subject(self, encounter: str) -> None:
        self._ask(encounter=encounter)

    def _subject(self) -> Piece:
        names = {key: each.name for key, each in self._context.world.encounters.items()}
        names = {"": "The fight as it stands", **names}
        chosen = self.query.encounter if self.query.encounter in names else ""
        menu = [Entry(names[key], Call(self._choose_subject, key), key == chosen) for key in names]
        menu.insert(1, GAP)
        title = Text(names[chosen], points=16, bold=True)
        space = Text("", gap=_TITLE_PADDING)
        return Run((space, title, Glyph("caret", points=10, margin=2)), menu=menu)

    def _status(self) -> list[Piece]:
        study = self.study
        if study and self._page == SAMPLE:
            return [Chip("Another", act=Call(self._turn_to, SAMPLE, self._sample + 1))]
        if not study or self._page != OUTCOME:
            return []
        tally = study.tallies.get(self._level_of(study))
        count = caption(f"{tally.fights if tally else 0:,} fights")
        if self._fights.running:
            return [count, Chip("Cancel", act=Call(self._cancel))]
        if study.done < study.fights:
            return [count, Chip("Run again", act=Call(self._run))]
        return [count]
