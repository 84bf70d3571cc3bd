"""From a typed line to a command, for the command bar and `swtracker run` alike."""

import difflib
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from typing import Any

from swtracker import games
from swtracker.app import changing_game
from swtracker.app.campaign import Campaign
from swtracker.app.commands import Help, NameCampaign, Note, Retrace, ShowBoard
from swtracker.app.phones import lines as phone_lines
from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import as_typed, matching
from swtracker.core.play import Correct, GameState, Respond
from swtracker.core.prompts import Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words

LONGEST_LINE = 20_000
_BEYOND_RULES = {"savage": ("savage.library_sources", "savage.forecast_lines", "savage.pack_files")}
"""The modules with a game's lines that need files or processes, which rules cannot have."""


def _help(words: Words, state: GameState) -> Command:
    known = verbs(state)
    topic = "" if words.done else words.one_of(dict.fromkeys(verb.head[0] for verb in known))
    wanted = (verb for verb in known if topic in ("", verb.head[0]))
    return Help(lines=tuple((verb.usage, verb.summary) for verb in wanted))


def _name_campaign(words: Words, state: GameState) -> Command:
    return NameCampaign(name=words.take("a name") if len(words.ahead()) == 1 else words.rest())


_SHARED: tuple[Verb[Any], ...] = (
    Verb("note TEXT", "Write in the log", lambda words, _: Note(text=words.rest())),
    Verb("board", "Show what the player screen is given", lambda *_: ShowBoard()),
    Verb(
        "strike [back N]",
        "Strike out the Nth action counting back, and play the later ones again",
        lambda words, _: Correct(back=words.back() or 1),
    ),
    Verb("undo", "Take back the last change", lambda *_: Retrace(move="undo")),
    Verb("redo", "Make it again", lambda *_: Retrace(move="redo")),
    Verb("set name NAME", "Rename the campaign", _name_campaign),
    changing_game.VERB,
    phone_lines.VERB,
    Verb("help [WORD]", "List the commands", _help),
)


def verbs(state: GameState) -> tuple[Verb[Any], ...]:
    return _verbs_of(state.game)


@cache
def _verbs_of(game: str) -> tuple[Verb[Any], ...]:
    listed = (verb for verb in games.game(game).verbs() if verb.only in ("", game))
    own = (verb for verb in listed if not changing_game.is_edition_swap(verb))
    modules = _BEYOND_RULES.get(games.PACKAGES[game], ())
    more = (verb for name in modules for verb in import_module(f"swtracker.app.{name}").VERBS)
    return (*own, *more, *_SHARED)


def is_blank(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


def parse(line: str, campaign: Campaign) -> Command:
    if len(line) > LONGEST_LINE:
        raise Refused(f"A line has at most {LONGEST_LINE:,} characters")
    if any("\ud800" <= each <= "\udfff" for each in line):
        raise Refused("The line holds half of a character, which could not be saved")
    return _read(Words(line), campaign)


def verb_of(line: str, campaign: Campaign) -> Verb[Any] | None:
    with suppress(Refused):
        return _verb(Words(line), campaign)
    return None


def completions(line: str, campaign: Campaign) -> list[str]:
    """The line, with its last word finished in each way that the grammar allows."""
    tokens = Words(line).tokens
    open_quote = line.count('"') % 2
    finished = not tokens or (line[-1] in " ,:" and not open_quote)
    start, stem = (len(line), "") if finished else (tokens[-1].start, tokens[-1].text)
    words = Words(line[:start])
    words.completing = True
    with suppress(Refused):
        _read(words, campaign)
    expected = {word: word for word in words.expected if word not in (",", ":")}
    starting = [word for word in expected if word.casefold().startswith(stem.casefold())]
    found = dict.fromkeys([*starting, *matching(stem, expected)])
    if not found and (look_up := _look_up(line, campaign)):
        return [look_up]
    return [f"{line[:start]}{as_typed(word)} " for word in found]


def _read(words: Words, campaign: Campaign) -> Command:
    words.toggle = partial(campaign.game.toggle, campaign.state)
    command = campaign.prompt and _answer(words, campaign, campaign.prompt)
    if not command:
        verb = _verb(words, campaign)
        command = verb.read(words, campaign.state) if verb else _bare(words, campaign)
    words.end()
    if isinstance(command, ShowBoard):
        # A verb sees only the game's state, and the board has the campaign's name.
        return command.but(title=campaign.name)
    return command.but(warnings=tuple(words.warnings)) if words.warnings else command


def _answer(words: Words, campaign: Campaign, prompt: Prompt) -> Command | None:
    if prompt.takes == "cards":
        if words.done or words.peek() in (verb.head[0] for verb in verbs(campaign.state)):
            return None
        return Respond(words=words.cards())
    choice = words.among(each.word for each in prompt.choices) or ""
    if choice or words.at_roll() or words.at_signed():
        rolls = not choice or any(each.rolls for each in prompt.choices if each.word == choice)
        answer = Respond(choice=choice, roll=words.roll()) if rolls else Respond(choice=choice)
        if prompt.waiting and answer.roll.kind == "auto" and words.flag("all"):
            return answer.but(every=True)
        if prompt.waiting:
            answer = answer.but(further=words.further_rolls())
        if not choice and answer.roll.kind == "usual" and answer.roll.toggles:
            raise Refused("Add the roll after that word, or auto")
        if not choice and answer.roll.kind == "usual":
            raise Refused("A signed number is a modifier; a total below zero is typed total -1")
        if words.done or not choice:
            return answer
    words.at = 0
    return None


def _verb(words: Words, campaign: Campaign) -> Verb[Any] | None:
    known = verbs(campaign.state)
    first = words.among(verb.head[0] for verb in known)
    family = [verb for verb in known if verb.head[0] == first]
    if not family:
        return None
    by_second = {verb.head[1]: verb for verb in family if len(verb.head) > 1}
    plain = next((verb for verb in family if len(verb.head) == 1), None)
    second = words.among(by_second) if plain else words.one_of(by_second)
    return by_second[second] if second else plain


def _bare(words: Words, campaign: Campaign) -> Command:
    if command := campaign.game.bare(words, campaign.state):
        return command
    if words.at_roll():
        raise Refused("No roll is waiting for a result")
    word = words.take("a command")
    for verb in campaign.game.verbs():
        # Another edition's line is read all the same, so that its rule can say why it is refused.
        if verb.only and verb.head == (word.casefold(),):
            return verb.read(words, campaign.state)
    heads = {verb.head[0] for verb in verbs(campaign.state)}
    near = difflib.get_close_matches(word.casefold(), heads, n=1)
    hint = f"did you mean {near[0]}?" if near else "help lists them"
    if look_up := _look_up(words.line, campaign):
        hint = f"`{look_up}` looks it up"
    raise Refused(f"{quoted(word)} is not a command; {hint}")


def _look_up(line: str, campaign: Campaign) -> str:
    """The line that would look this one up, unless a verb is being typed."""
    first, meant = Words(line).peek(), campaign.game.meant
    if not meant or any(verb.head[0].startswith(first) for verb in verbs(campaign.state)):
        return ""
    return meant(line, campaign.state)
