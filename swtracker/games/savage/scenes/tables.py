"""The tables of Quick Encounters, Social Conflict, Interludes, Networking and Wealth."""

from collections.abc import Mapping
from typing import NamedTuple

from swtracker.core.rows import Rows
from swtracker.games.savage.dice import arithmetic

FILE = "tables/scenes.toml"

# Quick Encounters

QUICK_SKILLS = Rows(FILE, "quick_skills", dict[str, tuple[str, ...]])
DELUXE_SKILLS = Rows(FILE, "deluxe_skills", dict[str, str])
QUICK_MODIFIER = 4
"""The most either way."""
QUICK_CRITICAL_DIE = 4
"""For the Wounds of a Critical Failure in a dangerous encounter."""
QUICK_HARM = ("1 Wound", "Bumps and Bruises", "unhurt")
"""In a dangerous encounter, on a failure, a success and a raise."""

# Social Conflict

SOCIAL_ROUNDS = 3


class Verdict(NamedTuple):
    plea: str
    trial: str
    """The tokens are the accuser's."""


class SocialRules(NamedTuple):
    verdicts: Mapping[int, Verdict]
    """By the most tokens of each row. The last row has no end."""
    net: bool
    """The opposition's successes come off the speaker's, and the verdict is for whoever leads."""
    tokens: str


SOCIAL = Rows(FILE, "social", dict[str, SocialRules])


def influence(speaker: int, opposition: int, net: bool) -> int:
    """What one round's two totals add to the speaker's tokens."""
    against = arithmetic.opposed(opposition, speaker) if net else 0
    return arithmetic.opposed(speaker, opposition) - against


# Interludes


class InterludeRules(NamedTuple):
    themes: Mapping[str, Mapping[str, str]]
    """By suit, then by the kind of story, which the player picks."""
    joker_bennies: int
    """For every hero. The Joker's holder picks any theme."""


INTERLUDE_BENNIES = 1


INTERLUDES = Rows(FILE, "interludes", dict[str, InterludeRules])

# Networking and Wealth


class Outcomes(NamedTuple):
    critical: str
    failure: str
    success: str
    raised: str

    def of(self, successes: int, critical: bool) -> str:
        return self.critical if critical else self[1 + min(successes, 2)]


MONEY_TALKS = 2
NETWORKING = Rows(FILE, "networking", dict[str, Outcomes])
NETWORKING_SKILLS = {
    "swade": {"Persuasion": "Persuasion", "Intimidation": "Intimidation"},
    "deluxe": {"Streetwise": "Persuasion", "Intimidation": "Intimidation"},
}
"""Each edition's skills, with the row of `NETWORKING` that they use."""

WEALTH = Outcomes(
    "cannot raise the money, and must wait a week or earn a reward",
    "must go without, or buy it and go broke",
    "buys it, and drops a Wealth die type",
    "buys it with no strain",
)
USUAL_WEALTH = 6
WEALTH_BY_FEATURE = {"Filthy Rich": 10, "Rich": 8, "Poverty": 4}
"""The sides of the die for an Edge or Hindrance."""
PETTY_CASH = 10
"""Up to this many dollars for each side of the die needs no roll."""
