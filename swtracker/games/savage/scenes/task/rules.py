"""A Dramatic Task: its rolls, its clock, its Complications, and how it is won or lost."""

from collections.abc import Sequence
from typing import Any

from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, signed
from swtracker.games.savage.actions.opposed import Side
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice.checks import Roll
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Stage, Task
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import participants
from swtracker.games.savage.scenes.hooks import change_scene, scene_changed
from swtracker.games.savage.scenes.participants import (
    GroupSceneRules,
    SceneRoll,
    change_part,
    in_fight,
    part_of,
    running_scene,
)
from swtracker.games.savage.scenes.task import tables
from swtracker.games.savage.stats import scene_queries

COMPLICATION = "Complication"


def preset(size: tables.Preset) -> Task:
    return Task(stages=(Stage(tokens=size.tokens),), rounds=size.rounds, modifier=size.modifier)


def size_name(world: World, task: Task) -> str:
    presets = tables.EDITIONS[world.game].presets.items()
    return next((n.title() for n, size in presets if size[:2] == (task.goal, task.rounds)), "")


def stage_of(task: Task) -> Stage:
    return task.stages[tables.stage_at(task.tokens, task.goals)]


def allows(task: Task, skill: str) -> bool:
    """The skills of a task with one stage are only suggestions."""
    wanted = [each.casefold() for each in stage_of(task).skills]
    return len(task.stages) == 1 or not wanted or skill.casefold() in wanted


def skill_for(world: World, task: Task, each: Combatant) -> str:
    """What they would roll now; empty if nothing suggests one."""
    part = part_of(task, each.id)
    if part.skill and (part.helps or allows(task, part.skill)):
        return part.skill
    return participants.best_skill(world, each, stage_of(task).skills)


def blocking_status(each: Combatant) -> str:
    """The status that keeps them from any action, if they have one."""
    if each.has("stunned"):
        return "Stunned"
    return "Shaken" if each.has("shaken") else ""


def complicated(world: World, task: Task, who: str) -> bool:
    """A card that was dealt before the task began does not count."""
    card = world.card_of(who)
    return task.round > 0 and card is not None and card.suit == "C"


def modifiers(world: World, task: Task, who: str, skill: str, lead: str = "") -> list[Modifier]:
    """For their own roll or, with a `lead`, for their Support."""
    found = [Modifier(task.modifier, "task")]
    if complicated(world, task, who):
        found.append(Modifier(tables.COMPLICATION, "Club"))
    if not lead:
        found.append(participants.support_for(world, task, who, skill))
    elif complicated(world, task, lead) and world.card_of(lead) != world.card_of(who):
        found.append(Modifier(tables.COMPLICATION, "lead's Club"))
    return [each for each in found if each.amount]


def tokens_text(world: World, count: int) -> str:
    form = tables.EDITIONS[world.game]
    return counted(count, form.token, form.tokens)


def finish(table: Table, key: str, *, won: bool, why: str) -> None:
    change_scene(table, key, over=True, won=won)
    log(
        table, "scene", "{scene} succeeds" if won else "{scene} fails", why, heading=True, scene=key
    )
    touch(table, key)


def touch(table: Table, key: str) -> None:
    tasks = scene_queries.of_kind(table.state, Task)
    if len(tasks) > 1:
        change_scene(table, key, touched=max(each.touched for each in tasks.values()) + 1)


def most_recent(tasks: Sequence[Task]) -> Task:
    """The one that was started or worked on last."""
    return max(reversed(tasks), key=lambda each: each.touched)


def task_for(world: World, key: str, who: str) -> Task:
    task, each = running_scene(world, key, Task), in_fight(world, who)
    if not each.out and (status := blocking_status(each)):
        raise Refused(f"{each.name} is {status}, and must recover before working at {task.title}")
    return task


class Rules(GroupSceneRules[Task]):
    def begins(self, table: Table, key: str) -> None:
        touch(table, key)

    def round_ends(self, table: Table, key: str) -> None:
        task = scene_queries.find(table.state, key, Task)
        if task.round >= task.rounds:
            finish(table, key, won=False, why=f"Time ran out at {task.tokens} of {task.goal}")

    def round_starts(self, table: Table, key: str) -> None:
        # A task that has outlasted its fight comes to a first deal, which ends no round.
        self.round_ends(table, key)
        task = scene_queries.find(table.state, key, Task)
        if not task.over:
            change_scene(table, key, round=task.round + 1)
            participants.new_round(table, key)
            if task.round + 1 == task.rounds:
                needed = tokens_text(table.state, task.goal - task.tokens)
                log(
                    table,
                    "scene",
                    "{scene} is in its last round",
                    f"It needs {needed} more",
                    scene=key,
                )

    def cards_dealt(self, table: Table, key: str) -> None:
        world = table.state
        task = scene_queries.find(world, key, Task)
        for each in participants.members(world, task):
            if self.badges(world, task, each.id):
                stakes = "" if part_of(task, each.id).helps else ", and a failure ends it"
                working = f"A Club: {signed(tables.COMPLICATION)} in {task.title}{stakes}"
                log(table, "scene", "{who} has a Complication", working, who=each.id)

    def turn_ends(self, table: Table, key: str, who: str) -> None:
        if part_of(scene_queries.find(table.state, key, Task), who).support:
            change_part(table, key, who, support=0)

    def changed(self, table: Table, key: str) -> None:
        task = scene_queries.find(table.state, key, Task)
        change_scene(table, key, round=min(task.round, task.rounds))
        if task.tokens >= task.goal and not task.over:
            finish(table, key, won=True, why=f"{task.tokens} of {task.goal}")

    def progress(self, world: World, scene: Task) -> str:
        return f"{scene.tokens}/{scene.goal} · round {scene.round}/{scene.rounds}"

    def outline(self, scene: Task) -> str:
        stages = ", then ".join(
            f"{each.tokens} by {listed(each.skills, 'or')}" if each.skills else str(each.tokens)
            for each in scene.stages
        )
        penalty = f", at {signed(scene.modifier)}" if scene.modifier else ""
        return f"Needs {stages} in {counted(scene.rounds, 'round')}{penalty}"

    def badges(self, world: World, scene: Task, who: str) -> list[str]:
        part, each = part_of(scene, who), world.cast[who]
        involved = (each.side == "hero" or who in scene.parts) and not (part.away or each.out)
        faces_one = involved and not part.told and complicated(world, scene, who)
        return [COMPLICATION] if faces_one else []

    def entry(self, world: World, scene: Task) -> dict[str, Any]:
        return {
            "name": scene.title,
            "tokens": scene.tokens,
            "goal": scene.goal,
            "round": scene.round,
            "rounds": scene.rounds,
            "stage": tables.stage_at(scene.tokens, scene.goals) + 1,
            "outcome": ("won" if scene.won else "lost") if scene.over else None,
        }

    def report(self, world: World, scenes: Sequence[Task]) -> dict[str, Any]:
        every = [self.entry(world, each) for each in scenes]
        return {"task": self.entry(world, most_recent(scenes)), "tasks": every}

    def support(self, table: Table, key: str, helper: Side, lead: str) -> None:
        task = task_for(table.state, key, helper.who)
        known = modifiers(table.state, task, helper.who, helper.trait, lead)
        participants.support(table, key, helper, lead, known)
        touch(table, key)


RULES = Rules()


class TaskRoll(SceneRoll):
    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s roll for the task"

    def run(self, table: Table) -> None:
        world = table.state
        task = task_for(world, self.scene, self.who)
        if not allows(task, self.skill):
            wanted = listed(stage_of(task).skills, "or")
            raise Refused(f"This stage of {task.title} takes {wanted}, not {self.skill}")
        known = modifiers(world, task, self.who, self.skill)
        roll = participants.act(table, self.who, self.skill, self.roll, known, f"for {task.title}")
        self._score(table, roll)
        if not roll.successes and complicated(world, task, self.who):
            why = f"{world.cast[self.who].name} failed during a {COMPLICATION}"
            finish(table, self.scene, won=False, why=why)
        scene_changed(table, self.scene)

    def _score(self, table: Table, roll: Roll) -> None:
        world, key = table.state, self.scene
        task = running_scene(world, key, Task)
        lost = tables.EDITIONS[world.game].critical_loses if roll.critical else 0
        tokens = min(tables.tokens_after(task.tokens, task.goals, roll.successes, lost), 999)
        gain = tokens - task.tokens
        change_scene(table, key, tokens=tokens)
        touch(table, key)
        amount = tokens_text(world, abs(gain))
        change_part(
            table, key, self.who,
            skill=self.skill, helps="", away=False, successes=min(roll.successes, 999),
            told=f"{signed(gain)[0]}{amount}" if gain else "No progress",
        )  # fmt: skip
        if not world.fight.round:
            # With no turns to time it, Support is good for one roll.
            change_part(table, key, self.who, support=0)
        if gain > 0:
            message = "{who} earns {amount}: {scene} is at {tokens} of {goal}"
        elif gain:
            message = "{who} loses {amount}: {scene} is at {tokens} of {goal}"
        else:
            message = "{who} makes no progress: {scene} is at {tokens} of {goal}"
        log(
            table,
            "scene",
            message,
            roll.working,
            who=self.who,
            scene=key,
            amount=amount,
            tokens=tokens,
            goal=task.goal,
        )
        stage = tables.stage_at(tokens, task.goals)
        if stage > tables.stage_at(task.tokens, task.goals):
            skills = listed(task.stages[stage].skills, "or") or "any skill"
            spare = "Spare successes do not carry over" if roll.successes > gain else ""
            log(
                table,
                "scene",
                "Stage {stage} takes {skills}",
                spare,
                stage=stage + 1,
                skills=skills,
            )


class TaskPass(Command):
    scene: str
    who: str

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s pass"

    def run(self, table: Table) -> None:
        task = running_scene(table.state, self.scene, Task)
        name = in_fight(table.state, self.who).name
        if part_of(task, self.who).told:
            raise Refused(f"{name} has already had their turn at {task.title} this round")
        change_part(table, self.scene, self.who, told="Passes", away=False)
        log(table, "scene", "{who} lets the round go by in {scene}", who=self.who, scene=self.scene)


class DecideTask(Command):
    """The GM's word. With no `won`, a task that is over goes on after all."""

    scene: str
    won: bool | None = None

    def label(self, state: World) -> str:
        return "ruling on the task"

    def run(self, table: Table) -> None:
        task = scene_queries.find(table.state, self.scene, Task)
        if self.won is not None:
            finish(table, self.scene, won=self.won, why="The GM's ruling")
            return
        if not task.over:
            raise Refused(f"{task.title} is still running")
        tokens = min(task.tokens, task.goal - 1)
        change_scene(table, self.scene, over=False, won=False, tokens=tokens)
        log(table, "prep", "{task} goes on", f"{tokens} of {task.goal}", task=task.title)
