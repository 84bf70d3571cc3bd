"""A casting as it is declared, and its modifiers, targets, cost and Duration."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from swtracker.core.events import net
from swtracker.core.frozen import EMPTY, Frozen, without
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.games.savage.combat import swarms
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.statblock import Figure, StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.edition import row_for
from swtracker.games.savage.rules.index import Index, Source, entries_of, indexed
from swtracker.games.savage.rules.kinds import BaseRule, Option
from swtracker.games.savage.rules.rows import PowerModifierRow, PowerRow
from swtracker.games.savage.rules.steps import ApplyStep, Effects
from swtracker.games.savage.stats import arcane, choices, known_powers, roll_terms, stats, weapons
from swtracker.games.savage.stats.facts import Chosen, Facts, Match, candidates, has_flag
from swtracker.games.savage.stats.modifiers import modifiers, multiplier

AIMING = ("cover", "light", "called", "drop", "melee", "close", "type")
"""The attack options that bear on a power's hitting, but not on its working."""
MOST_FOR_LIMITATIONS = 2


class Declaration(Frozen):
    who: str
    power: str
    targets: tuple[str, ...] = ()
    """With none, a helpful power rests on the caster."""
    cost: Figure | None = None
    """The whole cost, where it is not the usual one."""
    rounds: Annotated[int, Field(ge=0, le=999)] | None = None
    short: Figure = 0
    """Power Points left unpaid."""
    skill: str = ""
    trait: str = ""
    """The Trait that it raises or lowers."""
    choice: str = ""
    """Whatever else it asks for: a weapon, an Edge, a power, or the library's key of a form."""
    effects: Effects = EMPTY
    """In place of its usual ones."""
    options: Mapping[str, str] = {}
    device: bool = False
    """It is from their arcane device, although they have the power too."""


class Spell(Record):
    declared: Declaration
    row: PowerRow
    """With its whole cost, and its Duration for this caster."""
    facts: Facts
    """Of the arcane roll."""
    kept: tuple[str, ...]
    """Its modifiers and choices, as `with:` facts."""
    modifiers: tuple[PowerModifierRow, ...]
    """The shared ones among them."""
    targets: tuple[str, ...]
    form: StatBlock | None
    spare_limitations: int = 0
    """Those that could not lower its cost, and add to its roll instead."""
    device: Timed | None = None

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def caster(self) -> str:
        return self.declared.who

    @property
    def skill(self) -> str:
        return self.facts.trait

    @property
    def pool(self) -> str:
        """What pays for it, as `arcane.pool` knows it."""
        return self.device.name if self.device else self.skill

    @property
    def dice(self) -> int:
        return max(len(self.targets), 1) if self.row.missiles else 1

    def match(self, world: World, target: str = "") -> Match[BaseRule]:
        """For its steps and their conditions. The roll's own picks are not theirs to ask about."""
        facts = self.facts.but(
            world=world,
            actor=world.cast[self.caster],
            target=world.cast.get(target),
            picks={},
        )
        return Match(BaseRule(), Source(self.row, self.name, facts=self.kept), facts.actor, facts)

    def is_unwelcome(self, world: World, who: str) -> bool:
        allied = world.cast[self.caster].allied_with(world.cast[who])
        return self.row.hostile or (self.row.aim == "either" and not allied)

    def worded(self, text: str) -> str:
        """With each `{option}` replaced by the word that was picked for it."""
        for key, chosen in self.facts.picks.items():
            text = text.replace(f"{{{key}}}", chosen.word)
        return text


def modifier_rows(world: World, row: PowerRow) -> list[PowerModifierRow]:
    """Those that it lists, and then the general ones."""
    every = world.rulebook.modifiers
    listed = [every[each] for each in row.modifiers if each in every]
    return [*listed, *(each for each in every.values() if each.general)]


def rules_of(world: World, row: PowerRow, kept: tuple[str, ...] = (), line: str = "") -> Index:
    rows = (row, *modifier_rows(world, row))
    return indexed(entries_of(Source(each, each.name, line, facts=kept) for each in rows))


def device_for(world: World, cast: Declaration, row: PowerRow) -> Timed | None:
    caster = world.cast[cast.who]
    device = arcane.devices(caster).get(row.name)
    if cast.device and not device:
        raise Refused(f"{caster.name} has no {arcane.device_name(row.name)}")
    return device if cast.device or not known_powers.printed(world, caster, row.name) else None


def skill_for(world: World, cast: Declaration, row: PowerRow, device: Timed | None) -> str:
    """A device that deals damage is shot or thrown. Any other works by its maker's skill."""
    caster = world.cast[cast.who]
    if cast.skill or not device:
        return cast.skill or known_powers.skill(world, caster, cast.power)
    return stats.first_skill(caster, "Shooting", "Athletics") if row.damage else device.skill


def _facts(world: World, cast: Declaration, row: PowerRow) -> Facts:
    caster = world.cast[cast.who]
    shared = (each for each in modifier_rows(world, row) if each.area)
    printed = known_powers.printed(world, caster, cast.power)
    form = world.library.get(cast.choice) if row.asks == "form" else None
    device = device_for(world, cast, row)
    powers = world.rulebook.powers
    twins = (powers.written(key).get("twin") for key in powers)
    known = {
        "power:damage": bool(row.damage),
        "power:heals": any(each.do == "heal" for each in row.steps),
        "power:resisted": bool(row.resisted_by or row.saved_by or row.shaken_off_by),
        "power:area": row.area or any(_is_chosen(each, cast.options) for each in shared),
        "power:ranged": bool(row.range.smarts or row.range.inches) and not row.range.word,
        "power:unlisted": printed is None and not device,
        "power:priced": bool(printed and printed.cost is not None),
        "power:half": bool(printed and "/" not in printed.name and (row.twin or row.id in twins)),
        "power:touch": row.range.word == "touch",
        "power:others": any(who != cast.who for who in cast.targets),
        "power:form": form is not None,
        "power:size": form.size if form else 0,
        "power:wounds": -min(world.cast[cast.targets[0]].wounds, 3) if cast.targets else 0,
        "power:targets": len(cast.targets),
    }
    skill = skill_for(world, cast, row, device)
    rules = rules_of(world, row, line=known_powers.line(printed))
    facts = Facts(world, caster, known=known, trait=skill, lent=(rules,))
    return facts.on(roll_terms.trait_selectors(facts.world, skill))


def _is_chosen(modifier: PowerModifierRow, options: Mapping[str, str]) -> bool:
    return any(each.id in options for each in modifier.options)


def every_option(world: World, cast: Declaration) -> dict[str, Option]:
    """By id, whether or not each suits the casting as it stands."""
    row = known_powers.find(world, world.cast[cast.who], cast.power)
    facts = _facts(world, cast, row)
    return {each.rule.id: each.rule for each in candidates(Option, ("cast",), facts)}


def open_options(world: World, cast: Declaration) -> list[Option]:
    """The power's own modifiers, the general ones that suit it, and the caster's Edges."""
    row = known_powers.find(world, world.cast[cast.who], cast.power)
    facts = _facts(world, cast.but(options=with_usual(world, cast, row)), row)
    return choices.open_to(("cast",), facts)


def with_usual(world: World, cast: Declaration, row: PowerRow) -> dict[str, str]:
    """What was chosen, what follows from the targets, and what is never left out."""
    given, several = dict(without(cast.options, *AIMING)), len(cast.targets) > 1
    foes = not all(world.cast[cast.who].allied_with(world.cast[who]) for who in cast.targets)
    for each in (row, *modifier_rows(world, row)):
        for option in (rule for rule in each.rules if isinstance(rule, Option)):
            if option.usual or (option.for_several and several) or (option.for_foes and foes):
                given.setdefault(option.id, option.usual or option.values[0].word)
    return given


def askable(world: World, row: PowerRow, bearer: Combatant) -> dict[str, str]:
    """What a power's `choice` can be, with the label of each. The first is the likeliest."""
    match row.asks:
        case "weapon":
            return {each.name: each.name for each in weapons.carried(bearer)}
        case "edge":
            edges = (
                e
                for e in world.rulebook.edges.values()
                if e.category == "combat" and not e.replaces
            )
            return {each.name: each.name for each in edges}
        case "form":
            return {key: each.name for key, each in world.library.items() if not each.vehicle}
        case "power":
            return {each.name: each.name for each in reversed(powers_on(world, bearer))}
    return {}


def powers_on(world: World, bearer: Combatant) -> list[Timed]:
    """What can be dispelled, oldest first."""
    passing = (e for e in bearer.effects if e.caster or not e.summons)
    return [each for each in passing if each.caster or known_powers.behind(world, each)]


def _targets(world: World, cast: Declaration, row: PowerRow) -> tuple[str, ...]:
    """A servant needs no target, though one may be raised from the fallen."""
    if row.summons:
        return tuple(who for who in cast.targets if row.asks == "form" and world.cast[who].out)
    return () if row.range.word == "self" else tuple(dict.fromkeys(cast.targets))


def _body(block: StatBlock) -> Combatant:
    return Combatant(id="", name=block.name, side="foe", block=block)


def _price(world: World, row: PowerRow, body: Combatant) -> int:
    if row.swarm_costs and has_flag(body, "swarm", world):
        return row.swarm_costs[("Small", "Medium", "Large").index(swarms.template(body))]
    return row_for(row.size_costs, body.block.size) if row.size_costs else row.cost


def _limited(cost: int, facts: Facts) -> tuple[int, int]:
    """Limitations lower a cost as far as 1. Gives it, and those that are left over."""
    count = max(net(modifiers(("cast:limitations",), facts)), 0)
    saved = min(count, max(cost - 1, 0))
    return cost - saved, min(count - saved, MOST_FOR_LIMITATIONS)


def _cost(row: PowerRow, picks: Mapping[str, Chosen], prices: Sequence[int], area: bool) -> int:
    """`prices` has one for each target."""

    def times(option: Option) -> int:
        other = picks.get(option.cost_for_each)
        return int(other.word) * len(prices) if other and other.word.isdecimal() else 1

    chosen = sum(each.pick.cost * times(each.option) for each in picks.values())
    first, *others = prices
    further = [] if area else others[row.included - 1 :]
    if row.further is None:
        repeated = 0 if row.size_costs else chosen
        return first + chosen + sum(each + repeated for each in further)
    return first + chosen + row.further * len(further)


def resolve(world: World, cast: Declaration) -> Spell:
    """Raises Refused for a modifier or a choice that the power cannot have."""
    caster = world.cast[cast.who]
    row = known_powers.find(world, caster, cast.power)
    given, targets = with_usual(world, cast, row), _targets(world, cast, row)
    for variant in filter(None, map(row.variants.get, given)):
        row = row.but(**variant.model_dump(exclude_unset=True))
    facts = _facts(world, cast.but(options=given), row)
    picks = choices.chosen(("cast",), facts, given, row.name)
    kept = tuple(
        fact for key, each in picks.items() for fact in (f"with:{key}", f"with:{key}:{each.word}")
    )
    if cast.choice and not row.asks:
        raise Refused(f"{row.name} takes no weapon, Edge, form or power")
    form = world.library.get(cast.choice) if row.asks == "form" else None
    if cast.choice and row.asks == "form" and form is None:
        raise Refused("That form is no longer in the library")

    if row.missiles:
        count = Match(BaseRule(), Source(row, row.name, facts=kept), caster, facts).number
        targets = (targets * max(count(row.missiles), 1))[: max(count(row.missiles), len(targets))]
        facts = facts.also({"power:targets": len(targets)})

    bodies = [world.cast[who] for who in targets] or [_body(StatBlock(name=""))]
    prices = [_price(world, row, _body(form) if form else each) for each in bodies]
    area = bool(facts.known["power:area"])
    cost, spare = _limited(max(_cost(row, picks, prices, area), 0), facts)
    factor = multiplier(caster, "duration", world)
    rounds, minutes = (row.duration, row.minutes) if cast.rounds is None else (cast.rounds, 0)
    others = tuple(each for each in row.steps if not isinstance(each, ApplyStep))
    lingers = any(each.do in ("apply", "summon", "transform") for each in row.steps)
    if cast.effects or ((rounds or minutes) and not lingers):
        row = row.but(steps=(*others, ApplyStep(do="apply", effects=cast.effects)))
    row = row.but(
        cost=cost if cast.cost is None else cast.cost,
        duration=min(rounds * factor, 9999),
        minutes=minutes * factor,
        area=area,
    )
    shared = tuple(each for each in modifier_rows(world, row) if _is_chosen(each, given))
    line = known_powers.line(known_powers.printed(world, caster, cast.power))
    facts = facts.also({"power:cost": row.cost}).but(
        picks=picks, lent=(rules_of(world, row, kept, line),)
    )
    return Spell(cast, row, facts, kept, shared, targets, form, spare, device_for(world, cast, row))
