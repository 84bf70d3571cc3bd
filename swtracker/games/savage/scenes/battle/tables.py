"""The numbers of a Mass Battle, and its arithmetic."""

from collections.abc import Mapping
from typing import NamedTuple

from swtracker.core.rows import Rows
from swtracker.games.savage.dice import arithmetic

FULL_FORCE = 10
ROUND_HOURS = (2, 4, 8, 24)
"""The first is the usual length of a round."""
STEADY = 2
STEADYING = {
    "fearless": "Mostly fearless",
    "fortified": "Fortified",
    "cornered": "No way to retreat",
}
"""Each adds `STEADY` to morale. Each token lost so far takes 1 from it."""


class Factor(NamedTuple):
    label: str
    least: int
    most: int


class Exploit(NamedTuple):
    """What comes of a hero's roll."""

    bonus: int = 0
    """For their side's Battle roll."""
    bruised: bool = False
    wounds: int = 0
    wound_die: int = 0
    """The sides of a die that adds to the Wounds."""
    damage: str = ""
    effects: bool = False
    """They roll on Battle Effects. If there is a bonus too, they choose one or the other."""


class BattleEffect(NamedTuple):
    name: str
    text: str
    regain: int = 0
    own_roll: int = 0
    enemy_roll: int = 0
    enemy_morale: int = 0
    enemy_loses: int = 0


BATTLE_EFFECTS = Rows("tables/scenes.toml", "battle_effects", dict[int, BattleEffect])
RESULTS = {"Draw": (1, 1), "Marginal victory": (1, 2), "Victory": (0, 2)}
"""The winner's losses and the loser's: on a tie, a win, and a win by a raise."""


class BattleRules(NamedTuple):
    """An edition's Mass Battle."""

    skill: str
    factors: Mapping[str, Factor]
    loses_by_successes: bool
    """The loser loses a token for each of the winner's successes, in place of `RESULTS`."""
    critical: Exploit
    exploits: tuple[Exploit, ...]
    """By a hero's successes. The last is for any more too."""

    def losses(self, margin: int) -> tuple[str, int, int]:
        """From the winner's margin: the result's name, the winner's losses and the loser's."""
        if self.loses_by_successes:
            return ("Victory", 0, arithmetic.successes(margin, 0)) if margin else ("Draw", 0, 0)
        name = list(RESULTS)[(margin > 0) + (margin >= arithmetic.RAISE)]
        return name, *RESULTS[name]


EDITIONS = Rows("tables/scenes.toml", "battles", dict[str, BattleRules])


def force_tokens(troops: int, enemy: int) -> int:
    """To the nearest token, with a half rounded up, and never none."""
    larger = max(troops, enemy)
    return max((2 * FULL_FORCE * troops + larger) // (2 * larger), 1)
