"""What Setting Rules let a character buy: Conviction, and High Adventure's borrowed Edges."""

from swtracker.core.commands import Command, Timing
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, quoted
from swtracker.games.savage.combat import active_effects, bennies
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table, World, change
from swtracker.games.savage.stats import abilities, setting_rules, timed_effects

CONVICTION = Timed(name="Conviction", effects={"conviction": 1}, turns=1, moment="start")
MOST_CONVICTION = 99


class SetConviction(Command):
    timing = Timing.ASIDE
    who: str
    count: int
    relative: bool = False

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Conviction"

    def run(self, table: Table) -> None:
        setting_rules.require(table.state, "conviction")
        holder = table.state.cast[self.who]
        tokens = (holder.conviction if self.relative else 0) + self.count
        if tokens < 0:
            raise Refused(f"{holder.name} has only {counted(holder.conviction, 'token')}")
        tokens = min(tokens, MOST_CONVICTION)
        change(table, self.who, conviction=tokens)
        log(
            table,
            "benny",
            "{who} now has {tokens}",
            who=self.who,
            tokens=counted(tokens, "Conviction token"),
        )


class UseConviction(Command):
    timing = Timing.APART
    who: str

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s use of Conviction"

    def run(self, table: Table) -> None:
        setting_rules.require(table.state, "conviction")
        holder = table.state.cast[self.who]
        if not holder.conviction:
            raise Refused(f"{holder.name} has no Conviction token")
        if timed_effects.named(holder, CONVICTION.name):
            raise Refused(f"{holder.name} is already acting with Conviction")
        change(table, self.who, conviction=holder.conviction - 1)
        active_effects.put(table, self.who, CONVICTION)
        working = "An Acing d6 on Trait and damage totals, until their next turn starts"
        log(table, "benny", "{who} acts with Conviction", working, who=self.who)


def offer_more_conviction(table: Table, who: str) -> None:
    """As the turn starts on which it would lapse."""
    holder = table.state.cast[who]
    if timed_effects.named(holder, CONVICTION.name) and bennies.within_reach(table.state, who):
        label = f"{holder.name} spends a Benny to keep Conviction"
        if table.step("conviction", who).offer("conviction", label):
            log(
                table,
                "benny",
                "{who} spends {spent} to keep Conviction for a round",
                who=who,
                spent=bennies.spend(table, who),
            )
            active_effects.put(table, who, CONVICTION.but(turns=2))


class Borrow(Command):
    """High Adventure: a Benny for the use of a Combat Edge, until their turn ends."""

    timing = Timing.APART
    who: str
    edge: str

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s High Adventure"

    def run(self, table: Table) -> None:
        setting_rules.require(table.state, "high-adventure")
        row = abilities.find(self.edge, table.state)
        if not self.edge.strip():
            raise Refused("An Edge is missing")
        if row and row.section != "edge":
            raise Refused(f"{quoted(self.edge)} is not an Edge")
        name = row.name if row else self.edge.strip()
        note = row.summary if row else "The GM applies this Edge"
        spent = bennies.spend(table, self.who)
        active_effects.put(table, self.who, Timed(name=name, ability=True, note=note, turns=1))
        log(
            table,
            "benny",
            "{who} spends {spent} to use {name}",
            note,
            who=self.who,
            spent=spent,
            name=name,
        )
