"""A verdict on each prepared encounter, worked out in the background while Prep is in view."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.games.savage.model.world import World
from swtracker.ui.kit.job import Job

if TYPE_CHECKING:
    from swtracker.games.savage.forecast.trials import Tally, Trial

FIGHTS = 2000
_WAIT_MS = 400
"""So that a run of edits is forecast once."""


class Verdicts(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job = Job(self, alone=False)
        self._job.progressed.connect(self.changed)
        self._job.ended.connect(self.changed)
        self._timer = QTimer(self, interval=_WAIT_MS, singleShot=True)
        self._timer.timeout.connect(lambda: self._job.start(self._work_out))
        self._asked: tuple[World, str, str] | None = None
        self._known: dict[str, tuple[Trial, Tally]] = {}
        """By encounter. The thread replaces it whole."""
        self._sparred: Trial | None = None

    @property
    def busy(self) -> bool:
        return self._timer.isActive() or self._job.running

    def of(self, encounter: str) -> "Tally | None":
        return self._known[encounter][1] if encounter in self._known else None

    def follow(self, world: World, first: str, seed: str) -> None:
        if (world.encounters or world.heroes) and not (self._asked and self._asked[0] is world):
            self._job.cancel()
            self._asked = world, first, seed
            self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        self._job.cancel()
        self._asked = None

    def _work_out(self, report: Callable[[int, int], bool]) -> None:
        from swtracker.app.savage import workers
        from swtracker.app.savage.forecasting import Forecast, sparring

        if not (asked := self._asked):
            return
        world, first, seed = asked

        def tally_of(trial: "Trial") -> "Tally":
            """It stops for a forecast that the GM is watching, and starts again after it."""
            while report(0, 0):
                with workers.watched:
                    pass
                with suppress(workers.Cancelled):
                    return workers.forecast(
                        trial, FIGHTS, lambda: report(0, 0) and not workers.watched.locked()
                    )
            raise workers.Cancelled

        with suppress(workers.Cancelled):
            for key in sorted(world.encounters, key=lambda each: each != first):
                try:
                    trial = Forecast(encounter=key).trial(world, seed)
                    if key not in self._known or self._known[key][0] != trial:
                        self._known = without(self._known, key)
                        tally = tally_of(trial)
                        self._known = {**self._known, key: (trial, tally)}
                except Refused:
                    self._known = without(self._known, key)
            if not self._known:
                # The worker starts and makes the party's tables, ahead of the first foe.
                with suppress(Refused):
                    if (trial := sparring(world)) != self._sparred:
                        tally_of(trial)
                        self._sparred = trial
