"""Lines for Quick Encounters, Social Conflict, Interludes, Networking and Wealth."""

from typing import Any

from swtracker.core.cards import SUITS
from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.games.savage.actions.opposed import Support
from swtracker.games.savage.model.scenes import Interlude, Quick, Social
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes import interlude, networking, quick, social, tables, wealth
from swtracker.games.savage.scenes.commands import SceneSupport, SetScene, StartScene, revised
from swtracker.games.savage.stats import scene_queries
from swtracker.games.savage.verbs import parts, who
from swtracker.games.savage.verbs.rolls import both_rolls


def _quick(words: Words, world: World) -> str:
    return scene_queries.latest(world, Quick)


def _quick_terms(words: Words) -> dict[str, Any]:
    terms: dict[str, Any] = {}
    while True:
        if word := words.among(["dangerous", "safe"]):
            terms["dangerous"] = word == "dangerous"
        elif word := words.among(tables.QUICK_SKILLS):
            terms["sort"] = word
        elif words.at_signed():
            most = tables.QUICK_MODIFIER
            terms["modifier"] = words.number("the modifier", -most, most)
        else:
            return terms


def _set_quick(words: Words, world: World) -> Command:
    key, terms = _quick(words, world), _quick_terms(words)
    if not terms and words.done:
        raise Refused("Say what changes: its type, dangerous, safe or a modifier")
    return SetScene(scene=key, changes=terms)


def _new_quick(words: Words, world: World) -> Command:
    return StartScene(scene=revised(Quick(), _quick_terms(words) | {"name": parts.title(words)}))


def _new_social(words: Words, world: World) -> Command:
    return StartScene(scene=Social(trial=words.flag("trial"), name=parts.title(words)))


def _social_roll(words: Words, world: World) -> Command:
    key, (roll, against) = scene_queries.latest(world, Social), both_rolls(words)
    return social.SocialRoll(scene=key, roll=roll, against=against)


def _set_social(words: Words, world: World) -> Command:
    key = scene_queries.latest(world, Social)
    word = words.one_of(["speaker", "rival", "tokens", "rounds", "trial", "plea"])
    if word in ("speaker", "rival"):
        return SetScene(scene=key, changes=parts.representative(words, world, word))
    if word in ("trial", "plea"):
        return SetScene(scene=key, changes={"trial": word == "trial"})
    span = (1, 9) if word == "rounds" else (-99 if tables.SOCIAL[world.game].net else 0, 99)
    return SetScene(scene=key, changes={word: words.number(f"the {word}", *span)})


def _draw(words: Words, world: World) -> Command:
    key = scene_queries.latest(world, Interlude)
    whom = () if words.done else who.individuals(words, world, last=True)
    return interlude.DrawTales(scene=key, whom=whom, card=None if words.done else words.card())


def _tell(words: Words, world: World) -> Command:
    key, teller = scene_queries.latest(world, Interlude), who.individual(words, world, last=True)
    story = words.among(tables.INTERLUDES[world.game].themes["S"]) or ""
    suit = words.among(name.casefold() for name in SUITS.values()) or ""
    return interlude.TellTale(scene=key, who=teller, story=story, suit=suit[:1].upper())


def _network(words: Words, world: World) -> Command:
    asker = who.individual(words, world)
    ways = tables.NETWORKING_SKILLS[world.game]
    skill = words.among(ways) or next(iter(ways))
    return networking.Network(who=asker, skill=skill, money=words.flag("money"), roll=words.roll())


def _support_wealth(words: Words, world: World) -> Command:
    read = parts.helper(words, world)
    return Support(
        who=read["who"], trait=read["skill"], roll=read["roll"],
        ally=read["lead"], ally_trait=wealth.WEALTH,
    )  # fmt: skip


def _set_wealth(words: Words, world: World) -> Command:
    owner = who.individual(words, world)
    usual = words.flag("usual")
    if die := parts.die(words):
        return wealth.SetWealth(who=owner, sides=die.sides, usual=usual)
    if usual or not words.flag("broke"):
        raise Refused(f"Give a die from d4 to d12{'' if usual else ', or broke'}")
    return wealth.SetWealth(who=owner, sides=wealth.BROKE)


VERBS: tuple[Verb[World], ...] = (
    Verb("quick new [TYPE] [dangerous] [±N] [: NAME]", "Start a Quick Encounter", _new_quick),
    Verb(
        "quick roll WHO SKILL [ROLL]",
        "Someone's one roll, with any harm that comes of it",
        lambda words, world: quick.QuickRoll(
            scene=_quick(words, world), **parts.roller(words, world)
        ),
    ),
    Verb(
        "quick support WHO LEAD SKILL [ROLL]",
        "Support someone's roll; it earns no success itself",
        lambda words, world: SceneSupport(scene=_quick(words, world), **parts.helper(words, world)),
    ),
    *parts.participant_verbs("quick", _quick),
    Verb("quick set [TYPE] [dangerous|safe] [±N]", "Change its terms", _set_quick),
    Verb(
        "quick end",
        "Settle it among those who have taken part",
        lambda words, world: quick.EndQuick(scene=_quick(words, world)),
    ),
    Verb("social new [trial] [: NAME]", "Start a Social Conflict", _new_social),
    Verb("social roll [ROLL] [vs ROLL]", "A round: the speaker, then the opposition", _social_roll),
    Verb(
        "social set speaker|rival WHO|DIE [TRAIT] [cap SKILL] [±N], or tokens|rounds N",
        "Say who argues, or set it by hand",
        _set_social,
    ),
    Verb(
        "interlude new [: NAME]",
        "Start an Interlude",
        lambda words, _: StartScene(scene=Interlude(name=parts.title(words))),
    ),
    Verb("interlude draw [WHO [CARD]]", "Draw for one storyteller, or for every hero", _draw),
    Verb("interlude tell WHO [STORY] [SUIT]", "They tell their story, and gain a Benny", _tell),
    Verb("network WHO [SKILL] [money] [ROLL]", "Ask around for hours, in one roll", _network),
    Verb(
        "wealth roll WHO [ROLL]",
        "Roll the Wealth die for a purchase",
        who.with_roll(wealth.RollWealth),
    ),
    Verb("wealth support WHO BUYER SKILL [ROLL]", "Support a Wealth roll", _support_wealth),
    Verb("wealth show", "List the heroes' Wealth dice", lambda *_: wealth.ShowWealth()),
    Verb("wealth set WHO [usual] DIE|broke", "Set a Wealth die", _set_wealth),
    Verb("wealth recover WHO", "Their Wealth goes back up a die type", who.alone(wealth.SetWealth)),
)
