"""A Dramatic Task: its tokens, its clock, and who rolls what."""

from collections.abc import Sequence
from functools import partial

from swtracker.core.commands import Command
from swtracker.core.prompts import Given
from swtracker.core.wording import counted, listed, signed
from swtracker.games.savage.actions.opposed import Side, action_check
from swtracker.games.savage.combat import conditions, holding
from swtracker.games.savage.dice import odds_text
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import MOST_TOKENS, AnyScene, Task
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes import participants
from swtracker.games.savage.scenes.commands import SceneSupport, SetScene
from swtracker.games.savage.scenes.participants import part_of
from swtracker.games.savage.scenes.task import rules, tables
from swtracker.games.savage.scenes.task.rules import DecideTask, TaskPass, TaskRoll
from swtracker.games.savage.stats import scene_queries
from swtracker.ui.kit.grid import Line, Push
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.keys import bound
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.tracks import round_clock, token_track
from swtracker.ui.question import Option, Question
from swtracker.ui.savage.odds_of_task import finishing_chip
from swtracker.ui.savage.scenes import participant_rows, parts
from swtracker.ui.savage.scenes.panel import Start
from swtracker.ui.savage.scenes.participant_rows import ParticipantRow
from swtracker.ui.savage.scenes.scene_forms import TaskForm
from swtracker.ui.savage.selection import Selection


def _attempt(key: str, task: Task, who: str, skill: str, given: Given) -> Command:
    """Their own roll or, if that is their part, their Support."""
    if lead := part_of(task, who).helps:
        return SceneSupport(scene=key, who=who, lead=lead, skill=skill, roll=given)
    return TaskRoll(scene=key, who=who, skill=skill, roll=given)


def _whose_turn(world: World, task: Task) -> Combatant | None:
    """Whose turn it is at the task. Under fire, that is only those who were put to it."""
    fight = world.fight
    acting = fight.on_card(fight.current) if fight.current and task.round else []
    peace = not any(each.side == "foe" and not each.out for each in world.present)
    for each in participants.members(world, task):
        part = part_of(task, each.id)
        busy = any(
            part_of(one, each.id).told for one in scene_queries.of_kind(world, Task).values()
        )
        able = not (busy or rules.blocking_status(each))
        if (
            each.id in acting
            and able
            and (part.skill or peace)
            and rules.skill_for(world, task, each)
        ):
            return each
    return None


class TaskPanel(parts.SheetPanel):
    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        world = selection.world

        def entry(name: str, size: tables.Preset) -> Entry:
            label = f"{name}: {rules.tokens_text(world, size.tokens)} in {size.rounds} rounds"
            if size.modifier:
                label += f", at {signed(size.modifier)}"
            return Entry(label, start(rules.preset(size)))

        presets, heroes = tables.EDITIONS[world.game].presets, len(world.heroes)
        party = (
            tables.Preset(min(tables.suggested(heroes, rounds), MOST_TOKENS), rounds)
            for rounds in (tables.GROUP_ROUNDS if heroes > 1 else ())
        )
        usual = rules.preset(next(iter(presets.values())))
        return [
            *(entry(name.title(), size) for name, size in presets.items()),
            GAP,
            *(entry(f"For all {heroes} heroes", size) for size in party),
            GAP,
            Entry("Custom, or in stages…", Call(TaskForm.ask, selection, usual, "Add", start)),
        ]

    @classmethod
    def edit_act(cls, selection: Selection, scene: AnyScene, start: Start) -> Act | None:
        return Call(TaskForm.ask, selection, scene, "Save", start)

    @classmethod
    def question(cls, selection: Selection, key: str) -> Question | None:
        world = selection.world
        task = scene_queries.find(world, key, Task)
        if not (each := _whose_turn(world, task)):
            return None
        who, skill, lead = (
            each.id,
            rules.skill_for(world, task, each),
            part_of(task, each.id).helps,
        )
        known = rules.modifiers(world, task, who, skill, lead)
        check = action_check(world, Side(who, skill, modifiers=known))
        detail = f"{check} · {odds_text.of_trait(check)} · {task.title}"
        options = [Option("Pass", TaskPass(scene=key, who=who), "P")]
        if world.fight.current and conditions.can_hold(world, world.fight.current):
            options.append(Option("Hold", holding.Hold(), bound.key("hold")))
        title = f"{each.name} Supports {world.cast[lead].name}" if lead else f"{each.name}'s turn"
        if rules.complicated(world, task, who) and not lead:
            title, detail = f"Complication for {each.name}", f"{detail} · A failure ends the task"
        return parts.roll_question(
            title, detail, partial(_attempt, key, task, who, skill), *options
        )

    def refresh(self) -> None:
        task = self.scene(Task)
        penalty = signed(task.modifier) if task.modifier else ""
        self.set_heading(parts.caption(task.name, rules.size_name(self.world, task), penalty))
        self.set_corner(Chip("Change", caret=True, menu=Call(self._changes, task)))
        lines = [self._line(task, each) for each in participants.members(self.world, task)]
        self.show_blocks(
            parts.line(self._tokens(task), self._clock(task), padding=6),
            *([] if task.over else [parts.table(participant_rows.COLUMNS, lines)]),
        )

    def _tokens(self, task: Task) -> list[Piece]:
        pieces = token_track(task.tokens, task.goals, parts.setter(self.key, "tokens"))
        pieces.append(Text(f"{task.tokens} of {task.goal}", points=16, bold=True, gap=12))
        if task.over:
            verdict = parts.verdict_chip(task.won, "Success", "Failed")
            return [*pieces, verdict, *parts.reroll_chips(self.controller, self.key)]
        now = tables.stage_at(task.tokens, task.goals)
        for at, stage in enumerate(task.stages):
            if len(task.stages) > 1:
                text = f"{listed(stage.skills, 'or') or 'Any skill'} ×{stage.tokens}"
                tone = "good" if at < now else "info" if at == now else "plain"
                glyph = "tick" if at < now else "arrow" if at == now else ""
                pieces.append(Chip(text, tone, glyph, tip="Spare successes do not carry over"))
        return pieces

    def _clock(self, task: Task) -> list[Piece]:
        clock = round_clock(task.round, task.rounds, parts.setter(self.key, "round"))
        if task.over:
            return clock
        clock = [*finishing_chip(self.world, task), *clock]
        if not task.round:
            return [Chip("Starts with the next deal", gap=12), *clock]
        return [
            *([Chip("Last round", "warn", gap=12)] if task.round == task.rounds else []),
            *clock,
        ]

    def _line(self, task: Task, each: Combatant) -> Line:
        world, key, who = self.world, self.key, each.id
        part, stage = part_of(task, who), rules.stage_of(task)
        strict = len(task.stages) > 1 and bool(stage.skills)
        skill = rules.skill_for(world, task, each)
        row = ParticipantRow(self.selection, key, task, each, skill, stage.skills, strict)
        state = row.outcome()
        if part.helps and not part.told:
            state.insert(0, Text(f"Supports {world.cast[part.helps].name}", points=13))
        elif rules.complicated(world, task, who) and not part.told:
            state.insert(0, Chip("A failure ends the task", "bad", "C"))

        lit = row.acting and not part.told
        tail = [
            row.roll_button(TaskRoll, lit and not part.helps),
            row.support_button(row.others(), lit and bool(part.helps)),
            Push("Pass", act=None if part.told else TaskPass(scene=key, who=who)),
        ]
        roles = [
            Entry(label, participants.SetPart(scene=key, who=who, helps=lead), lead == part.helps)
            for lead, label in (
                ("", "Rolls for tokens"),
                *((e.id, f"Supports {e.name}") for e in row.others()),
            )
        ]
        return row.line(rules.modifiers(world, task, who, skill, part.helps), state, tail, roles)

    def _revision(self, task: AnyScene) -> Act:
        fields = task.model_dump(mode="json", include={"name", "stages", "rounds", "modifier"})
        return SetScene(scene=self.key, changes={k: v for k, v in fields.items() if k != "kind"})

    def _changes(self, task: Task) -> list[Entry]:
        key = self.key
        penalties = parts.modifier_entries(
            task.modifier, range(4, -5, -1), parts.setter(key, "modifier")
        )
        more = f"Allow {counted(task.rounds + 1, 'round')}"
        rulings = (
            [Entry("It goes on after all", DecideTask(scene=key))]
            if task.over
            else [
                Entry("Call it a success", DecideTask(scene=key, won=True)),
                Entry("Call it a failure", DecideTask(scene=key, won=False)),
            ]
        )
        return [
            Entry(
                "Name, stages and rounds…",
                Call(TaskForm.ask, self.selection, task, "Save", self._revision),
            ),
            Entry("Modifier", children=penalties),
            Entry(more, parts.setter(key, "rounds")(task.rounds + 1)),
            participant_rows.joiners(self.selection, key, task),
            GAP,
            *rulings,
        ]
