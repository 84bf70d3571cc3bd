"""The `odds` lines. They change nothing."""

from msgspec.structs import asdict

from swtracker.core.commands import Command, Timing
from swtracker.core.events import Modifier
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.games.savage.actions.attacks.attack import Attack, plan
from swtracker.games.savage.combat import rolls
from swtracker.games.savage.dice import chances
from swtracker.games.savage.dice.arithmetic import RAISE, USUAL_TARGET
from swtracker.games.savage.dice.checks import SumCheck, TraitCheck
from swtracker.games.savage.dice.notation import read_dice
from swtracker.games.savage.dice.odds_text import percent
from swtracker.games.savage.model.scenes import Task
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.prep import encounters, running
from swtracker.games.savage.stats import scene_queries


class OddsQuery(Command):
    timing = Timing.QUERY

    def label(self, state: World) -> str:
        return "odds"


def _report(table: Table, subject: str, check: TraitCheck | SumCheck) -> None:
    target = USUAL_TARGET if check.target is None else check.target
    success, raised = (chances.at_least(check, target + more) for more in (0, RAISE))
    result = {"success": success, "raise": raised}
    text = f"{subject}: {percent(success)} to succeed, {percent(raised)} with a raise"
    if isinstance(check, TraitCheck):
        result["critical"] = chances.critical(check)
        text += f", {percent(result['critical'])} a Critical Failure"
        if (rerolled := chances.with_free_rerolls(check, target)) is not None:
            result["with_rerolls"] = rerolled
            text += f"; {percent(rerolled)} to succeed with free rerolls"
    table.step("odds").conclude(result)
    table.tell(text, f"{check} against {target}")


class DiceOdds(OddsQuery):
    dice: str

    def run(self, table: Table) -> None:
        notation = read_dice(self.dice)
        _report(table, self.dice + ", each roll" * (notation.repeats > 1), notation.check)


class TraitOdds(OddsQuery):
    who: str
    trait: str
    modifier: int = 0
    toggles: tuple[str, ...] = ()

    def run(self, table: Table) -> None:
        check = rolls.trait_check(table.state, self.who, self.trait, [Modifier(self.modifier, "")])
        _report(
            table, f"{table.state.cast[self.who].name}'s {self.trait}", check.given(self.toggles)
        )


class OddsOfTask(OddsQuery):
    def run(self, table: Table) -> None:
        from swtracker.games.savage.forecast.task_odds import task_odds

        tasks = [
            each for each in scene_queries.of_kind(table.state, Task).values() if not each.over
        ]
        if not tasks:
            raise Refused("No Dramatic Task is running")
        for task in sorted(tasks, key=lambda each: -each.touched):
            if odds := task_odds(table.state, task):
                table.step("odds").conclude({"success": odds.chance})
            said = odds or "it has nobody at work, or is too long to work out"
            table.tell(
                "{task}: {said}", f"At {task.tokens} of {task.goal}", task=task.title, said=said
            )


class OddsGrid(OddsQuery):
    encounter: str = ""
    """Empty for the fight as it stands."""

    def run(self, table: Table) -> None:
        from swtracker.games.savage.forecast import matchups, sides

        world = table.state
        if self.encounter:
            world = running.ready(world, encounters.find(world, self.encounter))
        sides.require_sides(world)
        grid = matchups.grid(world)
        names = {each.id: each.block.name for each in (*grid.ours, *grid.theirs)}
        for (who, target), found in grid.cells.items():
            pair = f"{names[who]} at {names[target]}"
            if found is None:
                table.tell("{pair}: cannot Wound", pair=pair)
                continue
            wound, shake = percent(found.odds.wounding), percent(found.odds.hurting)
            table.tell(
                "{pair}: {wound} to Wound, {shake} to Shake or worse",
                found.weapon,
                pair=pair,
                wound=wound,
                shake=shake,
            )


class OddsOfAttack(OddsQuery):
    attack: Attack

    def run(self, table: Table) -> None:
        from swtracker.games.savage.forecast.attack_odds import attack_odds

        world = table.state
        planned = plan(world, self.attack)
        odds = attack_odds(world, self.attack, planned)
        table.step("odds").conclude({**asdict(odds), "wounds": list(odds.wounds)})
        shares = (
            f"{percent(odds.miss)} a miss",
            f"{percent(odds.no_effect)} no effect",
            f"{percent(odds.shaken)} Shaken",
            f"{percent(odds.wounds[0])} 1 Wound",
            f"{percent(sum(odds.wounds[1:]))} 2 or more",
        )
        attacker, target = world.cast[self.attack.who], world.cast[planned.shots[0].target]
        working = f"{planned.check} against {planned.against}, before any Soak"
        table.tell(
            "{attacker} at {target}: {shares}",
            working,
            attacker=attacker.name,
            target=target.name,
            shares=listed(shares),
        )
