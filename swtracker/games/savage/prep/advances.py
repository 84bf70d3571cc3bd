"""Taking an Advance, and taking it back.

These are timed as edits of the sheet are, so that under an open prompt they keep their order.
"""

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, quoted
from swtracker.games.savage.combat import arrivals
from swtracker.games.savage.combat.block_changes import carried_over
from swtracker.games.savage.combat.log import Name, log
from swtracker.games.savage.dice.traits import D4, attribute_named
from swtracker.games.savage.model.career import Advance, AdvanceKind, Career, with_career
from swtracker.games.savage.model.statblock import Feature, StatBlock
from swtracker.games.savage.model.world import Table, World, change
from swtracker.games.savage.prep import advance_effects, advance_rules, party
from swtracker.games.savage.stats import derived, stats, visibility

MOST_ADVANCES = 999


def skill_names(world: World, block: StatBlock) -> list[str]:
    """Their own skills, and then the rest of the edition's."""
    new = (name for name in world.rulebook.skill_names if not derived.skill(block, name))
    return [*block.skills, *new]


def edge_names(world: World) -> list[str]:
    """Those that the tracker knows of. Any other name is as good."""
    return sorted(row.name for row in world.rulebook.edges.values())


def _set(table: Table, who: str, block: StatBlock, career: Career) -> None:
    before = table.state.cast[who].block
    for each in arrivals.squadmates(table.state, who):
        own = carried_over(before, block, each.block)
        own = advance_effects.with_figures_moved(table.state, each.block, own)
        change(table, each.id, block=with_career(own, career), career=career)


def _name(world: World, who: str) -> str:
    party.member(world, who)
    return party.unit_name(world, tuple(arrivals.squadmates(world, who)))


def _log_name(world: World, who: str) -> Name:
    row, called = world.fight.row_of.get(who), _name(world, who)
    return Name((who,), called, visibility.name(world, row.id) if row else called)


class TakeAdvance(Command):
    """For a hero or a follower. A squad Advances as one."""

    timing = Timing.CORRECTION
    who: str
    kind: AdvanceKind
    names: tuple[str, ...]
    anyway: bool = False
    """The GM allows it, whatever the rules say."""

    def label(self, state: World) -> str:
        return f"Advance for {_name(state, self.who)}"

    def run(self, table: Table) -> None:
        world = table.state
        each = party.member(world, self.who)
        for name in self.names if self.kind == "skill" else ():
            # A core skill goes up from d4, though the sheet leaves it out.
            if stats.is_core_skill(each, name, world) and not derived.skill(each.block, name):
                each = each.but(block=each.block.but(skills={**each.block.skills, name: D4}))
        block, advance = self._bought(world, each.block, each.career.count + 1)
        rule = advance_rules.objection(world, each, self.kind, self.names)
        if rule and not self.anyway:
            raise Refused(f"{rule}. To overrule that, add “anyway”")
        history = (
            *each.career.history,
            advance.but(overruled=rule, awarded=each.advances_owed > 0),
        )
        change(table, self.who, advances_owed=max(each.advances_owed - 1, 0))
        career = Career(count=advance.number, history=history)
        _set(table, self.who, block, career)
        message = "{who} Advances: {advance}"
        if career.rank != each.career.rank:
            message = "{who} Advances: {advance}, and is now {rank}"
        working = f"Advance {advance.number}" + (f". Overruled: {rule}" if rule else "")
        who = _log_name(world, self.who)
        log(table, "advance", message, working, who=who, advance=advance.text, rank=career.rank)

    def _bought(self, world: World, block: StatBlock, number: int) -> tuple[StatBlock, Advance]:
        if number > MOST_ADVANCES:
            raise Refused(f"Nobody has more than {MOST_ADVANCES} Advances")
        if not 1 <= len(self.names) <= (2 if self.kind == "skill" else 1):
            raise Refused("An Advance buys one Edge, attribute or Hindrance, or one or two skills")
        name = arrivals.checked_name(self.names[0])
        advance = Advance(number=number, kind=self.kind, names=self.names, text=name)
        if self.kind == "edge":
            block = advance_effects.with_figures_of(world, block, advance, 1)
            return block.but(edges=(*block.edges, Feature(name=name))), advance
        if self.kind == "hindrance":
            had = next((each for each in block.hindrances if each.name == name), None)
            if had is None:
                raise Refused(f"{block.name} has no Hindrance called {quoted(name)}")
            left = advance_rules.lessened(had)
            kept = (left if each is had else each for each in block.hindrances)
            text = f"{name} {'lessened to Minor' if left else 'bought off'}"
            block = block.but(hindrances=tuple(filter(None, kept)))
            return block, advance.but(text=text, bought_off=had)
        raised = []
        for name in map(arrivals.checked_name, self.names):
            attribute = attribute_named(name)
            if bool(attribute) != (self.kind == "attribute"):
                raise Refused(f"{quoted(name)} is {'' if attribute else 'not '}an attribute")
            block = advance_effects.stepped(block, name, 1)
            die = block.attributes[attribute] if attribute else derived.skill(block, name)
            raised.append(f"{name} {die}")
        return block, advance.but(text=listed(raised))


class TakeBackAdvance(Command):
    """The latest one, however long ago it was taken."""

    timing = Timing.CORRECTION
    who: str

    def label(self, state: World) -> str:
        return f"taking back of {_name(state, self.who)}'s Advance"

    def run(self, table: Table) -> None:
        world = table.state
        each, name = party.member(world, self.who), _name(world, self.who)
        if not each.career.history:
            raise Refused(f"{name} has no Advance on record to take back")
        *earlier, last = each.career.history
        change(table, self.who, advances_owed=each.advances_owed + last.awarded)
        career = Career(count=max(each.career.count - 1, 0), history=tuple(earlier))
        _set(table, self.who, advance_effects.reverted(world, each.block, last), career)
        who = _log_name(world, self.who)
        log(table, "advance", "{who} gives back an Advance: {advance}", who=who, advance=last.text)


class SetAdvances(Command):
    """The count alone, for a sheet that already has them. Any record above it is dropped."""

    timing = Timing.CORRECTION
    who: str
    count: int

    def label(self, state: World) -> str:
        return f"count of {_name(state, self.who)}'s Advances"

    def run(self, table: Table) -> None:
        each = party.member(table.state, self.who)
        if not 0 <= self.count <= MOST_ADVANCES:
            raise Refused(f"The count of Advances is from 0 to {MOST_ADVANCES}")
        _set(table, self.who, each.block, each.career.at(self.count))
        log(table, "library", "{standing}", who=self.who, standing=_standing(table.state, self.who))


def _standing(world: World, who: str) -> str:
    career = world.cast[who].career
    return f"{_name(world, who)} is {career.rank}, with {counted(career.count, 'Advance')}"


class ShowAdvances(Command):
    timing = Timing.QUERY
    who: str

    def label(self, state: World) -> str:
        return f"{_name(state, self.who)}'s Advances"

    def run(self, table: Table) -> None:
        table.tell(_standing(table.state, self.who))
        for past in table.state.cast[self.who].career.history:
            table.tell(
                f"{past.number}. {past.text}", past.overruled and f"Overruled: {past.overruled}"
            )


class ShowEdges(Command):
    timing = Timing.QUERY
    who: str

    def label(self, state: World) -> str:
        return f"the Edges for {_name(state, self.who)}"

    def run(self, table: Table) -> None:
        offers = advance_rules.edges_for(table.state, party.member(table.state, self.who))
        open_to = [row for row, lack in offers if not lack]
        unmet = {row.name: lack for row, lack in offers if lack}
        table.step("edges").conclude({"edges": [row.name for row in open_to], "unmet": unmet})
        table.tell(f"{_name(table.state, self.who)} qualifies for {counted(len(open_to), 'Edge')}")
        for row in open_to:
            table.tell(row.name, row.summary)
