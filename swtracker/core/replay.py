"""Correcting the past: going back to an action, changing it, and playing the later ones again.

Each keeps its position, and so its dice, along with its answers and its cards.
"""

from collections import deque
from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

from swtracker.core import past
from swtracker.core.cards import Card
from swtracker.core.commands import Command
from swtracker.core.engine import Clash, Run, label_of, why_not
from swtracker.core.events import Event, Log, rewritten, with_room
from swtracker.core.frozen import without
from swtracker.core.patch import MISFITS, diff, inverse, patched
from swtracker.core.play import Action, Correct, GameState, Line, Play, Reply
from swtracker.core.prompts import Prompt
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.table import Needs
from swtracker.core.wording import counted, sentence

P = TypeVar("P", bound=Play)
L = TypeVar("L", bound=Line)

_MOST_SPOKEN_FOR = 40
"""Of the 54 cards. Those that were drawn later still must have come after a shuffle."""


class _Played(NamedTuple):
    """An action as it went, and the states on either side of it."""

    action: Action
    seed: int
    before: GameState
    after: GameState

    def label(self, line: Line) -> str:
        return label_of(line.command, self.before, self.after)


class Replayed(Record, Generic[P]):
    label: str
    """Of the action that is corrected."""
    play: P
    """As it was, if there is a prompt."""
    prompt: Prompt | None = None
    """What must be answered before the correction can be made."""
    lapsed: tuple[str, ...] = ()
    """A sentence for each thing that no longer makes sense."""


def action_at(play: Play, position: int) -> Action:
    """The action that has this line, as its command or as an aside."""
    for each in reversed(play.past):
        if position in each.lines:
            return past.unpacked(each)
    assert play.action is not None
    return play.action


def correct(play: P, command: Correct, counters: Collection[str]) -> Replayed[P]:
    """`counters` are the state's fields that give out ids. Raises Refused."""
    lines = past.lines(play)
    if not 1 <= command.back <= len(lines):
        there = f"only {counted(len(lines), 'action')}" if lines else "no action"
        raise Refused(f"This fight has {there} to go back to")
    position = lines[-command.back]
    played = _since(play, position, counters)
    first = played[0]
    line = next(each for each in (first.action, *first.action.asides) if each.position == position)
    label = first.label(line)
    replay = _Replay(play, played, counters, command)
    try:
        replay.run(replay.changed(line, label))
    except Needs as needs:
        return Replayed(label, play, needs.prompt, tuple(replay.lapsed))
    return Replayed(label, replay.now, None, tuple(replay.lapsed))


def _since(play: Play, position: int, counters: Collection[str]) -> list[_Played]:
    """The action that has this line, and all that follow it."""
    kept = play.past if play.action is None else past.closed(play).past
    state, found = play.state, list[_Played]()
    for each in reversed(kept):
        action = past.unpacked(each)
        try:
            before = patched(state, action.rewind)
            drift = diff(patched(before, inverse(action.rewind)), state)
            fits = all(edit.path[0] in counters for edit in drift)
        except MISFITS:
            fits = False
        if not fits:
            raise Refused("The campaign has been edited outside swtracker since that action")
        found.append(_Played(action, each.seed, before, state))
        if position in each.lines:
            return found[::-1]
        state = before
    raise Refused("That action is too far back to correct")


class _Replay(Generic[P]):
    def __init__(
        self, play: P, played: Sequence[_Played], counters: Collection[str], command: Correct
    ) -> None:
        self.play, self.played, self.command = play, played, command
        self.answers = deque(command.answers)
        self.lapsed: list[str] = []
        self.fresh: set[tuple[int, str]] = set()
        """The steps that the GM has just answered, each after its action's position."""
        self.highest = {name: getattr(play.state, name) for name in counters}
        self.prepared = {name: getattr(play.state, name) for name in play.state.prepared}
        log, since = _cut(play.log, played[0].action.position + 1)
        told = {
            line.position + 1
            for each in played
            for line in (each.action, *(one for one in each.action.asides if not one.prep))
        }
        self.others = deque(event for event in since if event.line not in told)
        """The events of prep, which is not played again."""
        earlier = play.past[: len(play.past) + bool(play.action) - len(played)]
        self.now: P = play.but(state=played[0].before, action=None, log=log, past=earlier)

    def changed(self, line: Line, label: str) -> Action:
        """The first action, with the correction made to this line of it."""
        action, revision = self.played[0].action, self.command.revision
        if revision is None:
            return _with_line(action, line.but(void=f"Struck out: {label}", struck=True))
        reply = Command.recalled(revision)
        assert isinstance(reply, Reply)
        marks = action.marks if line is action else ()
        try:
            addition = reply.addition(self.now.but(action=action.but(marks=marks)))
        except Refused as refusal:
            raise Refused(str(refusal).replace("The last action", sentence(label))) from None
        self.fresh.add((action.position, addition.step))
        return action.with_answer(addition)

    def run(self, first: Action) -> None:
        for index, each in enumerate(self.played):
            last = index == len(self.played) - 1
            self._begin(each, last=last)
            action = _revived(each.action if index else first)
            if index and not action.void:
                command = Command.recalled(action.command)
                again = command.again(each.before, each.after, self.now.state, last=last)
                action = action if again is command else action.but(command=again.recorded())
            action = action.but(first_event=len(self.now.log[-1].events))
            self.now = self._settled(each, action, self._cards_from(index))
        self._end()

    def _begin(self, played: _Played, *, last: bool) -> None:
        now, others = past.closed(self.now), []
        while self.others and (last or self.others[0].line <= played.action.position):
            others.append(self.others.popleft())
        log = with_room(now.log)
        log = with_room(rewritten(log, len(log[-1].events), others)) if others else log
        state = now.state.but(**self.prepared)
        self.now = now.but(state=state, log=log, seed=played.seed, position=self.play.position)

    def _end(self) -> None:
        now = self.now
        state = now.state.but(**self.prepared, **self.highest)
        if now.action and diff(now.state, state):
            # Running it again would give out ids twice, or repeat a change to the prep.
            rewind = past.without_prep(now.action.rewind, state)
            now = now.but(action=now.action.but(rewind=rewind))
            now = now if now.prompt else past.closed(now)
        self.now = now.but(state=state, seed=self.play.seed, position=self.play.position + 1)

    def _cards_from(self, index: int) -> set[Card]:
        cards = set(self.played[index].action.cards.values())
        for each in self.played[index + 1 :]:
            more = cards.union(each.action.cards.values())
            if len(more) > _MOST_SPOKEN_FOR:
                break
            cards = more
        return cards

    def _settled(self, played: _Played, action: Action, spoken_for: set[Card]) -> P:
        """Run it until it goes through, with the GM's new answers and less what has lapsed."""
        first_ids, last_ids = _ids_given(played.action, self.highest)
        while True:
            start = self.now.but(state=self.now.state.but(**self.highest | first_ids))
            run = Run(start, action, "", preview=False)
            run.table.spoken_for = spoken_for
            try:
                ended = run.outcome().play if played.action.prompt else run.to_the_end()
            except (Refused, LookupError) as error:
                action = self._lapse(played, action, error, next(reversed(run.table.results), ""))
                continue
            if isinstance(ended, Prompt):
                action = self._answered(action, ended)
            elif any(getattr(ended.state, name) > most for name, most in last_ids.items()):
                # It makes more than it did, and the next ids belong to later actions.
                first_ids = last_ids = {}
            else:
                for name, most in self.highest.items():
                    self.highest[name] = max(most, getattr(ended.state, name))
                return ended

    def _answered(self, action: Action, prompt: Prompt) -> Action:
        if not self.answers:
            raise Needs(prompt)
        addition = self.answers.popleft().addition(self.now.but(action=action.but(prompt=prompt)))
        self.fresh.update((action.position, step) for step in (addition.step, *addition.ahead))
        return action.with_answer(addition)

    def _lapse(self, played: _Played, action: Action, error: Exception, step: str) -> Action:
        """The action less the least part of it that no longer makes sense."""
        label = played.label(action)
        if isinstance(error, Clash) and error.aside.pays_for:
            self.lapsed.append(f"No longer applies: a reroll in {label}. {why_not(error.cause)}")
            return _without_reroll(action, error.aside.pays_for, error.aside.position)
        if isinstance(error, Clash):
            aside = next(each for each in action.asides if each.position == error.aside.position)
            return _with_line(action, self._void(played, aside, error.cause))
        if (action.position, step.partition("/")[0]) in self.fresh or action.void:
            raise Refused(why_not(error)) from None
        if step in action.answers:
            self.lapsed.append(f"No longer applies: an answer in {label}. {why_not(error)}")
            return action.but(answers=without(action.answers, step))
        return self._void(played, action, error)

    def _void(self, played: _Played, line: L, error: Exception) -> L:
        void = f"No longer applies: {played.label(line)}. {why_not(error)}"
        lines = (played.action, *played.action.asides)
        if not any(each.void and each.position == line.position for each in lines):
            self.lapsed.append(void)
        return line.but(void=void)


def _ids_given(action: Action, counters: Collection[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The counters that it moved, as it found them and as it left them."""
    edits = [edit for edit in action.rewind if edit.path[0] in counters]
    first = {str(edit.path[0]): edit.after for edit in edits}
    return first, {str(edit.path[0]): edit.before for edit in reversed(edits)}


def _revived(action: Action) -> Action:
    """Ready to run. What an earlier correction made void may make sense again."""

    def tried(line: L) -> L:
        return line if line.struck else line.but(void="")

    asides = tuple(tried(each) for each in action.asides if not each.prep)
    return tried(action).but(asides=asides, rewind=(), prompt=None)


def _with_line(action: Action, line: Line) -> Action:
    if isinstance(line, Action):
        return line
    asides = (line if each.position == line.position else each for each in action.asides)
    return action.but(asides=tuple(asides))


def _without_reroll(action: Action, step: str, price: int) -> Action:
    answers = list(action.answers[step])
    paid = [at for at, each in enumerate(answers) if each.revision == "reroll" and not each.choice]
    del answers[paid[-1]]
    return action.but(
        answers={**action.answers, step: tuple(answers)}
        if answers
        else without(action.answers, step),
        asides=tuple(each for each in action.asides if each.position != price),
    )


def _cut(log: Log, line: int) -> tuple[Log, list[Event]]:
    """The log before a line's first event, and the events from there on."""
    since: list[Event] = []
    while log:
        events = log[-1].events
        at = next((at for at, event in enumerate(events) if event.line >= line), len(events))
        since[:0] = events[at:]
        if at:
            return (rewritten(log, at, ()) if at < len(events) else log), since
        log = log[:-1]
    return log, since
