"""A Quick Encounter: one roll each."""

from collections.abc import Sequence

from swtracker.core.wording import listed
from swtracker.games.savage.actions.opposed import Side, action_check
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Quick
from swtracker.games.savage.scenes import participants, quick, tables
from swtracker.games.savage.scenes.participants import part_of
from swtracker.games.savage.stats import scene_queries
from swtracker.ui.kit.grid import Line
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import switch
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.tracks import token_track
from swtracker.ui.question import Question
from swtracker.ui.savage.scenes import participant_rows, parts
from swtracker.ui.savage.scenes.panel import Start
from swtracker.ui.savage.scenes.participant_rows import ParticipantRow
from swtracker.ui.savage.selection import Selection

_COLUMNS = (*participant_rows.COLUMNS[:2], ("Result", 35))
_STAKES = "A failure is {}, a success {}, and a raise leaves them {}".format(*tables.QUICK_HARM)
_SORTS = {**{sort: sort.title() for sort in tables.QUICK_SKILLS}, "": "Anything else"}


class QuickPanel(parts.SheetPanel):
    asks_anywhere = False

    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        def entries(dangerous: bool) -> list[Entry]:
            return [
                Entry(label, start(Quick(dangerous=dangerous).but(sort=sort)))
                for sort, label in _SORTS.items()
            ]

        return [
            Entry("Dangerous", children=entries(True)),
            Entry("Not dangerous", children=entries(False)),
        ]

    @classmethod
    def question(cls, selection: Selection, key: str) -> Question | None:
        world = selection.world
        scene = scene_queries.find(world, key, Quick)
        waiting = [
            e for e in participants.members(world, scene) if part_of(scene, e.id).successes is None
        ]
        each = next((e for e in waiting if selection.target == e), next(iter(waiting), None))
        if world.fight.round or each is None:
            return None
        if not (skill := quick.skill_for(world, scene, each)):
            return Question(f"What does {each.name} do?", "Choose their skill in the panel below.")
        known = quick.modifiers(world, scene, each.id, skill)
        return parts.roll_question(
            f"{each.name} rolls for {scene.title}",
            str(action_check(world, Side(each.id, skill, modifiers=known))),
            lambda given: quick.QuickRoll(scene=key, who=each.id, skill=skill, roll=given),
        )

    def refresh(self) -> None:
        world, scene = self.world, self.scene(Quick)
        suggested = quick.suggestions(world, scene)
        self.set_heading(parts.caption(scene.name, listed(suggested, "or")))
        self.set_corner(Chip("Change", caret=True, menu=Call(self._changes, scene)))
        got, goal = quick.successes(scene), quick.needed(world, scene)
        score = token_track(got, [goal], None, noun="Success")
        score.append(Text(f"{got} of {goal}", points=16, bold=True, gap=12))
        if scene.over:
            score.append(parts.verdict_chip(got >= goal, "Won", "Lost"))
        lines = [self._line(scene, each) for each in participants.members(world, scene)]
        self.show_blocks(parts.line(score, self._terms(scene), 6), parts.table(_COLUMNS, lines))

    def _terms(self, scene: Quick) -> list[Piece]:
        key, most = self.key, tables.QUICK_MODIFIER
        sorts = [
            Entry(label, parts.setter(key, "sort")(sort), sort == scene.sort)
            for sort, label in _SORTS.items()
        ]
        flip = parts.setter(key, "dangerous")(not scene.dangerous)
        amounts = range(most, -most - 1, -1)
        return [
            Chip(scene.sort.title() or "Type", caret=True, menu=sorts),
            switch("Dangerous", scene.dangerous, flip, "bad", _STAKES),
            parts.modifier_chip("Modifier", scene.modifier, amounts, parts.setter(key, "modifier")),
        ]

    def _line(self, scene: Quick, each: Combatant) -> Line:
        world, key, who = self.world, self.key, each.id
        skill, suggested = quick.skill_for(world, scene, each), quick.suggestions(world, scene)
        row = ParticipantRow(self.selection, key, scene, each, skill, suggested)

        def waits(other: Combatant) -> bool:
            return part_of(scene, other.id).successes is None

        tail = [
            row.roll_button(quick.QuickRoll) if waits(each) else participant_rows.ROLLED,
            row.support_button(list(filter(waits, row.others()))),
        ]
        return row.line(quick.modifiers(world, scene, who, skill), row.outcome(), tail)

    def _changes(self, scene: Quick) -> list[Entry]:
        end = None if scene.over else quick.EndQuick(scene=self.key)
        return [
            self.rename_entry(),
            participant_rows.joiners(self.selection, self.key, scene),
            GAP,
            Entry("Settle it now", end, tip="Those who have not rolled take no part"),
        ]
