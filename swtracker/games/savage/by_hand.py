"""Setting Wounds, Fatigue and statuses by hand. No rolls follow."""

from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed
from swtracker.games.savage import conditions, figures, timed
from swtracker.games.savage.clock import timers
from swtracker.games.savage.combatant import FATIGUE_LIMIT, Condition
from swtracker.games.savage.editions import edition_of
from swtracker.games.savage.effect_kinds import Effect
from swtracker.games.savage.world import Table, World, change, tell

FATIGUE_NAMES = ("free of Fatigue", "Fatigued", "Exhausted", "Incapacitated by Fatigue")
FEVER = "Fever"
"""The effect on someone whom a failure to heal has Incapacitated."""


def set_wounds(table: Table, who: str, wounds: int) -> None:
    """More than they can carry Incapacitates; any fewer puts them back on their feet."""
    patient = table.state.cast[who]
    limit = figures.wound_limit(patient, table.state)
    change(table, who, wounds=min(wounds, limit), incapacitated=wounds > limit)
    if wounds > limit:
        conditions.drop_out(table, who)
    elif patient.incapacitated:
        conditions.lose(table, who, "bleeding-out", "unconscious")
        timed.drop(table, who, lambda each: Effect.DYING in each.effects or each.name == FEVER)
        if recap := table.state.recap:
            # A new fall calls for a new roll in the aftermath.
            table.state = table.state.but(recap=recap.but(fates=without(recap.fates, who)))
    if wounds > patient.wounds or not wounds:
        timers.restart_golden_hour(table, who)
    if not wounds:
        timers.clear(table, who, timers.HEALING)
    if wounds <= limit:
        timers.clear(table, who, timers.WAKING)
    if wounds < patient.wounds or not wounds:
        left = (i for i in patient.injuries if i.lasts == "permanent" or i.wound <= wounds)
        change(table, who, injuries=tuple(left), seared=min(patient.seared, wounds))


def tire(table: Table, who: str, levels: int = 1, working: str = "", source: str = "") -> None:
    """Fatigue gained or, with a negative number, lost: first from this source, then the newest."""
    sources = [*timers.fatigue_sources(table.state.cast[who]), *[source] * levels][:FATIGUE_LIMIT]
    for _ in range(min(-levels, len(sources))):
        sources.pop(sources.index(source) if source and source in sources else -1)
    level = len(sources)
    change(table, who, fatigue=level)
    timers.set_fatigue_sources(table, who, tuple(sources))
    if levels > 0:
        timers.allow_treatment(table, who, source)
    tell(table, who, f"is {FATIGUE_NAMES[level]}", working)
    conditions.drop_out(table, who)


class SetWounds(Command):
    timing = Timing.ASIDE
    who: str
    count: int
    relative: bool = False

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Wounds"

    def run(self, table: Table) -> None:
        patient = table.state.cast[self.who]
        wounds = patient.wounds + self.count if self.relative else self.count
        if wounds < 0 and not patient.incapacitated:
            raise Refused(f"{patient.name} has only {counted(patient.wounds, 'Wound')}")
        if self.relative and self.count >= 0 and patient.incapacitated:
            wounds = figures.wound_limit(patient, table.state) + 1
        set_wounds(table, self.who, max(wounds, 0))
        now = table.state.cast[self.who]
        if now.incapacitated:
            tell(table, self.who, "is Incapacitated" if now.wild_card else "is out")
        else:
            back = "is back up, with" if patient.incapacitated else "now has"
            tell(table, self.who, f"{back} {counted(now.wounds, 'Wound')}")


class SetFatigue(Command):
    timing = Timing.ASIDE
    who: str
    count: int
    relative: bool = False
    source: str = ""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Fatigue"

    def run(self, table: Table) -> None:
        patient = table.state.cast[self.who]
        level = patient.fatigue + self.count if self.relative else self.count
        if level < 0:
            raise Refused(f"{patient.name} has only {counted(patient.fatigue, 'level')} of Fatigue")
        tire(table, self.who, level - patient.fatigue, self.source, self.source)


class SetStatus(Command):
    timing = Timing.ASIDE
    who: str
    gains: tuple[Condition, ...] = ()
    loses: tuple[Condition, ...] = ()

    def label(self, state: World) -> str:
        names = listed(map(conditions.title, self.gains + self.loses), most=3)
        return f"{names} on {state.cast[self.who].name}"

    def run(self, table: Table) -> None:
        edition = edition_of(table.state)
        for name in self.gains:
            if table.state.cast[self.who].block.vehicle and name in ("shaken", "stunned"):
                raise Refused(f"A vehicle is never {conditions.title(name)}")
            if name not in edition.conditions:
                raise Refused(f"{edition.title} has no {conditions.title(name)} status")
        for name in self.loses:
            conditions.erase(table, self.who, name)
        bearer = table.state.cast[self.who]
        for name in self.loses:
            if name in conditions.current(bearer, table.state):
                tell(table, self.who, f"is still {conditions.title(name)}")
            else:
                tell(table, self.who, f"is no longer {conditions.title(name)}")
        if self.gains:
            tell(table, self.who, f"is {listed(map(conditions.title, self.gains))}")
        for name in self.gains:
            conditions.gain(table, self.who, name)
