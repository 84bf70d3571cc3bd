"""Quick Encounters: one roll each, and no cards."""

from typing import Any

from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, signed
from swtracker.games.savage.actions.opposed import Side
from swtracker.games.savage.combat import fatigue, harm
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import table_roll
from swtracker.games.savage.dice.checks import Roll
from swtracker.games.savage.model.clock import BRUISES
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Quick
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import participants, tables
from swtracker.games.savage.scenes.hooks import change_scene, scene_changed
from swtracker.games.savage.scenes.participants import (
    GroupSceneRules,
    SceneRoll,
    change_part,
    part_of,
    running_scene,
)
from swtracker.games.savage.stats import scene_queries


def suggestions(world: World, quick: Quick) -> list[str]:
    return participants.in_edition(world, tables.QUICK_SKILLS.get(quick.sort, ()))


def skill_for(world: World, quick: Quick, each: Combatant) -> str:
    return part_of(quick, each.id).skill or participants.best_skill(
        world, each, suggestions(world, quick)
    )


def modifiers(world: World, quick: Quick, who: str, skill: str, lead: str = "") -> list[Modifier]:
    lent = [] if lead else [participants.support_for(world, quick, who, skill)]
    return [each for each in (Modifier(quick.modifier, "encounter"), *lent) if each.amount]


def successes(quick: Quick) -> int:
    return sum(part.successes or 0 for part in quick.parts.values() if not part.away)


def needed(world: World, quick: Quick) -> int:
    """One for each hero who takes part."""
    return max(sum(each.side == "hero" for each in participants.members(world, quick)), 1)


def _finish(table: Table, key: str) -> None:
    world = table.state
    quick = scene_queries.find(world, key, Quick)
    change_scene(table, key, over=True)
    got, goal = successes(quick), needed(world, quick)
    working = f"{counted(got, 'success', 'successes')}, with {goal} needed"
    log(
        table,
        "scene",
        "{scene} is won" if got >= goal else "{scene} is lost",
        working,
        heading=True,
        scene=key,
    )


class Rules(GroupSceneRules[Quick]):
    def changed(self, table: Table, key: str) -> None:
        quick = scene_queries.find(table.state, key, Quick)
        parts = [part_of(quick, each.id) for each in participants.members(table.state, quick)]
        if not parts or any(part.successes is None for part in parts):
            change_scene(table, key, over=False)
        elif not quick.over:
            _finish(table, key)

    def progress(self, world: World, scene: Quick) -> str:
        return f"{successes(scene)}/{needed(world, scene)}"

    def outline(self, scene: Quick) -> str:
        words = [scene.sort, "dangerous" if scene.dangerous else "not dangerous"]
        if scene.modifier:
            words.append(f"at {signed(scene.modifier)}")
        return ", ".join(filter(None, words)).capitalize()

    def entry(self, world: World, scene: Quick) -> dict[str, Any]:
        got, goal = successes(scene), needed(world, scene)
        outcome = ("won" if got >= goal else "lost") if scene.over else None
        return {"successes": got, "goal": goal, "outcome": outcome}

    def support(self, table: Table, key: str, helper: Side, lead: str) -> None:
        quick = _yet_to_roll(table.state, key, lead)
        before = part_of(quick, helper.who)
        known = modifiers(table.state, quick, helper.who, helper.trait, lead)
        participants.support(table, key, helper, lead, known)
        # Their own roll is still to come, or has been made.
        told = {"told": before.told} if before.successes is not None else {}
        change_part(table, key, helper.who, skill=before.skill, helps="", **told)


RULES = Rules()


def _yet_to_roll(world: World, key: str, who: str) -> Quick:
    quick = running_scene(world, key, Quick)
    if part_of(quick, who).successes is not None:
        raise Refused(f"{world.cast[who].name} has had their one roll")
    return quick


def _apply_harm(table: Table, who: str, roll: Roll) -> str:
    if roll.successes > 1:
        return tables.QUICK_HARM[2]
    if roll.successes:
        fatigue.tire(table, who, 1, BRUISES, BRUISES)
        return BRUISES
    wounds = table_roll(table, who, "Wounds", 1, tables.QUICK_CRITICAL_DIE) if roll.critical else 1
    world = table.state
    craft = world.cast[world.carrier_of.get(who, who)]
    if craft.block.vehicle and craft.vehicle_state.driver == who:
        harm.wound(table, craft.id, wounds, f"{world.cast[who].name} is driving")
        return f"{counted(wounds, 'Wound')} to {craft.name}"
    taken = harm.face(table, who, wounds, "A Critical Failure" if roll.critical else "A failure")
    return counted(taken, "Wound") if taken else "Soaked"


class QuickRoll(SceneRoll):
    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s roll for the Quick Encounter"

    def run(self, table: Table) -> None:
        key, who = self.scene, self.who
        quick = _yet_to_roll(table.state, key, who)
        known = modifiers(table.state, quick, who, self.skill)
        roll = participants.act(table, who, self.skill, self.roll, known, f"for {quick.title}")
        setback = roll.critical and not quick.dangerous
        log(
            table,
            "roll",
            "{who} rolls {skill}: {verdict}, and suffers a setback"
            if setback
            else "{who} rolls {skill}: {verdict}",
            roll.working,
            who=who,
            skill=self.skill,
            verdict=roll.verdict,
        )
        told = counted(roll.successes, "success", "successes") if roll.successes else "Failure"
        told = f"Critical Failure{' · a setback' if setback else ''}" if roll.critical else told
        change_part(
            table, key, who, skill=self.skill, helps="", away=False, support=0,
            told=told, successes=min(roll.successes, 999),
        )  # fmt: skip
        if quick.dangerous:
            change_part(table, key, who, told=f"{told} · {_apply_harm(table, who, roll)}")
        scene_changed(table, key)


class EndQuick(Command):
    """Those who have neither rolled nor Supported took no part."""

    scene: str

    def label(self, state: World) -> str:
        return "end of the Quick Encounter"

    def run(self, table: Table) -> None:
        quick = running_scene(table.state, self.scene, Quick)
        if all(part.successes is None for part in quick.parts.values()):
            raise Refused("Nobody has rolled yet")
        for each in participants.members(table.state, quick):
            if not part_of(quick, each.id).told:
                change_part(table, self.scene, each.id, away=True)
        _finish(table, self.scene)
