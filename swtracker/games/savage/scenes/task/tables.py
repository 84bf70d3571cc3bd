"""The numbers of a Dramatic Task, and its arithmetic."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from swtracker.core.rows import Rows


class Preset(NamedTuple):
    tokens: int
    rounds: int
    modifier: int = 0


class TaskRules(NamedTuple):
    """An edition's Dramatic Task."""

    presets: Mapping[str, Preset]
    critical_loses: int
    """The tokens that a Critical Failure costs."""
    token: str
    tokens: str


EDITIONS = Rows("tables/scenes.toml", "tasks", dict[str, TaskRules])
COMPLICATION = -2
"""For a Club. A helper has it once for the lead's card, and again for their own."""
GROUP_ROUNDS = (3, 4, 5)


def suggested(people: int, rounds: int) -> int:
    """The tokens that make an even task for a group: one success each a round."""
    return max(people, 1) * rounds


def stage_at(tokens: int, goals: Sequence[int]) -> int:
    """Which stage is being worked on, counting from 0, given each one's tokens."""
    return next((at for at, end in enumerate(accumulate(goals)) if tokens < end), len(goals) - 1)


def tokens_after(tokens: int, goals: Sequence[int], successes: int, lost: int = 0) -> int:
    """Spare successes do not carry into the next stage, and a finished stage stays finished."""
    stage = stage_at(tokens, goals)
    start = sum(goals[:stage])
    after = max(tokens + successes - lost, start)
    return after if stage == len(goals) - 1 else min(after, start + goals[stage])
