"""The recap of a fight, and what becomes of its fallen Extras."""

from collections.abc import Sequence

from swtracker.core.commands import Command, Timing
from swtracker.core.prompts import USUAL, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed
from swtracker.games.savage.combat import conditions, harm, roll_resolution, rolls
from swtracker.games.savage.combat.log import Name, log
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import Recap, Table, World
from swtracker.games.savage.stats import stats, visibility

DEAD, ALIVE, FIT = "is dead", "will live", "is fit to carry on"


def _state(combatant: Combatant) -> str:
    if combatant.has("dead"):
        return "dead"
    parts = []
    if combatant.has("bleeding-out"):
        parts.append("Bleeding Out")
    elif combatant.out:
        parts.append("out")
    if combatant.wounds:
        parts.append(counted(combatant.wounds, "Wound"))
    if combatant.fatigue:
        parts.append(f"Fatigue {combatant.fatigue}")
    parts += [f"{injury.location} injury" for injury in combatant.injuries]
    parts = parts or ["unhurt"]
    if combatant.wild_card:
        parts.append(counted(combatant.bennies, "Benny", "Bennies"))
    if combatant.points_spent:
        parts.append(f"{stats.power_points(combatant)} of {combatant.block.power_points} PP")
    return ", ".join(parts)


def score(rounds: int, foes: Sequence[Combatant]) -> str:
    down = sum(each.out for each in foes)
    return f"{counted(rounds, 'round')}; {down} of {counted(len(foes), 'foe')} down"


def tell_recap(table: Table, recap: Recap, ended: World | None = None) -> None:
    """The last fight in a few lines, with the heroes as they are now.

    The players get it too if `ended` is given: the world that still had its foes.
    """
    world, unseen = ended or table.state, not (ended and recap.rounds)
    known = [each for each in recap.foes if visibility.knows(world, each.id)]
    tally = Name((), score(recap.rounds, recap.foes), score(recap.rounds, known))
    log(table, "fight", "{score}", gm_only=unseen, score=tally)
    if standing := [each.name for each in recap.foes if not each.out]:
        seen = [visibility.name(world, each.id) for each in known if not each.out]
        foes = Name((), listed(standing), listed(seen))
        log(table, "fight", "Still standing: {foes}", gm_only=unseen or not seen, foes=foes)
    for each in table.state.present:
        if each.side == "hero":
            log(table, "fight", "{who}: {state}", who=each.id, gm_only=unseen, state=_state(each))
    for each in recap.foes:
        if each.out and each.id in recap.fates:
            _tell_fate(table, each, recap.fates[each.id])
    if waiting := fallen(table.state):
        extras = counted(len(waiting), "fallen Extra")
        log(table, "reminder", "The aftermath is open for {extras}", extras=extras)


def _tell_fate(table: Table, extra: Combatant, fate: str, working: str = "") -> None:
    # The foes have left the cast by now.
    who = extra.id if extra.id in table.state.cast else Name((extra.id,), extra.name, "")
    log(table, "fate", "{who} {fate}", working, who=who, fate=fate)


def fallen(world: World) -> list[Combatant]:
    """The Extras of the last fight, and allies, whose fate is not yet known."""
    recap = world.recap or Recap()
    allies = (each for each in world.present if each.side == "ally")
    return [
        each
        for each in (*recap.foes, *allies)
        if each.incapacitated
        and not each.block.vehicle
        and not (each.wild_card or each.has("dead") or each.has("unconscious"))
        and each.id not in recap.fates
    ]


def survivors(world: World) -> dict[str, str]:
    """The allies who are still down from a fall that they have already lived through."""
    fates = world.recap.fates if world.recap else {}
    down = (who for who, each in world.cast.items() if each.incapacitated and world.in_party(each))
    return {who: ALIVE for who in down if fates.get(who) == ALIVE}


class ShowRecap(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "recap"

    def run(self, table: Table) -> None:
        if table.state.recap is None:
            raise Refused("No fight has ended yet")
        tell_recap(table, table.state.recap)


class Aftermath(Command):
    """Each fallen Extra rolls Vigor to live."""

    roll: Given = USUAL
    """With one number for each of them, in order."""

    def label(self, state: World) -> str:
        return "aftermath"

    def run(self, table: Table) -> None:
        extras, typed = fallen(table.state), self.roll.values
        if not extras:
            raise Refused("No fallen Extra is waiting for the aftermath; end the fight first")
        if typed and len(typed) != len(extras):
            raise Refused(f"Expected a roll for each of {listed(each.name for each in extras)}")
        for index, extra in enumerate(extras):
            _decide(table, extra, self.roll.but(values=typed[index : index + 1]))


def _decide(table: Table, extra: Combatant, given: Given) -> None:
    step = table.step("aftermath")
    # A foe has left the cast, so the roll is worked out in a world that still has them.
    present = extra.id in table.state.cast
    world = table.state.but(cast={extra.id: extra, **table.state.cast})
    check = rolls.trait_check(world, extra.id, "Vigor")
    question = Prompt(kind="roll", title=f"{extra.name} rolls Vigor to live", detail=str(check))
    roll = roll_resolution.settle(
        step, roll_resolution.Call(check, "trait", question, rolls.asks(world, extra.id)), given
    )
    fit = roll.successes > 1 and world.edition.aftermath_raise_fights_on
    fate = FIT if fit else ALIVE if roll.successes else DEAD
    _tell_fate(table, extra, fate, roll.working)
    recap = table.state.recap or Recap()
    table.state = table.state.but(recap=recap.but(fates={**recap.fates, extra.id: fate}))
    if present and fate == DEAD:
        conditions.gain(table, extra.id, "dead")
    elif present and fate == FIT:
        harm.set_wounds(table, extra.id, 0)
