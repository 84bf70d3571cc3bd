"""Remakes the manual's screenshots, and its tables of lines and keys, from the real program:

python docs/make.py [tables | PICTURE...]
"""

import os
import re
import sys
import tempfile
import time
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

from swtracker.ui.savage.night.row_windows import TableWindow

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PySide6.QtCore import QEvent
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from swtracker.app import grammar, opening, samples
from swtracker.app.backup_schedule import BackupSchedule
from swtracker.storage.backup_file import file_name
from swtracker.storage.backups import history
from swtracker.storage.preferences import Preferences
from swtracker.ui import launch
from swtracker.ui.campaigns.backups_window import BackupsWindow
from swtracker.ui.help.help_window import key_list
from swtracker.ui.kit.layouts import across
from swtracker.ui.main_window import MainWindow
from swtracker.ui.savage.night import menus
from swtracker.ui.savage.prep.verdicts import Verdicts

DOCS = Path(__file__).parent
LAPTOP = (1366, 768)
PATIENCE_SECONDS = 120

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

CROWD = """
add 4 ally guard
add 3 wolf
add bear
add 2 bandit
hit Wrecker4 12
hit Wolf2 6
hit Rusk 14
take
light dim
stack KH 9D QS 8C JH 10S 3D 7H 6S 5D 4H JC 2S
deal
"""

CHASE = """
encounter run Narrows
stack KC QH 9D 8S
deal
"""
OWN_GAME = """
pack add horror
deck new Omens: Storm: The rain hides you; Feast: Gain a Benny; Crow; Key; Bell
deck deal Omens
remind round 1: The bell tolls under the water
remind round 3: The causeway floods
counter Bram Sanity -2
counter Tide 2
deal
"""
PASTED_TABLE = """Fen Nights
2d6 Result
2–3 Something heavy climbs out of
the ditch [add d4 Drowned Sexton]
4–5 A bell, far below [counter Sanity -1]
6–9 Reeds and rain
10–11 A punt, tied to a stake
12 A lantern that is still warm
"""
TRAVEL = """
park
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
SCENES = """
park
quick new heist dangerous: The Customs House
quick roll Odile Stealth 9
social new: Talking down the harbor master
social set speaker Yew
social roll 9 vs 4
"""
PREPARED = """
park
wounds Bram 1
follower Odile Guard
encounter drop False: Guard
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
PASTED = """Marsh Lurker (Wild Card)
It waits under the duckweed for a lantern to pass.
Attributes: Agility d8, Smarts d4 (A), Spirit d6, Strength d10, Vigor d8
Skills: Athletics d8, Fighting d8, Notice d6, Stealth d10, Croaking
Pace: 4; Parry: 6; Toughness: 8 (1); Grit: 2
Special Abilities: • Bite: Str+d6. • Aquatic: Pace 8 in water. • Size 1
"""


def play(session, script):
    for line in filter(None, script.splitlines()):
        session.run(grammar.parse(line, session.campaign))


def window_on(script="", theme="dark", game="swade", workspace=""):
    session = opening.create(samples.sample(game).but(seed=3))
    window = MainWindow(Preferences(theme=theme))
    window.load_session(session)
    window.resize(*LAPTOP)
    window.show()
    play(session, script)
    if workspace:
        window.show_workspace(workspace)
    return window


def named(name, things):
    return next(key for key, each in things.items() if each.name == name)


def wait_until(ready):
    give_up = time.monotonic() + PATIENCE_SECONDS
    while not ready():
        if time.monotonic() > give_up:
            sys.exit(f"The window did not settle in {PATIENCE_SECONDS} seconds")
        launch.application().processEvents()
        time.sleep(0.01)


def fight(theme):
    window = window_on(FIGHT, theme)
    window.view.selection.pick(named("Bram Tolliver", window.controller.campaign.state.cast))
    return window


def turn(actor, *targets):
    window = window_on(f"{CROWD}card {actor} AS")
    for name in targets:
        window.view.selection.click(named(name, window.controller.campaign.state.cast))
    return window


def own_game(theme="dark"):
    window = window_on(OWN_GAME, theme)
    window.view.selection.pick(named("Captain Rusk", window.controller.campaign.state.cast))
    return window


def pasted_table(theme="light"):
    window = window_on("pack add horror", theme)
    menus.ask_row(window.controller, "table")
    dialog = window.findChild(TableWindow)
    dialog.text.setPlainText(PASTED_TABLE)
    dialog.refresh()
    return dialog


def travel():
    window = window_on(TRAVEL)
    window.table["time"].trigger()
    return window


def prep():
    window = window_on(workspace="Prep")
    rusk = named("Captain Rusk", window.controller.campaign.state.library)
    window.view.prep.library.show_entries([rusk])
    return window


def own_rules():
    window = window_on("pack add horror", workspace="Prep")
    window.view.rules.page.open("ability", "drowning-touch")
    return window


def pasted():
    window = window_on(theme="light", workspace="Prep")
    window.view.prep.take(PASTED)
    wait_until(lambda: not window.view.prep.importer.job.running)
    return window


def encounter():
    window = window_on(PREPARED, workspace="Prep")
    state, panel = window.controller.campaign.state, window.view.prep.encounter
    panel.key = named("False Lights on Gannet Point", state.encounters)
    panel.refresh()
    window.view.prep.library.show_entries([named("Wolf", state.library)])
    return window


def forecast():
    window = window_on(theme="light", workspace="Prep")
    window.controller.enter("forecast 2000 of Tide")
    wait_until(lambda: not window.view.forecasts.dock.busy)
    return window


def players(script):
    window = window_on(script)
    window.table["player-screen"].trigger()
    window.player_screen.window.resize(*LAPTOP)
    wait_until(lambda: not window.player_screen.lagging)
    return window.player_screen.window


def backups():
    window = window_on(theme="light")
    session = window.controller.session
    for script, occasion in ((FIGHT, "play"), ("take\nend", "asked"), (TASK, "play")):
        play(session, script)
        BackupSchedule.of(session).take(occasion)
    # An evening's worth, at the same times in every picture.
    start = datetime.now().replace(hour=19, minute=4) - timedelta(days=1)
    for each in history(session.path, session.campaign.seed):
        when = start + timedelta(minutes=(each.number - 1) * 13)
        each.path.rename(each.path.with_name(file_name(each.number, when, each.occasion)))
    window.table["backups"].trigger()
    listing = window.findChild(BackupsWindow)
    listing.resize(listing.width(), 440)
    return listing


def skirmish():
    window = window_on(SKIRMISH, game="sw28")
    window.view.picks.aim(window.view.attack.targets()[1].id)
    return window


def bridge():
    window = window_on(BRIDGE, game="tcw")
    setup = window.view.setup
    setup.choose("attack")
    setup.aim(setup.targets()[0].id)
    setup.set_edge("position", 1)
    return window


def phones():
    """Three views of the players' page, from Chromium on the loopback address."""
    sys.path.append(str(DOCS.parent))
    from tests.web import browser

    window = window_on(FIGHT)
    enter, shots = window.controller.enter, []
    enter("take")
    enter("share-table on local")
    with browser.chromium() as chromium:
        page = browser.phone(chromium, window.phones.table.url)
        page.get_by_role("button", name="Bram Tolliver").tap()
        page.get_by_text("Waiting for the GM").wait_for()
        enter("share-table admit Bram Tolliver")
        page.get_by_text("Toughness").wait_for()
        shots.append(page.screenshot())
        page.get_by_role("button", name="Table").tap()
        shots.append(page.screenshot())
        enter("roll Bram Athletics")
        page.emulate_media(color_scheme="light")
        page.get_by_role("button", name="7", exact=True).tap()
        shots.append(page.screenshot())
    labels = [QLabel(pixmap=QPixmap.fromImage(QImage.fromData(each))) for each in shots]
    row = QWidget()
    row.setLayout(across(*labels, spacing=16, margins=(16,) * 4))
    return row


PICTURES = {
    "fight-dark": lambda: fight("dark"),
    "fight-light": lambda: fight("light"),
    "turn": lambda: turn("Odile", "Bear"),
    "squad-turn": lambda: turn("Wrecker", *["Bram Tolliver"] * 3, "Sister Yew"),
    "chase": lambda: window_on(CHASE, workspace="Scenes"),
    "task": lambda: window_on(TASK, workspace="Scenes"),
    "scenes": lambda: window_on(SCENES, workspace="Scenes"),
    "travel": travel,
    "own-game": own_game,
    "pasted-table": pasted_table,
    "prep": prep,
    "own-rules": own_rules,
    "import": pasted,
    "encounter": encounter,
    "forecast": forecast,
    "player-screen": lambda: players(FIGHT),
    "player-chase": lambda: players(CHASE),
    "phones": phones,
    "backups": backups,
    "sacred-wire-28": skirmish,
    "tcw": bridge,
}


def settled(widget):
    """Its picture, once another round of events leaves that the same."""
    frames = []

    def still():
        frames.append(widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32))
        return len(frames) > 3 and frames[-1] == frames[-2] == frames[-3]

    wait_until(still)
    return frames[-1]


def in_256_colours(picture):
    """A third of the bytes. Flat colours stay exact, and a rare one takes a common one near it."""
    colours = [each for each, _ in Counter(picture.constBits().cast("I")).most_common()]
    palette = dict.fromkeys(colours[:96])
    for likeness in (0xE0E0E0, 0xF0F0F0, 0xF8F8F8):
        covered = {each & likeness for each in palette}
        for each in colours:
            if each & likeness not in covered and len(palette) < 256:
                covered.add(each & likeness)
                palette[each] = None
    return picture.convertToFormat(QImage.Format.Format_Indexed8, list(palette))


def shoot(name):
    widget = PICTURES[name]()
    launch.application().processEvents()
    wait_until(lambda: not any(each.busy for each in widget.findChildren(Verdicts)))
    picture = settled(widget)
    if not name.startswith("player"):  # Its gradients would turn to bands.
        picture = in_256_colours(picture)
    picture.save(str(DOCS / "images" / f"{name}.png"), quality=0)
    application = launch.application()
    application.closeAllWindows()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def table(headings, rows):
    lines = (headings, ["---"] * len(headings), *rows)
    return "".join(f"| {' | '.join(c.replace('|', chr(92) + '|') for c in r)} |\n" for r in lines)


def pages_with_tables(window):
    """Those pages as they should be, for a window on a Savage Worlds campaign."""
    verbs = grammar.verbs(window.controller.campaign.state)
    lines = table(("Line", "Does"), [(f"`{verb.usage}`", verb.summary) for verb in verbs])
    keys = "\n".join(
        f"### {heading}\n\n{table(('Key', 'Does'), rows)}"
        for heading, rows in key_list(window.table).items()
    )
    pages = {DOCS / "reference/commands.md": lines, DOCS / "reference/keys.md": keys}
    return {page: with_table(page, made) for page, made in pages.items()}


def with_table(page, made):
    marked = re.compile(r"(<!-- \w+ -->\n).*?(<!-- end -->)", re.DOTALL)
    return marked.sub(lambda m: f"{m[1]}\n{made}\n{m[2]}", page.read_text(encoding="utf-8"))


def write_tables():
    window = window_on()
    for page, text in pages_with_tables(window).items():
        page.write_text(text, encoding="utf-8")
    window.close()


def main(wanted):
    if unknown := set(wanted) - {"tables", *PICTURES}:
        sys.exit(f"No such picture: {', '.join(unknown)}. There are {', '.join(PICTURES)}")
    launch.application()
    for name in wanted:
        # A home each, or one picture's layout and backups would show in the next.
        with tempfile.TemporaryDirectory() as home:
            os.environ["SWTRACKER_HOME"] = home
            write_tables() if name == "tables" else shoot(name)


if __name__ == "__main__":
    main(sys.argv[1:] or ["tables", *PICTURES])
