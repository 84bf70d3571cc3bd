"""How a rule gets its rolls and choices."""

from collections.abc import Mapping, Sequence

from swtracker.core.dice import read_sum
from swtracker.core.plain_dice import Rolled, obtain, summed
from swtracker.core.prompts import USUAL, Choice, Given, Prompt
from swtracker.core.record import Record
from swtracker.core.wording import folded, signed
from swtracker.games.sacred_wire.tables import CHARTS, Entry
from swtracker.games.sacred_wire.world import Model, Table

NOBODY = "nobody"


class Dice(Record):
    """The rolls of one action."""

    table: Table
    asked: bool

    def roll(
        self,
        kind: str,
        who: str,
        title: str,
        dice: str,
        given: Given = USUAL,
        detail: str = "",
    ) -> Rolled:
        """`kind` is the prompt's."""
        step = self.table.step(kind, who)
        prompt = Prompt(kind=kind, title=title, detail=f"{dice} {detail}".strip())
        given = obtain(step, prompt, given, self.asked)
        rolled = summed(step, read_sum(dice), given, bare=kind == "table")
        step.conclude({"total": rolled.total})
        return rolled

    def look_up(
        self, word: str, who: str, bonus: int = 0, given: Given = USUAL
    ) -> tuple[Entry, str]:
        """An entry of one of the tables, and the working."""
        chart, models = CHARTS[word], self.table.state.models
        title = f"{chart.title} for {models[who].name}" if who else chart.title
        adding = "as it fell" + (f"; the tracker adds {signed(bonus)}" if bonus else "")
        self.table.state = self.table.state.but(looked_up=(word, ""))
        rolled = self.roll("table", who, title, chart.dice, given, adding)
        entry = chart.at(rolled.total + bonus)
        self.table.state = self.table.state.but(looked_up=(word, entry.name))
        working = f"{chart.title}: {rolled.working}" + (f" {signed(bonus)}" if bonus else "")
        return entry, f"{working} · {entry.effect}"

    def conclude(self, **result: object) -> None:
        """Make this the outcome of the line, whichever of the action's steps it answered."""
        for key in self.table.results:
            self.table.results[key] = result


def choose(table: Table, who: str, title: str, options: Mapping[str, str], detail: str) -> str:
    """One of the words. With only one, there is nothing to ask."""
    if len(options) == 1:
        return next(iter(options))
    choices = tuple(
        Choice(word=word, label=label, key="Enter" if word == NOBODY else str(number))
        for number, (word, label) in enumerate(options.items(), 1)
    )
    prompt = Prompt(kind="choice", title=title, detail=detail, takes="choice", choices=choices)
    return table.step("choice", who).ask(prompt).choice


def choose_model(
    table: Table, who: str, title: str, detail: str, models: Sequence[Model], otherwise: str = ""
) -> str:
    """The id of one of them, or nothing. The tracker cannot see where models stand."""
    by_word = {folded(each.name): each for each in models}
    options = {word: each.name for word, each in by_word.items()}
    if otherwise or not options:
        options[NOBODY] = otherwise
    word = choose(table, who, title, options, detail)
    return by_word[word].id if word in by_word else ""
