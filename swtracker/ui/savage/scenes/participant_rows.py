"""The table of who rolls what."""

from collections.abc import Callable, Sequence
from functools import partial

from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.record import Record
from swtracker.games.savage.actions.opposed import Side, action_check
from swtracker.games.savage.combat import action
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import GroupScene
from swtracker.games.savage.scenes import participants
from swtracker.games.savage.scenes.commands import SceneSupport
from swtracker.games.savage.scenes.participants import SceneRoll, SetPart, part_of
from swtracker.ui.kit.grid import Cell, Line, Push
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.menu_button import in_groups
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.savage.scenes import parts
from swtracker.ui.savage.selection import Selection

COLUMNS = (("Who", 20), ("Skill", 55), ("This round", 29))
_ROLL, _SUPPORT = 60, 86
ROLLED = Push("Roll", least=_ROLL)


class ParticipantRow(Record):
    """One character's line."""

    selection: Selection
    key: str
    scene: GroupScene
    each: Combatant
    skill: str
    suggested: Sequence[str] = ()
    strict: bool = False
    """Only the suggested skills will do."""

    def skills(self, choose: Callable[[str], Act]) -> list[Entry]:
        return parts.skill_entries(
            self.selection.world, self.each, choose, self.suggested, self.strict
        )

    def others(self) -> list[Combatant]:
        found = participants.members(self.selection.world, self.scene)
        return [other for other in found if other.id != self.each.id and not other.out]

    def roll_button(self, kind: type[SceneRoll], lit: bool = False) -> Piece:
        """With no skill of their own chosen, it asks for one and rolls it."""

        def roll(skill: str, given: Given = USUAL) -> Command:
            return kind(scene=self.key, who=self.each.id, skill=skill, roll=given)

        if self.skill and not part_of(self.scene, self.each.id).helps:
            return parts.roll_button("Roll", partial(roll, self.skill), primary=lit, least=_ROLL)
        return Push("Roll", lit, _ROLL, menu=Call(self.skills, roll))

    def support_button(self, leads: Sequence[Combatant], lit: bool = False) -> Piece:
        """If Support is their part, one click gives it."""

        def support(lead: str, skill: str) -> Act:
            return SceneSupport(scene=self.key, who=self.each.id, lead=lead, skill=skill)

        def skills(lead: str) -> list[Entry]:
            world = self.selection.world
            return parts.skill_entries(world, self.each, partial(support, lead), self.suggested)

        def entries() -> list[Entry]:
            return [Entry(lead.name, children=skills(lead.id)) for lead in leads]

        helps = part_of(self.scene, self.each.id).helps
        act = support(helps, self.skill) if helps and self.skill else None
        return Push("Support", lit, _SUPPORT, act=act, menu=entries if leads else ())

    def outcome(self) -> list[Piece]:
        part = part_of(self.scene, self.each.id)
        if part.told:
            tone = "plain" if part.successes is None else "good" if part.successes else "bad"
            return [Chip(part.told, tone)]
        hindered = action.impediment(self.each).removeprefix(f"{self.each.name} is ")
        return [Chip(hindered, "warn")] if hindered and not self.scene.over else []

    def line(
        self, modifiers: Sequence[Modifier], state: Cell, tail: Cell, roles: Sequence[Entry] = ()
    ) -> Line:
        each, world = self.each, self.selection.world
        menu = [*roles, Entry("Takes no part", SetPart(scene=self.key, who=each.id, away=True))]
        name = Text(
            each.name, each.side, bold=True, wraps=False, menu=menu, tip="Change their part"
        )
        part = part_of(self.scene, each.id)
        idle = self.scene.over or each.out
        fill = "turn" if self.acting and not idle else ""
        skills = Call(self._choices)
        if not self.skill:
            chosen: list[Piece] = [] if idle else [Chip("Choose a skill", caret=True, menu=skills)]
        else:
            check = action_check(world, Side(each.id, self.skill, modifiers=modifiers))
            chosen = [Chip(f"{self.skill} {check.die}", "info", bold=True, caret=True, menu=skills)]
            # Once they have rolled, the log has the working as it was.
            spent = idle or (part.told and (part.helps or part.successes is not None))
            chosen += [] if spent else parts.working(check)
        chosen += parts.reroll_chips(self.selection.controller, self.key, each.id)[:1]
        return Line([[name], chosen, state], () if idle else tail, fill)

    def _choices(self) -> list[Entry]:
        def choose(skill: str) -> Act:
            return SetPart(scene=self.key, who=self.each.id, skill=skill)

        # A helper may use any skill.
        helps = part_of(self.scene, self.each.id).helps
        return (
            parts.skill_entries(self.selection.world, self.each, choose)
            if helps
            else self.skills(choose)
        )

    @property
    def acting(self) -> bool:
        fight = self.selection.world.fight
        lead = fight.lead_of(self.each.id)
        return lead is not None and lead.id == fight.turn


def joiners(selection: Selection, key: str, scene: GroupScene) -> Entry:
    world = selection.world
    inside = {each.id for each in participants.members(world, scene)}
    entries = [
        Entry(each.name, SetPart(scene=key, who=each.id))
        for each in world.present
        if each.id not in inside and not each.out
    ]
    return Entry("Bring in", children=in_groups(entries))
