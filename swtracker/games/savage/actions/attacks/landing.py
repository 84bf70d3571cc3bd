"""A hit lands: its damage, and what can follow from it."""

from swtracker.core.events import Modifier
from swtracker.core.table import Step
from swtracker.games.savage.actions.attacks import plan
from swtracker.games.savage.actions.attacks.declaration import Declaration
from swtracker.games.savage.actions.attacks.situation import Situation
from swtracker.games.savage.combat import active_effects, conditions, damage_rolls, harm, rolls
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.combat.fanatics import intercepted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.stats import stats, weapons

TO_THE_HEAD = ("head", "face", "eye")
HEAD_BLOW = -2


def land(
    table: Table,
    attack: Declaration,
    who: str,
    *,
    raised: bool = False,
    obstacle: int = 0,
    factor: int = 1,
    raises: int = 0,
) -> None:
    who = intercepted(table, who)
    target = table.state.cast[who]
    if target.past_harm:
        log(table, "reminder", "{who} is already out", who=who)
        return
    step = damage_step(table, attack.who, who, raised=raised)
    at = plan.situation(table.state, attack, who)
    blow = plan.blow(at, attack.damage_modifier).times(factor)
    hurt = strike(table, step, at, blow, raised=raised, obstacle=obstacle)
    wounded = harm.wounded_since(table.state, target)
    announce_hit(table, at, raises=raises or raised, hurt=hurt, wounded=wounded)


def announce_hit(table: Table, at: Situation, *, raises: int, hurt: bool, wounded: bool) -> None:
    facts = {"attack:raise": raises > 0, "attack:raises": raises, "attack:hurt": hurt}
    facts["harm:wounded"] = wounded
    emit(table, RuleEvent("hit", at.target.id, at.attacker.id, facts=facts, attack=at.facts))


def damage_step(table: Table, attacker: str, target: str, *, raised: bool) -> Step:
    """Damage from the table is for one target, with or without the raise die.

    If a revised attack changes either, it is asked for again. The tracker's own dice stand.
    """
    with_raise = "-raised" if raised and rolls.asks(table.state, attacker) else ""
    return table.step(f"damage-{target}{with_raise}", attacker)


def strike(
    table: Table, step: Step, at: Situation, blow: plan.Blow, *, raised: bool, obstacle: int = 0
) -> bool:
    """Roll and apply the damage of a weapon or a power. Gives whether it Shook or Wounded."""
    who, target, weapon = at.target.id, at.target, at.style.weapon
    check = blow.with_raise if raised else blow.damage
    if check is None:
        log(
            table,
            "harm",
            "{who} is hit, for no damage",
            weapon.notes,
            who=who,
            target=at.attacker.id,
        )
        return False
    title = f"{at.attacker.name} rolls {weapon.name} damage against {target.name}"
    assumed = ["damage"] if weapon in weapons.STAND_INS else []
    if stats.assumed(at.target, "Toughness"):
        assumed.append("Toughness")
    roll = damage_rolls.roll_damage(table, step, check, title, assumed=assumed, victim=target.name)
    log(
        table,
        "damage",
        "{who} deals {total} damage to {target}",
        roll.working,
        who=at.attacker.id,
        target=who,
        total=roll.total,
    )
    if "disarm" in at.picks and not _at_weapon_arm(at):
        _disarm(table, who, roll.total)
        return False
    damage = blow.carries.but(total=roll.total, obstacle=obstacle or blow.carries.obstacle)
    hurt = harm.hit(table, who, damage.but(attacker=at.attacker.id))
    if hurt and at.has_drop and table.state.edition.knockout_blows:
        _knockout_blow(table, at.but(target=table.state.cast[who]))
    if hurt and "disarm" in at.picks and not table.state.cast[who].out:
        _disarm(table, who, USUAL_TARGET, at.picks["called"].pick.add)
    if at.style.area and "fire" in damage.types and not table.state.cast[who].past_harm:
        emit(table, RuleEvent("ignited", who, at.attacker.id))
    return hurt


def _disarm(table: Table, who: str, number: int, modifier: int = 0) -> None:
    roll = rolls.trait_roll(
        table,
        who,
        "Strength",
        "to keep hold of a weapon",
        kind="resist",
        target=number,
        modifiers=[Modifier(modifier, "struck arm")],
    )
    log(
        table,
        "harm",
        "{who} keeps hold of the weapon" if roll.successes else "{who} is disarmed",
        roll.working,
        who=who,
    )


def _knockout_blow(table: Table, at: Situation) -> None:
    who = at.target.id
    if at.target.out:
        return
    head = "called" in at.picks and at.picks["called"].word in TO_THE_HEAD
    modifiers = [Modifier(HEAD_BLOW if head else 0, "to the head")]
    purpose = "against a Knockout Blow"
    roll = rolls.trait_roll(table, who, "Vigor", purpose, kind="knockout", modifiers=modifiers)
    if roll.successes:
        log(table, "fate", "{who} stays conscious", roll.working, who=who)
    else:
        log(
            table,
            "fate",
            "{who} is knocked out for about half an hour",
            roll.working,
            who=who,
            if_foe="{who} is out",
        )
        conditions.gain(table, who, "unconscious")


def use_up(table: Table, shot: plan.Shot) -> None:
    """Such as Dead Shot, which is for the round's first hit."""
    active_effects.use(table, shot.blow.damage.uses if shot.blow.damage else ())


def _at_weapon_arm(at: Situation) -> bool:
    called = at.picks.get("called")
    return called is not None and called.pick.location in ("limb", "arms")
