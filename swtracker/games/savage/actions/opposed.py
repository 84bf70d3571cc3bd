"""Opposed rolls, and Support."""

from collections.abc import Mapping, Sequence

from msgspec import field

from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, signed
from swtracker.games.savage.combat import action, active_effects, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import Roll, TraitCheck
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.stats import choices, roll_terms, stats
from swtracker.games.savage.stats.facts import Chosen, Facts, has_flag
from swtracker.games.savage.stats.modifiers import modifiers

SUPPORT = "Support"
# What the prompt says that the roll is for, and the log's sentence.
_CONTESTS = {
    "oppose": ("against {target}", "{who} rolls {trait} against {target}: {verdict}"),
    "test": ("to Test {target}", "{who} rolls {trait} to Test {target}: {verdict}"),
    "grapple": ("to grapple {target}", "{who} rolls {trait} to grapple {target}: {verdict}"),
    "crush": ("to crush {target}", "{who} rolls {trait} to crush {target}: {verdict}"),
    "push": ("to Push {target}", "{who} rolls {trait} to Push {target}: {verdict}"),
    "escape": ("to break free", "{who} rolls {trait} to break free: {verdict}"),
}


class Side(Record):
    who: str
    trait: str
    given: Given = USUAL
    modifiers: Sequence[Modifier] = ()
    dice: int = 1
    """Of several, only the best counts."""
    on: tuple[str, ...] = ()
    """What sort of roll it is, if not the usual one for its side."""
    picks: Mapping[str, Chosen] = field(default_factory=dict)


def at_several(world: World, side: Side, sort: str, count: int) -> Side:
    """With the option that lets one roll reach so many, such as Work the Room."""
    if count < 2:
        return side
    actor = world.cast[side.who]
    facts = Facts(world, actor, trait=side.trait)
    offered = choices.open_to(
        (sort,), facts.on(roll_terms.trait_selectors(facts.world, side.trait))
    )
    option = next((each for each in offered if each.for_several), None)
    if option is None:
        raise Refused(f"{actor.name} has no Edge that lets this roll reach more than one")
    toggles = tuple(each for each in side.given.toggles if each != option.id)
    picks = {option.id: Chosen(option, option.values[0])}
    return side.but(picks=picks, given=side.given.but(toggles=toggles))


def action_check(world: World, side: Side, target: str = "", on: Sequence[str] = ()) -> TraitCheck:
    """A Trait roll that takes an action, and may be aimed at someone."""
    own = [*side.modifiers, Modifier(side.given.modifier, "")]
    facts = Facts(world, world.cast[side.who], world.cast.get(target), {}, side.trait, side.picks)
    check = rolls.check_for(facts, ("action", *on), own)
    return check.but(count=check.count + side.dice - 1)


def warnings(world: World, side: Side, target: str, on: Sequence[str]) -> tuple[str, ...]:
    actor, foe = world.cast[side.who], world.cast.get(target)
    known = {"attack:size-difference": stats.sizes_bigger(foe, actor, world)} if foe else {}
    facts = Facts(world, actor, foe, known, side.trait, side.picks)
    return action.warnings(facts, (*roll_terms.trait_selectors(world, side.trait), "action", *on))


def act(table: Table, side: Side, purpose: str, kind: str, target: str = "") -> Roll:
    """The caller tells of the roll in its next event."""
    step = table.step(kind, side.who)
    action.require_standing(table.state.cast[side.who])
    check = action_check(table.state, side, target, side.on or (kind,))
    # Breaking free is what the Bound may do.
    if purpose != _CONTESTS["escape"][0]:
        action.warn(table, side.who, warnings(table.state, side, target, side.on or (kind,)))
    given = side.given.but(modifier=0)
    roll = rolls.roll_check(table, step, check, purpose, kind=kind, given=given)
    action.spend(table, side.who)
    rolls.use_up(table, side.who, side.trait, target)
    return roll


def contest(table: Table, actor: Side, defender: Side, aim: str, kind: str = "test") -> int:
    """The actor's successes. They finish first, and the defender rolls only if they made a 4."""
    ours = challenge(table, actor, (defender.who,), aim, kind)
    return max(resist(table, actor.who, ours, defender, aim), 0) if ours.successes else 0


def _shown(roll: Roll) -> str:
    return str(roll.total) if roll.successes else roll.verdict


class Oppose(Command):
    who: str
    trait: str
    defender: str
    defender_trait: str
    roll: Given = USUAL
    against: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s opposed roll"

    def run(self, table: Table) -> None:
        actor = Side(self.who, self.trait, self.roll)
        defender = Side(self.defender, self.defender_trait, self.against)
        contest(table, actor, defender, "oppose", "trait")


def lend(table: Table, who: str, trait: str, bonus: int) -> int:
    """Add to the Support that someone has for a Trait, and give the total."""
    world = table.state
    total = bonus + support_held(world.cast[who], trait)
    most = 99 if trait.casefold() == "strength" else arithmetic.MOST_SUPPORT
    total = max(min(total, most), -99)
    effect = Timed(name=SUPPORT, effects={"trait": total}, trait=trait, quiet=True)
    # With no turns to time it, it is good for one roll.
    active_effects.put(table, who, effect.but(turns=1, once=not world.fight.round))
    return total


class Support(Command):
    who: str
    trait: str
    ally: str
    ally_trait: str
    roll: Given = USUAL
    others: tuple[str, ...] = ()
    """More allies, for one who has a die for each."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s Support"

    def side(self, world: World) -> Side:
        """Raises Refused if the helper has too few dice."""
        count = 1 + len(self.others)
        own = modifiers(("support-received",), Facts(world, world.cast[self.ally]))
        side = at_several(world, Side(self.who, self.trait, self.roll, own), "support", count)
        dice = action_check(world, side, on=("support",)).count
        if count > dice:
            raise Refused(f"This roll has {counted(dice, 'die', 'dice')} for {count} allies")
        return side

    def run(self, table: Table) -> None:
        allies = (self.ally, *self.others)
        if self.who in allies:
            raise Refused("Support is for someone else's roll")
        helped = f"{listed(table.state.cast[who].name for who in allies)}'s {self.ally_trait}"
        roll = act(table, self.side(table.state), f"to Support {helped}", "support")
        # With dice to spare, the best are used.
        totals = roll.totals if len(allies) == len(roll.totals) else sorted(roll.totals)[::-1]
        for ally, total in zip(allies, totals, strict=False):
            self._help(table, ally, roll.but(totals=(total,)))

    def _help(self, table: Table, ally: str, roll: Roll) -> None:
        bonus = table.state.edition.support(roll.successes, roll.critical)
        total = lend(table, ally, self.ally_trait, bonus) if bonus else 0
        if not bonus:
            message = "{who} fails to Support {target}'s {trait}"
        elif total == bonus:
            message = "{who} adds {bonus} to {target}'s {trait}"
        else:
            message = "{who} adds {bonus} to {target}'s {trait}, for {total} in all"
        log(
            table,
            "action",
            message,
            roll.working,
            who=self.who,
            target=ally,
            trait=self.ally_trait,
            bonus=signed(bonus),
            total=signed(total),
        )


def support_held(combatant: Combatant, trait: str) -> int:
    had = (
        e for e in combatant.effects if (e.rule, e.trait.casefold()) == (SUPPORT, trait.casefold())
    )
    return sum(each.effects["trait"] for each in had)


def _sort(aim: str) -> str:
    """The selector of a contest."""
    return {"oppose": "opposed", "crush": "grapple", "escape": "grapple"}.get(aim, aim)


def challenge(table: Table, actor: Side, foes: Sequence[str], aim: str, kind: str = "test") -> Roll:
    """The first half of an opposed roll."""
    if actor.who in foes:
        raise Refused("An opposed roll is against someone else")
    purpose, message = _CONTESTS[aim]
    purpose = purpose.format(target=listed(table.state.cast[who].name for who in foes))
    actor = actor.but(on=("opposed", _sort(aim), *actor.on))
    ours = act(table, actor, purpose, kind, foes[0] if len(foes) == 1 else "")
    log(
        table,
        "opposed",
        message,
        ours.working,
        who=actor.who,
        target=foes,
        trait=actor.trait,
        verdict=_shown(ours),
    )
    return ours


def resist(table: Table, actor: str, ours: Roll, defender: Side, aim: str) -> int:
    """The second half. Gives the actor's successes or, below zero, the defender's."""
    theirs = rolls.trait_roll(
        table, defender.who, defender.trait, f"to resist {ours.total}",
        kind="resist", given=defender.given, modifiers=defender.modifiers, target=None,
        on=("opposed", f"resist:{_sort(aim)}", *defender.on),
    )  # fmt: skip
    world, total = table.state, theirs.total_against(ours)
    stubborn = [has_flag(world.cast[who], "wins-ties", world) for who in (actor, defender.who)]
    tied = total == ours.total
    wins = arithmetic.opposed(ours.total, total - (tied and stubborn == [True, False]))
    wins *= bool(ours.successes)
    if wins > 1:
        message = "{who} resists with {trait}: {verdict}, and loses by {raises}"
    elif wins:
        message = "{who} resists with {trait}: {verdict}, and loses"
    elif tied and not (world.edition.defender_wins_ties or stubborn == [False, True]):
        message = "{who} resists with {trait}: {verdict}, and ties, so nobody wins"
    else:
        message = "{who} resists with {trait}: {verdict}, and wins"
    log(
        table,
        "opposed",
        message,
        theirs.working,
        who=defender.who,
        target=actor,
        trait=defender.trait,
        verdict=theirs.verdict,
        raises=counted(wins - 1, "raise"),
    )
    return wins or (0 if theirs.critical else -arithmetic.opposed(total, ours.total))
