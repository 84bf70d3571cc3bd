from collections import Counter
from itertools import product
from math import sqrt

import icepool
import pytest

from swtracker.app import grammar
from swtracker.core.table import Table
from swtracker.games.savage.dice import chances, odds_text
from swtracker.games.savage.dice.notation import read_dice
from swtracker.games.savage.forecast import matchups
from tests.games.savage.forecast import pools

VOSS = "new wildcard Voss: Attributes: Strength d8; Skills: Fighting d8, Shooting d6"
GEAR = "; Gear: axe (Str+d6), Carbine (Range 12/24/48, Damage 2d6, RoF 3)"


def listed(result):
    return [result["miss"], result["no_effect"], result["shaken"], *result["wounds"]]


@pytest.mark.parametrize(("sides", "wild"), list(product((4, 6, 8, 10, 12), (0, 6, 10))))
def test_trait_odds_agree_with_icepool(sides, wild):
    pool = pools.trait(sides, wild=wild)
    for modifier, target in product(range(-6, 7), (2, 4, 7, 12, 20)):
        dice = f"s{sides}w{wild}{modifier:+}" if wild else f"e{sides}{modifier:+}"
        ours = chances.at_least(read_dice(dice).check, target)
        assert ours == pytest.approx(pools.chance(pool, target - modifier), abs=1e-9)


def test_sums_agree_with_icepool():
    four, six = pools.acing(4), pools.acing(6)
    cases = {
        "2d6!+1": six + six + 1,
        "d4!+d6!-2": four + six - 2,
        "3d6": 3 @ icepool.d6,
        "d6!-d4!": six - four,
    }
    for (dice, pool), total in product(cases.items(), range(-8, 45)):
        ours = chances.at_least(read_dice(dice).check, total)
        assert ours == pytest.approx(pools.chance(pool, total), abs=1e-9)


@pytest.mark.parametrize(
    ("skill", "modifier", "parry", "toughness", "kind", "shaken"),
    [
        (4, -2, 5, 5, "extra", False),
        (6, 4, 2, 3, "extra", True),
        (8, 0, 6, 7, "wildcard", True),
        (10, 6, 4, 14, "wildcard", False),
        (12, -4, 9, 21, "wildcard", False),
    ],
)
def test_attack_odds_agree_with_icepool(gm, skill, modifier, parry, toughness, kind, shaken):
    gm(f"new {kind} Voss: Attributes: Strength d8; Skills: Fighting d{skill}; Gear: axe (Str+d6)")
    gm(f"new hero Ada: Parry: {parry}; Toughness: {toughness}", *["status Ada +shaken"] * shaken)
    wild = 6 * (kind == "wildcard")
    wanted = pools.attack(skill, modifier, parry, (8, 6), toughness, wild=wild, shaken=shaken)
    ours = gm(f"odds attack Voss Ada {modifier:+}")["result"]
    assert listed(ours) == pytest.approx(wanted, abs=1e-9)


def test_several_dice_miss_as_icepool_says(gm):
    def misses(first, second, wild):
        critical = wild == 1 and 1 in (first, second)
        return critical or max(first, second, wild) < 6

    gm(f"{VOSS}; Edges: Frenzy{GEAR}", "new hero Ada: Parry: 6")
    eight, six = pools.acing(8, 1), pools.acing(6, 1)
    wanted = float(icepool.map(misses, eight, eight, six).probability(True))
    assert gm("odds attack Voss Ada frenzy")["result"]["miss"] == pytest.approx(wanted, abs=1e-9)
    assert gm("odds 2s8t6")["result"]["success"] == pytest.approx(1 - wanted, abs=1e-9)


def outcome_of(world, attack, seed):
    table = Table(world, str(seed))
    attack.run(table)
    ada = next(each for each in table.state.present if each.name == "Ada")
    told = [event.text for event in table.events]
    if ada.wounds or ada.incapacitated:
        return 2 + min(ada.wounds + ada.incapacitated, 4)
    if any(text.endswith(("is Shaken", "is still Shaken")) for text in told):
        return 2
    return int("Ada is unharmed" in told)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ((), "with axe wild gang 1"),
        (("status Ada +shaken +vulnerable",), "with Carbine rof 3"),
        (("set game deluxe",), "with Carbine cover heavy obstacle 2"),
        (("stack RJ 2C", "deal", "benny Ada 0"), "frenzy"),
    ],
)
def test_the_real_attack_agrees_with_its_odds(gm, setup, line):
    gm(f"{VOSS}; Edges: Frenzy, Mighty Blow{GEAR}", "new hero Ada: Parry: 6; Toughness: 7")
    gm("benny Ada 0", "set dice app", *setup)
    odds = listed(gm(f"odds attack Voss Ada {line}")["result"])
    attack, runs = grammar.parse(f"attack Voss Ada {line}", gm.session.campaign), 200
    seen = Counter(outcome_of(gm.world, attack, seed) for seed in range(runs))
    assert sum(odds) == pytest.approx(1)
    for outcome, chance in enumerate(odds):
        error = sqrt(chance * (1 - chance) / runs)
        assert seen[outcome] / runs == pytest.approx(chance, abs=3.5 * error + 1 / runs)


def test_the_targets_abilities_count(gm):
    gm(VOSS + GEAR)

    def against(ability, *lines):
        gm(f"new wildcard Ogre: Special Abilities: • {ability}", *lines)
        result = gm("odds attack Voss Ogre")["result"]
        gm("remove Ogre")
        return result

    plain = against("Fearless")
    assert against("Fearless", "status Ogre +shaken")["shaken"] == 0
    assert against("Hardy", "status Ogre +shaken") == plain
    assert against("Heavy Armor")["no_effect"] == pytest.approx(1 - plain["miss"])
    assert against("Invulnerability")["wounds"] == [0, 0, 0, 0]


def test_prompts_and_rerolls_carry_their_odds(gm):
    gm("new hero Ada: Attributes: Vigor d8; Toughness: 5; Edges: Elan", "roll Ada Vigor")
    assert gm.session.campaign.prompt.odds == "81% to succeed, 25% with a raise"
    gm("2")
    assert gm.session.campaign.marks[-1].odds == "98% to succeed"
    gm("hit Ada 13")
    assert gm.session.campaign.prompt.odds == "25% to Soak both, 81% some"


def test_the_grid_goes_both_ways(gm):
    gm(VOSS + GEAR + "; Special Abilities: • Heavy Armor", "new hero Ada: Parry: 6; Toughness: 7")
    first, second = gm("odds grid")["log"]
    assert first == "Ada at Voss: cannot Wound"
    assert second.startswith("Voss at Ada: ") and "to Wound" in second


@pytest.mark.parametrize("ward", ["", "; Edges: Arcane Resistance", "; Edges: Dodge"])
def test_the_grid_takes_a_power_that_does_better_than_any_weapon(gm, ward):
    gm("new hero Ada: Skills: Spellcasting d10; Powers: bolt; Power Points: 5; Gear: pin (Str)")
    gm(f"new extra Thug: Parry: 9; Toughness: 6{ward}")
    ada, thug = (each.id for each in gm.world.present)
    found = matchups.matchup(gm.world, ada, thug)
    assert found.weapon == "Bolt"
    cast = gm("odds cast Ada bolt on Thug")["result"]
    assert found.odds.hurting == pytest.approx(cast["affects"])
    gm("pp Ada 0")
    assert matchups.matchup(gm.world, ada, thug).weapon == "pin"


def test_only_certainty_rounds_to_the_ends():
    assert [odds_text.percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == [
        "0%", "<1%", "50%", ">99%", "100%",
    ]  # fmt: skip


def test_outlandish_dice_are_answered_or_refused(gm):
    assert gm("odds s4t999999")["result"]["success"] == 0
    assert gm("odds 1000s4")["result"]["success"] == pytest.approx(1)
    assert gm("odds 2d6!t999999")["result"]["success"] == 0
    assert "too many dice" in gm.refused("odds 1000d1000!t500000")
    assert "d7" in gm.refused("odds s7")
