"""Lines for Mass Battles."""

from typing import Any

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.games.savage.model.scenes import MOST_TOKENS, Battle
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.battle import heroes, rules, tables
from swtracker.games.savage.scenes.commands import SetScene, StartScene
from swtracker.games.savage.stats import scene_queries
from swtracker.games.savage.verbs import parts, who
from swtracker.games.savage.verbs.rolls import both_rolls

MOST_TROOPS = 999_999_999


def read_troops(words: Words, what: str) -> int:
    return parts.large_number(words, what, 1, MOST_TROOPS)


def _new(words: Words, world: World) -> Command:
    ours = read_troops(words, "our number of troops")
    words.among(["vs", ","])
    battle = rules.new_battle(ours, read_troops(words, "their number of troops"))
    return StartScene(scene=battle.but(name=parts.title(words)))


def _battle(words: Words, world: World) -> str:
    return scene_queries.latest(world, Battle)


def _roll(words: Words, world: World) -> Command:
    key, (roll, against) = _battle(words, world), both_rolls(words)
    return rules.BattleRoll(scene=key, roll=roll, against=against)


def _army_changes(words: Words, world: World, side: rules.ArmySide) -> dict[str, Any]:
    factors = tables.EDITIONS[world.game].factors
    word = words.one_of(["tokens", "leader", "spirit", *factors, *tables.STEADYING, "fighting"])
    if word == "tokens":
        return {f"{side}.tokens": words.number("the tokens", 0, MOST_TOKENS)}
    if word == "leader":
        return parts.representative(words, world, f"{side}.leader")
    if word == "spirit":
        if not (die := parts.die(words)):
            raise Refused("Give the leader's Spirit as a die, such as d8")
        return {f"{side}.spirit": die}
    if word == "fighting":
        return {f"{side}.fate": ""}
    if word in factors:
        label, least, most = factors[word]
        return {f"{side}.factors.{word}": words.number(label, least, most)}
    army = rules.army_in(world, _battle(words, world), side)
    others = [each for each in army.steadying if each != word]
    return {f"{side}.steadying": others + ([word] if words.among(["on", "off"]) != "off" else [])}


def _set(words: Words, world: World) -> Command:
    key, word = _battle(words, world), words.one_of([*rules.ARMY_SIDES, "hours", "cost"])
    if word == "hours":
        return SetScene(scene=key, changes={word: words.number("a round's hours", 1, 240)})
    if word == "cost":
        return SetScene(scene=key, changes={word: words.rest()[:200]})
    side: rules.ArmySide = "ours" if word == "ours" else "theirs"
    return SetScene(scene=key, changes=_army_changes(words, world, side))


VERBS: tuple[Verb[World], ...] = (
    Verb("battle new OURS THEIRS [: NAME]", "Start a Mass Battle from the numbers of troops", _new),
    Verb(
        "battle hero WHO SKILL [ROLL]",
        "A hero's part in this round",
        lambda words, world: heroes.BattleExploit(
            scene=_battle(words, world), **parts.roller(words, world)
        ),
    ),
    Verb("battle roll [ROLL] [vs ROLL]", "The two commanders' Battle rolls, ours first", _roll),
    Verb(
        "battle morale ours|theirs [ROLL]",
        "The morale roll of a side that has lost tokens",
        lambda words, world: rules.Morale(
            scene=_battle(words, world), host=words.one_of(rules.ARMY_SIDES), roll=words.roll()
        ),
    ),
    Verb(
        "battle aftermath WHO [ROLL]",
        "Whether a named Extra came through",
        lambda words, world: heroes.BattleAftermath(
            scene=_battle(words, world), who=who.individual(words, world), roll=words.roll()
        ),
    ),
    *parts.participant_verbs("battle", _battle),
    Verb(
        "battle set ours|theirs WHAT VALUE, or hours N, or cost TEXT",
        "Set a side's tokens, leader, modifiers or morale, or what a round takes",
        _set,
    ),
)
