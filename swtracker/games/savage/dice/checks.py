"""The two kinds of roll, Trait and damage: what is thrown, and how the table's word is read."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from swtracker.core.dice import DiceRoller, Sum, Thrown
from swtracker.core.events import Modifier, net, spelled
from swtracker.core.prompts import Given
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.table import Result
from swtracker.core.wording import counted, figure, listed, quoted, signed
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.traits import Die

WILD_DIE = 6
CONFIRMING_DIE = 6


class Use(NamedTuple):
    """One use of something that can be done only so often."""

    who: str
    name: str
    limit: str


class FreeReroll(NamedTuple):
    name: str
    use: Use | None = None
    after_critical: bool = False
    only_after: str = ""

    def suits(self, roll: "Roll") -> bool:
        if self.only_after == "failure":
            return roll.critical or min(roll.totals) < (roll.target or 0)
        # A total from the table does not say what the die showed.
        return self.only_after != "one" or not roll.faces or 1 in roll.faces


class Toggle(Record):
    """What would change about a roll if the table said that something is so."""

    word: str
    label: str
    tip: str = ""
    add: int = 0
    free: tuple[FreeReroll, ...] = ()
    uses: tuple[Use, ...] = ()
    spares: tuple[Use, ...] = ()
    """What the roll would no longer use up."""
    cost: int = 0
    """In Power Points."""
    resisted_by: str = ""

    @property
    def option(self) -> str:
        return self.word.partition(":")[0]

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.add, self.label)

    def __str__(self) -> str:
        return f"{self.label} {signed(self.add)}" if self.add else self.label


def toggled(offered: Sequence[Toggle], words: Sequence[str]) -> list[Toggle]:
    """Raises Refused for one that is not offered, or that is given twice."""
    by_word = {each.word: each for each in offered}
    found: dict[str, Toggle] = {}
    for word in words:
        if word not in by_word:
            typed = listed((each.replace(":", " ") for each in by_word), "or")
            rest = f"; it can have {typed}" if by_word else ""
            raise Refused(f"{quoted(word.replace(':', ' '))} is not for this roll{rest}")
        if by_word[word].option in found:
            raise Refused(f"This roll already has {found[by_word[word].option].label}")
        found[by_word[word].option] = by_word[word]
    return list(found.values())


class Rerolls(Record):
    """What the rules say about rolling again."""

    free: tuple[FreeReroll, ...] = ()
    """Each reroll that costs no Benny."""
    bought: tuple[Modifier, ...] = ()
    """What is added to one that does."""
    refusal: str = ""
    forced: FreeReroll | None = None
    """One that the target can force on them. The new roll stands, better or worse."""


class Attempt(Record):
    totals: tuple[int, ...]
    working: str
    """Up to, and without, the totals."""
    critical: bool = False
    faces: tuple[int, ...] = ()
    """What each Trait die first showed, where that is known."""
    factor: int = 1
    final: bool = False

    def amended(self, modifier: Modifier) -> "Attempt":
        totals = tuple(total + modifier.amount * self.factor for total in self.totals)
        return self.but(totals=totals, working=f"{self.working} {modifier}")

    def __str__(self) -> str:
        if self.critical:
            return f"{self.working}: Critical Failure"
        doubled = ", doubled" if self.factor > 1 else ""
        return f"{self.working}{doubled} = {', '.join(map(figure, self.totals))}"


class Roll(Record):
    """A roll after all its rerolls and amendments."""

    totals: tuple[int, ...]
    critical: bool
    target: int | None
    working: str
    faces: tuple[int, ...] = ()
    final: bool = False
    """The table called the total, so every modifier is in it already."""
    toggles: tuple[Toggle, ...] = ()
    uses: tuple[Use, ...] = ()
    """What its toggles and rerolls used up."""

    @property
    def total(self) -> int:
        return max(self.totals)

    def total_against(self, rival: "Roll") -> int:
        """In an opposed roll. A Critical Failure loses, whatever its modifiers make of it."""
        return min(self.total, rival.total - 1) if self.critical else self.total

    @property
    def successes(self) -> int:
        if self.critical or self.target is None:
            return 0
        return arithmetic.successes(self.total, self.target)

    @property
    def verdict(self) -> str:
        if self.critical:
            return "a Critical Failure"
        totals = listed(map(figure, self.totals))
        if self.target is None or len(self.totals) > 1:
            return totals
        if self.successes > 1:
            return f"{totals}, a success with {counted(self.successes - 1, 'raise')}"
        return f"{totals}, a {'success' if self.successes else 'failure'}"


class Check(Protocol):
    @property
    def target(self) -> int | None: ...

    @property
    def rerolls(self) -> Rerolls: ...

    @property
    def toggles(self) -> tuple[Toggle, ...]: ...

    def thrown(self, roller: DiceRoller, extra: Sequence[Modifier]) -> Attempt: ...

    def told(self, given: Given, extra: Sequence[Modifier]) -> Attempt: ...

    def result(self, roll: Roll) -> Result: ...


class _WithChoices(Record, kw_only=True):
    """These fields are not compared, so that checks with the same dice share their cached odds."""

    uses: tuple[Use, ...] = ()
    rerolls: Rerolls = Rerolls()
    toggles: tuple[Toggle, ...] = ()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.positional() == other.positional()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.positional())


class TraitCheck(_WithChoices):
    name: str
    die: Die
    wild: int = 0
    """The Wild Die's sides; 0 for an Extra."""
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = arithmetic.USUAL_TARGET
    count: int = 1
    shifts: tuple[int, ...] = ()
    """For dice shared among targets, what each adds for its own target."""
    bonus_dice: tuple[str, ...] = ()
    """The cause of each Acing d6 that is added to the total, such as Conviction."""

    def __str__(self) -> str:
        dice = f"{self.count}×{self.die}" if self.count > 1 else self.die
        bonus = "".join(f" +d6 {cause}" for cause in self.bonus_dice)
        return f"{self.name} {dice}{bonus}{spelled(self.modifiers)}".strip()

    def thrown(self, roller: DiceRoller, extra: Sequence[Modifier]) -> Attempt:
        dice = [roller.throw(self.die.sides, explodes=True) for _ in range(self.count)]
        wild = roller.throw(self.wild, explodes=True) if self.wild else None
        shown = f"{self.die} {' '.join(die.shown for die in dice)}"
        shown += f", Wild {wild.shown}" if wild else ""
        critical = arithmetic.critical(
            [die.faces[0] for die in dice], wild.faces[0] if wild else None
        )
        if critical and not wild and self.count == 1:
            confirming = roller.throw(CONFIRMING_DIE)
            shown, critical = f"{shown}, confirming {confirming}", confirming.total == 1
        added = [Modifier(roller.throw(6, explodes=True).total, cause) for cause in self.bonus_dice]
        return self._attempt(dice, wild, shown, critical, [*added, *extra])

    def confirms(self, given: Given) -> bool:
        """Whether it is an Extra's 1, which a second die may make a Critical Failure."""
        return (
            given.kind == "die" and given.values[:1] == (1,) and (self.wild, self.count) == (0, 1)
        )

    def told(self, given: Given, extra: Sequence[Modifier]) -> Attempt:
        if self.confirms(given) and len(given.values) == 2:
            confirming = given.values[1]
            shown = f"{self.die} showing 1, confirming {confirming}"
            return self._attempt(
                [Thrown(self.die.sides, (1,))], None, shown, confirming == 1, extra
            )
        if given.kind == "crit":
            total = 1 + self.die.bonus + net((*self.modifiers, *extra))
            working = f"{self.name} from the table".strip()
            return Attempt((total,) * self.count, working, True, (1,) * self.count)
        most = self.count + bool(self.wild and given.kind == "die")
        if not self.count <= len(given.values) <= most:
            wanted, got = counted(self.count, "number"), len(given.values)
            raise Refused(f"This roll takes {wanted}, not {got}")
        if given.kind == "total":
            return Attempt(given.values, f"{self.name} from the table".strip(), final=True)
        dice = [Thrown(self.die.sides, (value,)) for value in given.values]
        wild = dice.pop() if len(dice) > self.count else None
        faces = [die.total for die in dice]
        if wild or self.count == 1:
            # The better of a Wild Card's two dice can be 1 only if both are.
            critical = bool(self.wild) and arithmetic.critical(faces, (wild or dice[0]).total)
        else:
            critical = not self.wild and arithmetic.critical(faces, None)
        shown = f"{self.die} showing {', '.join(map(str, given.values))}"
        return self._attempt(dice, wild, shown, critical, extra)

    def result(self, roll: Roll) -> Result:
        result = {"total": roll.total, "successes": roll.successes, "critical": roll.critical}
        return result if self.count == 1 else {**result, "totals": list(roll.totals)}

    def _attempt(
        self,
        dice: list[Thrown],
        wild: Thrown | None,
        shown: str,
        critical: bool,
        extra: Sequence[Modifier],
    ) -> Attempt:
        modifiers = (*self.modifiers, *extra)
        shifted = zip(_best(dice, wild), self.shifts or (0,) * self.count, strict=True)
        totals = tuple(value + shift + self.die.bonus + net(modifiers) for value, shift in shifted)
        working = f"{self.name} {shown}{spelled(modifiers)}".strip()
        return Attempt(totals, working, critical, tuple(die.faces[0] for die in dice))

    def given(self, words: Sequence[str]) -> "TraitCheck":
        """With these toggles counted, for showing it and its odds."""
        said = toggled(self.toggles, words)
        free = (*self.rerolls.free, *(reroll for each in said for reroll in each.free))
        return self.but(
            modifiers=(*self.modifiers, *(each.modifier for each in said if each.add)),
            rerolls=self.rerolls.but(free=free),
        )


def _best(dice: list[Thrown], wild: Thrown | None) -> list[int]:
    """The Wild Die may stand in for the lowest Trait die, but never adds a result."""
    values = [die.total for die in dice]
    if wild and wild.total > min(values):
        values[values.index(min(values))] = wild.total
    return values


class SumCheck(_WithChoices):
    """Damage, or any other dice that are added up."""

    dice: Sum
    modifiers: tuple[Modifier, ...] = ()
    target: int | None = None
    factor: int = 1
    """2 if the total is doubled, modifiers and all."""

    def __str__(self) -> str:
        return f"{self.dice}{spelled(self.modifiers)}{', doubled' if self.factor > 1 else ''}"

    def thrown(self, roller: DiceRoller, extra: Sequence[Modifier]) -> Attempt:
        return self._attempt(*self.dice.throw(roller), extra)

    def told(self, given: Given, extra: Sequence[Modifier]) -> Attempt:
        if given.kind == "crit":
            raise Refused("Only a Trait roll can be a Critical Failure")
        if given.kind == "die":
            return self._attempt(
                sum(given.values), f"Dice showing {'+'.join(map(str, given.values))}", extra
            )
        if len(given.values) != 1:
            raise Refused(f"This roll takes 1 number, not {len(given.values)}")
        return Attempt(given.values, f"{self.dice} from the table")

    def result(self, roll: Roll) -> Result:
        return {"total": roll.total}

    def _attempt(self, value: int, shown: str, extra: Sequence[Modifier]) -> Attempt:
        modifiers = (Modifier(self.dice.bonus, ""), *self.modifiers, *extra)
        total = (value + net(modifiers)) * self.factor
        return Attempt((total,), f"{shown}{spelled(modifiers)}", factor=self.factor)
