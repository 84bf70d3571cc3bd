"""A verdict on each prepared encounter, worked out in the background while Prep is in view.

The worker then tries out the foe that the GM is looking at, so that adding it is quick to forecast.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.games.savage.model.world import World
from swtracker.ui.kit.job import Job

if TYPE_CHECKING:
    from swtracker.games.savage.forecast.trials import Tally, Trial

FIGHTS = 2000
_TRY_OUTS = 200
_WAIT_MS = 300
"""So that a run of edits is forecast once."""
_TRY_OUT_WAIT_MS = 50
"""A foe whose name is being typed is about to be added."""
Report = Callable[[int, int], bool]


class Asked(NamedTuple):
    world: World
    seed: str
    open_encounter: str
    entry: str
    """The one that is being typed, or else is selected in the library, if any."""


class Verdicts(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job = Job(self, alone=False)
        self._job.progressed.connect(self._progressed)
        self._job.ended.connect(self._progressed)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self._job.start(self._work_out))
        self._asked: Asked | None = None
        self._judged: World | None = None
        """The last in which every encounter was given its verdict."""
        self._known: dict[str, tuple[Trial, Tally]] = {}
        """By encounter. The thread replaces it whole."""
        self._told = self._known

    @property
    def busy(self) -> bool:
        return self._timer.isActive() or self._job.running

    def of(self, encounter: str) -> "Tally | None":
        return self._known[encounter][1] if encounter in self._known else None

    def follow(self, asked: Asked) -> None:
        last, world = self._asked, asked.world
        if last and last.world is world and last[1:] == asked[1:]:
            return
        self._job.cancel()
        self._asked = asked
        if any(each.side != "foe" for each in world.cast.values()) or world.encounters:
            self._timer.start(_TRY_OUT_WAIT_MS if world is self._judged else _WAIT_MS)

    def stop(self) -> None:
        self._timer.stop()
        self._job.cancel()
        self._asked = None

    def _progressed(self) -> None:
        if self._told is not self._known:
            self._told = self._known
            self.changed.emit()

    def _work_out(self, report: Report) -> None:
        from swtracker.app.savage import forecasting, workers

        if not (asked := self._asked):
            return
        world, go_on = asked.world, partial(report, 0, 0)
        keys = world.encounters if world is not self._judged else ()
        with suppress(workers.Cancelled):
            for key in sorted(keys, key=lambda each: each != asked.open_encounter):
                try:
                    trial = forecasting.Forecast(encounter=key).trial(world, asked.seed)
                    if key not in self._known or self._known[key][0] != trial:
                        self._known = without(self._known, key)
                        tally = workers.when_idle(trial, FIGHTS, go_on)
                        self._known = {**self._known, key: (trial, tally)}
                except Refused:
                    self._known = without(self._known, key)
            self._judged = world
            if asked.entry or not self._known:
                with suppress(Refused):
                    trial = forecasting.try_out(world, asked.open_encounter, asked.entry)
                    workers.when_idle(trial, _TRY_OUTS, go_on)
