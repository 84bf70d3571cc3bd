"""Squads and their models, which last from game to game."""

from swtracker.core.adjusting import Adjustment
from swtracker.core.commands import Command, Timing
from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.roster import check_room, unused_name
from swtracker.core.wording import counted, folded, listed, quoted
from swtracker.games.sacred_wire.overrides import adjusted
from swtracker.games.sacred_wire.prompts import NOBODY
from swtracker.games.sacred_wire.world import (
    Model,
    Squad,
    Table,
    World,
    change,
    change_squad,
    log,
    log_squad,
)


def _new_id(table: Table, prefix: str) -> str:
    table.state = table.state.but(serial=table.state.serial + 1)
    return f"{prefix}{table.state.serial}"


def _model_name(world: World, name: str, own: str = "") -> str:
    name = unused_name(name, without(world.models, own).values())
    if folded(name) == NOBODY:
        raise Refused(f"{quoted(name)} answers a prompt, so it cannot be a model's name")
    return name


def _form(table: Table, name: str) -> str:
    squad = Squad(id=_new_id(table, "q"), name=unused_name(name, table.state.squads.values()))
    table.state = table.state.but(squads={**table.state.squads, squad.id: squad})
    log_squad(table, "roster", squad.id, "{squad} is a new squad")
    return squad.id


def retire(table: Table, who: str) -> None:
    """Off the roster, leaving its equipment in the Lockers."""
    world = table.state
    model = world.models[who]
    squad = world.squads[model.squad]
    lockers = (*squad.lockers, *(each.but(dropped=False) for each in model.weapons))
    armor = (*squad.spare_armor, model.armor) if model.armor else squad.spare_armor
    left = listed([*(each.name for each in model.weapons), *(["armor"] if model.armor else [])])
    log(
        table,
        "roster",
        "{who} leaves {squad}",
        left and f"To the Lockers: {left}",
        who=who,
        squad=squad.name,
    )
    active = "" if world.active == who else world.active
    table.state = world.but(models=without(world.models, who), active=active)
    change_squad(table, squad.id, lockers=lockers, spare_armor=armor)


class FormSquad(Command):
    timing = Timing.ASIDE
    name: str

    def label(self, state: World) -> str:
        return "new squad"

    def run(self, table: Table) -> None:
        _form(table, self.name)


class AlterSquad(Command):
    squad: str
    name: str | None = None
    benched: bool | None = None

    def label(self, state: World) -> str:
        return f"change to {state.squads[self.squad].name}"

    def run(self, table: Table) -> None:
        squads = table.state.squads
        old = squads[self.squad].name
        if self.name is not None:
            name = unused_name(self.name, without(squads, self.squad).values())
            change_squad(table, self.squad, name=name)
            log_squad(table, "roster", self.squad, "{old} is now called {name}", old=old, name=name)
        if self.benched is not None:
            change_squad(table, self.squad, benched=self.benched)
            log_squad(
                table,
                "roster",
                self.squad,
                "{old} sits out" if self.benched else "{old} takes the field",
                old=old,
            )


class DisbandSquad(Command):
    squad: str

    def label(self, state: World) -> str:
        return f"disbanding of {state.squads[self.squad].name}"

    def run(self, table: Table) -> None:
        world = table.state
        gone = [each.id for each in world.members(self.squad)]
        working = f"With its Lockers and {counted(len(gone), 'model')}"
        log_squad(table, "roster", self.squad, "{squad} is disbanded", working)
        table.state = world.but(
            squads=without(world.squads, self.squad),
            models=without(world.models, *gone),
            active="" if world.active in gone else world.active,
        )


class AddModel(Command):
    timing = Timing.ASIDE
    name: str
    squad: str = ""
    """By default the newest, which is formed if there is none."""
    figures: tuple[Adjustment, ...] = ()

    def label(self, state: World) -> str:
        return f"addition of {self.name}"

    def run(self, table: Table) -> None:
        check_room(len(table.state.models) + 1)
        name = _model_name(table.state, self.name)
        squad = self.squad or next(reversed(list(table.state.squads)), "") or _form(table, "Squad")
        model = Model(id=_new_id(table, "m"), name=name, squad=squad)
        typed = {each.figure for each in self.figures}
        for each in self.figures:
            # On a new roster there is only one Health to give.
            whole = each.figure == "health" and "max-health" not in typed
            model = adjusted(table.state, model, each.but(figure="max-health") if whole else each)
        if "promotions" not in typed:
            model = model.but(promotions=model.promotions_due)
        table.state = table.state.but(models={**table.state.models, model.id: model})
        log(
            table,
            "roster",
            "{who} joins {squad}",
            who=model.id,
            squad=table.state.squads[squad].name,
        )


class AlterModel(Command):
    timing = Timing.ASIDE
    who: str
    name: str | None = None
    squad: str = ""

    def label(self, state: World) -> str:
        return f"change to {state.models[self.who].name}"

    def run(self, table: Table) -> None:
        if self.name is not None:
            name = _model_name(table.state, self.name, self.who)
            log(table, "roster", "{who} is now called {name}", who=self.who, name=name)
            change(table, self.who, name=name)
        if self.squad:
            change(table, self.who, squad=self.squad)
            log(
                table,
                "roster",
                "{who} joins {squad}",
                who=self.who,
                squad=table.state.squads[self.squad].name,
            )


class RetireModel(Command):
    who: str

    def label(self, state: World) -> str:
        return f"removal of {state.models[self.who].name}"

    def run(self, table: Table) -> None:
        retire(table, self.who)
