"""A kind of fighter, and what their rules can take notice of."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from swtracker.core.cards import PACK, Card
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.rules.index import Index
from swtracker.games.savage.rules.kinds import Rule

PLAIN_CARD, JOKER = 0, 1
CARDS = (Card("9S"), Card("RJ"), *(card for card in PACK if card.suit == "S"))
"""A fighter's card is an index into these. Most rules tell only a Joker from the rest."""

_STATE_FACT = re.compile(
    r"'(?:self|attacker|target):(?:wounds|fatigue|shaken|under:|distracted)|'self:vulnerable"
)
_texts: dict[int, tuple[object, str]] = {}
"""By the id of a rule, which is kept so that the id stays its own."""


def text_of(rules: Iterable[object]) -> str:
    """It has every fact that they ask about, in quotes."""
    return " ".join(
        (_texts.get(id(each)) or _texts.setdefault(id(each), (each, repr(each))))[1]
        for each in rules
    )


def rules_in(index: Index, *kinds: str) -> Iterator[Rule]:
    """With no kinds named, all of them."""
    return (e.rule for key, each in index.items() if key[0] in kinds or not kinds for e in each)


@dataclass(frozen=True, eq=False)
class Kind:
    """Fighters who start alike are of one kind, so what is worked out for one serves all."""

    number: int
    body: Combatant
    """Its name is the kind's number."""
    rules: Index
    doer: int
    """The kind that lacks only a printed Parry and Toughness, whose id and moves it shares."""

    @property
    def id(self) -> str:
        return self.body.id

    @cached_property
    def events(self) -> frozenset[str]:
        return frozenset(event for kind, _, event in self.rules if kind == "trigger")

    @cached_property
    def hears(self) -> tuple[frozenset[str], ...]:
        """The events that may set off a trigger of theirs: as attacker, and as target."""
        triggers = [
            (key[2], e.rule)
            for key, each in self.rules.items()
            if key[0] == "trigger"
            for e in each
        ]
        return tuple(
            frozenset(event for event, rule in triggers if other not in rule.when)
            for other in ("self:target", "self:attacker")
        )

    @cached_property
    def limited(self) -> frozenset[str]:
        """The kinds of rule of which they have one that can be used only so often."""
        return frozenset(each.kind for each in rules_in(self.rules) if each.limit)

    @cached_property
    def reads_states(self) -> bool:
        """Whether a modifier of theirs asks about Wounds, or the like."""
        return bool(_STATE_FACT.search(text_of(rules_in(self.rules, "modifier", "ignore"))))

    @cached_property
    def reads_cards(self) -> bool:
        text = text_of(rules_in(self.rules))
        return ":card" in text or "joker" in text

    @cached_property
    def cards(self) -> list[int]:
        """By a card's rank, the first of CARDS that their rules treat in the same way."""
        text = text_of(rules_in(self.rules))
        bounds = re.findall(r"fact='self:card', at_least=(\w+), at_most=(\w+)", text)

        def reading(rank: int) -> list[bool]:
            return [
                (low == "None" or rank >= int(low)) and (high == "None" or rank <= int(high))
                for low, high in bounds
            ]

        plain = [place for place, card in enumerate(CARDS) if not card.joker]
        ranks = range(CARDS[JOKER].rank)
        alike = (next((p for p in plain if reading(CARDS[p].rank) == reading(n)), 0) for n in ranks)
        return [*alike, JOKER]
