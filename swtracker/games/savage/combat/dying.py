"""Life and death: the roll on Incapacitation, and dying now or in a few rounds."""

from swtracker.core.prompts import USUAL, Given
from swtracker.core.wording import counted, signed
from swtracker.games.savage.combat import active_effects, conditions
from swtracker.games.savage.combat.injuries import Lasts, roll_injury
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import table_roll, trait_roll
from swtracker.games.savage.dice.checks import Roll
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.stats.facts import has_flag


def incapacitation(table: Table, who: str) -> None:
    if table.simulation:
        return  # The forecast asks for their `fate` apart, and only if they could be healed.
    if lasts := fate(table, who):
        roll_injury(table, who, lasts)


def fate(table: Table, who: str) -> Lasts | None:
    """Whether they die, bleed or live. Gives how long their injury lasts."""
    roll = roll_to_live(table, who, "on Incapacitation", "incapacitation")
    world = table.state
    immortal = world.rule("heroes-never-die")
    if world.edition.dies(roll.total, roll.critical) and not immortal:
        die(table, who, roll.working)
        return None
    if roll.successes:
        log(table, "fate", "{who} will live, with an injury", roll.working, who=who)
        return "a day" if roll.successes > 1 else "until healed"
    if immortal or has_flag(world.cast[who], "no-bleeding", world):
        log(table, "fate", "{who} is maimed, but does not bleed", roll.working, who=who)
    else:
        log(table, "fate", "{who} is Bleeding Out", roll.working, who=who)
        conditions.gain(table, who, "bleeding-out")
    return "permanent"


def roll_to_live(table: Table, who: str, purpose: str, kind: str, given: Given = USUAL) -> Roll:
    """The Vigor roll on Incapacitation, or while Bleeding Out."""
    return trait_roll(
        table,
        who,
        "Vigor",
        purpose,
        kind=kind,
        given=given,
        prompt="incapacitation" if kind == "incapacitation" else "roll",
    )


def die(table: Table, who: str, working: str = "") -> None:
    conditions.lose(table, who, "bleeding-out")
    if has_flag(table.state.cast[who], "harder-to-kill", table.state):
        log(table, "ability", "{who} should die, but is Harder to Kill", working, who=who)
        face = table_roll(table, who, "Harder to Kill", 1, 6)
        working = f"Harder to Kill: {face} is {'odd' if face % 2 else 'even'}"
        if not face % 2:
            log(table, "fate", "{who} somehow survives", working, who=who)
            return
    log(
        table,
        "fate",
        "{who} dies",
        working,
        who=who,
        if_foe="" if table.state.cast[who].out else "{who} is out",
    )
    conditions.gain(table, who, "dead")


def doom(table: Table, who: str, cause: str, rounds: int, cure: int) -> None:
    """They die in so many rounds, unless a Healing roll at `cure` saves them."""
    note = f"A Healing roll at {signed(cure)} saves them" if cure else "A Healing roll saves them"
    effect = Timed(
        name=cause,
        effects={"dying": 1},
        note=note,
        lasting=True,
        last_round=table.state.fight.round + rounds,
        moment="round",
        cure=cure,
    )
    active_effects.put(table, who, effect)
    log(
        table,
        "ailment",
        "{who} will die in {rounds}",
        note,
        who=who,
        rounds=counted(rounds, "round"),
    )
