"""When casting goes wrong."""

from collections.abc import Callable

from swtracker.core.record import Record
from swtracker.core.wording import counted
from swtracker.games.savage.combat import active_effects, fatigue, harm, power_points
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.rolls import table_roll
from swtracker.games.savage.dice.checks import Roll
from swtracker.games.savage.model.combatant import Timed
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.edition import row_for
from swtracker.games.savage.rules.rows import PowerRow
from swtracker.games.savage.stats import arcane
from swtracker.games.savage.stats.defenses import Damage

SHORT_CIRCUIT = (1, 6)
OVERLOAD = (2, 6)
RATTLED = -2
"""To arcane rolls for the encounter, after a Backlash that Stuns."""


class Mishap(Record):
    who: str
    spell: PowerRow
    committed: int
    """The Power Points that a success would have taken."""
    skill: str


def follow(table: Table, who: str, roll: Roll, critical: bool, skill: str = "") -> None:
    """Whatever comes of an arcane roll for the caster, where Backlash is not Dynamic."""
    if table.state.edition.backlash == "fatigue":
        struck = _fatigue(table, who, critical)
    else:
        struck = _shaken(
            table, who, roll, skill or arcane.skill(table.state, table.state.cast[who])
        )
    if table.state.rule("no-power-points") and not roll.successes:
        active_effects.end_powers(table, who)
        if not struck:
            harm.shake(table, who, "A failure, with No Power Points")


def _fatigue(table: Table, who: str, critical: bool) -> bool:
    if critical:
        fatigue.tire(table, who, 1, "Backlash", source="Backlash")
        active_effects.end_powers(table, who)
    return critical


def _shaken(table: Table, who: str, roll: Roll, skill: str) -> bool:
    """Only Magic has it: a 1 on the skill die, whatever the Wild Die shows."""
    struck = skill == "Spellcasting" and 1 in roll.faces
    if struck:
        harm.shake(table, who, "Backlash: a 1 on the skill die")
    return struck


def is_dynamic(world: World) -> bool:
    return world.rule("dynamic-backlash")


def dynamic(table: Table, mishap: Mishap) -> bool:
    """Whether the power works after all, with a raise."""
    total = table_roll(table, mishap.who, "Dynamic Backlash", 2, 6)
    result, why = row_for(DYNAMIC_BACKLASH, total), f"Dynamic Backlash {total}"
    if result is not _overcharge:
        active_effects.end_powers(table, mishap.who)
        power_points.pay(table, mishap.who, min(mishap.committed, 1), mishap.skill)
    result(table, mishap, why)
    return result is _overcharge


def _catastrophe(table: Table, mishap: Mishap, why: str) -> None:
    log(
        table,
        "power",
        "{who} brings on a Catastrophe of the GM's choosing: "
        "a new Minor Hindrance, powers lost for days, or a 3d6 blast",
        why,
        who=mishap.who,
    )


def _backfire(table: Table, mishap: Mishap, why: str) -> None:
    if table.step("backfire", mishap.who).offer("backfire", "There is no such target"):
        harm.stun(table, mishap.who, f"{why}: Backfire")
        return
    log(
        table,
        "power",
        "{who} suffers a Backfire: {spell} works with a raise, "
        "for its full Duration, on the worst target",
        why,
        who=mishap.who,
        spell=mishap.spell.name,
    )


def _short_circuit(table: Table, mishap: Mishap, why: str) -> None:
    more = table_roll(table, mishap.who, "Short Circuit", *SHORT_CIRCUIT)
    power_points.pay(table, mishap.who, max(mishap.committed - 1, 0) + more, mishap.skill)
    lost = counted(mishap.committed + more, "Power Point")
    log(table, "power", "{who} Short Circuits, and loses {lost}", why, who=mishap.who, lost=lost)


def _stunned(table: Table, mishap: Mishap, why: str) -> None:
    harm.stun(table, mishap.who, f"{why}: and −2 to arcane rolls for the encounter")
    active_effects.put(table, mishap.who, Timed(name="Backlash", effects={"casting": RATTLED}))


def _overload(table: Table, mishap: Mishap, why: str) -> None:
    total = table_roll(table, mishap.who, "Overload", *OVERLOAD, aces=True) + mishap.spell.cost
    log(
        table,
        "power",
        "{who} Overloads, for {total} damage",
        f"{why}: 2d6 plus the power's cost",
        who=mishap.who,
        total=total,
    )
    harm.hit(table, mishap.who, Damage(total=total, types=("magic",)))


def _tired(table: Table, mishap: Mishap, why: str) -> None:
    fatigue.tire(table, mishap.who, 1, why, source="Backlash")


def _overcharge(table: Table, mishap: Mishap, why: str) -> None:
    log(
        table,
        "power",
        "{who} Overcharges: the power works with a raise, and costs nothing",
        why,
        who=mishap.who,
    )


DYNAMIC_BACKLASH: dict[int, Callable[[Table, Mishap, str], None]] = {
    2: _catastrophe,
    3: _backfire,
    5: _short_circuit,
    8: _stunned,
    10: _overload,
    11: _tired,
    12: _overcharge,
}
