"""Casting a power: its plan, its roll and its cost."""

from swtracker.core.commands import Command
from swtracker.core.events import Modifier, net, spelled
from swtracker.core.prompts import AUTO, USUAL, Given
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed
from swtracker.games.savage.actions.attacks import attack
from swtracker.games.savage.actions.powers import backlash, in_chase, outcome, running, spells
from swtracker.games.savage.actions.powers.spells import AIMING, Declaration, Spell
from swtracker.games.savage.combat import action, fatigue, holding, power_points, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import Roll, TraitCheck
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.kinds import ON, FlagRule, Option
from swtracker.games.savage.stats import arcane, known_powers, stats, weapons
from swtracker.games.savage.stats.facts import matching
from swtracker.games.savage.stats.modifiers import adjustment

FAILURE_COST = 1
POINTLESS_UPKEEP = -1
"""For each running power, under No Power Points."""


class Cast(Command, Declaration):
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s {self.power}"

    def run(self, table: Table) -> None:
        _cast(table, self)


class Plan(Record):
    spell: Spell
    check: TraitCheck
    payable: int
    """The Power Points that a success takes."""
    warnings: tuple[str, ...] = ()


def options_for(world: World) -> list[Option]:
    return [option for word in AIMING if (option := world.rulebook.common_option(word))]


def can_short(world: World) -> bool:
    return world.edition.shorting and not world.rule("no-power-points")


def plan(world: World, cast: Cast) -> Plan:
    """Rolls nothing. Raises Refused for a power that cannot be cast."""
    caster, edition, spell = world.cast[cast.who], world.edition, spells.resolve(world, cast)
    row, pointless = spell.row, world.rule("no-power-points")
    _require_possible(world, cast, spell)
    short = min(cast.short, row.cost)
    payable = 0 if pointless else row.cost - short
    if not arcane.can_pay(world, caster, payable, spell.pool):
        has = counted(arcane.pool(world, caster, spell.pool).left, "Power Point")
        hint = "; Shorting casts it for less" if edition.shorting and not spell.device else ""
        payer = f"The {spell.pool}" if spell.device else caster.name
        raise Refused(f"{payer} has {has}, and {row.name} takes {payable}{hint}")
    upkeep = POINTLESS_UPKEEP if pointless else edition.upkeep_penalty
    modifiers = [
        Modifier(spell.spare_limitations, "Limitations"),
        Modifier(-short, "Shorting"),
        Modifier(-((row.cost + 1) // 2) if pointless else 0, "No Power Points"),
        Modifier(upkeep * len(running.of(world, cast.who)), "powers kept up"),
        Modifier(cast.roll.modifier, ""),
    ]
    facts = spell.facts.but(target=world.cast.get(_foe(world, spell)))
    on = ("action", "cast", *(["opposed"] if row.resisted_by else []))
    check = rolls.check_for(facts, on, modifiers).but(count=spell.dice)
    return Plan(spell, _by_its_maker(world, spell, check), payable, _warnings(world, spell))


def _by_its_maker(world: World, spell: Spell, check: TraitCheck) -> TraitCheck:
    """A device that needs no skill of its user has the die of whoever made it."""
    device = spell.device
    if not (device and device.skill == spell.skill and device.source in world.cast):
        return check
    if (die := stats.trait(world.cast[device.source], device.skill, world)) is None:
        return check
    skilled = tuple(each for each in check.modifiers if each != rolls.UNSKILLED)
    return check.but(die=die, modifiers=skilled)


def _require_possible(world: World, cast: Cast, spell: Spell) -> None:
    caster, row = world.cast[cast.who], spell.row
    action.require_standing(caster)
    if caster.has("bound"):
        raise Refused(f"{caster.name} cannot cast while Bound")
    if cast.short and not can_short(world):
        raise Refused("This campaign's rules have no Shorting")
    if cast.short and spell.device:
        raise Refused("A device cannot be Shorted")
    if "die_type" in row.effects and not cast.trait:
        raise Refused(f"{row.name} needs a Trait, as in `trait Fighting`")
    if cast.trait and not any(world.rulebook.effects[e].of_one_trait for e in row.effects):
        raise Refused(f"A Trait has no bearing on {row.name}")
    if row.hostile and (row.damage or row.asks == "trait") and not cast.targets:
        raise Refused(f"{row.name} needs a target, as in `on Thug`")
    if wrong := [word for word in cast.options if word in AIMING and not row.damage]:
        raise Refused(f"The option {wrong[0]} has no bearing on {row.name}")
    if row.damage and spell.targets:
        outcome.aimed(world, spell, spell.targets[0])  # It refuses options that cannot be.


def _foe(world: World, spell: Spell) -> str:
    """The one against whom the roll is made. A power that deals damage is aimed afterwards."""
    alone = len(spell.targets) == 1 and not (spell.row.damage or spell.row.area)
    return spell.targets[0] if alone and spell.is_unwelcome(world, spell.targets[0]) else ""


def _warnings(world: World, spell: Spell) -> tuple[str, ...]:
    found = action.warnings(spell.facts, ("action", "cast"))
    if not world.fight.chase:
        return found
    times = adjustment(("cast:range",), spell.match(world).facts).factor
    doubts = (
        in_chase.power_warning(world, spell.caster, e, spell.row, times) for e in spell.targets
    )
    return tuple(dict.fromkeys(filter(None, (*found, *doubts))))


def touch(cast: Cast, who: str) -> attack.Attack:
    roll = AUTO if cast.roll.kind == AUTO.kind else USUAL
    fists = weapons.FISTS.name
    return attack.Attack(
        who=cast.who, targets=(who,), weapon=fists, options={"touch": ON}, roll=roll
    )


def _cast(table: Table, cast: Cast) -> None:
    spell = plan(table.state, cast).spell
    if spell.row.touches and spell.targets:
        foes = [who for who in spell.targets if spell.is_unwelcome(table.state, who)]
        missed = [who for who in foes if not attack.resolve(table, touch(cast, who))]
        cast = cast.but(targets=tuple(who for who in spell.targets if who not in missed))
        if not cast.targets or table.state.cast[cast.who].out:
            log(
                table,
                "power",
                "{who} does not cast {power}",
                "It takes a Touch",
                who=cast.who,
                power=spell.name,
            )
            return
    spell, roll, working = _roll(table, cast)
    if working and not _is_countered(table, spell, working):
        spell = spell.but(facts=spell.facts.also({"roll:one": 1 in roll.faces}))
        outcome.take_effect(table, spell, working)
    rolls.announce_fumble(table, roll, spell.match(table.state).facts, ("cast",))
    if roll.successes:
        backlash.follow(table, cast.who, roll, critical=False, skill=spell.skill)


def _counters(world: World, spell: Spell) -> list[Cast]:
    """The Dispel of each of the caster's foes who could interrupt with it."""
    fight, caster = world.fight, world.cast[spell.caster]
    if not fight.current or fight.lead_of(caster.id) != fight.current:
        return []
    return [
        Cast(who=foe.id, power=row.name, targets=(caster.id,))
        for foe in world.standing_foes(caster)
        if foe.block.powers and not action.impediment(foe)
        if (lead := fight.lead_of(foe.id)) and holding.may_act(lead, world)
        for row in known_powers.known(world, foe)
        if row.dispels
        and arcane.can_pay(world, foe, row.cost, known_powers.skill(world, foe, row.name))
    ]


def _is_countered(table: Table, spell: Spell, theirs: Roll) -> bool:
    for counter in _counters(table.state, spell):
        who = counter.who
        label = f"{table.state.cast[who].name} counters it with {counter.power}"
        if not (answer := table.step("counter", who).offer("counter", label)):
            continue
        # The offer's button is the GM's, but the roll may be a player's.
        given = USUAL if answer.roll == AUTO else answer.roll
        holding.Interrupt(row=table.state.fight.row_of[who].id, roll=given).run(table)
        if table.state.fight.lead_of(who) == table.state.fight.current:
            return _counter(table, counter, spell, theirs)
    return False


def _counter(table: Table, counter: Cast, spell: Spell, theirs: Roll) -> bool:
    """The roll that cast the power is the one to beat."""
    dispel, roll, ours = _roll(table, counter)
    if ours is None:
        return False
    facts = dispel.match(table.state).facts.also({"power:foreign": dispel.skill != spell.skill})
    hindrances = adjustment(("cast:hostile",), facts).modifiers
    wins = bool(arithmetic.opposed(ours.total + net(hindrances), theirs.total))
    message = "{who} counters {power}" if wins else "{who} fails to counter {power}"
    working = f"{ours.total}{spelled(hindrances)} against {theirs.total}"
    log(table, "power", message, working, who=counter.who, target=spell.caster, power=spell.name)
    if roll.successes:
        backlash.follow(table, counter.who, roll, critical=False, skill=dispel.skill)
    return wins


def _roll(table: Table, cast: Cast) -> tuple[Spell, Roll, Roll | None]:
    """Rolls and pays. The last is the roll by which the power works, if it does."""
    who = cast.who
    step = table.step("cast", who)
    planned = plan(table.state, cast)
    spell, check = planned.spell, planned.check
    given = cast.roll.but(modifier=0)
    roll = rolls.roll_check(table, step, check, f"for {spell.name}", kind="cast", given=given)
    log(
        table,
        "power",
        "{who} casts {power} on {target}: {verdict}"
        if spell.targets
        else "{who} casts {power}: {verdict}",
        " · ".join(filter(None, (roll.working, _chosen(spell), *planned.warnings))),
        who=who,
        target=tuple(dict.fromkeys(spell.targets)),
        power=spell.name,
        verdict=roll.verdict,
    )
    bought = any(each.cost for each in roll.toggles)
    caster = table.state.cast[who]
    if (
        bought
        and roll.successes
        and not arcane.can_pay(table.state, caster, planned.payable, spell.pool)
    ):
        raise Refused(f"{caster.name} cannot pay for both that and {spell.name}")
    return spell, roll, pay(table, cast, planned, roll)


def pay(table: Table, cast: Cast, planned: Plan, roll: Roll) -> Roll | None:
    """The action, the points and any Backlash. Gives the roll by which the power works, if any."""
    who, spell = cast.who, planned.spell
    action.spend(table, who, whole_turn=bool(matching(FlagRule, ("whole-turn",), spell.facts)))
    rolls.use_up(table, who, planned.check.name, _foe(table.state, spell))
    mishap = backlash.Mishap(who, spell.row, planned.payable, spell.skill)
    critical = roll.critical or bool(cast.short and not roll.successes)
    if roll.successes:
        facts = spell.match(table.state).facts.also({"successes": roll.successes})
        saved = adjustment(("cast:refund",), facts).modifiers
        why = listed(each.cause for each in saved) if saved else ""
        power_points.charge(table, who, max(planned.payable - net(saved), 0), spell.pool, why)
        return roll
    if critical and backlash.is_dynamic(table.state) and not spell.device:
        works = backlash.dynamic(table, mishap)
        return roll.but(totals=(12,), critical=False) if works else None
    power_points.charge(table, who, min(planned.payable, FAILURE_COST), spell.pool)
    if not spell.device:
        backlash.follow(table, who, roll, critical, spell.skill)
    elif critical:
        fatigue.tire(table, who, 1, f"A Critical Failure with the {spell.pool}")
    return None


def _chosen(spell: Spell) -> str:
    chosen = (each.pick for each in spell.facts.picks.values())
    return ", ".join(each.label for each in chosen if not (each.add or each.plain))
