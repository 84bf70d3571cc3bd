"""What is so at the moment of a roll or an event, and which rules therefore apply."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar, cast

from msgspec import field

from swtracker.core.record import Record
from swtracker.games.savage.dice.checks import Use
from swtracker.games.savage.dice.traits import CORE_SKILLS, attribute_named, names_trait
from swtracker.games.savage.model.career import RANKS, rank_named, stated_career
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules import own_text
from swtracker.games.savage.rules.index import Entry, Index, Source
from swtracker.games.savage.rules.kinds import (
    ActionRule,
    BaseRule,
    FlagRule,
    IgnoreRule,
    ModifierRule,
    NoteRule,
    Option,
    Pick,
    RerollRule,
    TriggerRule,
    WarningRule,
)
from swtracker.games.savage.rules.predicates import SUBJECTS, Amount, Predicate, all_hold
from swtracker.games.savage.rules.spelling import slug
from swtracker.games.savage.rules.vocabulary import Flag
from swtracker.games.savage.stats import (
    abilities,
    counters,
    crews,
    derived,
    gear,
    held_rules,
    statuses,
    things,
    timed_effects,
)
from swtracker.games.savage.stats.line_facts import Line

R = TypeVar("R", bound=BaseRule)
LIMITED_ACTION = "limited action"
MOST_NESTED_FLAGS = 3
"""A flag's condition can ask about a flag, even about itself."""

_KINDS: dict[type[BaseRule], str] = {
    ModifierRule: "modifier",
    IgnoreRule: "ignore",
    FlagRule: "flag",
    Option: "option",
    RerollRule: "reroll",
    ActionRule: "action",
    TriggerRule: "trigger",
    NoteRule: "note",
    WarningRule: "warning",
}
_PEOPLE: dict[str, Callable[[World, Combatant], int]] = {
    "wild-card": lambda world, each: each.wild_card,
    "hero": lambda world, each: each.side == "hero",
    "out": lambda world, each: each.out,
    "wounds": lambda world, each: each.wounds,
    "old-wounds": lambda world, each: each.golden_hour_over,
    "fatigue": lambda world, each: each.fatigue,
    "bennies": lambda world, each: each.bennies,
    "armor": lambda world, each: each.block.armor,
    "size": lambda world, each: each.block.size,
    "card": lambda world, each: card.rank if (card := world.card_of(each.id)) else 0,
    "joker": lambda world, each: each.id in world.cast and world.has_joker(each.id),
    "mounted": lambda world, each: bool(crews.mount_of(world, each.id)),
    "shield": lambda world, each: gear.shield_parry(world.rulebook, each.block),
    "reach": lambda world, each: max((w.reach for w in each.block.weapons), default=0),
    "natural-weapons": lambda world, each: any(w.natural for w in each.block.weapons),
}


class Chosen(NamedTuple):
    option: Option
    pick: Pick

    @property
    def word(self) -> str:
        return self.pick.word


class Facts(Record):
    world: World
    actor: Combatant
    """Who rolls, or whose figure it is."""
    target: Combatant | None = None
    known: Mapping[str, int] = field(default_factory=dict)
    """The facts that belong to this moment alone, such as `attack:area`."""
    trait: str = ""
    picks: Mapping[str, Chosen] = field(default_factory=dict)
    lent: tuple[Index, ...] = ()
    """Rules that the actor has for this roll only, such as those of a power being cast."""
    weapon: str = ""
    """The name of the one in use."""
    depth: int = 0

    def also(self, known: Mapping[str, int]) -> "Facts":
        return self.but(known={**self.known, **known})

    def on(self, selectors: Iterable[str]) -> "Facts":
        return self.also(dict.fromkeys(selectors, 1))


class Match(Record, Generic[R]):
    """One character's rule, seen against the facts of the moment."""

    rule: R
    source: Source
    owner: Combatant
    facts: Facts

    @property
    def label(self) -> str:
        return self.rule.label or self.source.name

    @property
    def key(self) -> str:
        return self.rule.key or self.source.key or self.source.row.id

    @property
    def use(self) -> Use:
        name = self.label
        if isinstance(self.rule, Option | ActionRule):
            name = counted_as(self.facts.world, self.rule, name)
        return Use(self.owner.id, name, self.rule.limit)

    @property
    def is_spent(self) -> bool:
        used = timed_effects.times_used(self.facts.world, self.use) if self.rule.limit else 0
        return used >= self.rule.uses

    def holds(self, predicates: Iterable[Predicate]) -> bool:
        return all_hold(predicates, self.value)

    def number(self, amount: Amount) -> int:
        return amount if isinstance(amount, int) else self.value(amount)

    def value(self, fact: str) -> int:
        facts = self.facts
        if fact in facts.known:
            return facts.known[fact]
        if fact in self.source.facts:
            return _kept_number(fact, self.source.facts)
        family, _, rest = fact.partition(":")
        if family in SUBJECTS:
            person = {"self": self.owner, "attacker": facts.actor, "target": facts.target}[family]
            return int(_about(person, rest, facts)) if person else 0
        match family:
            case "option":
                return _option(facts.picks, rest)
            case "setting":
                return facts.world.rule(rest)
            case "line":
                line = Line(self.source, self.owner.block, facts.world.rulebook)
                return line.fact(rest, facts.known, facts.weapon, facts.target or facts.actor)
            case "counter":
                return counters.value(facts.world, rest, self.owner)
            case "round":
                return facts.world.fight.round
            case "chase":
                return facts.world.fight.chase is not None
        match fact:
            case "joker-dealt":
                return any(row.card and row.card.joker for row in facts.world.fight.rows.values())
            case "untrained":
                return not _is_trained(facts)
            case "named-trait":
                return names_trait(self.source.line, facts.trait)
            case "effect:age":
                return max(facts.world.fight.round, 1) - self.source.since
            case "effect:by-target":
                return facts.target is not None and facts.target.id == self.source.by
            case "effect:amount":
                return self.source.amount
            case "effect:weapon":
                weapon = self.source.for_weapon
                return not weapon or f"weapon-name:{slug(weapon)}" in facts.known
            case "effect:on-weapon":
                return bool(self.source.for_weapon)
            case "effect:by-attacker":
                return self.source.by == facts.actor.id
            case "raises":
                return max(facts.known.get("successes", 0) - 1, 0)
            case "effect:trait":
                return self.source.trait.casefold() in ("", facts.trait.casefold())
        return 0


def counted_as(world: World, rule: Option | ActionRule, label: str) -> str:
    """Limited actions share one use a turn. In early printings each has its own."""
    shared = rule.key and (rule.key != LIMITED_ACTION or world.edition.limited_actions)
    return rule.key if shared else label


def _is_trained(facts: Facts) -> bool:
    actor, trait = facts.actor, facts.trait
    core = actor.side == "hero" and facts.world.edition.core_skills and trait in CORE_SKILLS
    return core or bool(attribute_named(trait) or derived.skill(actor.block, trait))


def _option(picks: Mapping[str, Chosen], name: str) -> int:
    """`cover:light` is whether that was picked, and `gang` is the number that was."""
    option_id, _, word = name.partition(":")
    if option_id not in picks:
        return 0
    picked = picks[option_id].word
    if word:
        return word == picked
    return int(picked) if picked.isdecimal() else 1


def _kept_number(fact: str, kept: Iterable[str]) -> int:
    """`with:size` is 3 where `with:size:3` was kept too."""
    words = (each.removeprefix(f"{fact}:") for each in kept)
    return next((int(word) for word in words if word.isdecimal()), 1)


def _about(person: Combatant, fact: str, facts: Facts) -> int:
    world = facts.world
    if fact in _PEOPLE:
        return _PEOPLE[fact](world, person)
    family, _, name = fact.partition(":")
    match family:
        case "target":
            return facts.target is not None and person.id == facts.target.id
        case "attacker":
            return person.id == facts.actor.id
        case "has":
            return any(
                name in (row.id, row.replaces) for row in abilities.known(person.block, world)
            )
        case "is":
            nested = Facts(world, person, depth=facts.depth + 1)
            return facts.depth < MOST_NESTED_FLAGS and bool(matching(FlagRule, (name,), nested))
        case "used":
            row = world.fight.row_of.get(person.id)
            used = (*world.fight.used, *(row.used if row else ()))
            return f"{person.id}-{name}" in map(slug, used)
        case "ally":
            return any(e.name == name for ally in allies_of(person, world) for e in ally.statuses)
        case "immune":
            immunities = matching(FlagRule, ("immunity",), Facts(world, person))
            return any(own_text.says(each.source.line, name) for each in immunities)
        case "ridden":
            return crews.mount_of(world, facts.actor.id) == person.id
        case "carries":
            held = (each for each in things.all_of(person).values() if each.number)
            return any(own_text.says(e.gear or e.name, name) for e in held if not e.weapon)
        case "counter":
            return counters.value(world, name, person)
        case "acted":
            row = world.fight.row_of.get(person.id)
            return bool(world.fight.round and row and person.id in row.acted)
        case "below":
            return _is_below(person, name.title())
        case "under":
            return any(name in (slug(e.rule), e.row.partition(".")[2]) for e in person.effects)
    return fact in statuses.current(person, world)


def _is_below(person: Combatant, rank: str) -> bool:
    """Few foes are given a Rank, and one who has none is held to none."""
    career = stated_career(person.block, person.career)
    ranked = (
        person.side == "hero" or career.count or rank_named(person.block.figures.get("Rank", ""))
    )
    return bool(ranked) and rank in RANKS[RANKS.index(career.rank) + 1 :]


def _reaches(leader: Combatant, entry: Entry, world: World, ally: Combatant) -> bool:
    if entry.rule.to == "troops":
        return commands(leader, ally, world)
    return leader.id != ally.id and leader.allied_with(ally)


def candidates(kind: type[R], selectors: Sequence[str], facts: Facts) -> list[Match[R]]:
    """The actor's, their allies' and the target's rules on these selectors, whatever they ask."""
    world, actor, target, name = facts.world, facts.actor, facts.target, _KINDS[kind]
    own = held_rules.looked_up(world, actor, name, "self", selectors, facts.lent)
    found = [(actor, each) for each in own] if own else []
    if reaching := held_rules.for_allies(world):
        for selector in selectors:
            if led := reaching.get((name, selector)):
                found += [(who, each) for who, each in led if _reaches(who, each, world, actor)]
    if target and (theirs := held_rules.looked_up(world, target, name, "attackers", selectors)):
        found += [(target, each) for each in theirs]
    if not found:
        return []
    against = ("", target.id if target else "")
    if len(found) > len(own):
        # A rule on two of the selectors is found twice.
        found = list({(owner.id, id(each)): (owner, each) for owner, each in found}.values())
    return [
        Match(cast(R, rule), source, owner, facts)
        for owner, (rule, source) in found
        if source.against in against
    ]


def matching(kind: type[R], selectors: Sequence[str], facts: Facts) -> list[Match[R]]:
    """Those whose conditions hold, and that are not used up."""
    found = candidates(kind, selectors, facts)
    return found and [e for e in found if e.holds(e.rule.when) and not e.is_spent]


def flags(combatant: Combatant, flag: Flag, world: World) -> list[Match[FlagRule]]:
    return matching(FlagRule, (flag,), Facts(world, combatant))


def has_flag(combatant: Combatant, flag: Flag, world: World) -> bool:
    return bool(flags(combatant, flag, world))


def commands(leader: Combatant, ally: Combatant, world: World) -> bool:
    """Whether Leadership Edges reach. With no map, all are in range until the GM says not."""
    row = world.fight.row_of.get(ally.id)
    if leader.id == ally.id or not leader.allied_with(ally) or ally.block.vehicle:
        return False
    if row is None or row.out_of_command:
        return False
    return not ally.wild_card or has_flag(leader, "leads-wild-cards", world)


def allies_of(person: Combatant, world: World) -> list[Combatant]:
    return [e for e in world.present if e.id != person.id and e.allied_with(person) and not e.out]
