import gc
import random
import subprocess
import sys
from contextlib import suppress

import pytest

from swtracker.app import grammar
from swtracker.app.savage import workers
from swtracker.core.refusal import Refused
from swtracker.games.savage.forecast.tactics import Tactics
from swtracker.games.savage.forecast.trials import Trial
from swtracker.games.savage.prep.encounter_edits import ReplaceGroup
from tests.app.random_lines import CAST, fight_line
from tests.games.savage.forecast import parties
from tests.playing import Player
from tests.slow import seeds

SWORD = "Skills: Fighting d8; Toughness: 5; Gear: sword (Str+d8)"
BOW = "Skills: Shooting d8; Toughness: 5; Gear: Bow (Range 12/24/48, Damage 2d6)"
ADA, THUGS = f"new hero Ada: {SWORD}", f"new extra Thug x3: {SWORD}"


def forecast(gm, terms="", fights=400):
    return gm(f"forecast {fights} {terms}")["result"]


def sample(gm, terms=""):
    return gm(f"forecast sample {terms}")["log"]


def test_it_changes_nothing_and_repeats(gm):
    gm(ADA, THUGS)
    before = gm.session.campaign
    assert forecast(gm) == forecast(gm)
    assert gm.session.campaign is before
    assert gm.session.preview(grammar.parse("forecast 1000000", before)) == "Forecast"


def test_a_sample_tells_the_players_nothing(gm):
    reply = gm(ADA, THUGS, "forecast sample")
    assert reply["log"] and not reply["public"]


def test_bennies_are_the_dial(gm):
    gm(ADA, THUGS, "benny Ada 8", "set rule hard-choices on")
    none, full, now = (forecast(gm, f"bennies {each}") for each in ("none", "full", "current"))
    assert none["win"] < full["win"] < now["win"]
    assert none["heroes"]["Ada"]["bennies"] == 0
    assert forecast(gm, "spend never")["heroes"]["Ada"]["bennies"] == 0
    assert (
        forecast(gm, "spend freely")["heroes"]["Ada"]["bennies"] > now["heroes"]["Ada"]["bennies"]
    )


def test_tactics_tell(gm):
    gm(f"new hero Ada: {BOW}", THUGS)
    usual = forecast(gm)["win"]
    assert forecast(gm, "shooting 5")["win"] > usual + 0.3
    assert forecast(gm, "shooting 5 cover heavy")["win"] < forecast(gm, "shooting 5")["win"] - 0.2
    gm("remove Ada", f"new hero Bo: {SWORD}")
    assert forecast(gm, "gang 1")["win"] > forecast(gm)["win"] + 0.1


def test_focus_piles_on_and_spread_does_not(gm):
    gm(ADA, f"new hero Bo: {SWORD}", "new extra Wall x2: Toughness: 60")

    def targets(word):
        blows = [line for line in sample(gm, word) if line.startswith(("Ada ", "Bo "))]
        return {line.split("Wall ")[1][0] for line in blows[:6] if "Wall" in line}

    assert len(targets("focus")) == 1
    assert len(targets("spread")) == 2


def test_a_fight_that_nobody_can_win_ends(gm):
    ghostly = f"{SWORD}; Special Abilities: • Ethereal"
    gm(f"new hero Ada: {ghostly}", f"new wildcard Wraith: {ghostly}")
    result = forecast(gm)
    assert (result["undecided"], result["rounds"]) == (1, 2)
    assert sample(gm)[-1].startswith("Nobody wins")
    gm("remove Ada", f"new hero Bo: {SWORD}")
    assert forecast(gm, fights=50)["lose"] == 1


def test_it_starts_from_the_fight_as_it_stands(gm):
    gm(ADA, f"new wildcard Cy: {SWORD}", "stack 2C AS", "deal")
    fresh = forecast(gm)["win"]
    assert sample(gm)[0].startswith("Cy attacks")
    gm("status Cy +stunned")
    told = (line for number in range(1, 40) for line in sample(gm, str(number)))
    assert any(line.startswith("Cy recovers from Stunned") for line in told)
    gm("wounds Cy 3")
    assert forecast(gm)["win"] > fresh + 0.2


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["set rule fanatics on"], "takes the hit for Cy"),
        (["new extra Troll: Special Abilities: • Fast Regeneration"], "Troll comes round"),
        (["new extra Rats: Special Abilities: • Swarm"], "Rats deals"),
    ],
)
def test_rules_and_abilities_come_into_it(gm, lines, told):
    def is_told():
        return any(told in line for number in range(1, 5) for line in sample(gm, str(number)))

    gm(ADA, "benny Ada 6", f"new wildcard Cy: {SWORD}", "new extra Thug x2")
    assert not is_told()
    gm(*lines)
    assert is_told()


def test_it_lists_what_it_left_out(gm):
    gm(
        "new hero Ada",
        f"new wildcard Cy: {SWORD}; Edges: Counterattack, Moon Child; "
        "Powers: bolt, dispel, barrier, smite, relief",
    )
    ada, cy = forecast(gm, fights=1)["left_out"]
    assert "no weapon entered" in ada
    assert cy == "Cy: powers (Dispel, Barrier and Relief); Moon Child"


def test_an_encounter_with_reinforcements_is_forecast_and_tuned(gm, monkeypatch):
    monkeypatch.setattr("swtracker.games.savage.forecast.tuning.FIGHTS", 200)
    gm(ADA, "library add Thug: Skills: Fighting d6; Gear: club (Str+d4)", "encounter new Alley")
    gm("encounter add Alley: 8 Thug round 3")
    log = sample(gm, "of Alley")
    assert log.index("Round 3") < log.index("Thug 1 joins the fight")
    easy, hard = (gm(f"forecast tune {n} of Alley: Thug")["result"] for n in ("90%", "30"))
    assert easy["count"] < hard["count"]
    assert (easy["win"], hard["win"]) == pytest.approx((0.9, 0.3), abs=0.13)


def test_refusals_name_the_cause(gm):
    assert "needs a hero" in gm.refused("forecast")
    gm(ADA)
    assert "needs a foe" in gm.refused("forecast")
    assert "number of fights" in gm.refused("forecast 0")
    assert "prepared encounter" in gm.refused("forecast tune 75")
    gm("new extra Thug x300")
    assert "at most 200" in gm.refused("forecast")


@seeds(6, everyday=2)
def test_any_state_of_play_is_forecast_or_refused(seed):
    gm, chance = Player(seed=seed), random.Random(seed)
    gm(*CAST, "set dice app")
    for _ in range(25):
        with suppress(Refused):
            gm(fight_line(chance, gm.session.campaign))
    try:
        result = forecast(gm, fights=5)
    except Refused as refusal:
        assert "still standing" in str(refusal)
    else:
        assert result["win"] + result["lose"] + result["undecided"] == pytest.approx(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("party", "game", "played"),
    [
        (parties.DUEL, "swade", 150),
        (parties.DUEL, "deluxe", 100),
        (parties.CASTERS, "swade", 12),
        (parties.MASTERS, "swade", 30),
    ],
)
def test_fights_played_by_commands_agree(party, game, played):
    found = parties.compared(parties.trial_of(party, game), played, 2000)
    assert all(abs(errors) < 3 for _, _, errors in found.values()), found


@pytest.mark.slow
def test_a_worker_gives_what_this_process_does_and_can_be_cancelled(gm):
    gm(ADA, THUGS)
    trial = Trial.of(gm.world, Tactics(), seed="7")
    try:
        apart = workers.forecast(trial, 450, lambda: True)
        with pytest.raises(workers.Cancelled):
            workers.forecast(trial, 1_000_000, lambda: False)
        answers = iter([True] * 3)
        with pytest.raises(workers.Cancelled):
            workers.forecast(
                parties.trial_of(parties.CASTERS), 20_000, lambda: next(answers, False)
            )
        early = list(workers.early_estimates(trial, 450, lambda: True))
        assert [each.fights for each in early] == [5, 200] and early[0].margin > 0.3
        assert workers.forecast(trial, 450, lambda: True) == apart, "whatever came before it"
    finally:
        workers.rest()
    workers.forecast(parties.trial_of(parties.DUEL), 50)
    assert apart == workers.forecast(trial, 450), "whatever tables were made before"
    assert apart.fights == 450


def test_idle_work_gives_way_to_a_watched_forecast_and_starts_again(monkeypatch):
    answers = []

    def interrupted_once(trial, fights, go_on):
        if answers:
            return go_on()
        with workers.watched:
            answers.append(go_on())
        raise workers.Cancelled

    monkeypatch.setattr(workers, "forecast", interrupted_once)
    assert workers.when_idle(None, 1, lambda: True) and answers == [False]
    with pytest.raises(workers.Cancelled):
        workers.when_idle(None, 1, lambda: False)


def test_neither_qt_nor_numpy_is_imported_to_ask_for_a_forecast():
    imports = "import sys, swtracker.cli, swtracker.app.savage.forecasting"
    code = f"{imports}; sys.exit(bool({{'PySide6', 'numpy'}} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    "more",
    [
        "Powers: bolt, blast; Power Points: 15",
        "Edges: Sweep, Improved Sweep",
        "Edges: Counterattack",
    ],
)
def test_powers_and_edges_count(gm, more):
    hero = "Skills: Fighting d10, Spellcasting d10; Toughness: 5; Gear: staff (Str+d4)"
    gm(f"new hero Ada: {hero}", THUGS)
    terms = "heroes plain foes plain morale off"
    usual = forecast(gm, terms, 2000)["win"]
    gm("remove Ada", f"new hero Bo: {hero}; {more}")
    assert forecast(gm, terms, 2000)["win"] > usual + 0.04


def test_skill_and_morale_tell(gm):
    gm(ADA, "new extra Knight x3: Skills: Fighting d6; Toughness: 9; Gear: sword (Str+d6)")
    usual, stubborn = forecast(gm, fights=1000), forecast(gm, "morale off", 1000)
    assert forecast(gm, "heroes plain", 1000)["win"] < usual["win"] - 0.05
    assert stubborn["foes_run"] == 0 < usual["foes_run"]
    assert stubborn["rounds"] > usual["rounds"]


def test_a_caster_heals_and_a_gun_is_reloaded(gm):
    gun = "Skills: Shooting d6; Gear: Musket (Range 10/20/40, Damage 2d8, Shots 1)"
    priest = "Skills: Faith d12; Powers: healing; Power Points: 10"
    gm(f"new hero Ada: {gun}", f"new hero Bo: {priest}", "wounds Ada 2", THUGS)
    told = " ".join(sample(gm, "shooting 5"))
    assert "Bo casts Healing on Ada" in told and "reloads" in told


@pytest.mark.slow
def test_a_healer_cannot_raise_the_dead(gm):
    frail = "Attributes: Vigor d4; Skills: Fighting d12; Toughness: 2; Gear: maul (2d12)"
    priest = "Skills: Faith d12+4; Toughness: 40; Powers: healing; Power Points: 60; Gear: pin (1)"
    gm("set game deluxe", f"new hero Ada: {frail}", f"new hero Bo: {priest}")
    gm(f"new extra Thug x8: {SWORD}")
    terms = "bennies none morale off heroes plain foes plain"
    mortal = forecast(gm, terms, 300)["heroes"]["Ada"]["wounds"]
    gm("set rule heroes-never-die on")
    # Each time that she is raised, she can be Wounded again.
    assert forecast(gm, terms, 300)["heroes"]["Ada"]["wounds"] > mortal + 0.3


def test_a_free_reroll_is_taken_and_is_not_left_out(gm):
    gm(f"{ADA}; Edges: Chi", "benny Ada 0", THUGS)
    trial = Trial.of(gm.world, Tactics(spending="never"))
    assert any("reroll" in each.working for n in range(30) for each in workers.sample(trial, n))
    gm("remove Ada", f"new hero Bo: {SWORD}; Edges: Killer Instinct")
    assert not forecast(gm, fights=1)["left_out"]


def test_it_gives_a_verdict_and_who_is_at_risk(gm):
    gm(ADA, "new extra Rat: Skills: Fighting d4; Toughness: 2; Gear: teeth (d4)")
    assert forecast(gm)["verdict"] == "pushover"
    gm(f"new extra Thug x8: {SWORD}")
    result = forecast(gm)
    assert (result["verdict"], result["heroes"]["Ada"]["cause"]) == ("deadly", "Thug's sword")
    assert list(result["standing"][0]) == [1, 9]


@pytest.mark.slow
def test_tune_offers_other_ways_and_each_can_be_used(gm, monkeypatch):
    monkeypatch.setattr("swtracker.games.savage.forecast.tuning.FIGHTS", 1000)
    gm(ADA, f"library add Thug: {SWORD}; Parry: 6", "encounter new Alley")
    gm("encounter add Alley: 1 Thug")
    query = grammar.parse("forecast tune 60 of Alley: Thug", gm.session.campaign)
    ways, library = list(query.ways(gm.world, "1")), gm.world.library
    assert {each.way for each in ways} >= {"count", "fighting", "toughness"}
    for way in ways:
        gm.session.run(
            ReplaceGroup(encounter=query.encounter, group=query.group, groups=way.groups)
        )
        assert forecast(gm, "of Alley", 1000)["win"] == pytest.approx(way.win, abs=0.1)
        assert gm.world.library == library
        gm("undo")


def test_an_edge_of_the_tables_own_counts(gm):
    gm(f"{ADA}; Edges: Payback", THUGS)
    unknown = forecast(gm, "heroes plain foes plain", 2000)
    gm("ability new Payback like Improved Counterattack")
    known = forecast(gm, "heroes plain foes plain", 2000)
    assert known["win"] > unknown["win"] + 0.04
    assert "Ada: Payback" in unknown["left_out"] and "Ada: Payback" not in known["left_out"]


def test_a_power_that_does_no_damage_is_cast_at_several_kinds_of_foe(gm):
    mage = "Skills: Psionics d12; Powers: stun, confusion; Power Points: 20; Gear: pin (d4)"
    gm(ADA, f"new hero Bo: {BOW}", f"new wildcard Cy: {mage}", THUGS)
    assert forecast(gm, fights=50)["undecided"] == 0
    assert any(line.startswith("Cy casts") for n in range(1, 60) for line in sample(gm, str(n)))


def test_one_of_a_kind_heals_another(gm):
    priest = "Skills: Faith d12+4; Toughness: 40; Powers: healing; Power Points: 30; Gear: pin (1)"
    gm(f"new hero Ada: {priest}", f"new hero Bo: {priest}", "wounds Bo 3")
    gm("new extra Wall: Toughness: 60")
    gm("set dice app", "set rule heroes-never-die on", "wounds Bo 4")
    standing = forecast(gm, fights=50)["standing"]
    assert standing[0][0] == 1 and standing[1][0] > 1.5


def test_fighters_who_differ_only_in_parry_or_toughness_keep_their_own():
    def win(*figures):
        foes = [f"new extra Foe{n}: Skills: Fighting d8; {each}" for n, each in enumerate(figures)]
        return workers.forecast(parties.trial_of([ADA, *foes]), 1000).win

    assert win("Parry: 2", "Toughness: 2") > win("Parry: 12", "Toughness: 2") + 0.1
    assert win("Parry: 2", "Toughness: 2") > win("Parry: 2", "Toughness: 15") + 0.1


def test_a_batch_that_fails_leaves_the_collector_on(monkeypatch):
    def refuse(*_):
        raise Refused("Too many")

    monkeypatch.setattr("swtracker.games.savage.forecast.rounds.fight_batch", refuse)
    with pytest.raises(Refused, match="Too many"):
        workers.forecast(parties.trial_of([ADA, THUGS]), 10)
    assert gc.isenabled()
