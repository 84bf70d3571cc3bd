"""The tables and phrases of the reference that take working out. The templates call these."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from swtracker.core.wording import counted, figure, listed, signed
from swtracker.games.savage.actions import grappling
from swtracker.games.savage.dice import arithmetic, traits
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.model import career
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import advance_rules, advances
from swtracker.games.savage.rules.edition import bands
from swtracker.games.savage.rules.kinds import Option
from swtracker.games.savage.rules.rows import AbilityRow, PowerRow
from swtracker.games.savage.scenes import durations
from swtracker.games.savage.scenes.battle import tables as battle
from swtracker.games.savage.stats import (
    derived,
    known_powers,
    setting_rules,
    statuses,
)
from swtracker.games.savage.views.reference.page import grid, mod


def option(world: World, word: str) -> Option | None:
    return world.rulebook.common_option(word)


def option_table(world: World, word: str) -> str:
    found = option(world, word)
    if found is None:
        return ""
    if any(pick.damage for pick in found.picks):
        rows = ((pick.label, mod(pick.add), mod(pick.damage)) for pick in found.picks)
        return grid(f"{found.label}|Attack|Damage", rows)
    return grid(f"{found.label}|Attack", ((pick.label, mod(pick.add)) for pick in found.picks))


def option_row(world: World, word: str, text: str = "") -> str:
    """For an option that is only on or off. If the edition lacks it, a row with no cells."""
    found = option(world, word)
    if found is None:
        return "|"
    row = world.rulebook.common[word]
    changes = {"attack": row.amount(found.on[0]), "damage": found.damage or row.amount("damage")}
    amounts = ", ".join(f"{signed(amount)} {to}" for to, amount in changes.items() if amount)
    return grid("", [(found.label, ". ".join(filter(None, (amounts, text or found.tip))))])


def _summaries(rows: Mapping[str, AbilityRow]) -> str:
    own = sorted((each for each in rows.values() if each.summary), key=lambda each: each.name)
    return grid("", ((each.name, each.summary) for each in own))


def edge_summaries(world: World) -> str:
    return _summaries(world.rulebook.edges)


def hindrance_summaries(world: World) -> str:
    return _summaries(world.rulebook.hindrances)


def special_ability_summaries(world: World) -> str:
    return _summaries(world.rulebook.abilities)


def status_summaries(world: World) -> str:
    texts = {}
    for name in statuses.available(world):
        row = statuses.row(world, name)
        timer = f" It lasts until their next turn {row.ends}s." if row.ends else ""
        texts[name] = row.summary + timer
    if world.rule("old-shaken"):
        texts["shaken"] += " It takes a raise to act that turn."
    if "stunned" in texts:
        texts["stunned"] += (
            " A success leaves them Distracted and Vulnerable, and a raise clears all."
            if world.rule("early-printing")
            else " They are then Vulnerable until the next turn ends, or this one with a raise."
        )
    return grid("", ((statuses.title(name, world), text) for name, text in texts.items()))


def common_powers(world: World) -> str:
    def duration(row: PowerRow) -> str:
        if row.minutes:
            return durations.span(row.minutes)
        return counted(row.duration, "round") if row.duration else "Instant"

    def effect(row: PowerRow) -> str:
        shared = (each for each in map(world.rulebook.modifiers.get, row.modifiers) if each)
        options = [e for each in (row, *shared) for e in each.rules if isinstance(e, Option)]
        parts = [row.summary]
        if row.resisted_by not in ("", "arcane"):
            parts.append(f"Opposed by {row.resisted_by}")
        if isinstance(row.upkeep, int) and row.upkeep != 1:
            parts.append(f"Upkeep {row.upkeep}")
        if row.further:
            parts.append(f"Each further target {signed(row.further)}")
        if priced := [_priced(e) for e in options if any(pick.cost for pick in e.values)]:
            parts.append(", ".join(priced))
        return ". ".join(parts)

    def figures(row: PowerRow) -> str:
        cost = f"from {min(row.size_costs.values())}" if row.size_costs else row.cost
        return f"{row.rank.title()}, {cost} PP, {row.range}, {duration(row)}"

    rows = sorted(known_powers.usual(world), key=lambda each: each.name)
    return grid("", ((each.name, f"{figures(each)}. {effect(each)}") for each in rows))


def setting_rule_state(world: World, word: str) -> str:
    summary = " ".join(setting_rules.every(world)[word].summary.split())
    return f"{summary}. It is {'on' if world.rule(word) else 'off'}."


def setting_rule_summaries(world: World, *, on: bool) -> str:
    rules = (each for each in setting_rules.available(world) if world.rule(each.id) == on)
    heads = f"{'In force' if on else 'Off'}|What it does"
    return grid(heads, ((each.name, each.summary) for each in rules))


def linked_skills(world: World) -> str:
    names = advances.skill_names(world, StatBlock(name=""))
    linked = ((a, ", ".join(n for n in names if world.rulebook.linked(n) == a)) for a in ATTRIBUTES)
    return grid("Attribute|Skills", (row for row in linked if row[1]))


def scales(world: World) -> str:
    edition, rows = world.edition, []
    for scale, group in groupby(range(-4, 13), arithmetic.scale_of):
        sizes = list(group)
        span = figure(sizes[0])
        if sizes[1:]:
            span += f" to {sizes[-1]}"
        elif sizes[0] > 0:
            span += "+"
        rows.append([span, arithmetic.SCALES[scale], mod(edition.scale(0, scale))])
        if edition.size_wounds:
            rows[-1].append(mod(derived.size_wounds(sizes[0])))
    return grid("Size|Scale|To hit" + ("|Wounds, Reach" if edition.size_wounds else ""), rows)


def grapple_escapes(world: World) -> str:
    ways = grappling.ESCAPES[world.edition.grapple].items()
    return listed((f"{name} (at {signed(n)})" if n else name for name, n in ways), "or")


def damage_results() -> str:
    def result(margin: int, shaken: bool) -> str:
        wounds = arithmetic.wounds_dealt(margin, shaken, hardy=False)
        return counted(wounds, "Wound") if wounds else "Shaken"

    step = arithmetic.RAISE
    margins = range(0, 3 * step, step)
    rows = ((f"{n}–{n + step - 1}", result(n, False), result(n, True)) for n in margins)
    return grid("Over Toughness|Result|If already Shaken", rows)


def fatal_roll(world: World) -> str:
    fatal = [n for n in range(arithmetic.USUAL_TARGET) if world.edition.dies(n, False)]
    return f"{max(fatal)} or less" if fatal else "Critical Failure"


def injury_subtable(table: Mapping[int, str]) -> str:
    def effect(name: str) -> str:
        return f"{name.title()} down a die" if traits.attribute_named(name) else name

    return "d6: " + "; ".join(f"{roll} {effect(name)}" for roll, name in bands(table, 1))


def hero_results(world: World) -> Iterator[str]:
    """In a Mass Battle, from a Critical Failure up."""
    form = battle.EDITIONS[world.game]
    for each in (form.critical, *form.exploits):
        if each.wound_die:
            harm = f"d{each.wound_die}+{each.wounds} Wounds"
        elif each.wounds:
            harm = counted(each.wounds, "Wound")
        elif each.damage:
            harm = f"{each.damage} damage"
        else:
            harm = "Bumps and Bruises" if each.bruised else "Unhurt"
        gains = ["Battle Effects"] if each.effects else []
        if each.bonus:
            gains.append(f"{signed(each.bonus)} to the Battle roll")
        yield f"{harm}; {' or '.join(gains)}" if gains else harm


def ranks() -> str:
    last_advances = {career.ADVANCES_A_RANK * n - 1: name for n, name in enumerate(career.RANKS, 1)}
    return grid("Advances|Rank", bands(last_advances, 0, endless=True))


def new_skills_are_cheap(world: World) -> bool:
    return bool(advance_rules.is_cheap(world, StatBlock(name=""), "Notice"))


def rule_amount(world: World, path: str, selector: str) -> int:
    """What a row adds to a roll or figure; 0 if the edition lacks the row."""
    row = world.rulebook.row(path)
    return row.amount(selector) if row else 0


def gear_summaries(world: World) -> str:
    return grid("", ((each.name, each.summary) for each in world.rulebook.gear.values()))


def _priced(option: Option) -> str:
    costs = [pick.cost for pick in option.values if pick.cost]
    span = signed(costs[0]) + (f" to {signed(costs[-1])}" if costs[0] != costs[-1] else "")
    return f"{option.label} {span}"


def power_modifiers(world: World) -> str:
    general = (each for each in world.rulebook.modifiers.values() if each.general)
    return grid("", ((_priced(e.options[0]) if e.options else e.name, e.summary) for e in general))
