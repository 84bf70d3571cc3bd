"""The long run: `python -m tests.kills 600`. It stops at the first kill that lost anything."""

import argparse
import os
import random
import tempfile
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from tests.kills.killing import AT_RANDOM, WINDOW, WRITES, Trial

PER_CAMPAIGN = 25


def main():
    parser = argparse.ArgumentParser("python -m tests.kills", description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    chance, kills, changes = random.Random(options.seed), Counter(), 0
    places = list(islice(cycle([*WRITES, *[AT_RANDOM] * 15, *[WINDOW] * 2]), options.count))
    chance.shuffle(places)
    for start in range(0, len(places), PER_CAMPAIGN):
        with tempfile.TemporaryDirectory() as folder:
            trial = Trial(Path(folder), chance.getrandbits(32))
            for place in places[start : start + PER_CAMPAIGN]:
                try:
                    trial.kill(place)
                except BaseException as error:
                    error.add_note(f"Killed at {place}, after {trial.kills[-3:]}")
                    raise
        kills.update(trial.kills)
        changes += trial.changes
        print(f"{kills.total()} kills", flush=True)
    for place, count in sorted(kills.items()):
        print(f"{count:5}  {', '.join(place)}")
    print(f"{kills.total()} kills, {changes} changes, none lost")


if __name__ == "__main__":
    main()
