"""A pool: its sources of Edge, the dice that are left to roll, and their chances."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from swtracker.core.refusal import Refused
from swtracker.core.rows import Rows
from swtracker.core.wording import counted, listed
from swtracker.games.tcw.world import SIDES, Face

HIT = 4
EDGE_DIE = 6
MOST_EDGE = 8
MOST_DICE = 10
MOST_EXCEPTIONAL = 40
"""No rule: only as many dice as a table could roll."""


@dataclass(frozen=True)
class Source:
    title: str
    dice: int
    about: str
    most: int = 1
    """How many times it can count."""


SOURCES = Rows("tables/tcw.toml", "sources", dict[str, Source])


@dataclass(frozen=True)
class Pool:
    traits: tuple[int, ...]
    edge: int = 0
    negative: int = 0
    """Negative Edge dice that are rolled."""
    notes: tuple[str, ...] = ()
    """What cancelling and the caps did."""

    @property
    def positive(self) -> tuple[int, ...]:
        return (*self.traits, *[EDGE_DIE] * self.edge)

    @property
    def dice(self) -> tuple[int, ...]:
        return (*self.positive, *[EDGE_DIE] * self.negative)

    def __str__(self) -> str:
        parts = [f"d{sides}" for sides in self.traits]
        if self.edge:
            parts.append(f"{self.edge}d6 Edge")
        return " + ".join(parts) + (f" − {self.negative}d6 negative" if self.negative else "")

    def faces(self, shown: Sequence[int]) -> tuple[Face, ...]:
        """Positive dice may be called in any order. Negative ones come last."""
        if len(shown) != len(self.dice):
            wanted = counted(len(self.dice), "face")
            raise Refused(f"The pool is {self}, which is {wanted}, not {len(shown)}")
        count = len(self.positive)
        values = [*_fitted(self.positive, shown[:count]), *shown[count:]]
        for sides, value in zip(self.dice, values, strict=True):
            if not 1 <= value <= sides:
                raise Refused(f"A d{sides} cannot show {value}; the pool is {self}")
        faces = [Face(sides=s, shows=v) for s, v in zip(self.dice, values, strict=True)]
        return (
            *faces[: len(self.traits)],
            *(each.but(kind="edge") for each in faces[len(self.traits) : count]),
            *(each.but(kind="negative") for each in faces[count:]),
        )

    def spread(self) -> list[Fraction]:
        """The exact chance of each number of hits, from none up."""
        gained, lost = _hit_chances(self.positive), _hit_chances([EDGE_DIE] * self.negative)
        spread = [Fraction(0)] * len(gained)
        for hits, chance in enumerate(gained):
            for cancelled, other in enumerate(lost):
                spread[max(hits - cancelled, 0)] += chance * other
        return spread

    def chance(self, hit_target: int) -> Fraction:
        return sum(self.spread()[hit_target:], Fraction(0))


def _fitted(dice: Sequence[int], shown: Sequence[int]) -> list[int]:
    """As typed if they fit that way, and else with the highest faces on the largest dice."""
    values = list(shown)
    if any(value > sides for sides, value in zip(dice, shown, strict=True)):
        smallest_first = sorted(range(len(dice)), key=dice.__getitem__)
        for place, value in zip(smallest_first, sorted(shown), strict=True):
            values[place] = value
    return values


def _hit_chances(dice: Sequence[int]) -> list[Fraction]:
    chances = [Fraction(1)]
    for sides in dice:
        hit = Fraction(sides - HIT + 1, sides)
        pairs = zip([*chances, Fraction(0)], [Fraction(0), *chances], strict=True)
        chances = [same * (1 - hit) + fewer * hit for same, fewer in pairs]
    return chances


def count_hits(faces: Sequence[Face]) -> int:
    signs = (-1 if each.kind == "negative" else 1 for each in faces if each.shows >= HIT)
    return max(sum(signs), 0)


def check_size(count: int, exceptional: bool) -> None:
    if count > MOST_EXCEPTIONAL:
        raise Refused(f"The tracker takes at most {MOST_EXCEPTIONAL} dice, not {count}")
    if count > MOST_DICE and not exceptional:
        raise Refused(f"A pool has at most {MOST_DICE} dice, not {count}, unless it is exceptional")


def _edge_dice(edge: Mapping[str, int], exceptional: bool) -> tuple[int, int]:
    """The positive and the negative, before they cancel."""
    for word, times in edge.items():
        source = SOURCES[word]
        if times > source.most and not (exceptional and word == "allies"):
            raise Refused(f"{source.title} counts at most {counted(source.most, 'time')}")
    dice = [SOURCES[word].dice * times for word, times in edge.items()]
    return sum(each for each in dice if each > 0), -sum(each for each in dice if each < 0)


def build(
    traits: Sequence[int],
    edge: Mapping[str, int],
    aid: int = 0,
    *,
    exceptional: bool = False,
    roll_negative: bool = False,
) -> Pool:
    for sides in traits:
        if sides not in SIDES:
            raise Refused(f"A die is {listed((f'd{each}' for each in SIDES), 'or')}, not d{sides}")
    check_size(len(traits), exceptional)
    gained, lost = _edge_dice(edge, exceptional)
    cancelled = min(gained + aid, lost)
    gained, lost = gained + aid - cancelled, lost - cancelled
    notes = [f"{cancelled} Edge cancelled"] if cancelled else []
    if gained > MOST_EDGE and not exceptional:
        gained = MOST_EDGE
        notes.append(f"Edge stops at +{MOST_EDGE}")
    if len(traits) + gained > MOST_DICE and not exceptional:
        gained = MOST_DICE - len(traits)
        notes.append(f"the pool stops at {MOST_DICE} dice")
    check_size(len(traits) + gained, exceptional)
    if roll_negative:
        return Pool(tuple(traits), gained, lost, tuple(notes))
    kept, removed = list(traits), sorted(traits)[: min(lost, len(traits) - 1)]
    for sides in removed:
        kept.remove(sides)
        notes.append(f"Negative Edge removes the d{sides}")
    return Pool(tuple(kept), gained, 0, tuple(notes))
