"""Everything about an attack that can be known before the dice. Nothing here rolls or changes."""

from swtracker.core.dice import Term
from swtracker.core.events import Modifier, net
from swtracker.core.frozen import without
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.actions.attacks import declaration
from swtracker.games.savage.actions.attacks.declaration import Declaration
from swtracker.games.savage.actions.attacks.situation import WILD_ATTACK, Situation, selectors
from swtracker.games.savage.combat import action, damage_rolls, rolls
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.dice.checks import Roll, SumCheck, TraitCheck
from swtracker.games.savage.dice.traits import D6
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import FlagRule
from swtracker.games.savage.stats import chase_attacks, crews, stats, timed_effects, weapons
from swtracker.games.savage.stats.defenses import Damage
from swtracker.games.savage.stats.facts import matching
from swtracker.games.savage.stats.modifiers import adjustment
from swtracker.games.savage.stats.weapons import Style

MOST_RATE = 6
BANDS = {"short": 0, "medium": 1, "long": 2, "extreme": 3}


class Blow(Record):
    """What a hit does."""

    damage: SumCheck | None
    """None for a touch, or a weapon that deals no damage."""
    with_raise: SumCheck | None
    carries: Damage
    """Its AP and the rest, with a total of 0."""

    def times(self, factor: int) -> "Blow":
        usual, raised = (
            each and each.but(factor=each.factor * factor)
            for each in (self.damage, self.with_raise)
        )
        return Blow(usual, raised, self.carries)


class Shot(Record):
    """One die of an attack, or one of those under its template."""

    target: str
    number: int
    """Parry, or 4."""
    modifiers: tuple[Modifier, ...]
    cover: int
    """How much of the penalty an obstacle accounts for."""
    blow: Blow


class Plan(Record):
    style: Style
    check: TraitCheck
    """Its modifiers and target number are those of the first shot."""
    against: str
    """What that number is, as `Parry 6` or `4`."""
    shots: tuple[Shot, ...]
    ammunition: int
    """The shots that it uses, or 0 if the weapon's are not counted."""
    warnings: tuple[str, ...]
    assumed: tuple[str, ...]
    against_each: bool = False
    """One roll is held against each shot's own number."""
    sure: bool = False
    """It fills its template with no roll to hit."""
    whole_turn: bool = False

    def total_at(self, index: int, roll: Roll) -> int:
        if self.against_each:
            return roll.total + net(self.shots[index].modifiers) - net(self.check.modifiers)
        return roll.totals[index]


def situation(
    world: World, attack: Declaration, target: str, *, suppressive: bool = False
) -> Situation:
    style = declaration.style_of(world, attack)
    if world.fight.chase:
        known = chase_attacks.options(world, attack.who, target, style, attack.options)
        attack = attack.but(options={**known, **attack.options})
    picks = declaration.picks(world, attack, style, target)
    return Situation(
        world, world.cast[attack.who], world.cast[target], style, picks, 1, suppressive
    )


def plan(world: World, attack: Declaration, *, suppressive: bool = False) -> Plan:
    """Raises Refused for an attack that cannot be made."""
    if not attack.targets:
        raise Refused("An attack needs a target")
    first = situation(world, attack, attack.targets[0], suppressive=suppressive)
    style, dice = first.style, _dice(first, len(attack.targets))
    ammunition = _ammunition(first, rate_of_fire(first, 1) if suppressive else dice)
    _require_possible(first, ammunition)
    one_roll = style.area or first.against_each
    targets = tuple(dict.fromkeys(attack.targets)) if one_roll else (attack.targets * dice)[:dice]
    situations = {who: _turned_on(first, attack, who).but(dice=dice) for who in targets}
    checks = {who: _check(at, attack.modifier) for who, at in situations.items()}
    shots = tuple(_shot(situations[who], checks[who], attack) for who in targets)
    lead = shots[0]
    shifts = () if one_roll else tuple(net(s.modifiers) - net(lead.modifiers) for s in shots)
    check = checks[lead.target].but(
        target=lead.number, count=dice, shifts=shifts if any(shifts) else ()
    )
    if suppressive:
        # It is aimed at the middle of the template, and each target has their own cover.
        middle = first.but(picks=without(first.picks, "cover"))
        check = _check(middle, attack.modifier, at_target=False).but(target=USUAL_TARGET)
    assumed = []
    if against_parry(first) and stats.assumed(first.target, "Parry"):
        assumed.append("Parry")
    if style.weapon in weapons.STAND_INS:
        assumed.append("damage")
    return Plan(
        style,
        check,
        f"Parry {lead.number}" if against_parry(first) else str(lead.number),
        shots,
        ammunition,
        _warnings(situations[lead.target]),
        tuple(assumed),
        first.against_each,
        style.area and first.has_flag("no-attack-roll"),
        style.weapon.natural and first.has_flag("whole-turn"),
    )


def _turned_on(first: Situation, attack: Declaration, target: str) -> Situation:
    """Each target has their own cover and, in a chase, their own range."""
    world = first.world
    if world.fight.chase:
        chase_attacks.require(world, attack.who, target, first.style, attack.options)
    if target == first.target.id:
        return first
    return situation(world, attack, target, suppressive=first.suppressive)


def _dice(at: Situation, targets: int) -> int:
    if at.style.area or at.against_each:
        return 1
    dice = rate_of_fire(at, targets) if at.style.ranged else 1
    if not at.plain:
        dice += max(adjustment(selectors(at.style), at.facts).dice, 0)
    if targets > dice:
        has = counted(dice, "die", "dice")
        raise Refused(f"This attack has {has} for {targets} targets; an area attack hits them all")
    return dice


def _ammunition(at: Situation, rate: int) -> int:
    if not (at.style.ranged and at.style.weapon.shots):
        return 0
    edition = at.world.edition
    if at.suppressive:
        return edition.suppressing_shots(rate)
    return edition.ammunition(rate) * at.figure("shots").factor


def _require_possible(at: Situation, needed: int) -> None:
    attacker, weapon = at.attacker, at.style.weapon
    action.require_standing(attacker)
    if at.extreme and not at.aimed:
        raise Refused("A shot at Extreme range needs Aim")
    if "desperate" in at.picks and timed_effects.named(attacker, WILD_ATTACK):
        raise Refused(f"{attacker.name} is making a Wild Attack, which rules out a Desperate one")
    left = weapons.shots_left(attacker, weapon)
    if left is not None and left < needed:
        has = counted(left, "shot")
        raise Refused(f"{weapon.name} has {has} left, and this takes {needed}; reload it first")


def _warnings(at: Situation) -> tuple[str, ...]:
    return action.warnings(at.facts, ("action", *selectors(at.style)))


def against_parry(at: Situation) -> bool:
    return not at.style.area and ("melee" in at.picks or not at.style.ranged)


def band(at: Situation) -> int:
    """0 at Short range, up to 3 at Extreme."""
    return BANDS[at.picks["range"].word] if "range" in at.picks else 0


def _number(at: Situation) -> int:
    return stats.parry(at.target, at.world) if against_parry(at) else USUAL_TARGET


def to_hit(at: Situation) -> TraitCheck:
    """The roll alone, with every die at one target."""
    dice = _dice(at, 1)
    at = at if dice == at.dice else at.but(dice=dice)
    return _check(at).but(target=_number(at), count=dice)


def _shot(at: Situation, check: TraitCheck, attack: Declaration) -> Shot:
    cover = 0
    if "obstacle" in at.picks:
        exposed = _check(at.but(picks=without(at.picks, "cover")), attack.modifier)
        cover = max(net(exposed.modifiers) - net(check.modifiers), 0)
    return Shot(at.target.id, _number(at), check.modifiers, cover, blow(at, attack.damage_modifier))


def blow(at: Situation, modifier: int = 0) -> Blow:
    style, weapon, picks = at.style, at.style.weapon, at.picks
    types = [*style.types, *(word for word in ("magic", "weakness") if word in picks)]
    if any(each.caster and each.weapon == weapon.name for each in at.attacker.effects):
        types.append("magic")
    if "type" in picks:
        types = [picks["type"].word, *(t for t in types if t not in ("cutting", "piercing"))]
    huge = stats.gargantuan(at.attacker) or at.has_flag("heavy-weapons")
    carries = Damage(
        total=0,
        attacker=at.attacker.id,
        ap=max(weapon.ap + net(at.figure("ap").modifiers), 0),
        heavy=weapon.heavy or huge or "heavy" in picks,
        nonlethal="nonlethal" in picks or at.has_flag("nonlethal"),
        severs=bool(at.picks) and bool(matching(FlagRule, ("severing",), at.facts)),
        types=(*types, *(["area"] if style.area else [])),
        obstacle=int(picks["obstacle"].word) if style.area and "obstacle" in picks else 0,
        location=picks["called"].pick.location if "called" in picks else "torso",
    )
    if not weapon.damage or "touch" in picks:
        return Blow(None, None, carries)
    by_range = _damage(at).split("/")
    if style.slugs and (len(by_range) > 1 or "slugs" in picks):
        by_range = [weapons.SLUG_DAMAGE]
    dice = by_range[min(band(at), len(by_range) - 1)]
    on = ("damage:ranged" if style.ranged else "damage:melee",)
    check = damage_rolls.check_for(at.facts, dice, on, [Modifier(modifier, "")])
    if style.area and not at.world.edition.area_raise_die:
        return Blow(check, check, carries)
    raise_die = Term(1, D6.stepped(net(at.figure("raise-die").modifiers)).sides, explodes=True)
    raised = check.dice.but(terms=(*check.dice.terms, raise_die))
    return Blow(check, check.but(dice=raised), carries)


def _damage(at: Situation) -> str:
    """A power that wields the weapon has a Strength of its own."""
    weapon = at.style.weapon
    for each in at.picks.values():
        if each.option.strength:
            return weapon.damage.replace("Str", each.option.strength[0])
    return weapons.damage_of(at.world, at.attacker, weapon)


def _check(at: Situation, modifier: int = 0, *, at_target: bool = True) -> TraitCheck:
    on = ("action", *selectors(at.style))
    facts = at.facts_to_hit if at_target else at.facts.but(target=None)
    on_horseback = at.style.skill == "Fighting" and crews.mount_of(at.world, at.attacker.id)
    own = [*(at.exposure if at_target else ()), Modifier(modifier, "")]
    return rolls.check_for(facts, on, own, cap="Riding" if on_horseback else "")


def rate_of_fire(at: Situation, targets: int) -> int:
    """Naming several targets asks for a die for each, unless the options say how many."""
    if "rof" in at.picks:
        return int(at.picks["rof"].word)
    if at.plain or any("rof" in each.option.excludes for each in at.picks.values()):
        return 1
    usual = min(max(at.style.weapon.rof, 1), MOST_RATE)
    faster = net(at.figure("rate-of-fire").modifiers) if at.picks else 0
    least = net(at.figure("least-rate-of-fire").modifiers) if usual > 1 else 1
    return usual + faster if faster else min(max(targets, least), usual)
