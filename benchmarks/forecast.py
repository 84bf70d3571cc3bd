"""Times the forecast, and with `agree` compares it with fights played through real commands.

The goals for 10,000 fights are 1 second, or 3 with casters, and time in line with combatants.
`forecast_window.py` times the first estimate.
"""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from swtracker.app.savage import workers
from tests.games.savage.forecast import parties

FIGHTS = 10_000
PLAYED = (
    ("Novices", parties.NOVICES, "swade", {}, 400),
    ("Casters", parties.CASTERS, "swade", {}, 400),
    ("Monsters", parties.MONSTERS, "swade", {"spending": "freely"}, 400),
    ("Free rerolls", parties.MASTERS, "swade", {}, 400),
    ("Two healers alike", parties.TWINS, "swade", {}, 300),
    ("Casters in Deluxe", parties.CASTERS, "deluxe", {"shooting": 1, "targeting": "focus"}, 600),
)


def timed(trial, *, early=False):
    """In the worker. With `early`, the window's first estimates are counted too."""
    start = time.perf_counter()
    if early:
        list(workers.early_estimates(trial, FIGHTS, lambda: True))
    workers.forecast(trial, FIGHTS, lambda: True)
    return time.perf_counter() - start


def speed():
    for name, lines in (("Novices", parties.NOVICES), ("Casters", parties.CASTERS)):
        workers.rest()
        workers.forecast(parties.trial_of(parties.DUEL), 1, lambda: True)
        more = [each.replace("x6", "x7") for each in lines]
        tougher = [each.replace("Thug x6: ", "Thug x6: Toughness: 7; ") for each in lines]
        versions = {"new": lines, "again": lines, "a foe more": more, "a foe changed": tougher}
        for state, version in versions.items():
            print(f"{name}, {state}: {timed(parties.trial_of(version), early=True):.2f} s")
        trials = [parties.trial_of(parties.multiplied(lines, times)) for times in (1, 10)]
        small, large = (statistics.median(timed(each) for _ in range(5)) for each in trials)
        print(f"{name}, 11 and 110 combatants: {small:.2f} s and {large:.2f} s,", end=" ")
        print(f"{large / small:.1f} times as long")


def agree():
    worst = 0
    for name, lines, game, tactics, played in PLAYED:
        found = parties.compared(parties.trial_of(lines, game, **tactics), played, 4 * FIGHTS)
        for figure, (ours, real, errors) in found.items():
            print(f"{name}, {figure}: forecast {ours:.3f}, played {real:.3f}, {errors:+.1f} SE")
            worst = max(worst, abs(errors))
    return worst > 3


if __name__ == "__main__":
    sys.exit(agree() if "agree" in sys.argv else speed())
