"""Runs forecasts in a worker process, so that the window neither stalls nor loads NumPy.

The worker keeps the tables that it has made, so the next forecast starts sooner. It imports
the rules and never Qt.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor, wait
from contextlib import suppress
from functools import partial
from multiprocessing.synchronize import Event as SharedFlag
from typing import TypeVar

from swtracker.core.events import Event
from swtracker.core.refusal import Refused
from swtracker.games.savage.forecast.trials import Tally, Trial

T = TypeVar("T")
GoOn = Callable[[], bool]

EARLY_BATCHES = (5, 195)
"""A small batch needs few tables and few turns, so its estimate comes soon."""
watched = threading.Lock()
"""Held for a forecast that the GM is watching."""
_LOOK_SECONDS = 0.004
_lock, _in_use = threading.Lock(), threading.Lock()
_running: tuple[ProcessPoolExecutor, SharedFlag] | None = None
_unwanted: SharedFlag | None = None
"""In the worker, it says that nobody waits for the batch in hand any more."""


class Cancelled(Exception):
    pass


def forecast(trial: Trial, fights: int, go_on: GoOn | None = None) -> Tally:
    """With nobody to stop it, it runs in this process. Raises Cancelled."""
    *_, tally = tallies(trial, fights, go_on)
    return tally


def when_idle(trial: Trial, fights: int, go_on: GoOn) -> Tally:
    """It stops for a forecast that the GM is watching, and starts again after it."""
    while go_on():
        with watched:
            pass
        with suppress(Cancelled):
            return forecast(trial, fights, lambda: go_on() and not watched.locked())
    raise Cancelled


def early_estimates(trial: Trial, fights: int, go_on: GoOn) -> Iterator[Tally]:
    """From a few fights of their own, which are no part of the result."""
    return _totals(trial, ((-size, size) for size in EARLY_BATCHES if size * 2 < fights), go_on)


def tallies(trial: Trial, fights: int, go_on: GoOn | None) -> Iterator[Tally]:
    """After each batch, that of all the fights so far."""
    return _totals(trial, enumerate(trial.batches(fights)), go_on)


def _totals(
    trial: Trial, batches: Iterable[tuple[int, int]], go_on: GoOn | None
) -> Iterator[Tally]:
    tally = Tally()
    for index, size in batches:
        batch = partial(_fight, trial, index, size)
        yield (tally := tally.plus(in_worker(batch, go_on) if go_on else batch()))


def sample(trial: Trial, number: int) -> list[Event]:
    from swtracker.games.savage.forecast import played_fight

    return played_fight.sample(trial, number)


def in_worker(work: Callable[[], T], go_on: GoOn = lambda: True) -> T:
    try:
        with _in_use:
            if not go_on():
                raise Cancelled
            pool, unwanted = _started()
            unwanted.clear()
            future = pool.submit(work)
            while wait([future], _LOOK_SECONDS).not_done:
                if not go_on():
                    unwanted.set()
            return future.result()
    except (BrokenExecutor, OSError) as error:
        rest()
        raise Refused(f"The forecast's worker process failed ({error}); try again") from None
    except CancelledError:
        raise Cancelled from None


def rest() -> None:
    """Let the worker go. The next forecast starts a new one."""
    global _running
    with _lock:
        if _running:
            _running[0].shutdown(wait=False, cancel_futures=True)
        _running = None


def _started() -> tuple[ProcessPoolExecutor, SharedFlag]:
    global _running
    with _lock:
        if _running is None:
            # A fork would copy the window, its threads and the campaign's lock.
            context = multiprocessing.get_context("spawn")
            unwanted = context.Event()
            _running = ProcessPoolExecutor(1, context, _settle, (unwanted,)), unwanted
        return _running


def _settle(unwanted: SharedFlag) -> None:
    """A worker leaves Ctrl+C to its parent, and never outlives it."""
    global _unwanted
    _unwanted = unwanted

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _check_wanted() -> None:
    if _unwanted and _unwanted.is_set():
        raise Cancelled


def _fight(trial: Trial, index: int, fights: int) -> Tally:
    from swtracker.games.savage.forecast import rounds

    # New tables set off full collections, which find little. None may come before a first estimate.
    gc.disable()
    try:
        return rounds.fight_batch(trial, index, fights, _check_wanted)
    finally:
        # A batch is dropped for an edit, whose first estimate comes next.
        if index >= 0 and not (_unwanted and _unwanted.is_set()):
            gc.enable()
