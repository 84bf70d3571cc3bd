"""The lines that a TCW campaign takes."""

from functools import partial
from typing import Any

from swtracker.core import plain_dice
from swtracker.core.adjusting import Adjustment, at_die, read_adjustment, read_die, read_switch
from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.prompts import Given
from swtracker.core.roster import find, new_name
from swtracker.core.words import Words
from swtracker.games.tcw import characters, momentum
from swtracker.games.tcw.intent import Intent
from swtracker.games.tcw.pools import MOST_EXCEPTIONAL, SOURCES
from swtracker.games.tcw.presets import PRESETS
from swtracker.games.tcw.rolling import ChangeZone, PoolChance, RollPool
from swtracker.games.tcw.views.report import ShowCharacters
from swtracker.games.tcw.world import (
    APPROACHES,
    APTITUDES,
    SIDES,
    TRAITS,
    Calling,
    Side,
    Weapon,
    World,
)

_OPTIONS = ("ht", "dice", "using", "with", "damage", "nonlethal", "exceptional", *SOURCES)
_ROLLS = ("faces", "auto", "ask")
_SETTABLE = (*characters.FIGURES, *TRAITS)


def _who(words: Words, world: World, *, last: bool = False) -> str:
    return find(words, world.characters, "character", last=last)


def _weapon_of(words: Words, world: World, who: str) -> str:
    carried = world.characters[who].weapons if who else ()
    return find(words, {each.name: each for each in carried}, "weapon", last=True)


def _option(words: Words, world: World, intent: Intent, option: str) -> dict[str, Any]:
    if option in SOURCES:
        times = words.number(option, 1, 99) if words.at_number() else 1
        return {"edge": {**intent.edge, option: intent.edge.get(option, 0) + times}}
    if option == "ht":
        return {"hit_target": words.number("the Hit Target", 1, MOST_EXCEPTIONAL)}
    if option == "damage":
        return {"damage": words.number("the base damage", 0, 999)}
    if option == "with":
        return {"weapon": _weapon_of(words, world, intent.who)}
    if option == "using":
        return {
            "aptitude": words.one_of(APTITUDES),
            "approach": words.among((*APPROACHES, "sense")) or "",
        }
    if option == "dice":
        dice = [read_die(words)]
        while at_die(words):
            dice.append(read_die(words))
        return {"dice": tuple(dice)}
    return {option: True}


def _options(words: Words, world: World, intent: Intent) -> Intent:
    while option := words.among(_OPTIONS):
        intent = intent.but(**_option(words, world, intent, option))
    return intent


def read_faces(words: Words) -> Given:
    faces = [words.number("a face", 1, SIDES[-1])]
    while words.flag(",") or words.at_number() or words.at_signed():
        faces.append(words.number("a face", 1, SIDES[-1]))
    return Given(kind="die", values=tuple(faces))


def _rolled(words: Words, world: World, intent: Intent) -> Command:
    intent = _options(words, world, intent)
    if words.flag("faces"):
        roll = read_faces(words)
    else:
        roll = Given(kind=words.among(("auto", "ask")) or "usual")
    return RollPool(intent=_options(words, world, intent), roll=roll)


def _declared(words: Words, world: World, who: str, action: str) -> Intent:
    words.expect(each.name for each in world.characters.values())
    named = not words.done and (words.ahead()[0].quoted or words.peek() not in (*_OPTIONS, *_ROLLS))
    return Intent(who=who, action=action, target=_who(words, world, last=True) if named else "")


def _pool(words: Words, world: World) -> Command:
    return _rolled(words, world, _declared(words, world, "", words.among(PRESETS) or "roll"))


def _act(words: Words, world: World) -> Command:
    who = _who(words, world)
    if words.flag("move"):
        return ChangeZone(who=who)
    return _rolled(words, world, _declared(words, world, who, words.among(PRESETS) or "roll"))


def _odds(words: Words, world: World) -> Command:
    who = "" if words.peek() in (*_OPTIONS, *PRESETS) else _who(words, world)
    intent = _declared(words, world, who, words.among(PRESETS) or "roll")
    return PoolChance(intent=_options(words, world, intent))


def _spend(words: Words, world: World) -> Command:
    on = words.one_of(momentum.SPENDS)
    whom = _who(words, world) if on == "aid" else ""
    times = 1 if words.done else words.number("how many", 1, 99)
    return momentum.SpendMomentum(on=on, whom=whom, times=times)


def _figures(words: Words, least: int = 0) -> tuple[Adjustment, ...]:
    found: list[Adjustment] = []
    while len(found) < least or not words.done:
        figure = words.one_of(_SETTABLE)
        if figure in TRAITS:
            found.append(Adjustment(figure=figure, amount=read_die(words)))
        else:
            found.append(read_adjustment(words, figure))
    words.expect(_SETTABLE)
    return tuple(found)


def read_character(side: Side, words: Words, world: World) -> Command:
    name = new_name(words, _SETTABLE)
    return characters.AddCharacter(name=name, side=side, figures=_figures(words))


def _hurt(words: Words, world: World) -> Command:
    return characters.HurtCharacter(
        who=_who(words, world), damage=words.number("the damage"), nonlethal=words.flag("nonlethal")
    )


def _status(words: Words, world: World) -> Command:
    who = _who(words, world)
    status, on = read_switch(words, characters.STATUSES)
    return characters.MarkCharacter(who=who, status=status, on=on)


def _weapon(words: Words, world: World) -> Command:
    who, name = _who(words, world), new_name(words, ("damage",))
    words.one_of(["damage"])
    damage = words.number("the base damage", 0, 999)
    weapon = Weapon(name=name, damage=damage, ranged=words.flag("ranged"))
    replaces = _weapon_of(words, world, who) if words.flag("replacing") else ""
    return characters.ArmCharacter(who=who, weapon=weapon, replaces=replaces)


def _drop(words: Words, world: World) -> Command:
    who = _who(words, world)
    return characters.DropArms(who=who, weapon=_weapon_of(words, world, who))


def _calling(words: Words, world: World) -> Command:
    who = _who(words, world)
    if words.flag("off"):
        return characters.SetCalling(who=who)
    if words.flag("on"):
        return characters.SetCalling(who=who, calling=Calling())
    face = words.number("the face", 1, SIDES[-1])
    gives = 1 if words.done else words.number("the Momentum", 1, 9)
    return characters.SetCalling(who=who, calling=Calling(face=face, momentum=gives))


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "pool ht N [dice DIE…] [EDGE…] [damage N] [exceptional] [faces N…|auto]",
        f"Roll a pool for nobody in particular. EDGE: {', '.join(SOURCES)}",
        _pool,
        head_words=1,
    ),
    Verb(
        "act WHO [ACTION] [TARGET] [using APTITUDE APPROACH] [with WEAPON] [nonlethal] [as pool…]",
        f"A character's action: move, {', '.join(PRESETS)}",
        _act,
    ),
    Verb("odds [WHO] [as act…]", "The exact chance to reach the Hit Target", _odds),
    Verb(
        "spend damage|aid WHO|speed|overwhelm|deflect|triumph|calling [N]",
        "Spend the last action's Momentum",
        _spend,
    ),
    Verb(
        "deflect WHO",
        "Cancel the last failure's Consequence",
        lambda words, world: momentum.DeflectConsequence(who=_who(words, world, last=True)),
    ),
    Verb("next", "Start the next round", lambda *_: momentum.NextTcwRound()),
    Verb("scene", "Start the next scene", lambda *_: momentum.NextTcwScene()),
    Verb("hero NAME [FIGURE VALUE…]", "Add a player's character", partial(read_character, "hero")),
    Verb("foe NAME [FIGURE VALUE…]", "Add an opponent", partial(read_character, "foe")),
    Verb(
        "edit WHO FIGURE VALUE|+N|-N…",
        f"Set by hand: {', '.join(_SETTABLE)}",
        lambda w, world: characters.AdjustCharacter(who=_who(w, world), figures=_figures(w, 1)),
    ),
    Verb("hurt WHO DAMAGE [nonlethal]", "Apply damage", _hurt),
    Verb("status WHO +STATUS|-STATUS", "Set a status by hand", _status),
    Verb("weapon WHO NAME damage N [ranged] [replacing WEAPON]", "Add or change one", _weapon),
    Verb("drop WHO WEAPON", "Take a weapon off the sheet", _drop),
    Verb("calling WHO on|off|FACE [MOMENTUM]", "Set a Calling trigger", _calling),
    Verb(
        "rename WHO NAME",
        "Rename a character",
        lambda w, world: characters.AlterCharacter(who=_who(w, world), name=new_name(w)),
    ),
    Verb(
        "side WHO hero|foe",
        "Change sides",
        lambda words, world: characters.AlterCharacter(
            who=_who(words, world), side=words.one_of(("hero", "foe"))
        ),
    ),
    Verb(
        "remove WHO",
        "Remove a character",
        lambda words, world: characters.RemoveCharacter(who=_who(words, world, last=True)),
    ),
    Verb("show", "List the characters", lambda *_: ShowCharacters()),
    Verb(
        "set negative remove|roll",
        "What Negative Edge does once no positive Edge is left",
        lambda words, _: characters.SetNegativeEdge(rule=words.one_of(characters.NEGATIVE_RULES)),
    ),
    *plain_dice.VERBS,
)
