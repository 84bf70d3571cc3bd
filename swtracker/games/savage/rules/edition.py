"""What an edition is: its numbers as data, and its procedures by name."""

from collections.abc import Callable, Iterator, Mapping
from typing import Literal, TypeVar

from swtracker.core.record import Record
from swtracker.games.savage.rules.vocabulary import Location

T = TypeVar("T")


def row_for(table: Mapping[int, T], total: int) -> T:
    """A table maps the highest roll of each row to its result. The last row has no end."""
    return table[next((most for most in table if total <= most), max(table))]


class Edition(Record):
    key: str
    title: str

    # Initiative
    interrupt_trait: str
    benny_for_card: bool
    cards_for_the_fallen: bool
    """An Incapacitated Wild Card has a turn, and Bleeds Out on it rather than before the deal."""
    jokers_wild: tuple[str, ...]
    """The sides whose Jokers pay out with no Setting Rule."""
    keeps_spare_cards: bool

    # Rolls
    criticals_stand: bool
    """A Critical Failure cannot be rerolled."""
    defender_wins_ties: bool
    support: Callable[[int, bool], int]
    """The bonus for a helper's successes, and whether theirs was a Critical Failure."""
    core_skills: bool
    charisma_skills: tuple[str, ...]
    tests: Literal["skills", "wills and tricks"]
    grapple: Literal["opposed", "attack"]

    # Statuses
    full_defense: bool

    # Attacks
    plain_free_attacks: bool
    """A free attack gains nothing from Aim, a Wild Attack or an Edge."""
    armor_needs_strength: bool
    split_toughness: int
    """What a swarm's halves lose. If any, they are both Small."""
    throwing: str
    area_raise_die: bool
    wild_attack_parry: int
    """What a Wild Attack does to Parry. With 0, it makes the attacker Vulnerable instead."""
    scale: Callable[[int, int], int]
    """The modifier, from the attacker's Scale and the target's."""
    parts_have_scale: bool
    ammunition: Callable[[int], int]
    suppressing_shots: Callable[[int], int]
    """The bullets that Suppressive Fire takes at a Rate of Fire."""
    suppression: Literal["distracts", "shakes"]
    extraction_roll: bool
    """Extraction takes an Agility roll."""
    deviation: Mapping[str, tuple[int, int]]
    """The count and sides of the dice for a `thrown` and a `launched` area attack."""
    limited_actions: bool
    knockout_blows: bool

    # Harm and healing
    size_wounds: bool
    dies: Callable[[int, bool], bool]
    """Whether an Incapacitation total, or its being a Critical Failure, kills."""
    injuries: Mapping[int, Location]
    head_injuries: Mapping[int, str]
    leg_injuries: tuple[str, str]
    no_kit: int
    healing_minutes: Callable[[int], int]
    patient_wounds_count: bool
    revive_first: bool
    botched_healing_wounds: bool
    poor_care: int
    """On natural healing, for each of rough travel, no medical care and bad conditions."""
    aftermath_raise_fights_on: bool

    # Fear
    fear_table_name: str
    fear_table: Mapping[int, str]
    nausea: Literal["fatigue", "vigor"]
    terror_critical: int
    panic: str
    """The result that an Extra gets from Terror."""

    # Powers
    usual_duration: int
    recharge: int
    recharge_needs_rest: bool
    benny_points: int
    upkeep: Callable[[int], int]
    """The rounds that one payment buys, given the base Duration."""
    upkeep_penalty: int
    shorting: bool
    backlash: Literal["fatigue", "shaken"]
    disruption: Literal["", "smarts", "skill"]


def bands(table: Mapping[int, T], least: int, *, endless: bool = False) -> Iterator[tuple[str, T]]:
    """Each row of a table that is keyed by its rows' highest rolls, with its range in words."""
    for most, result in table.items():
        if endless and most == max(table):
            yield f"{least}+", result
        else:
            yield str(most) if least == most else f"{least}–{most}", result
        least = most + 1
