"""The time from an edit to the forecast's first estimate, as it is painted in the real window.

The goal is 200 ms. Run it on a display, real or virtual.
"""

import os
import statistics
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.games.savage.forecast import parties

clock = time.perf_counter
READING_MS = 2000
"""How long the GM looks at Prep, or at a stat block, before an edit."""
TYPED_FOES = {
    "a new kind of Extra, typed": ("Orc", "Wolf", "Skeleton", "Soldier", "Giant Spider"),
    "a new Wild Card, typed": ("Sellsword Captain", "Troll", "Hedge Witch", "Assassin", "Vampire"),
}
KEY_MS = 200
"""Between the keys of a quick typist."""
ADDED_FOES = ("Brimstone Preacher", "Bounty Hunter", "Brood Mother", "Bear", "Android Infiltrator")
PICKED_FOES = ("Ogre", "Zombie", "Pit Fighter", "Psychic Inquisitor", "Barrow King")
EDITS = {
    "a foe's count": [f"encounter set Fight: Thug x{n}" for n in (7, 5, 8, 4, 6)],
    "an Extra's stat block": [
        f"library edit Thug: {each}"
        for each in ("Toughness: 7", "Skills: Fighting d10", "Parry: 5", "Edges: Block", "Size: 1")
    ],
    "the Wild Card's stat block": [
        f"library edit Voss: {each}"
        for each in ("Toughness: 11", "Skills: Fighting d12", "Parry: 7", "Pace: 8", "Size: 1")
    ],
    "a hero's stat block": [
        *(f"edit {hero}: Toughness: 8" for hero in ("Ada", "Bo", "Cy", "Di")),
        "edit Ada: Skills: Fighting d12",
    ],
}
TACTICS = (
    ("No cover", "Light cover"),
    ("Spread out", "Focus"),
    ("Soak and recover", "Spend freely"),
    ("Melee at once", "Shoot for 1 round"),
    ("Skilled foes", "Plain foes"),
)


def measure(name, lines, folder):
    from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

    from swtracker.app import starters
    from swtracker.app.savage import workers
    from swtracker.ui import launch
    from swtracker.ui.kit import job
    from tests.ui.driver import Driver

    def wait(ms):
        # `QTest.qWait` would keep Python's lock from the forecast's thread.
        loop = QEventLoop()
        QTimer.singleShot(ms, loop.quit)
        loop.exec()

    class Watch(QObject):
        before, painted = None, 0.0

        def eventFilter(self, watched, event):
            if event.type() != QEvent.Type.Paint or self.painted or dock.study is self.before:
                return False
            shown = (piece.name for _, piece in dock.view.sheet.placed)
            if any(each.startswith(("Heroes win", "Nobody can win")) for each in shown):
                watched.event(event)
                self.painted = clock()
                return True
            return False

    def timed(act, *arguments, then=0):
        watch.before, watch.painted, began = dock.study, 0.0, clock()
        act(*arguments)
        while not watch.painted:
            wait(20)
        wait(then)
        while dock.busy and not then:
            wait(50)
        return (watch.painted - began) * 1000

    def tell(kind, times):
        print(
            f"{name}, {kind}: median {statistics.median(times):.0f} ms, of",
            *sorted(map(round, times)),
        )

    path = folder / f"{name}.json"
    path.write_text(starters.stocked(name).but(seed=1).text(), encoding="utf-8")
    app = Driver(launch.open_window(path))
    enter = app.window.controller.enter
    voss, thug = (each.partition(": ")[2] for each in lines[4:])
    app.arrange(*lines[:4], f"library add replace Thug: {thug}")
    app.arrange(f"library add as wildcard Voss: {voss}", "encounter new Fight")
    app.click("Prep")
    wait(READING_MS)
    app.menu("Encounter", "Forecast")
    dock = app.dock("Forecast")
    dock.view.installEventFilter(watch := Watch())

    tell("the first foes", [timed(enter, f"encounter add Fight: {e}") for e in ("6 Thug", "Voss")])
    for kind, edits in EDITS.items():
        tell(kind, [timed(enter, each) for each in edits])
    counts = (f"encounter set Fight: Thug x{n}" for n in (7, 5, 8, 4, 7, 6))
    tell("a count, in mid-forecast", [timed(enter, each, then=500) for each in counts][1:])
    for kind, foes in TYPED_FOES.items():
        times = []
        for foe in foes:
            times.append(timed(enter, f"encounter add Fight: {foe}"))
            timed(enter, f"encounter drop Fight: {foe}")
        tell(kind, times)

    times = []
    for foe in PICKED_FOES:
        app.press("Ctrl+F")
        app.type(foe)
        wait(READING_MS)
        times.append(timed(app.press, "Ctrl+Return"))
        timed(enter, f"encounter drop Fight: {foe}")
    tell("a new foe, picked in the Library", times)

    times = []
    for foe in ADDED_FOES:
        app.press("Ctrl+Shift+A")
        for letter in foe[:8]:
            app.type(letter)
            wait(KEY_MS)
        times.append(timed(app.press, "Return"))
        timed(enter, f"encounter drop Fight: {foe}")
    tell("a new foe, typed in the Add field", times)

    def choose(chip, entry):
        app.click(chip, "Forecast")
        return timed(app.choose, entry)

    tell("a tactic", [choose(*each) for each in TACTICS])
    others = ("Knight", "Ghoul", "Outlaw", "Werewolf", "Hierophant")
    app.dock("Editor").raise_()
    for foe in others:
        app.arrange(f"encounter new {foe}s", f"encounter add {foe}s: 3 {foe}")
    while app.dock("Encounter").verdicts.busy:
        wait(50)
    app.pick_option("Open encounter", "Fight", "Encounter")
    app.menu("Encounter", "Forecast")
    wait(READING_MS)
    titles = ["Fight", *(f"{foe}s" for foe in others)]
    tell("another encounter", [choose(*each) for each in pairwise(titles)])
    app.window.close()
    job.stop_all()
    workers.rest()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SWTRACKER_HOME"] = home
        for party, its_lines in (("Novices", parties.NOVICES), ("Casters", parties.CASTERS)):
            measure(party, its_lines, Path(home))
