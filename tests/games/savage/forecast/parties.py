"""Fights for the forecast's tests and benchmark, and their comparison with real play."""

from math import sqrt
from statistics import mean, stdev

from swtracker.app.savage import workers
from swtracker.games.savage.forecast.compiled_fight import CompiledFight
from swtracker.games.savage.forecast.menus import Menus
from swtracker.games.savage.forecast.played_fight import PlayedFight
from swtracker.games.savage.forecast.tactics import Tactics
from swtracker.games.savage.forecast.trials import Trial
from tests.playing import Player

BODY = "Attributes: Spirit d8, Strength d8, Vigor d8"
PISTOL = "Pistol (Range 12/24/48, Damage 2d6+1, Shots 6)"
MAGE = "Edges: Arcane Background (Magic)"
NOVICES = (
    f"new hero Ada: {BODY}; Skills: Fighting d8; Parry: 6; Toughness: 7; Gear: sword (Str+d8)",
    f"new hero Bo: {BODY}; Skills: Fighting d10; Edges: Frenzy; Gear: axe (Str+d6)",
    f"new hero Cy: {BODY}; Skills: Fighting d6, Shooting d10; Edges: Quick; "
    "Gear: Pistol (Range 12/24/48, Damage 2d6+1), knife (Str+d4)",
    f"new hero Di: {BODY}; Skills: Fighting d8; Edges: Level Headed; Gear: spear (Str+d6)",
    f"new wildcard Voss: {BODY}; Skills: Fighting d8; Toughness: 8 (2); Edges: Command; "
    "Gear: axe (Str+d6)",
    "new extra Thug x6: Skills: Fighting d6; Gear: club (Str+d4)",
)
CASTERS = (
    f"new hero Ada: {BODY}; Skills: Fighting d10; Edges: Counterattack, Sweep, Block; "
    "Gear: sword (Str+d8)",
    f"new hero Bo: {BODY}; Skills: Fighting d10; Edges: Frenzy, First Strike, Combat Reflexes; "
    "Gear: axe (Str+d6)",
    f"new hero Cy: {BODY}; Skills: Fighting d6, Shooting d10; Edges: Quick, Marksman, Dodge; "
    f"Gear: {PISTOL}, knife (Str+d4)",
    f"new hero Di: {BODY}; Skills: Fighting d4, Spellcasting d10; {MAGE}, Level Headed; "
    "Powers: bolt, blast, healing, protection; Power Points: 15; Gear: staff (Str+d4)",
    f"new wildcard Voss: {BODY}; Skills: Fighting d10, Spellcasting d8; Toughness: 10 (2); "
    f"{MAGE}, Command, Frenzy; Powers: bolt, smite, stun; Power Points: 10; Gear: axe (Str+d8)",
    f"new extra Thug x6: {BODY}; Skills: Fighting d8; Edges: Combat Reflexes; Gear: club (Str+d6)",
)
MONSTERS = (
    f"new hero Ada: {BODY}; Skills: Fighting d10; Edges: Berserk, Mighty Blow, Nerves of Steel; "
    "Gear: sword (Str+d8)",
    f"new hero Bo: {BODY}; Skills: Fighting d6, Faith d10; Edges: Arcane Background (Miracles); "
    "Powers: smite, healing, protection; Power Points: 10; Gear: mace (Str+d6)",
    "new wildcard Troll: Attributes: Strength d12, Vigor d10; Skills: Fighting d8; Toughness: 9; "
    "Special Abilities: • Claws: Str+d4. • Fast Regeneration • Fear",
    "new extra Spider x2: Attributes: Strength d6; Skills: Fighting d8; "
    "Special Abilities: • Bite: Str+d4. • Poison",
)
MASTERS = (
    f"new hero Ada: {BODY}; Skills: Fighting d8; Edges: Chi; Gear: sword (Str+d8)",
    "new hero Bo: Skills: Fighting d4, Taunt d10; Edges: Killer Instinct; Gear: pin (d4)",
    f"new wildcard Voss: {BODY}; Skills: Fighting d8; Toughness: 8; Edges: Chi; Gear: axe (Str+d6)",
)
TWINS = (
    *(MONSTERS[1].replace("Bo", name) for name in ("Bo", "Cy")),
    CASTERS[5].replace("x6", "x4"),
)
DUEL = (
    "new hero Ada: Attributes: Strength d12; Skills: Fighting d12; Parry: 4; Gear: maul (Str+d12)",
    "new extra Thug x2: Attributes: Strength d12; Skills: Fighting d12; Gear: maul (Str+d12)",
    "benny Ada 1",
)


def trial_of(lines, game="swade", **tactics):
    gm = Player()
    gm(f"set game {game}", *lines)
    return Trial.of(gm.world, Tactics(**tactics), seed="1")


def multiplied(lines, times):
    """So many of each Wild Card, and a squad that is so many times as large."""
    copies = (each.replace(":", f" {n}:", 1) for each in lines[:-1] for n in range(times))
    return [*copies, lines[-1].replace("x6", f"x{6 * times}")]


def compared(trial, played, simulated):
    """For each figure: the forecast's, that of real play, and the gap in standard errors."""
    tally, fight = workers.forecast(trial, simulated), CompiledFight(trial.world, trial.tactics)
    bennies, heroes = fight.starting_bennies("current"), set(tally.falls)
    menus = Menus(fight)
    ends = [PlayedFight(menus, bennies, f"real {n}").to_the_end() for n in range(played)]
    figures = {
        "win": (tally.win, [each.ending == "won" for each in ends]),
        "rounds": (tally.mean_rounds, [each.rounds for each in ends]),
        "falls": (tally.falls.total() / simulated, [len(each.fallen & heroes) for each in ends]),
    }
    error = sqrt(1 / played + 1 / simulated)
    spreads = {name: stdev(seen) for name, (_, seen) in figures.items()}
    # A few fights may all be won, and show no spread. That of the forecast's chance is known.
    spreads["win"] = sqrt(tally.win * (1 - tally.win))
    return {
        name: (ours, mean(seen), (ours - mean(seen)) / (max(spreads[name], 0.1) * error))
        for name, (ours, seen) in figures.items()
    }
