"""Meeting hazards, and being rid of them."""

from collections.abc import Iterator
from typing import TypeVar

from swtracker.core.commands import Command, Timing
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed
from swtracker.games.savage.actions.healing.treatment import Treatment
from swtracker.games.savage.model.clock import HAZARD_KEYS, Exposure, HazardKey
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes.hazards import ailments, exposure, rules

T = TypeVar("T")
_NAME_IT = "; to cure a disease or a poison, name it"


def _one_roll_each(rollers: list[T], given: Given) -> Iterator[tuple[T, Given]]:
    """Typed results are one for each, in order."""
    if len(rollers) > 1 and given.values and len(given.values) != len(rollers):
        raise Refused(f"Expected {counted(len(rollers), 'roll')}, not {len(given.values)}")
    for index, each in enumerate(rollers):
        own = given.values[index : index + 1] if len(rollers) > 1 else given.values
        yield each, given.but(values=own)


def _names(world: World, whom: tuple[str, ...]) -> str:
    return listed((world.cast[who].name for who in whom), most=3)


class Expose(Command):
    whom: tuple[str, ...]
    hazard: HazardKey
    exposure: Exposure = Exposure()
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{self.hazard} for {_names(state, self.whom)}"

    def run(self, table: Table) -> None:
        if not self.whom:
            raise Refused("There is nobody to face the hazard")
        rules.require_known_options(self.hazard, self.exposure)
        for who, given in _one_roll_each(list(self.whom), self.roll):
            rules.begin(table, exposure.Case(who, self.hazard, self.exposure), given)


class RollHazard(Command):
    """Make the next roll now. With no hazard named, one round of all that go by the round."""

    whom: tuple[str, ...]
    hazard: HazardKey | None = None
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{self.hazard or 'hazard'} roll"

    def run(self, table: Table) -> None:
        people = [table.state.cast[who] for who in self.whom]
        cases = [
            case for each in people for case in exposure.cases(each) if rules.rolls_again(case)
        ]
        owed = [(case.who, case.key) for case in cases if self.hazard in (None, case.key)]
        urgent = [(each.id, key) for each in people for key in exposure.by_the_round(each)]
        if not owed:
            raise Refused(
                f"No {self.hazard or 'hazard'} roll is owed; `hazard KIND WHO` starts one"
            )
        for (who, key), given in _one_roll_each(owed if self.hazard else urgent or owed, self.roll):
            rules.again(table, who, key, given)


class EndHazard(Command):
    """A disease or a poison is cured only if it is named."""

    timing = Timing.APART
    whom: tuple[str, ...]
    hazard: HazardKey | None = None

    def label(self, state: World) -> str:
        return f"end of the {self.hazard or 'hazards'}"

    def run(self, table: Table) -> None:
        cases = [case for who in self.whom for case in exposure.cases(table.state.cast[who])]
        wanted = [self.hazard] if self.hazard else set(HAZARD_KEYS) - {"disease", "poison"}
        ending = [case for case in cases if case.key in wanted]
        if not ending:
            raise Refused(
                f"There is no {self.hazard or 'hazard'} to end"
                + (_NAME_IT if cases and not self.hazard else "")
            )
        for case in ending:
            rules.end(table, case)


class TreatAilment(Treatment):
    ailment: HazardKey | None = None
    """Left out, it is the most pressing."""

    def label(self, state: World) -> str:
        return f"treatment of {state.cast[self.who].name}"

    def run(self, table: Table) -> None:
        ailments.treat(table, self, self.ailment)
