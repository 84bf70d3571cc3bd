"""Damage, from the number to Shaken, Wounds, Soak and Incapacitation."""

from swtracker.core.commands import Command
from swtracker.core.play import Addition, Play, Reply, Respond
from swtracker.core.prompts import USUAL, Answer, Choice, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, signed
from swtracker.games.savage import arithmetic, bennies, conditions, damage_types, defenses, figures
from swtracker.games.savage.checks import Roll
from swtracker.games.savage.clock import timers
from swtracker.games.savage.clock.saved import HOUR
from swtracker.games.savage.defenses import Damage
from swtracker.games.savage.editions import edition_of
from swtracker.games.savage.effect_kinds import Effect
from swtracker.games.savage.fanatics import intercepted
from swtracker.games.savage.forecast import phrases
from swtracker.games.savage.injuries import roll_injury
from swtracker.games.savage.powers import running
from swtracker.games.savage.rolls import table_roll, trait_check, trait_roll
from swtracker.games.savage.scenes import chase
from swtracker.games.savage.world import Table, World, change, get_underway, tell

KNOCKOUT_DIE = 6
"""For the hours that nonlethal damage knocks someone out."""


def hit(table: Table, who: str, damage: Damage) -> bool:
    """Whether it left them Shaken or worse."""
    world = table.state
    target = world.cast[who]
    working = defenses.comparison(world, target, damage)
    margin = damage.total - defenses.to_beat(world, target, damage)
    if target.past_harm:
        tell(table, who, "is already out", working)
        return False
    if reason := defenses.stopped_by(world, target, damage):
        tell(table, who, "is unharmed", f"{working}: {reason}")
        return False
    if margin < 0:
        tell(table, who, "is unharmed", working)
        return False
    if target.block.vehicle:
        chase.vehicles.hit(table, who, damage, margin, working)
        return False

    shaken, hardy = target.has("shaken"), bool(figures.effect(target, Effect.HARDY, world))
    dealt = arithmetic.wounds_dealt(margin, shaken, hardy)
    wounds = arithmetic.capped(dealt, world.rule("wound-cap"))
    if not defenses.can_wound(world, target, damage):
        wounds, working = 0, f"{working}: Invulnerable"
    elif margin >= arithmetic.RAISE:
        working += f": {counted(dealt, 'raise')}" + (", Wound Cap" if wounds < dealt else "")
    elif shaken:
        working += ": Shaken again, but Hardy" if hardy else ": Shaken again"
    if wounds:
        soaked, working = _soak(table, who, wounds, working)
        if soaked >= wounds:
            conditions.lose(table, who, "shaken")
            return False
        if damage_types.has(world, target, Effect.FAST_REGENERATION, damage.types):
            change(table, who, seared=table.state.cast[who].seared + wounds - soaked)
        injures = margin >= arithmetic.RAISE
        wound(table, who, wounds - soaked, working, nonlethal=damage.nonlethal, injures=injures)
    else:
        tell(table, who, "is still Shaken" if shaken else "is Shaken", working)
        conditions.gain(table, who, "shaken")
    running.disrupt(table, who, damage.total)
    _bump(table, who, "Wounded" if wounds else "Shaken", damage.attacker)
    return True


def _bump(table: Table, who: str, cause: str, attacker: str = "") -> None:
    if table.state.fight.chase:
        chase.track.jolt(table, who, cause, attacker)


def shake(table: Table, who: str, working: str = "", *, attacker: str = "") -> None:
    """Shaken by anything but damage, which never becomes a Wound."""
    if table.state.cast[who].block.vehicle:
        tell(table, who, "is a vehicle, and cannot be Shaken or Stunned", working)
        return
    tell(table, who, "is Shaken", working)
    conditions.gain(table, who, "shaken")
    running.disrupt(table, who)
    _bump(table, who, "Shaken", attacker)


def stun(table: Table, who: str, working: str = "") -> None:
    """In an edition with no Stunned status, they are Shaken."""
    if "stunned" not in conditions.available(table.state) or table.state.cast[who].block.vehicle:
        shake(table, who, working)
        return
    tell(table, who, "is Stunned", working)
    conditions.gain(table, who, "stunned")
    running.disrupt(table, who)
    _bump(table, who, "Stunned")


def _soak(table: Table, who: str, wounds: int, working: str) -> tuple[int, str]:
    """How many Wounds are Soaked, and whatever working has not been told yet."""
    step = table.step("soak-or-take", who)
    target = table.state.cast[who]
    faces = f"faces {counted(wounds, 'Wound')}"
    modifiers = defenses.soak_modifiers(table.state, target)
    reachable = bennies.within_reach(table.state, who)
    if target.wild_card and (reachable or step.reply):
        tell(table, who, faces, working)
        check = trait_check(table.state, who, "Vigor", modifiers)
        question = Prompt(
            kind="soak",
            title=f"{target.name} {faces}",
            detail=f"{working} · {check}",
            odds=phrases.of_soak(check, wounds),
            takes="choice",
            choices=(
                Choice(
                    word="soak",
                    label="Soak with a Benny" if target.bennies else "Soak from the GM pool",
                    key="S",
                    rolls=True,
                ),
                Choice(word="take", label="Take it" if wounds == 1 else "Take them", key="T"),
            ),
            assumed=tuple(name for name in ("Toughness", "Vigor") if figures.assumed(target, name)),
        )
        answer: Answer | None = step.ask(question)
        working = ""
    else:
        label = "Soak, once given a Benny" if target.side == "hero" else "Soak from the GM pool"
        answer = step.offer("soak", label)
    if answer is None or answer.choice != "soak":
        return 0, working

    if working:
        tell(table, who, faces, working)
    spent = bennies.spend(table, who)
    roll = trait_roll(
        table, who, "Vigor", "to Soak", kind="soak", given=answer.roll, modifiers=modifiers
    )
    soaked = min(roll.successes, wounds)
    if soaked == wounds:
        outcome = f"Soaks {'the Wound' if wounds == 1 else f'all {wounds} Wounds'}"
    else:
        outcome = f"Soaks {soaked} of {wounds} Wounds" if soaked else "fails to Soak"
    tell(table, who, f"spends {spent} and {outcome}", roll.working)
    return soaked, ""


def face(table: Table, who: str, wounds: int, working: str = "") -> int:
    """Wounds that come with no damage roll, and may be Soaked. Gives how many they take."""
    wounds = arithmetic.capped(wounds, table.state.rule("wound-cap"))
    soaked, working = _soak(table, who, wounds, working)
    if soaked < wounds:
        wound(table, who, wounds - soaked, working, shakes=False)
        timers.restart_golden_hour(table, who)
    return wounds - soaked


def wound(
    table: Table,
    who: str,
    count: int,
    working: str = "",
    *,
    nonlethal: bool = False,
    injures: bool = True,
    shakes: bool = True,
) -> None:
    """Wounds that are past Soaking. `injures` is whether Gritty Damage applies to them."""
    world = table.state
    target = world.cast[who]
    if target.block.vehicle:
        chase.vehicles.wound(table, who, count, working)
        return
    limit = figures.wound_limit(target, world)
    carried, too_many = arithmetic.wounded(target.wounds, count, limit)
    falls = target.incapacitated or too_many
    change(table, who, wounds=carried, incapacitated=falls)
    if falls:
        outcome = " and is Incapacitated" if target.wild_card else " and is out"
    else:
        outcome = " and is Shaken" if shakes else ""
        if penalty := figures.wound_penalty(table.state.cast[who], world):
            outcome += f", at {signed(penalty)}"
    tell(table, who, f"takes {counted(count, 'Wound')}{outcome}", working)
    if figures.effect(target, Effect.SPLITS, world):
        tell(table, who, f"splits, and shrinks by {counted(count, 'template size')}")
    if shakes:
        timers.restart_golden_hour(table, who)
        conditions.gain(table, who, "shaken")
    conditions.drop_out(table, who)
    if falls and nonlethal:
        hours = table.step("knockout", who).cup().throw(KNOCKOUT_DIE)
        conditions.gain(table, who, "unconscious")
        timers.start(table, who, timers.KNOCKOUT, hours.total * HOUR)
        tell(table, who, f"is knocked out for {counted(hours.total, 'hour')}", str(hours))
    if falls and target.wild_card and not nonlethal:
        _incapacitation(table, who)
    elif injures and target.wild_card and world.rule("gritty-damage"):
        roll_injury(table, who, "until healed", min(target.wounds + 1, limit))


def roll_to_live(table: Table, who: str, purpose: str, kind: str, given: Given = USUAL) -> Roll:
    """The Vigor roll on Incapacitation, or while Bleeding Out."""
    hard_to_kill = figures.effect(table.state.cast[who], Effect.HARD_TO_KILL, table.state)
    return trait_roll(
        table,
        who,
        "Vigor",
        purpose,
        kind=kind,
        given=given,
        wounds=not hard_to_kill,
        prompt="incapacitation" if kind == "incapacitation" else "roll",
    )


def die(table: Table, who: str, working: str = "") -> None:
    conditions.lose(table, who, "bleeding-out")
    if figures.effect(table.state.cast[who], Effect.HARDER_TO_KILL, table.state):
        tell(table, who, "should die, but is Harder to Kill", working)
        face = table_roll(table, who, "Harder to Kill", 1, 6)
        working = f"Harder to Kill: {face} is {'odd' if face % 2 else 'even'}"
        if not face % 2:
            tell(table, who, "somehow survives", working)
            return
    tell(table, who, "dies", working)
    conditions.gain(table, who, "dead")


def _incapacitation(table: Table, who: str) -> None:
    roll = roll_to_live(table, who, "on Incapacitation", "incapacitation")
    world = table.state
    immortal = world.rule("heroes-never-die")
    if edition_of(world).dies(roll.total, roll.critical) and not immortal:
        die(table, who, roll.working)
    elif roll.successes:
        tell(table, who, "will live, with an injury", roll.working)
        roll_injury(table, who, "a day" if roll.successes > 1 else "until healed")
    else:
        if immortal or figures.effect(world.cast[who], Effect.NO_BLEEDING, world):
            tell(table, who, "is maimed, but does not bleed", roll.working)
        else:
            tell(table, who, "is Bleeding Out", roll.working)
            conditions.gain(table, who, "bleeding-out")
        roll_injury(table, who, "permanent")


class Hit(Command):
    targets: tuple[str, ...]
    damage: Damage

    def label(self, state: World) -> str:
        names = listed((state.cast[who].name for who in self.targets), most=3)
        return f"{self.damage.total} damage to {names}"

    def run(self, table: Table) -> None:
        get_underway(table)
        for who in self.targets:
            hit(table, intercepted(table, who), self.damage)


class Soak(Reply):
    """Answer the Soak prompt, or Soak for an Extra who has just been hit."""

    roll: Given = USUAL
    who: str = ""

    def label(self, state: World) -> str:
        return "Soak"

    def addition(self, play: Play) -> Addition:
        if play.prompt and play.prompt.kind == "soak" and self.who in ("", play.prompt.who):
            return Respond(choice="soak", roll=self.roll).addition(play)
        for mark in reversed(play.marks):
            if mark.offer and mark.kind == "soak" and self.who in ("", mark.who):
                return Addition(mark.step, Answer(choice="soak", roll=self.roll))
        raise Refused("There are no fresh Wounds to Soak")
