"""One individual: a stat block, and what play has done to them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from swtracker.core.frozen import EMPTY, Frozen
from swtracker.games.savage.model.career import Career
from swtracker.games.savage.model.chase import VehicleState
from swtracker.games.savage.model.clock import HazardState, Minutes
from swtracker.games.savage.model.night import Amount
from swtracker.games.savage.model.statblock import Figure, Shift, StatBlock
from swtracker.games.savage.rules.index import Entry, Index
from swtracker.games.savage.rules.rulebook import Rulebook
from swtracker.games.savage.rules.steps import Effects
from swtracker.games.savage.rules.vocabulary import Condition, Location, Moment

Side = Literal["hero", "ally", "foe"]
SIDES: tuple[Side, ...] = ("hero", "ally", "foe")
FATIGUE_LIMIT = 3
"""The level of Fatigue that Incapacitates."""


class Status(Frozen):
    name: Condition
    turns: Figure | None = None
    """How many starts or ends of the bearer's turns it has left; None if it has no timer."""
    moment: Moment = "end"
    cause: Condition | None = None
    lasting: bool = False
    """It is one of the campaign's own that outlasts a fight."""


class Injury(Frozen):
    location: Location
    effect: str = ""
    """The attribute that it lowers by a die type, or the Hindrance that it gives."""
    lasts: Literal["permanent", "until healed", "a day"] = "until healed"
    wound: Figure = 1
    """Unless it is permanent, it goes once they have fewer Wounds than this."""
    hours: Figure = 0
    """How long it has been rested."""


class Shape(Frozen):
    """What someone in another form goes back to."""

    block: StatBlock
    taken: StatBlock
    """The form as they took it, so that changes made since can be kept."""


class Timed(Frozen):
    """A passing effect: the GM's own, a running power, or what an action leaves behind."""

    name: str
    effects: Effects = EMPTY
    trait: str = ""
    """The one Trait that a Trait effect is for; empty for all."""
    against: str = ""
    """The one foe that it counts against."""
    note: str = ""
    turns: Figure | None = None
    """How many starts or ends of the bearer's turns it has left."""
    last_round: Figure | None = None
    moment: Literal["start", "end", "round"] = "end"
    once: bool = False
    """The first roll that it applies to uses it up."""
    lasting: bool = False
    """It outlasts the fight."""
    quiet: bool = False
    """Its end is not worth a line in the log."""
    ability: bool = False
    """It lends the row of the ability table that has its name."""
    caster: str = ""
    duration: Figure = 0
    """A power's base Duration, for its upkeep."""
    cure: Shift = 0
    """If they are dying of it, the modifier to the Healing roll that saves them."""
    source: str = ""
    """Whose doing it is, if it is not a power that they keep running."""
    since: Figure = 0
    """The round in which a rule put it on."""
    row: str = ""
    """The row whose `lasting` rules it brings, as `power.blind`."""
    facts: tuple[str, ...] = ()
    """What was so when it was put on, for those rules to ask."""
    amount: Shift = 0
    """For those rules too."""
    modifiers: tuple[str, ...] = ()
    """The power modifiers whose `lasting` rules it brings as well."""
    does: str = ""
    """For its chip."""
    weapon: str = ""
    """The one weapon that it is on."""
    lends: str = ""
    """The name of an Edge."""
    summons: bool = False
    """Its bearer is here only while it lasts."""
    shape: Shape | None = None
    """The body that it gives them."""
    skill: str = ""
    """What a power was cast with, whose pool pays for its upkeep."""
    minutes: Minutes = 0
    """A power's base Duration, if the clock times it. Any other effect starts again for so long."""
    ends_at: Minutes | None = None
    locks: Figure = 0
    """The Power Points of its source that do not return while it lasts."""
    device: str = ""
    """It is an arcane device of this power. What it `locks` is what it holds."""
    during: Condition = ""
    """It ends with this status."""
    custom: bool = False
    """The GM put it on, and chose its name."""

    @property
    def rule(self) -> str:
        """The rule that it stands for, such as Aim. A name that someone typed stands for none."""
        return "" if self.custom or self.caster or self.ability else self.name


class Passing(Frozen):
    """The part of someone's state that belongs to one fight."""

    statuses: tuple[Status, ...] = ()
    effects: tuple[Timed, ...] = ()
    grappling: tuple[str, ...] = ()


class Combatant(Frozen):
    id: str
    name: str
    side: Side
    block: StatBlock
    number: Figure | None = None
    """Their number in a squad."""
    follows: str = ""
    """The hero that an ally belongs to."""
    career: Career = Career()
    wounds: Figure = 0
    fatigue: Annotated[int, Field(ge=0, le=FATIGUE_LIMIT)] = 0
    bennies: Figure = 0
    incapacitated: bool = False
    statuses: tuple[Status, ...] = ()
    injuries: tuple[Injury, ...] = ()
    effects: tuple[Timed, ...] = ()
    points_spent: Figure = 0
    other_points_spent: Mapping[str, Figure] = EMPTY
    """From the pool of each Arcane Background after their first, by its skill."""
    points_over: Figure = 0
    """Power Points beyond their maximum, which are spent first."""
    summoned: bool = False
    own_shape: Shape | None = None
    conviction: Figure = 0
    counters: Mapping[str, Figure] = EMPTY
    """By id, those that have moved from where they started."""
    items: Mapping[str, Amount] = EMPTY
    """By name. A count here replaces the one on their stat block."""
    advances_owed: Figure = 0
    """Awarded, and not yet spent."""
    fired: Mapping[str, Figure] = {}
    """The shots gone from each weapon since it was loaded."""
    grappling: tuple[str, ...] = ()
    treated_by: tuple[str, ...] = ()
    """The healers who have had their one attempt at the present Wounds."""
    golden_hour_over: bool = False
    unregenerable_wounds: Figure = 0
    """The Wounds that Regeneration cannot heal."""
    hazard_state: HazardState = HazardState()
    vehicle_state: VehicleState = VehicleState()
    base_wealth_die: Literal[4, 6, 8, 10, 12] | None = None
    """The sides of their usual Wealth die, if the GM has set it."""
    wealth_die: Literal[0, 4, 6, 8, 10, 12] | None = None
    """The sides of their Wealth die, while it is not the usual one. 0 is broke."""

    @property
    def wild_card(self) -> bool:
        return self.block.wild_card

    @property
    def out(self) -> bool:
        fallen = self.incapacitated or self.fatigue >= FATIGUE_LIMIT
        return fallen or (bool(self.statuses) and (self.has("dead") or self.has("unconscious")))

    @property
    def owes_body(self) -> bool:
        """Whether a power brought them here or changed their form, or has just stopped doing so."""
        return bool(self.summoned or self.own_shape) or any(e.shape for e in self.effects)

    @property
    def past_harm(self) -> bool:
        """Whether more damage would change nothing: they are dead, or a fallen Extra."""
        return self.has("dead") or (self.incapacitated and not self.wild_card)

    def allied_with(self, other: "Combatant") -> bool:
        """Heroes and their allies are one side, and foes are the other."""
        return (self.side == "foe") == (other.side == "foe")

    def has(self, name: Condition) -> bool:
        """Whether they have the status itself. `conditions.current` adds the implied ones."""
        return bool(self.statuses) and any(status.name == name for status in self.statuses)

    @cached_property
    def all_rules_by_book(self) -> dict[Rulebook, tuple[Index, ...]]:
        """Where `held_rules.personal` keeps its answers."""
        return {}

    @cached_property
    def lookups(self) -> dict[object, tuple[Entry, ...]]:
        """Where `held_rules.looked_up` keeps its answers. Those with the same rules share them."""
        if self.effects or self.injuries or self.counters:
            return {}
        alike = (self.side, *[each.name for each in self.statuses])
        return self.block.lookups.setdefault(alike, {})

    @cached_property
    def rules_by_book(self) -> dict[Rulebook, Index]:
        """Where `held_rules.own` keeps its answers."""
        return {}
