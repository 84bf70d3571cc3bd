"""Lines for squads, models, equipment and the campaign's defaults."""

from functools import partial
from typing import get_args

from swtracker.core.adjusting import Adjustment, at_die, read_adjustment, read_die, read_switch
from swtracker.core.commands import Command
from swtracker.core.dice import read_sum
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.roster import find, new_name
from swtracker.core.wording import folded
from swtracker.core.words import Words
from swtracker.games.sacred_wire import equipment, overrides, squads
from swtracker.games.sacred_wire.tables import POWERS
from swtracker.games.sacred_wire.verbs.play import model, weapon
from swtracker.games.sacred_wire.world import (
    ARMORS,
    ATTRIBUTES,
    KINDS,
    REACHES,
    STATUSES,
    Kind,
    Reach,
    Squad,
    Weapon,
    World,
)


def usual_reach(kind: Kind) -> Reach:
    return "melee" if kind in ("bladed", "blunt") else "ranged"


def read_damage(text: str) -> str:
    dice = read_sum(text)
    if any(term.explodes for term in dice.terms):
        raise Refused("Damage dice cannot explode, since a critical needs their maximum")
    return str(dice)


def _squad(words: Words, world: World) -> str:
    return find(words, world.squads, "squad", last=True)


def _figure(words: Words) -> Adjustment:
    figure = words.one_of(overrides.FIGURES)
    if figure in ATTRIBUTES and not words.at_signed():
        return Adjustment(figure=figure, amount=read_die(words))
    if figure == "armor" and not words.at_signed():
        return Adjustment(figure=figure, amount=ARMORS.index(words.one_of(ARMORS)))
    return read_adjustment(words, figure)


def _figures(words: Words) -> tuple[Adjustment, ...]:
    found = []
    while not words.done:
        found.append(_figure(words))
    words.expect(overrides.FIGURES)
    return tuple(found)


def read_model(words: Words, world: World) -> squads.AddModel:
    name = new_name(words, ("in", *overrides.FIGURES))
    squad = _squad(words, world) if words.flag("in") else ""
    return squads.AddModel(name=name, squad=squad, figures=_figures(words))


def _edit(words: Words, world: World) -> Command:
    return overrides.AdjustModel(
        who=model(words, world), figures=(_figure(words), *_figures(words))
    )


def _status(words: Words, world: World) -> Command:
    who = model(words, world)
    status, on = read_switch(words, (*STATUSES, "activated"))
    return overrides.MarkModel.model_validate({"who": who, "status": status, "on": on})


def _power(words: Words, world: World) -> Command:
    who = model(words, world)
    power, on = read_switch(words, POWERS)
    return overrides.TeachPower.model_validate({"who": who, "power": power, "on": on})


def _weapon(words: Words, world: World) -> Command:
    who, name, kind = model(words, world), new_name(words, KINDS), words.one_of(KINDS)
    reach = words.among(REACHES) or usual_reach(kind)
    made = Weapon(name=name, kind=kind, reach=reach, damage=read_damage(words.take("the damage")))
    same = (each.name for each in world.models[who].weapons if folded(each.name) == folded(name))
    replaces = weapon(words, world, who) if words.flag("replacing") else next(same, "")
    return equipment.ArmModel(who=who, weapon=made, replaces=replaces)


def _handle(how: equipment.Handling, words: Words, world: World) -> Command:
    who = model(words, world)
    if how == "stow" and words.flag("armor"):
        return equipment.StowArmor(who=who)
    return equipment.HandleWeapon(who=who, weapon=weapon(words, world, who), how=how)


def _item(words: Words, squad: Squad) -> Weapon | int:
    start = words.at
    if (tier := words.among(ARMORS[1:])) and words.flag("armor"):
        return ARMORS.index(tier)
    words.at = start
    stored = {each.name: each for each in reversed(squad.lockers)}
    return stored[find(words, stored, "weapon in the Lockers", last=True)]


def _equip(words: Words, world: World) -> Command:
    who = model(words, world)
    squad = world.squads[world.models[who].squad]
    return equipment.DrawFromLockers(who=who, item=_item(words, squad))


def _discard(words: Words, world: World) -> Command:
    squad = _squad(words, world)
    return equipment.DiscardFromLockers(squad=squad, item=_item(words, world.squads[squad]))


def read_ladder(words: Words, world: World) -> Command:
    dice = [read_die(words)]
    while words.flag(",") or at_die(words):
        dice.append(read_die(words))
    return overrides.SetLadder(ladder=tuple(dice))


def read_reduction(words: Words, world: World) -> Command:
    light, medium, heavy = (words.number(f"what {each} armor stops", 0, 99) for each in ARMORS[1:])
    return overrides.SetReduction(reduction=(light, medium, heavy))


VERBS: tuple[Verb[World], ...] = (
    Verb("squad new NAME", "Form a squad", lambda w, _: squads.FormSquad(name=new_name(w))),
    Verb(
        "squad rename SQUAD NAME",
        "Rename it",
        lambda words, world: squads.AlterSquad(squad=_squad(words, world), name=new_name(words)),
    ),
    Verb(
        "squad bench SQUAD",
        "Leave it out of games",
        lambda words, world: squads.AlterSquad(squad=_squad(words, world), benched=True),
    ),
    Verb(
        "squad field SQUAD",
        "Bring it back",
        lambda words, world: squads.AlterSquad(squad=_squad(words, world), benched=False),
    ),
    Verb(
        "squad disband SQUAD",
        "Remove it, with its models and Lockers",
        lambda words, world: squads.DisbandSquad(squad=_squad(words, world)),
    ),
    Verb("model NAME [in SQUAD] [FIGURE VALUE…]", "Add a model", read_model),
    Verb("edit WHO FIGURE VALUE|+N|-N…", f"Set by hand: {', '.join(overrides.FIGURES)}", _edit),
    Verb(
        "hurt WHO DAMAGE",
        "Apply damage, less armor",
        lambda w, world: overrides.HurtModel(who=model(w, world), damage=w.number("the damage")),
    ),
    Verb("status WHO +STATUS|-STATUS", "Set a status by hand", _status),
    Verb("power WHO +POWER|-POWER", "Give or take a Broadcast power", _power),
    Verb(
        "rename WHO NAME",
        "Rename a model",
        lambda words, world: squads.AlterModel(who=model(words, world), name=new_name(words)),
    ),
    Verb(
        "transfer WHO SQUAD",
        "Move a model to another squad",
        lambda words, world: squads.AlterModel(who=model(words, world), squad=_squad(words, world)),
    ),
    Verb(
        "remove WHO",
        "Take a model off the roster; its equipment goes to the Lockers",
        lambda words, world: squads.RetireModel(who=model(words, world, last=True)),
    ),
    Verb(
        "weapon WHO NAME bladed|blunt|projectile|energy [melee|ranged] DICE [replacing WEAPON]",
        "Add or change a weapon",
        _weapon,
    ),
    *(
        Verb(f"{how} WHO WEAPON{'|armor' * (how == 'stow')}", summary, partial(_handle, how))
        for how, summary in zip(
            get_args(equipment.Handling),
            ("Drop a weapon", "Pick it up", "Put it in the Lockers", "Lose it for good"),
            strict=True,
        )
    ),
    Verb("equip WHO WEAPON|TIER armor", "Take something from the Lockers", _equip),
    Verb("discard SQUAD WEAPON|TIER armor", "Throw something out of the Lockers", _discard),
    Verb("set ladder DIE…", "The die tiers, lowest first", read_ladder),
    Verb("set armor LIGHT MEDIUM HEAVY", "The damage that each tier stops", read_reduction),
    Verb(
        "set ties defender|attacker",
        "Who wins a tie",
        lambda words, _: overrides.SetTies(winner=words.one_of(("defender", "attacker"))),
    ),
)
