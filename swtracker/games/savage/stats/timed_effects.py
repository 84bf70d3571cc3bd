"""The timed effects that someone is under, and how long they have left."""

from collections.abc import Mapping

from swtracker.core.wording import counted, signed
from swtracker.games.savage.dice.checks import Use
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.rows import EffectRow
from swtracker.games.savage.rules.rulebook import rulebook


def named(combatant: Combatant, rule: str) -> Timed | None:
    """The effect that one of the tracker's own rules left on them."""
    return next((each for each in combatant.effects if each.rule == rule), None)


def last_round(world: World, rounds: int) -> int:
    """The round in which something ends that starts now. This round counts as its first."""
    return max(world.fight.round, 1) + rounds - 1


def rounds_left(world: World, effect: Timed) -> int | None:
    """Counting this one."""
    if effect.last_round is None:
        return None
    return max(effect.last_round - max(world.fight.round, 1) + 1, 1)


def clock(world: World, who: str, effect: Timed) -> str:
    """Whose turns time it: a power's caster, for as long as they are in the fight."""
    return effect.caster if effect.caster in world.fight.row_of else who


def in_last_round(world: World, effect: Timed) -> bool:
    return effect.last_round is not None and effect.last_round <= world.fight.round


def used(world: World, who: str, name: str) -> bool:
    """Whether they have had this round's one use of something."""
    row = world.fight.row_of.get(who)
    return row is not None and f"{who} {name}" in row.used


def effects_text(effects: Mapping[str, int], trait: str = "") -> str:
    def one(row: EffectRow, amount: int) -> str:
        words = f"{signed(amount)} {row.name}" if row.takes_amount else row.name
        return f"{words} ({trait})" if trait and row.of_one_trait else words

    rows = rulebook("swade").effects
    return ", ".join(one(rows[word], amount) for word, amount in effects.items())


def chip(world: World, effect: Timed, does: str = "") -> str:
    words = f"{effect.name}: {does}" if does else effect.name
    if effect.ends_at is not None:
        hours, minutes = divmod(max(effect.ends_at - world.clock, 0), 60)
        if hours < 2:
            return f"{words} · {hours * 60 + minutes} min"
        return f"{words} · {hours} h" + (f" {minutes} min" if minutes else "")
    left = rounds_left(world, effect)
    return words if left is None else f"{words} · {counted(left, 'round')}"


def explain(world: World, who: str, effect: Timed) -> str:
    """What it does, and when it ends."""
    does = effect.does or effects_text(effect.effects, effect.trait)
    if does and effect.against in world.cast:
        does += f" against {world.cast[effect.against].name}"
    parts = (does, effect.note, _ending(world, who, effect))
    return " ".join(f"{part[0].upper()}{part[1:].rstrip('.')}." for part in parts if part)


def _ending(world: World, who: str, effect: Timed) -> str:
    owner = world.cast[clock(world, who, effect)].name
    if effect.last_round is not None and effect.moment == "round":
        end = f"with round {effect.last_round}"
    elif effect.last_round is not None:
        end = f"at the end of {owner}'s turn in round {effect.last_round}"
    elif effect.during:
        end = f"when they are no longer {effect.during.title()}"
    elif effect.ends_at is not None and (effect.caster or not effect.minutes):
        end = f"in {counted(max(effect.ends_at - world.clock, 0), 'minute')}"
    elif effect.turns:
        end = f"after {counted(effect.turns, f'turn {effect.moment}')} of theirs"
    else:
        end = "when it is taken off" if effect.lasting else "with the fight"
    return f"Ends once it is used, or {end}" if effect.once else f"Ends {end}"


def times_used(world: World, use: Use) -> int:
    if use.limit == "fight":
        return world.fight.used.count(f"{use.who} {use.name}")
    row = world.fight.row_of.get(use.who)
    return row.used.count(f"{use.who} {use.name}") if row else 0
