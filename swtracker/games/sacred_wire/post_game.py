"""After the game: Injuries and Promotions."""

from collections.abc import Iterable

from swtracker.core.commands import Command
from swtracker.core.dice import read_sum
from swtracker.core.plain_dice import summed
from swtracker.core.prompts import USUAL, Choice, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.games.sacred_wire import effects, squads
from swtracker.games.sacred_wire.prompts import Dice, choose
from swtracker.games.sacred_wire.tables import POWERS, Entry
from swtracker.games.sacred_wire.world import (
    ATTRIBUTES,
    THRESHOLDS,
    Attribute,
    Model,
    Table,
    World,
    change,
    log,
    mark,
)

MAULED = -2


def due(world: World) -> list[tuple[str, Model]]:
    """The rolls owed between games. Injuries come first, since they can remove a model."""
    models = [] if world.round else list(world.models.values())
    injuries = [("injury", each) for each in models if each.has("casualty")]
    return injuries + [("promotion", each) for each in models if each.promotions_due]


class RollModelInjury(Command):
    who: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.models[self.who].name}'s Injury roll"

    def run(self, table: Table) -> None:
        model, dice = table.state.models[self.who], Dice(table, table.state.asks(self.roll))
        if table.state.round:
            raise Refused("Injuries are rolled after the game; end it first")
        entry, working = dice.look_up(
            "injury", self.who, MAULED if model.has("mauled") else 0, self.roll
        )
        log(
            table,
            "injury",
            "{who} rolls for Injury: {entry}",
            working,
            who=self.who,
            entry=entry.name,
        )
        mark(table, self.who, "casualty", on=False)
        mark(table, self.who, "mauled", on=False)
        effects.apply(table, self.who, entry)
        if entry.event == "terminated":
            squads.retire(table, self.who)
        dice.conclude(entry=entry.name)


class RollPromotion(Command):
    who: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.models[self.who].name}'s Promotion roll"

    def run(self, table: Table) -> None:
        model, dice = table.state.models[self.who], Dice(table, table.state.asks(self.roll))
        if not model.promotions_due:
            later = THRESHOLDS[model.promotions :]
            why = f"the next is at {later[0]} merits" if later else "it has had them all"
            raise Refused(f"{model.name} has no Promotion due: {why}")
        entry, working = dice.look_up("promotion", self.who, given=self.roll)
        log(
            table,
            "advance",
            "{who} rolls for Promotion: {entry}",
            working,
            who=self.who,
            entry=entry.name,
        )
        change(table, self.who, promotions=table.state.models[self.who].promotions + 1)
        dice.conclude(entry=entry.name)
        effects.apply(table, self.who, entry)
        _promote(table, table.state.models[self.who], entry)
        dice.conclude(entry=entry.name)


def _tiers(model: Model, attributes: Iterable[Attribute], sign: str = "+") -> dict[str, str]:
    return {each: f"{sign}1 DT {each.title()} (d{getattr(model, each)})" for each in attributes}


def _promote(table: Table, model: Model, entry: Entry) -> None:
    def pick(options: dict[str, str], detail: str = "Choose one.", tiers: int = 1) -> str:
        word = choose(table, model.id, f"{entry.name} for {model.name}", options, detail)
        for attribute in ATTRIBUTES:
            if word == attribute:
                effects.shift(table, model.id, attribute, tiers)
        if word in ("move", "health"):
            gain = Entry(entry.name, move=int(word == "move"), health=int(word == "health"))
            effects.apply(table, model.id, gain)
        elif word == "power":
            _gain_power(table, model)
        return word

    power = {"power": "A power"} if len(model.powers) < len(POWERS) else {}
    if entry.event == "demotion":
        lowest = min(getattr(model, each) for each in ATTRIBUTES)
        tied = (each for each in ATTRIBUTES if getattr(model, each) == lowest)
        pick(_tiers(model, tied, "−"), "These are tied for lowest.", -1)
    elif entry.event == "combat-or-power":
        pick(_tiers(model, ["combat"]) | power)
    elif entry.event == "pick":
        pick(_tiers(model, ATTRIBUTES) | {"move": "+1″ Move", "health": "+1 Health"} | power)
    elif entry.event == "two":
        first = pick(_tiers(model, ATTRIBUTES), "The first of two.")
        pick(_tiers(model, (each for each in ATTRIBUTES if each != first)), "The second of two.")


def _gain_power(table: Table, model: Model) -> None:
    """The table numbers the powers for a d8, and does not say that one must be rolled."""
    unknown = [each for each in POWERS if each not in model.powers]
    choices = (
        Choice(word="d8", label="Roll the d8", key="Enter", rolls=True),
        *(Choice(word=each, label=POWERS[each].name) for each in unknown),
    )
    title = f"Which power does {model.name} gain?"
    prompt = Prompt(
        kind="choice", title=title, detail="Roll or pick.", takes="choice", choices=choices
    )
    while True:
        step = table.step("power", model.id)
        answer = step.ask(prompt)
        power, working = next((each for each in unknown if each == answer.choice), None), ""
        if power is None:
            face, working = summed(step, read_sum("d8"), answer.roll.but(modifier=0), bare=True)
            power = list(POWERS)[face - 1]
        if power in unknown:
            break
        log(
            table,
            "advance",
            "{who} already has {power}",
            working,
            who=model.id,
            power=POWERS[power].name,
        )
    known = table.state.models[model.id].powers
    change(table, model.id, powers=tuple(each for each in POWERS if each in (*known, power)))
    log(table, "advance", "{who} gains {power}", working, who=model.id, power=POWERS[power].name)
