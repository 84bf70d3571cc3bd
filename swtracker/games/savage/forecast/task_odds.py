"""The chance of finishing a Dramatic Task, worked back from its last round.

Everyone rolls unless passing is the better bet, as it may be on a Club. Helpers act before their
lead, nobody spends a Benny, and each card to come is one fresh draw from the whole pack.
"""

from collections import defaultdict
from functools import cache, lru_cache
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from swtracker.core.cards import PACK
from swtracker.core.events import Modifier
from swtracker.games.savage.actions.opposed import Side, action_check
from swtracker.games.savage.dice import arithmetic, chances
from swtracker.games.savage.dice.checks import TraitCheck
from swtracker.games.savage.dice.odds_text import percent
from swtracker.games.savage.dice.traits import Die
from swtracker.games.savage.forecast.sides import undealt
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Task
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.editions import EDITIONS
from swtracker.games.savage.rules.rulebook import rulebook
from swtracker.games.savage.scenes import participants
from swtracker.games.savage.scenes.task import rules, tables

CRITICAL = -1
"""A Critical Failure, as a number of successes."""
_ASSUMED = Die.of(8)
_MOST_STATES = 2000
"""Tokens times turns. Beyond this it would hold up the window."""


class _Card(NamedTuple):
    chance: float
    modifier: int
    club: bool


_CLUBS = sum(card.suit == "C" for card in PACK) / len(PACK)
_JOKERS = sum(card.joker for card in PACK) / len(PACK)
_TO_COME = (
    _Card(1 - _CLUBS - _JOKERS, 0, False),
    _Card(_CLUBS, tables.COMPLICATION, True),
    _Card(_JOKERS, rulebook("swade").common["joker"].amount("trait"), False),
)


class _Turn(NamedTuple):
    checks: tuple[TraitCheck, ...]
    """One for each stage."""
    helpers: tuple[TraitCheck, ...]
    lent: int
    """The Support that they have already."""
    club: bool | None
    """None until the cards are dealt. After that, the checks have every card counted."""


class TaskOdds(NamedTuple):
    chance: float
    assumed: bool
    """No skill has been named, so every hero is taken to roll a d8."""

    def __str__(self) -> str:
        return f"{percent(self.chance)} to finish" + f", with {_ASSUMED}s" * self.assumed


def task_odds(world: World, task: Task) -> TaskOdds | None:
    """None for a task that is over, has nobody at work, or is too long to work out."""
    crewed = [each for each in participants.members(world, task) if not each.out]
    leads = [each for each in crewed if not participants.part_of(task, each.id).helps]
    skilled = [each for each in leads if rules.skill_for(world, task, each)]
    leads = skilled or leads
    if task.over or not leads or task.goal * task.rounds * len(leads) > _MOST_STATES:
        return None
    now = [each for each in leads if task.round and _yet_to_act(world, task, each)]
    now.sort(key=lambda each: -card.place if (card := world.card_of(each.id)) else 0)
    this_round = [_turn(world, task, each, crewed, dealt=True) for each in now]
    later = undealt(world)
    each_round = [_turn(later, task, each, crewed, dealt=False) for each in leads]
    turns = (*this_round, *each_round * (task.rounds - task.round))
    by_tokens = _finishing(turns, tuple(task.goals), world.game)
    return TaskOdds(by_tokens[min(task.tokens, task.goal)], not skilled)


def _yet_to_act(world: World, task: Task, each: Combatant) -> bool:
    row = world.fight.lead_of(each.id)
    return not (participants.part_of(task, each.id).told or (row and row.phase == "done"))


def _turn(
    world: World, task: Task, lead: Combatant, crewed: list[Combatant], *, dealt: bool
) -> _Turn:
    def check(each: Combatant, tokens: int, helped: str = "") -> TraitCheck:
        bare = task.but(tokens=tokens, parts={w: p.but(support=0) for w, p in task.parts.items()})
        skill = rules.skill_for(world, bare, each)
        known = rules.modifiers(world, bare, each.id, skill, helped)
        found = action_check(world, Side(each.id, skill or "Smarts", modifiers=known))
        return found if skill else found.but(die=_ASSUMED)

    helpers = tuple(
        check(each, task.tokens, lead.id)
        for each in crewed
        if participants.part_of(task, each.id).helps == lead.id
        and (not dealt or _yet_to_act(world, task, each))
    )
    checks = tuple(check(lead, sum(task.goals[:stage])) for stage in range(len(task.stages)))
    if not dealt:
        return _Turn(checks, helpers, 0, None)
    lent = participants.part_of(task, lead.id).support
    return _Turn(checks, helpers, lent, rules.complicated(world, task, lead.id))


@lru_cache(maxsize=1024)
def _outcomes(check: TraitCheck, modifier: int) -> list[tuple[int, float]]:
    """Each number of successes, from CRITICAL up, with its chance."""
    check = check.but(modifiers=(*check.modifiers, Modifier(modifier, "")))
    totals = count(check.target or arithmetic.USUAL_TARGET, arithmetic.RAISE)
    tails = takewhile(lambda each: each > 1e-7, (chances.at_least(check, n) for n in totals))
    steps = pairwise((1.0, 1 - chances.critical(check), *tails, 0.0))
    return list(enumerate((more - fewer for more, fewer in steps), CRITICAL))


@lru_cache(maxsize=256)
def _support(turn: _Turn, lead_has_club: bool, game: str) -> dict[int, float]:
    """The chance of each bonus that the helpers may lend."""
    cards = _TO_COME if turn.club is None else (_Card(1, 0, False),)
    shared = tables.COMPLICATION * (lead_has_club and turn.club is None)
    lent = {turn.lent: 1.0}
    for helper in turn.helpers:
        more: dict[int, float] = defaultdict(float)
        for card in cards:
            for successes, chance in _outcomes(helper, card.modifier + shared):
                bonus = EDITIONS[game].support(max(successes, 0), successes == CRITICAL)
                for so_far, weight in lent.items():
                    more[so_far + bonus] += weight * card.chance * chance
        lent = more
    capped: dict[int, float] = defaultdict(float)
    for bonus, chance in lent.items():
        capped[min(bonus, arithmetic.MOST_SUPPORT)] += chance
    return capped


@lru_cache(maxsize=64)
def _finishing(turns: tuple[_Turn, ...], goals: tuple[int, ...], game: str) -> list[float]:
    """For each number of tokens held before these turns, the chance of finishing in them."""
    goal, loses = sum(goals), tables.EDITIONS[game].critical_loses

    @cache
    def held(tokens: int, successes: int) -> int:
        lost = loses * (successes == CRITICAL)
        return min(tables.tokens_after(tokens, goals, max(successes, 0), lost), goal)

    def before(turn: _Turn, tokens: int, after: list[float]) -> float:
        check, total = turn.checks[tables.stage_at(tokens, goals)], 0.0
        for card in _TO_COME if turn.club is None else (_Card(1, 0, turn.club),):
            for bonus, weight in _support(turn, card.club, game).items():
                rolling = sum(
                    chance * after[held(tokens, successes)]
                    for successes, chance in _outcomes(check, card.modifier + bonus)
                    if successes > 0 or not card.club
                )
                total += card.chance * weight * max(rolling, after[tokens])
        return total

    chances = [0.0] * goal + [1.0]
    for turn in reversed(turns):
        chances = [*(before(turn, tokens, chances) for tokens in range(goal)), 1.0]
    return chances
