"""What a lower rule announces, so that it need not import the higher ones that care.

`listeners.py` says who hears what. They are called at once, so they may roll and ask like any rule.
"""

from collections.abc import Mapping

from msgspec import field

from swtracker.core.prompts import USUAL, Given
from swtracker.core.record import Record
from swtracker.games.savage.model.clock import HazardKey
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import Table
from swtracker.games.savage.rules.vocabulary import EventName
from swtracker.games.savage.stats.defenses import Damage
from swtracker.games.savage.stats.facts import Facts


class RuleEvent(Record):
    name: EventName
    target: str = ""
    """To whom it happens."""
    attacker: str = ""
    """Whose doing it is, if anyone's."""
    whom: tuple[str, ...] = ()
    """For something that happens to several at once."""
    facts: Mapping[str, int] = field(default_factory=dict)
    attack: Facts | None = None
    """All that is known of the attack that it comes of, with its weapon's rules."""
    damage: Damage | None = None
    amount: int = 0
    """A hit's margin over Toughness, or the number of Wounds."""
    working: str = ""
    scene: str = ""
    table: str = ""
    """One of the campaign's own, which is to be rolled in place of the rules'."""
    hazard: HazardKey | None = None
    line: str = ""
    """A stat block's own words for the hazard."""
    unsure: bool = False
    """Only the table knows whether it happened, so each rule that hears it is an offer."""
    roll: Given = USUAL
    """For the rolls of the rules that hear it."""
    rows: list[Row] = field(default_factory=list)
    """Those about to be dealt to. A listener takes out any that it deals to itself."""


def emit(table: Table, event: RuleEvent) -> None:
    table.depth += 1
    try:
        table.listener(table, event)
    finally:
        table.depth -= 1
