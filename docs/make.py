"""Remakes the manual's screenshots, and its tables of lines and keys, from the real program:

python docs/make.py [tables]
"""

import os
import re
import sys
import tempfile
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtTest import QTest

from swtracker.app import grammar, opening, samples
from swtracker.storage.preferences import Preferences
from swtracker.ui import launch
from swtracker.ui.help_window import key_list
from swtracker.ui.main_window import MainWindow

DOCS = Path(__file__).parent
FORECAST_MS = 15_000

FIGHT = """
stack 9H 8H 4C 3D QH KS 10S JD 7C
deal
next
hold
hit Wrecker2 9
hit Wrecker4 5
stack RJ 10C 6S QS 2D 10H 7D
deal
cast Yew protection on Bram 5
hit Crab 11
light dim
next
hit Odile 10
soak 3
attack Rusk Bram with axe gang 1 die 9
correct damage 17
"""

CHASE = """
encounter run Narrows
stack KC QH 9D 8S
deal
"""
TRAVEL = """
end
set dice app
wounds Bram 1
fatigue Odile +1 from bruises
hazard cold party modern
travel new foot 130 draws 2: The Salt Road
stack 4H QS
travel go
"""
TASK = """
encounter run False
deal
task roll Odile Athletics 9
"""
SKIRMISH = """
activate Mary
broadcast Mary neural-trap Hum 7 vs 4
activate Descant
attack Descant Gault 7 vs 5
6
activate Pike
attack Pike Oss 2 vs 6
3
2
activate Vane
attack Vane Solder with Ledger 9 vs 3
2
"""
BRIDGE = """
act Corvin ranged Warden surprise faces 8 5 4 6
spend aid Isaude
act Grebe attack Corvin position faces 7 4 5
act Teasel recover faces 9 5
act Isaude attack Grebe effort position tool faces 9 7 6 5 4 2
spend damage
"""


def window_on(script, theme, game="swade"):
    session = opening.create(samples.sample(game).but(seed=3))
    window = MainWindow(Preferences(theme=theme))
    window.furnish(session)
    window.show()
    for line in filter(None, script.splitlines()):
        session.run(grammar.parse(line, session.campaign))
    return window


def pick(window, name):
    cast = window.desk.campaign.state.cast.values()
    window.view.selection.pick(next(each.id for each in cast if each.name == name))


def shoot(window, name):
    for _ in range(5):
        launch.application().processEvents()
    (DOCS / "images").mkdir(exist_ok=True)
    window.grab().save(str(DOCS / "images" / f"{name}.png"))
    window.close()


def screenshots():
    for theme in ("dark", "light"):
        window = window_on(FIGHT, theme)
        pick(window, "Bram Tolliver")
        shoot(window, f"fight-{theme}")
    for name, script in (("chase", CHASE), ("task", TASK)):
        window = window_on(script, "dark")
        window.show_workspace("Scenes")
        shoot(window, name)
    window = window_on(TRAVEL, "dark")
    window.table["time"].trigger()
    shoot(window, "travel")
    window = window_on("", "dark")
    window.show_workspace("Prep")
    library = window.desk.campaign.state.library
    window.view.prep.library.show_entries([k for k in library if library[k].name == "Captain Rusk"])
    shoot(window, "prep")
    window = window_on("", "light")
    window.show_workspace("Prep")
    window.desk.enter("forecast 2000 of Tide")
    QTest.qWait(FORECAST_MS)
    shoot(window, "forecast")
    window = window_on(SKIRMISH, "dark", "sw28")
    window.view.picks.aim(window.view.attack.targets()[1].id)
    shoot(window, "sacred-wire-28")
    window = window_on(BRIDGE, "dark", "tcw")
    draft = window.view.draft
    draft.choose("attack")
    draft.aim(draft.targets()[0].id)
    draft.set_edge("position", 1)
    shoot(window, "tcw")


def table(headings, rows):
    lines = (headings, ["---"] * len(headings), *rows)
    return "".join(f"| {' | '.join(c.replace('|', chr(92) + '|') for c in r)} |\n" for r in lines)


def pages_with_tables(window):
    """Those pages as they should be, for a window on a Savage Worlds campaign."""
    verbs = grammar.verbs(window.desk.campaign.state)
    lines = table(("Line", "Does"), [(f"`{verb.usage}`", verb.summary) for verb in verbs])
    keys = "\n".join(
        f"### {heading}\n\n{table(('Key', 'Does'), rows)}"
        for heading, rows in key_list(window.table).items()
    )
    pages = {DOCS / "commands.md": lines, DOCS / "keys.md": keys}
    return {page: with_table(page, made) for page, made in pages.items()}


def with_table(page, made):
    marked = re.compile(r"(<!-- \w+ -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(lambda m: f"{m[1]}\n{made}\n{m[2]}", page.read_text(encoding="utf-8"))


def main():
    launch.application()
    window = window_on("", "dark")
    for page, text in pages_with_tables(window).items():
        page.write_text(text, encoding="utf-8")
    window.close()
    if "tables" not in sys.argv:
        screenshots()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SWTRACKER_HOME"] = home
        main()
