"""Rolling on one of the campaign's own tables."""

from typing import Literal

from swtracker.core.dice import read_sum
from swtracker.core.prompts import USUAL, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import signed
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.combat.roll_resolution import Call, settle
from swtracker.games.savage.combat.rolls import asks
from swtracker.games.savage.dice.checks import SumCheck
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.own_rows import TableResult, TableRow, dice_span


def replacing(world: World, which: Literal["fear", "injury"]) -> TableRow | None:
    """Of several, the one that was added last."""
    rows = [row for row in world.rulebook.tables.values() if row.instead_of == which]
    return rows[-1] if rows else None


def roll(table: Table, row: TableRow, who: str, given: Given = USUAL) -> TableResult:
    """`who` may be empty."""
    step = table.step(f"table-{row.id}")
    world = table.state
    title = f"{row.name} for {world.cast[who].name}" if who else row.name
    question = Prompt(kind="table", title=title, detail=f"The sum of {row.dice}", who=who)
    asked = asks(world, who) if who and row.instead_of == "injury" else world.dice == "table"
    lowest, highest = dice_span(row.dice)
    for typed in (given, step.reply.roll if step.reply else USUAL):
        for total in typed.values if typed.kind == "total" else ():
            if not min(lowest, row.results[0].up_to) <= total <= row.results[-1].up_to:
                raise Refused(f"{row.dice} gives {lowest} to {highest}, not {total}")
    # A typed total is the bare dice, as on the rules' own tables.
    call = Call(SumCheck(read_sum(row.dice)), "table", question, asked)
    rolled = settle(step, call, given.but(modifier=0))
    total = rolled.total + given.modifier
    result = row.result(total)
    step.conclude({"total": total, "text": result.text})
    log(
        table,
        "fate" if who else "own",
        "{name} for {who}: {text}" if who else "{name}: {text}",
        rolled.working + (f" {signed(given.modifier)} = {total}" if given.modifier else ""),
        who=who,
        gm_only=not (row.public or (who and row.instead_of)),
        name=row.name,
        text=result.text,
    )
    return result
