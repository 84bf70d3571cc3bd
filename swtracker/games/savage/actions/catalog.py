"""The special actions that a campaign's edition and Setting Rules allow, for menus."""

from collections.abc import Callable
from typing import Literal

from swtracker.core.commands import Command
from swtracker.core.record import Record
from swtracker.games.savage.actions import grappling, heroics, pushing, stances, triggers
from swtracker.games.savage.actions.attacks import special, swarming
from swtracker.games.savage.actions.healing import rest, treatment
from swtracker.games.savage.actions.powers import upkeep
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import arcane, statuses
from swtracker.games.savage.stats.facts import has_flag


class Special(Record):
    label: str
    tooltip: str
    command: Callable[[str, str], Command]
    """Takes the ids of whoever it is for, and of the other party if it needs one."""
    other: Literal["", "foe", "friend"] = ""
    """Whom else it needs."""
    when: Callable[[World, Combatant], object] = lambda world, actor: not actor.out


def _hurt(actor: Combatant) -> bool:
    return bool(actor.wounds or actor.incapacitated) and not actor.has("dead")


S = Special
# fmt: off
SPECIALS = (
    S("Defend", "Spend the turn on a higher Parry", lambda who, _: stances.Defend(who=who)),
    S("Full Defense", "A Fighting roll becomes their Parry",
      lambda who, _: stances.FullDefense(who=who),
      when=lambda world, actor: world.edition.full_defense and not actor.out),
    S("Aim", "Spend the turn to steady the next shot", lambda who, _: stances.Aim(who=who)),
    S("Run", "Roll the running die; this turn's actions are harder",
      lambda who, _: stances.Run(who=who)),
    S("Two actions", "−2 to each, this turn", lambda who, _: stances.Declare(who=who, actions=2)),
    S("Three actions", "−4 to each, this turn", lambda who, _: stances.Declare(who=who, actions=3)),
    S("Grapple", "Try to take hold of a foe",
      lambda who, foe: grappling.Grapple(who=who, target=foe), "foe"),
    S("Crush", "Hurt a foe who is held", lambda who, foe: grappling.Crush(who=who, target=foe),
      "foe", lambda _, actor: actor.grappling),
    S("Push", "Shove a foe back, and perhaps over",
      lambda who, foe: pushing.Push(who=who, target=foe), "foe"),
    S("Let go", "End the grapple", lambda who, _: grappling.Release(who=who),
      when=lambda _, actor: actor.grappling),
    S("Break free", "Roll to escape", lambda who, _: grappling.Escape(who=who),
      when=lambda _, actor: any(map(actor.has, statuses.HELD)) and not actor.out),
    S("Withdraw", "Leave a melee, and take a free attack",
      lambda who, foe: special.Withdraw(who=who, foes=(foe,)), "foe"),
    S("Swarm over", "Damage with no attack roll",
      lambda who, foe: swarming.Engulf(who=who, targets=(foe,)), "foe",
      lambda world, actor: has_flag(actor, "swarm", world) and not actor.out),
    S("Finishing move", "Kill a helpless foe", lambda _, foe: special.Finish(who=foe), "foe"),
    S("Heal", "A Healing roll on someone's Wounds",
      lambda who, friend: treatment.Heal(who=friend, healer=who), "friend"),
    S("Stabilize", "One action to stop someone dying",
      lambda who, friend: treatment.Stabilize(who=friend, healer=who), "friend"),
    S("Regenerate", "This round's Vigor roll", lambda who, _: treatment.Regenerate(who=who),
      when=treatment.can_regenerate),
    S("Heal naturally", "The Vigor roll that days of rest bring",
      lambda who, _: rest.HealNaturally(who=who), when=lambda _, actor: _hurt(actor)),
    S("Come round", "The daily Vigor roll of the Incapacitated", lambda who, _: rest.Wake(who=who),
      when=lambda _, actor: actor.incapacitated and _hurt(actor)),
    S("Use Conviction", "An Acing d6 on Trait and damage totals for a round",
      lambda who, _: heroics.UseConviction(who=who),
      when=lambda world, actor: world.rule("conviction") and actor.conviction),
    S("Benny for Power Points", "Regain five", lambda who, _: upkeep.BuyPoints(who=who),
      when=lambda world, actor: world.edition.benny_points and arcane.missing(world, actor)),
    S("Roll for spare cards", "Once, as the fight starts",
      lambda who, _: triggers.PlanBattle(who=who), when=triggers.tactics),
)
# fmt: on


def available(world: World, who: str) -> list[Special]:
    return [each for each in SPECIALS if each.when(world, world.cast[who])]
