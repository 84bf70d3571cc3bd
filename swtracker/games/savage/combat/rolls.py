"""The Trait rolls that a rule calls for, and rolls on the rulebook's tables."""

from collections.abc import Sequence
from functools import partial

from swtracker.core.dice import read_sum
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given, PlayerPrompt, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.table import Step
from swtracker.core.wording import listed
from swtracker.games.savage.combat import active_effects, night_tally, power_points
from swtracker.games.savage.combat.events import RuleEvent, emit
from swtracker.games.savage.combat.roll_resolution import Call, criticals_in, describing, settle
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.dice.checks import WILD_DIE, Roll, SumCheck, TraitCheck
from swtracker.games.savage.dice.traits import D4, Die
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import choices, roll_terms, stats
from swtracker.games.savage.stats.facts import Facts
from swtracker.games.savage.stats.modifiers import adjustment

UNSKILLED = Modifier(-2, "unskilled", "unskilled")
_UNASKED = Prompt.model_construct(kind="roll", title="")
SELECTORS = {"unshake": "recover:shaken", "unstun": "recover:stunned"}
"""A kind of roll is its selector too, but for these."""


_OPEN_PURPOSES = {
    "attack": "to attack",
    "bleed": "against Bleeding Out",
    "cast": "to cast",
    "soak": "to Soak",
    "unshake": "to recover from Shaken",
    "unstun": "to recover from Stunned",
}
"""By kind of roll. The GM's own wording may name a hidden foe, a poison or a foe's total."""


def for_player(check: TraitCheck, kind: str) -> PlayerPrompt:
    dice = [f"{check.count}×d{check.die.sides}" if check.count > 1 else f"d{check.die.sides}"]
    if check.wild:
        dice.append(f"a d{check.wild} Wild Die")
    dice += ["a d6 to add"] * len(check.bonus_dice)
    title = f"Roll {check.name} {_OPEN_PURPOSES.get(kind, '')}".strip()
    return PlayerPrompt(title=title, dice=listed(dice), critical=True)


def asks(world: World, who: str) -> bool:
    """Whether this character's rolls are made at the table."""
    return world.dice == "table" or (world.dice == "mixed" and world.cast[who].side == "hero")


def trait_check(
    world: World,
    who: str,
    trait: str,
    modifiers: Sequence[Modifier] = (),
    *,
    on: Sequence[str] = (),
    target: int | None = USUAL_TARGET,
    group: bool = False,
    against: str = "",
    cap: str = "",
) -> TraitCheck:
    """`on` is what sort of roll it is, and `against` the foe that it is aimed at."""
    # The forecast asks one World for the same check on each way that a rule can go.
    key = repr((who, trait, modifiers, on, target, group, against, cap))
    if key not in world.memo:
        facts = Facts(world, world.cast[who], world.cast.get(against), trait=trait)
        world.memo[key] = check_for(facts, on, modifiers, group=group, cap=cap, target=target)
    check: TraitCheck = world.memo[key]
    return check


def trait_roll(
    table: Table,
    who: str,
    trait: str,
    purpose: str = "",
    *,
    kind: str = "trait",
    given: Given = USUAL,
    modifiers: Sequence[Modifier] = (),
    target: int | None = USUAL_TARGET,
    group: bool = False,
    on: Sequence[str] = (),
    prompt: str = "roll",
    cap: str = "",
    fumbles: bool = True,
) -> Roll:
    """The caller tells of the roll in its next event. `purpose` follows “Ada rolls Vigor”.

    Without `fumbles`, the caller announces one after it has told of the roll.
    """
    step = table.step(kind, who)
    on = (SELECTORS.get(kind, kind), *on)
    check = trait_check(
        table.state, who, trait, modifiers, on=on, target=target, group=group, cap=cap
    )
    roll = roll_check(table, step, check, purpose, kind=kind, given=given, prompt=prompt)
    use_up(table, who, trait)
    if fumbles:
        announce_fumble(table, roll, Facts(table.state, table.state.cast[who], trait=trait), on)
    return roll


def announce_fumble(table: Table, roll: Roll, facts: Facts, on: Sequence[str] = ()) -> None:
    """For the rules that go by a 1 on the Trait die. A total from the table may hide one."""
    if table.simulation or not (roll.critical or roll.final or 1 in roll.faces):
        return
    said = (f"option:{each.option}" for each in roll.toggles)
    facts = facts.on((*on, *said, *roll_terms.trait_selectors(facts.world, facts.trait)))
    facts = facts.also({"roll:critical": roll.critical})
    emit(table, RuleEvent("fumbled", attacker=facts.actor.id, attack=facts, unsure=roll.final))


def roll_check(
    table: Table,
    step: Step,
    check: TraitCheck,
    purpose: str,
    *,
    kind: str,
    given: Given = USUAL,
    prompt: str = "roll",
    assumed: Sequence[str] = (),
) -> Roll:
    """Roll a check that was worked out after its step was taken."""
    world = table.state
    question = _UNASKED
    if not table.simulation:
        roller = world.cast[step.who]
        question = Prompt(
            kind=prompt,
            title=f"{roller.name} rolls {check.name} {purpose}".strip(),
            subject=roller.name,
            for_player=for_player(check, kind),
            assumed=(*([check.name] if stats.assumed(roller, check.name) else []), *assumed),
        )
        question = describing(question, check)
    roll = settle(
        step, Call(check, kind, question, asks(world, step.who), criticals_in(world)), given
    )
    spared = [use for each in roll.toggles for use in each.spares]
    active_effects.use(table, (each for each in check.uses if each not in spared))
    pay_for(table, step.who, roll, check.name)
    night_tally.roll(table, step.who, kind, check.name, roll.total)
    return roll


def pay_for(table: Table, who: str, roll: Roll, trait: str = "") -> None:
    """What its toggles and free rerolls cost."""
    active_effects.use(table, roll.uses)
    if points := sum(each.cost for each in roll.toggles):
        power_points.pay(table, who, points, trait)


def use_up(table: Table, who: str, trait: str, against: str = "") -> None:
    """Drop the effects that were good for the one roll just made."""
    active_effects.drop(
        table,
        who,
        lambda each: each.once and not _for_damage(each) and stats.applies(each, trait, against),
    )


def _for_damage(effect: Timed) -> bool:
    return bool(effect.effects.keys() & {"damage", "melee_damage"}) and (
        "trait" not in effect.effects
    )


def table_roll(
    table: Table,
    who: str,
    name: str,
    count: int,
    sides: int,
    *,
    aces: bool = False,
    own: bool = False,
) -> int:
    """The bare sum of dice for one of the rulebook's tables. It is the GM's, unless their `own`."""
    step = table.step(name.lower().replace(" ", "-"), who)
    dice = f"{count if count > 1 else ''}d{sides}"
    check = SumCheck(read_sum(dice + ("!" if aces else "")))
    title = f"{name} for {table.state.cast[who].name}" if who else name
    question = Prompt(kind="table", title=title, detail=f"The sum of {dice}")
    own = own and not table.from_format_1
    if own:
        question = question.but(for_player=PlayerPrompt(title="Roll on a table", dice=dice))
    asked = asks(table.state, who) if own else table.state.dice == "table"
    total = settle(step, Call(check, "", question, asked)).total
    if total < count or (total > count * sides and not aces):
        raise Refused(f"{dice} gives {count} to {count * sides}, not {total}")
    return total


def _wild_die(facts: Facts, group: bool) -> int:
    steps = adjustment(("wild-die", "group-roll") if group else ("wild-die",), facts).steps
    return Die.of(WILD_DIE).stepped(steps).sides


def check_for(
    facts: Facts,
    on: Sequence[str],
    modifiers: Sequence[Modifier] = (),
    *,
    target: int | None = USUAL_TARGET,
    group: bool = False,
    cap: str = "",
) -> TraitCheck:
    """`cap` is a skill whose die it cannot exceed."""
    world, combatant, name = facts.world, facts.actor, facts.trait
    die = stats.trait(combatant, name, world)
    if cap and die:
        limit = stats.trait(combatant, cap, world)
        if limit is None or limit.height < die.height:
            die, name = limit, f"{name} (capped by {cap})"
    terms = partial(roll_terms.of_trait, on=on, more=(*([] if die else [UNSKILLED]), *modifiers))
    made, selectors = terms(facts), (*roll_terms.trait_selectors(world, facts.trait), *on)
    return TraitCheck(
        name,
        (die or D4).stepped(made.steps),
        _wild_die(facts, group) if combatant.wild_card or group else 0,
        tuple(sorted(made.modifiers, key=lambda each: each != UNSKILLED)),
        target,
        count=1 + max(made.dice, 0),
        bonus_dice=tuple(cause for _, cause in made.bonus_dice),
        uses=(*made.uses, *choices.uses(facts)),
        rerolls=roll_terms.rerolls(selectors, facts),
        toggles=roll_terms.toggles(selectors, facts, terms),
    )


def rounds_roll(table: Table, who: str, name: str, dice: str, unit: int) -> int:
    """A time such as `2d6` or `3`, in units of so many rounds."""
    if dice.isdecimal():
        return int(dice) * unit
    parsed = read_sum(dice)
    total = sum(table_roll(table, who, name, each.count, each.sides) for each in parsed.terms)
    return (total + parsed.bonus) * unit
