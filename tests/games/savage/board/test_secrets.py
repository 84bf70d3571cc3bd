"""Non-interference: whatever play has led to, changing a secret leaves the board as it was."""

import random
from contextlib import suppress
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from swtracker.core.cards import PACK, Card, Deck
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.games.savage.model.chase import Chase, VehicleState
from swtracker.games.savage.model.combatant import Combatant, Status, Timed
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.group import Group
from swtracker.games.savage.model.statblock import Feature, Power, StatBlock
from swtracker.games.savage.views.board import board
from tests.app.random_lines import CAST, fight_line
from tests.playing import Player
from tests.slow import first_then_slow, seeds

SECRET = "Zzyzx"
LURKER = StatBlock(name=SECRET, wild_card=True, portrait="AAAA")
OPENING = (
    "new extra Van: Size: 4; Handling: 0; Top Speed: 60; Toughness: 12; Crew: 1+4",
    "new wildcard Shade: Skills: Spellcasting d8; Power Points: 30",
    "hide Shade",
    "task new difficult",
)
CHASE = ("chase new ground", "chase place Ada 3", "chase place Cy 2", "chase place Van 5")
NAMES = ("Ada", "Bo", "Cy", "Thug", "Guard", "Van", "Shade")
STIRRING = (
    *["next"] * 4,
    *[
        "hide {}",
        "reveal {}",
        "share {} {}",
        "hold",
        "act {}",
        "vehicle drive {} Van",
        "vehicle ride {} Van",
    ],
    *["cast Shade protection on {} 9", "chase place {} 4", "hit {} 9", "card {} RJ"],
)


def worlds(seed, game, chase):
    """Each state of a random fight."""
    player, chance = Player(seed=seed), random.Random(seed)
    player(*CAST, "set dice app", f"set game {game}", *OPENING)
    player(*CHASE[: chase * (len(CHASE) if game == "swade" else 1)], "deal")
    for _ in range(70):
        stir = chance.choice(STIRRING).format(*chance.choices(NAMES, k=2))
        stirs = chance.random() < 0.6 and not player.session.campaign.prompt
        with suppress(Refused):
            player(stir if stirs else fight_line(chance, player.session.campaign))
            yield player.world


def other_figures(world, chance):
    """For every foe, seen or not."""

    def altered(each):
        block = each.block.but(
            parry=chance.randrange(20),
            toughness=chance.randrange(30),
            power_points=chance.randrange(40),
            size=chance.randrange(12),
            attributes={},
            edges=(Feature(name=SECRET), Feature(name="Resilient")),
            powers=(Power(name=SECRET),),
            gear=(SECRET,),
            notes=SECRET,
        )
        effects = (*each.effects, Timed(name=SECRET), Timed(name=SECRET, caster=each.id))
        return each.but(block=block, bennies=chance.randrange(9), points_spent=3, effects=effects)

    cast = {who: altered(c) if c.side == "foe" else c for who, c in world.cast.items()}
    return world.but(cast=cast, gm_bennies=chance.randrange(9))


def other_prep(world, chance):
    cast = {who: c.but(block=c.block.but(notes=SECRET)) for who, c in world.cast.items()}
    fight = world.fight.but(name=SECRET, notes=SECRET, to_come={"g": Group(block=LURKER, round=9)})
    deck = Deck(stacked=(chance.choice(PACK),))
    return world.but(cast=cast, fight=fight, deck=deck, library={SECRET: LURKER}, encounters={})


def other_hidden(world, chance):
    """Those who are hidden have other names and fates, and other cards unless they share theirs."""
    cast, rows = dict(world.cast), dict(world.fight.rows)
    for row in (each for each in world.fight.rows.values() if each.hidden):
        for who in row.members:
            statuses = (Status(name=chance.choice(["dead", "shaken", "bound"])),)
            cast[who] = cast[who].but(name=SECRET, block=LURKER, wounds=2, statuses=statuses)
        if not row.leader and row.id not in world.fight.followers:
            phase = chance.choice(["waiting", "holding", "done"])
            rows[row.id] = row.but(card=chance.choice(PACK), phase=phase, squad=SECRET)
    return world.but(cast=cast, fight=world.fight.but(rows=rows))


def with_a_lurker(world, chance):
    """It has a Joker, rides with someone or carries nobody, and has a power on everyone."""
    marks = (Timed(name=SECRET, caster="x"), Timed(name=SECRET, against="x"))
    cast = {who: each.but(effects=(*marks, *each.effects)) for who, each in world.cast.items()}
    for each in list(cast.values()):
        if each.block.vehicle or each.vehicle_state != VehicleState():
            craft = each.vehicle_state.but(driver=each.vehicle_state.driver or "x")
            cast[each.id] = each.but(vehicle_state=craft.but(passengers=("x", *craft.passengers)))
    cast["x"] = Combatant(id="x", name=SECRET, side="foe", block=LURKER)
    fight = world.fight
    leader = chance.choice([None, None, *(row.id for row in fight.rows.values() if not row.leader)])
    row = Row(
        id="rx", members=("x",), hidden=True, leader=leader, card=None if leader else Card("RJ")
    )
    scenes = {
        key: each.but(at={"x": 1, **each.at}) if isinstance(each, Chase) else each
        for key, each in fight.scenes.items()
    }
    return world.but(cast=cast, fight=fight.but(rows={"rx": row, **fight.rows}, scenes=scenes))


def interrupted_by_a_lurker(world, chance):
    fight = with_a_lurker(world, chance).fight
    rows = {**fight.rows, "rx": Row(id="rx", members=("x",), hidden=True, phase="acting")}
    waiting = tuple(filter(None, (fight.turn, *fight.up_next)))
    return with_a_lurker(world, chance).but(fight=fight.but(rows=rows, turn="rx", up_next=waiting))


def leaves(value):
    if isinstance(value, Record):
        assert type(value).__module__ == "swtracker.core.board"
        value = astuple(value)
    return [x for each in value for x in leaves(each)] if isinstance(value, tuple) else [value]


@pytest.mark.parametrize("chase", [False, True])
@pytest.mark.parametrize("game", first_then_slow("swade", "deluxe"))
@seeds(3)
def test_no_secret_changes_the_board(game, chase, seed):
    chance = random.Random(seed)
    changes = (other_figures, other_prep, other_hidden, with_a_lurker, interrupted_by_a_lurker)
    for world in worlds(seed, game, chase):
        wounds = chance.choice(["none", "words", "exact"])
        seen = board("Test", world, wounds)
        assert all(isinstance(each, str | int | None) for each in leaves(seen))
        for change in changes:
            assert board("Test", change(world, chance), wounds) == seen, change.__name__
        unhurt = {w: c.but(wounds=0) if c.side == "foe" else c for w, c in world.cast.items()}
        assert board("Test", world.but(cast=unhurt), "none") == board("Test", world, "none")


@given(cards=st.permutations(PACK[:-2]), holds=st.booleans())
@settings(max_examples=25)
def test_a_round_with_a_hidden_foe_looks_like_a_round_without(cards, holds):
    def boards(*extra):
        gm = Player()
        gm("new hero Ada", "new hero Bo", "new extra Thug x3", *extra)
        gm(f"stack {' '.join(cards[: 3 + bool(extra)])}", "deal")
        while gm.world.fight.round == 1:
            yield board("Test", gm.world, "exact")
            row = gm.world.fight.current
            gm("hold" if holds and row.hidden else "next")

    haunted = boards("new wildcard Shade", "hide Shade")
    assert [each for each, _ in groupby(haunted)] == list(boards())
