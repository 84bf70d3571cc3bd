"""Runs a command against a game in progress, and gives the game as it then stands."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

from swtracker.core import past, waiting_rolls
from swtracker.core.commands import Command, Recorded, Timing
from swtracker.core.events import Event, rewritten, told_by, with_room
from swtracker.core.patch import diff, patched
from swtracker.core.play import END, START, Action, Aside, GameState, Play, Reply, waiting
from swtracker.core.prompts import Prompt
from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.table import FINISHED, Needs, Result, Table, Unforeseeable, is_part

P = TypeVar("P", bound=Play)

MOST_ASIDES = 30
"""After this many, a finished action is closed, so that prep does not pile up on it."""


class Outcome(Record, Generic[P]):
    play: P
    events: tuple[Event, ...]
    """Only those that this command added."""
    result: Result | None = None
    foreseen: bool = True
    """False if a preview stopped short at dice or cards."""


class Clash(Refused):
    """An aside that was accepted no longer can be."""

    def __init__(self, message: str, aside: Aside, cause: Exception) -> None:
        super().__init__(message)
        self.aside, self.cause = aside, cause


def perform(play: P, command: Command, *, preview: bool = False) -> Outcome[P]:
    """Raises Refused. A preview goes only as far as the first new die or card."""
    action = play.action
    if command.timing is Timing.QUERY:
        try:
            table = _apart(play, play.state, play.position, command, blind=preview)
        except Unforeseeable:
            return Outcome(play, (), foreseen=False)
        return Outcome(play, tuple(table.events), _first_result(table))
    if play.correction:
        raise Refused(waiting(play.correction.prompt))
    if play.prompt:
        command = command.answering(play.prompt)
    if isinstance(command, Reply):
        return _reply(play, command, preview)
    aside = Aside(command=command.recorded(), position=play.position)
    if action and action.prompt:
        if command.timing is Timing.MOVES:
            raise Refused(waiting(action.prompt))
        return _interject(play, action, action.prompt, aside, command.timing, preview)
    if (
        action
        and command.timing in (Timing.ASIDE, Timing.CORRECTION)
        and len(action.asides) < MOST_ASIDES
    ):
        return _follow(play, action, aside, command, preview)
    if command.changes_fight:
        play = play.but(action=None, past=())
    elif not preview:
        play = past.closed(play)
    play = play.but(log=with_room(play.log))
    action = Action(
        command=aside.command, position=play.position, first_event=len(play.log[-1].events)
    )
    return Run(play, action, START, preview).outcome()


def rehearse(play: Play) -> None:
    """Run the last action again, as an answer would, and keep nothing."""
    play = play.but(correction=None)
    assert play.action is not None
    again = Run(play, play.action, "", preview=False).outcome().play.prompt
    if play.prompt and (again is None or again.step != play.prompt.step):
        raise Refused("The last action no longer leads to its prompt")


def _reply(play: P, reply: Reply, preview: bool) -> Outcome[P]:
    addition = reply.addition(play)
    addition = addition.but(answer=addition.answer.but(sender=reply.sender))
    action = play.action
    assert action is not None
    step, asides = addition.step, action.asides
    if addition.price:
        at = action.prompt.step if action.prompt else END
        price = Aside(
            command=addition.price.recorded(), position=play.position, at=at, pays_for=step
        )
        asides = (*asides, price)
    action = action.with_answer(addition).but(asides=asides)
    try:
        return Run(play, action, step, preview).outcome()
    except Refused:
        if not any(mark.offer and mark.step == step for mark in action.marks):
            raise
    # An offer that is taken up late may rest on something given since.
    sooner = tuple(each.but(at=step) if each.at == END else each for each in asides)
    return Run(play, action.but(asides=sooner), step, preview).outcome()


def _interject(
    play: P, action: Action, prompt: Prompt, aside: Aside, timing: Timing, preview: bool
) -> Outcome[P]:
    if timing is Timing.CORRECTION:
        early = [each for each in action.asides if each.at == START]
        later = [each for each in action.asides if each.at != START]
        asides = (*early, aside.but(at=START), *later)
        try:
            return Run(play, action.but(asides=asides), "", preview).outcome()
        except Refused:
            pass  # It concerns someone who was not there yet, so it applies from now.
    asides = (*action.asides, aside.but(at=prompt.step))
    return Run(play, action.but(asides=asides), "", preview).outcome()


def _run(command: Command, table: Table[GameState]) -> None:
    table.note_sender(command.sender)
    try:
        command.run(table)
    finally:
        table.name_senders()
    for warning in command.warnings:
        table.tell(warning)


def _apart(
    play: Play,
    state: GameState,
    position: int,
    command: Command,
    *,
    blind: bool,
    last: bool = False,
) -> Table[GameState]:
    """Run an aside or a query on a table of its own, where it can ask nothing."""
    table = Table(state, _seed(play, position), listener=play.listener)
    table.blind = blind
    try:
        _run(command, table)
        if last:
            table.listener(table, FINISHED)
    except Needs:
        raise Refused("That needs an answer of its own; answer any open prompt first") from None
    return table


def _follow(play: P, action: Action, aside: Aside, command: Command, preview: bool) -> Outcome[P]:
    """An aside after a finished action, which stays open to revision."""
    try:
        table = _apart(play, play.state, aside.position, command, blind=preview, last=True)
    except Unforeseeable:
        return Outcome(play, (), foreseen=False)
    aside = aside.but(prep=past.is_prep(play.state, table.state))
    events = told_by(aside.position, table.events)
    action = action.but(
        asides=(*action.asides, aside), rewind=diff(table.state, play.state) + action.rewind
    )
    log = rewritten(play.log, len(play.log[-1].events), events)
    after = play.but(state=table.state, position=play.position + 1, action=action, log=log)
    return Outcome(after, tuple(events), _first_result(table))


class Run(Generic[P]):
    """One run of an action from its starting state. `focus` is the step that the user spoke to."""

    def __init__(self, play: P, action: Action, focus: str, preview: bool) -> None:
        self.play, self.action, self.focus, self.preview = play, action, focus, preview
        self.start: GameState = patched(play.state, action.rewind)
        self.table = Table(self.start, _seed(play, action.position), action.answers, play.listener)
        self.table.had, self.table.spoken_for = action.cards, set(action.cards.values())
        self.table.from_format_1 = action.from_format_1
        self.waiting = list(action.asides)
        self.applied: list[Aside] = []
        self.aside_result: Result | None = None

    def outcome(self) -> Outcome[P]:
        with self._listening():
            return self._run()

    def to_the_end(self) -> P | Prompt:
        """The game once the action is over, or else the first question that has no answer."""
        with self._listening():
            try:
                self._through()
            except Needs as needs:
                return self._with_waiting(needs.prompt)
            return self._finish(None).play

    def _through(self) -> None:
        self._arrive(START)
        if self.action.void:
            self.table.tell(self.action.void, kind="void")
        else:
            _run(Command.recalled(self.action.command), self.table)
            self.table.listener(self.table, FINISHED)
        self._apply(len(self.waiting), END)

    def _run(self) -> Outcome[P]:
        try:
            self._through()
        except Unforeseeable:
            return Outcome(self.play, self._fresh_events(), foreseen=False)
        except Needs as needs:
            if is_part(needs.prompt.step):
                return self._pause(needs.prompt)
            self.waiting = list(filter(self._owed, self.waiting))
            if not self.waiting:
                return self._finish(self._with_waiting(needs.prompt))
            # The run stopped short of some asides. They must not vanish while the prompt is open.
            moved = (aside.but(at=needs.prompt.step) for aside in self.waiting)
            action = self.action.but(asides=(*self.applied, *moved))
            return Run(self.play, action, self.focus, self.preview).outcome()
        return self._finish(None)

    def _with_waiting(self, prompt: Prompt) -> Prompt:
        if self.preview:
            return prompt
        return prompt.but(waiting=waiting_rolls.after(prompt, self._look_ahead))

    def _look_ahead(self, guess: waiting_rolls.Guess) -> None:
        ahead = Run(self.play, self.action, "", preview=False)
        ahead.table.guess = guess
        with ahead._listening():
            ahead._arrive(START)
            _run(Command.recalled(self.action.command), ahead.table)

    def _pause(self, prompt: Prompt) -> Outcome[P]:
        """Wait for a reroll. Later answers and asides keep their places, for when it is given."""
        for aside in self.waiting:
            with suppress(Refused):
                self._run_aside(aside)
        self.applied += self.waiting
        return self._finish(prompt, paused=True)

    def _arrive(self, step: str) -> None:
        due = [index for index, aside in enumerate(self.waiting) if aside.at == step]
        if due:
            self._apply(due[-1] + 1, step)
        if self.preview and step == self.focus:
            self.table.blind = True

    def _apply(self, count: int, step: str) -> None:
        asides, later = self.waiting[:count], self.waiting[count:]
        self.waiting = [each for each in asides if not self._owed(each)] + later
        for aside in filter(self._owed, asides):
            before = self.table.state
            self._run_aside(aside)
            self.applied.append(aside.but(at=step, prep=past.is_prep(before, self.table.state)))

    def _owed(self, aside: Aside) -> bool:
        """A price is owed only once the run has come to the roll that it paid for."""
        return not aside.pays_for or aside.pays_for in self.table.results

    def _run_aside(self, aside: Aside) -> None:
        if aside.void:
            self.table.events += told_by(aside.position, [Event(aside.void, kind="void")])
            return
        newest = aside.position == self.play.position
        if self.preview and newest:
            # An aside can withdraw the prompt, and so bring on dice that nobody has seen.
            self.table.blind = True
        command, blind = Command.recalled(aside.command), self.preview and newest
        try:
            apart = _apart(
                self.play,
                self.table.state,
                aside.position,
                command,
                blind=blind,
                last=aside.at == END,
            )
        except (Refused, LookupError) as error:
            if newest:
                raise
            message = why_not(error)
            if not aside.pays_for:
                label = label_of(aside.command, self.table.state, self.play.state)
                message = f"That clashes with a later change ({label}): {message}"
            raise Clash(message, aside, error) from None
        self.table.state = apart.state
        self.table.events += (
            apart.events if aside.pays_for else told_by(aside.position, apart.events)
        )
        if newest:
            self.aside_result = _first_result(apart)

    def _finish(self, prompt: Prompt | None, *, paused: bool = False) -> Outcome[P]:
        play, table = self.play, self.table
        wanted = table.answers if paused or self.action.void else table.results
        answers = {
            key: each
            for key, each in table.answers.items()
            if key in wanted or (prompt and each[0].ahead)
        }
        action = self.action.but(
            answers=answers,
            asides=tuple(self.applied),
            prompt=prompt,
            marks=tuple(table.marks),
            cards={**self.action.cards, **table.cards}
            if prompt or self.action.void
            else table.cards,
        )
        table.events = told_by(action.position, table.events)
        log = rewritten(play.log, action.first_event, table.events)
        after = play.but(state=table.state, position=play.position + 1, action=None, log=log)
        if prompt or table.marks:
            after = after.but(action=action.but(rewind=diff(table.state, self.start)))
        elif not (self.preview or past.is_prep(self.start, table.state)):
            action = action.but(rewind=diff(table.state, self.start))
            after = past.closed(after.but(action=action))
        result = _first_result(table, self.focus) if self.focus else self.aside_result
        return Outcome(after, self._fresh_events(), result)

    def _fresh_events(self) -> tuple[Event, ...]:
        told = Counter(self.play.log[-1].events[self.action.first_event :])
        fresh = []
        for event in told_by(self.action.position, self.table.events):
            told[event] -= 1
            if told[event] < 0:
                fresh.append(event)
        return tuple(fresh)

    @contextmanager
    def _listening(self) -> Iterator[None]:
        self.table.on_step = self._arrive
        try:
            yield
        finally:
            # The cycle would keep this run's states in memory until a full collection.
            self.table.on_step = lambda step: None


def label_of(recorded: Recorded, *states: GameState) -> str:
    """By the first of these states that has everyone whom the command names."""
    for state in states:
        with suppress(LookupError, Refused):
            return Command.recalled(recorded).label(state)
    return "change"


def why_not(error: Exception) -> str:
    """Rules trust their commands, so one that names what is gone raises no refusal."""
    return str(error) if isinstance(error, Refused) else "Someone or something in it is not there"


def _seed(play: Play, position: int) -> str:
    return f"{play.seed}/{position}"


def _first_result(table: Table[GameState], since: str = START) -> Result | None:
    if table.result:
        return table.result
    steps = list(table.results)
    since = since.partition("/")[0]
    later = steps[steps.index(since) :] if since in steps else steps
    return next(filter(None, (table.results[step] for step in later)), None)
