"""A correction of the past, as the GM meets it: what it asks, and what it changes."""

from collections.abc import Iterator, Mapping
from typing import Any

from swtracker.app.campaign import Campaign
from swtracker.core import replay
from swtracker.core.commands import Command
from swtracker.core.engine import Outcome
from swtracker.core.events import Event
from swtracker.core.play import Correct, Correction, Respond
from swtracker.core.prompts import Prompt
from swtracker.core.record import Record
from swtracker.core.wording import listed, sentence

_UNTOLD = {"modifier", "acted", "deck", "order", "due", "applied", "story", "unknown"}
"""Keys of a game's report that only follow from others."""
_WORDS = {"gm_bennies": "GM Bennies", "turn": "The turn", "power_points": "Power Points"}


class Corrected(Record):
    label: str
    """What to call it after “Undo”."""
    campaign: Campaign
    """With the correction made or, if there is a prompt, waiting for its answer."""
    prompt: Prompt | None
    changes: tuple[str, ...]
    lapsed: tuple[str, ...]

    def outcome(self) -> Outcome[Campaign]:
        told = () if self.prompt else (*self.lapsed, *self.changes, f"Made the {self.label}")
        return Outcome(self.campaign, tuple(Event(text, kind="info") for text in told))


def meant(campaign: Campaign, command: Command) -> Correct | None:
    """The correction that a command is, or that it answers."""
    if campaign.correction is None:
        return command if isinstance(command, Correct) else None
    campaign.game.verbs()
    waiting = Command.recalled(campaign.correction.command)
    answer = command.answering(campaign.correction.prompt)
    if isinstance(waiting, Correct) and isinstance(answer, Respond):
        return waiting.but(answers=(*waiting.answers, answer))
    return None


def attempt(campaign: Campaign, command: Correct) -> Corrected:
    """Changes nothing. Raises Refused."""
    game = campaign.game
    game.verbs()
    campaign = campaign.but(correction=None)
    counters = set(game.counters.values()) - set(campaign.state.prepared)
    made = replay.correct(campaign, command, counters)
    label = f"{'correction' if command.revision else 'striking out'} of {made.label}"
    if prompt := made.prompt:
        prompt = prompt.but(
            title=f"For the correction: {prompt.title}",
            who=prompt.who if game.name_of(campaign.state, prompt.who) else "",
            assumed=(),
        )
        waiting = Correction(command=command.recorded(), prompt=prompt)
        return Corrected(label, campaign.but(correction=waiting), made.prompt, (), made.lapsed)
    changes = _changes(game.report(campaign.state), game.report(made.play.state))
    told = tuple(changes) or ("Nobody's figures change",)
    return Corrected(label, made.play, None, told, made.lapsed)


def _changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> Iterator[str]:
    """A sentence for each character, and for each other part of the game's report."""
    was, now = before.get("who", {}), after.get("who", {})
    for name in {**was, **now}:
        if name not in was or name not in now:
            yield f"{name} is {'back' if name in now else 'no longer'} in the fight"
        elif parts := list(_differences("", was[name], now[name])):
            yield f"{name}: {'; '.join(parts)}"
    rest = ({key: each for key, each in side.items() if key != "who"} for side in (before, after))
    yield from map(sentence, _differences("", *rest))


def _differences(what: str, was: Any, now: Any) -> Iterator[str]:
    if was == now:
        return
    if isinstance(was, dict) and isinstance(now, dict):
        for key in {**was, **now}:
            if key not in _UNTOLD:
                word = _WORDS.get(key) or sentence(key.replace("_", " "))
                yield from _differences(f"{what} {word}".strip(), was.get(key), now.get(key))
    elif isinstance(now, bool):
        yield f"{'now' if now else 'no longer'} {what.lower()}"
    elif _names(was) and _names(now):
        for words, these, others in (("now", now, was), ("no longer", was, now)):
            if names := [sentence(each.replace("-", " ")) for each in these if each not in others]:
                yield (
                    f"{words} {listed(names)}"
                    if what == "Conditions"
                    else f"{what} {words} {listed(names)}"
                )
    elif isinstance(was, dict | list) or isinstance(now, dict | list):
        yield f"{what} will differ"
    else:
        yield f"{what} {'none' if now is None else now}, not {'none' if was is None else was}"


def _names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
