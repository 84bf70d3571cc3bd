"""Lines for cards, rounds and turns."""

from typing import Literal

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.words import Words
from swtracker.games.savage.actions import ending
from swtracker.games.savage.combat import action_cards, holding, turns
from swtracker.games.savage.model.world import World
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.rolls import both_rolls

_SIDES: tuple[Literal["heroes", "foes"], ...] = ("heroes", "foes")


def _hold(words: Words, world: World) -> Command:
    words.expect(world.row_name(row) for row in world.fight.rows.values())
    return holding.Hold(row="" if words.done else who.row(words, world))


def _interrupt(words: Words, world: World) -> Command:
    row = who.row(words, world, last=False)
    roll, against = both_rolls(words)
    return holding.Interrupt(row=row, roll=roll, against=against)


def _give(words: Words, world: World) -> Command:
    giver, taker = who.row(words, world), who.row(words, world)
    return action_cards.GiveCard(row=giver, to=taker, card=None if words.done else words.card())


def _surprised(words: Words, world: World) -> Command:
    return holding.SetSurprised(row=who.row(words, world), on=not words.flag("off"))


VERBS: tuple[Verb[World], ...] = (
    Verb("deal", "Start the next round", lambda *_: turns.Deal()),
    Verb("next", "End this turn; after the last, deal", lambda *_: turns.NextTurn()),
    Verb("end", "End the fight: foes leave, heroes stay", lambda *_: ending.EndFight()),
    Verb("hold [WHO]", "The current row, or another, goes on Hold", _hold),
    Verb("act WHO", "A holder or a Joker goes now, with no roll", who.one_row(holding.Act)),
    Verb("interrupt WHO [ROLL] [vs ROLL]", "A holder rolls to go first", _interrupt),
    Verb(
        "card WHO CARD",
        "Set a card by hand, or choose among those drawn",
        lambda words, world: action_cards.SetCard(row=who.row(words, world), card=words.card()),
    ),
    Verb(
        "redraw WHO",
        "Spend a Benny for another card, keeping the best",
        who.one_row(action_cards.Redraw),
        only="swade",
    ),
    Verb("dealin WHO", "Deal a latecomer into this round", who.one_row(action_cards.DealIn)),
    Verb("give TACTICIAN WHO [CARD]", "Hand over a Tactician's spare card", _give),
    Verb(
        "stack CARD…",
        "Have these cards drawn next",
        lambda words, _: action_cards.Stack(cards=words.cards()),
    ),
    Verb("shuffle", "Shuffle the discards back in", lambda *_: action_cards.Shuffle()),
    Verb(
        "surprise heroes|foes",
        "That side rolls Notice, and the other starts on Hold",
        lambda words, _: holding.Surprise(victims=words.one_of(_SIDES)),
    ),
    Verb("surprised WHO [off]", "No card in round 1, with no roll", _surprised),
)
