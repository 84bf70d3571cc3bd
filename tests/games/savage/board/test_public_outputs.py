"""Nothing that is meant for the players holds a secret: the board, `public` or the export."""

import json
import random
import re
from contextlib import suppress
from itertools import islice
from typing import get_args

import pytest

from swtracker import games
from swtracker.app import recap
from swtracker.core.board import FoeWounds
from swtracker.core.events import public
from swtracker.core.record import as_json
from swtracker.core.refusal import Refused
from tests.app.random_lines import CAST, any_lines, fight_line
from tests.playing import Player
from tests.slow import seeds

OPENING = (
    "set dice app",
    "encounter new Zzyzx Plot",
    "encounter notes Zzyzx: Zzyzx",
    "encounter add Zzyzx: 2 Zzyzx Wave round 99: Toughness: 5",
    "encounter add Zzyzx: hidden Shade: Skills: Spellcasting d8; Power Points: 30",
    "encounter add Zzyzx: 2 hidden Lurker: Gear: Dart (Range 3/6/12, Damage 2d6)",
    "encounter add Zzyzx: Warlock: Skills: Spellcasting d8; Power Points: 77; Powers: Zzyzx; "
    "Edges: Zzyzx, Quick; Notes: Zzyzx",
    "encounter add Zzyzx: Van: Size: 4; Handling: 0; Top Speed: 60; Toughness: 12; Crew: 1+4",
    "encounter run Zzyzx",
    *CAST,
    "new hero Mole",
    "hide Mole",
    "note Zzyzx",
)
HIDDEN = ("Shade", "Lurker", "Mole")
NAMES = (*HIDDEN, *HIDDEN, "lurker2", "Ada", "Bo", "Cy", "thug1", "guard2", "Warlock", "Van")
STIRRING = """
    next | next | attack {} {} | attack {} {}, {} area 9 | test {} {} Taunt 9 | grapple {} {} 9 vs 2
    support {} {} Fighting | cast Shade protection on {} 9 | cast Warlock bolt on {} 9 | hit {} 12
    cast Ada entangle on {} 9 | cast Shade lower on {} trait Vigor 19 | share {} {} | split {}
    interrupt {} | hold | card {} RJ | remove {} | add {} | vehicle drive {} Van | chase place {} 4
    vehicle ride {} Van | hazard {} disease 1 | hazard {} poison 1 | benny gm +1 | pp Warlock -1
    withdraw {} from {} | heal {} by {} | end | park | resume Zzyzx | restart | session | deal
"""
STIRS = [each.strip() for each in re.split(r"[|\n]", STIRRING) if each.strip()]
NEVER = re.compile(r"zzyzx|GM pool|Toughness|\b77\b|disease|poison|Warlock.*Power Point", re.I)
REVEALING = re.compile(
    r"(reveal|reinforce|rename|edit|undo|redo|new|effect|encounter|library|party)\b"
)
"""These would show someone on purpose, or lend a secret's name to something that is on show."""


def lines(chance, gm):
    others = any_lines(chance, gm.session)
    while True:
        pick = chance.random()
        if gm.session.campaign.prompt or pick < 0.2:
            yield fight_line(chance, gm.session.campaign)
        elif pick < 0.7:
            yield chance.choice(STIRS).format(*chance.choices(NAMES, k=3))
        else:
            yield next(others)


def for_players(gm):
    """Every output of the last line, in each way of showing Wounds."""
    yield from gm.reply["public"]
    for wounds in get_args(FoeWounds):
        yield recap.markdown("Test", public(gm.outcome.events, wounds), working=True)
        yield json.dumps(as_json(games.board("Test", gm.world, wounds)))


def play(game, seed, count):
    gm, chance = Player(seed=seed), random.Random(seed)
    gm(f"set game {game}", *OPENING)
    for line in islice(lines(chance, gm), count):
        if REVEALING.match(line):
            continue
        with suppress(Refused):
            gm(line)
            assert all(event.kind for event in gm.outcome.events), line
            for output in for_players(gm):
                assert not any(name in output for name in HIDDEN), line
                assert not NEVER.search(output.replace("}, {", "}\n{")), line
    return gm


@seeds(4)
@pytest.mark.parametrize("game", ["swade", "deluxe"])
def test_no_output_for_the_players_holds_a_secret(game, seed):
    gm = play(game, seed, 150)
    assert all(name in gm.log for name in HIDDEN)
    events = (event for page in gm.session.campaign.log for event in page.events)
    assert len(list(public(events, "words"))) > 10
