"""An action: from what is declared to hits, Momentum and what a success does."""

from typing import Any

from swtracker.core.commands import Command, Timing
from swtracker.core.plain_dice import obtain
from swtracker.core.prompts import USUAL, Given, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.table import Step
from swtracker.core.wording import counted, sentence, signed
from swtracker.games.tcw import pools
from swtracker.games.tcw.characters import hurt
from swtracker.games.tcw.intent import Intent, able
from swtracker.games.tcw.pools import SOURCES, Pool
from swtracker.games.tcw.world import SIDES, SUBDUED, Face, Table, Throw, World, change, log


def _faces(step: Step, intent: Intent, pool: Pool, given: Given) -> tuple[Face, ...]:
    if given.modifier:
        raise Refused("A pool takes no modifier: use Edge, or change the Hit Target")
    if not given.values:
        roller = step.roller()
        return pool.faces([roller.throw(sides).total for sides in pool.dice])
    if intent.who or intent.dice:
        return pool.faces(given.values)
    # Only the faces are known, so each need only be one that some die has.
    pools.check_size(len(given.values), intent.exceptional)
    if wrong := [each for each in given.values if not 1 <= each <= SIDES[-1]]:
        raise Refused(f"No die up to d{SIDES[-1]} can show {wrong[0]}")
    return tuple(Face(sides=0, shows=each) for each in given.values)


# By success, whether it was a named action, and whether it gave Momentum.
_VERDICTS = {
    (True, False, False): "{who} succeeds",
    (True, False, True): "{who} succeeds, with {momentum} Momentum",
    (True, True, False): "{who} succeeds at {action}",
    (True, True, True): "{who} succeeds at {action}, with {momentum} Momentum",
    (False, False, False): "{who} fails: {consequence} follows",
    (False, False, True): "{who} fails, with {momentum} Momentum: {consequence} follows",
    (False, True, False): "{who} fails at {action}: {consequence} follows",
    (False, True, True): "{who} fails at {action}, with {momentum} Momentum: {consequence} follows",
}


class RollPool(Command):
    intent: Intent
    roll: Given = USUAL

    def label(self, state: World) -> str:
        intent = self.intent
        what = "roll" if intent.action == "roll" else intent.preset.title
        return f"{state.characters[intent.who].name}'s {what}" if intent.who else what

    def run(self, table: Table) -> None:
        intent = self.intent
        table.state = table.state.but(throw=None)
        step = table.step("pool", intent.who)
        world = table.state
        intent.check(world)
        if intent.edge or not self.roll.values:
            intent.require_dice()
        pool, needed = intent.pool(world), intent.needed(world)
        title = self.label(world)
        title = sentence(title)
        detail = f"{pool} against HT {needed}: type every face"
        prompt = Prompt(kind="roll", title=title, detail=detail)
        faces = _faces(step, intent, pool, obtain(step, prompt, self.roll, world.asks(self.roll)))
        throw = self._judged(world, title, faces)
        table.state = world.but(throw=throw)
        if intent.who:
            vigor = world.characters[intent.who].vigor - intent.edge.get("effort", 0)
            change(table, intent.who, vigor=vigor, aid=0, acted=True)
        message = self._verdict(throw)
        log(
            table,
            "roll",
            message,
            self._working(world, throw, pool),
            who=intent.who,
            target=intent.target,
            if_foe=message,
            action=intent.preset.title,
            momentum=throw.momentum,
            consequence="the Daring Consequence" if throw.daring else "a Consequence",
        )
        if throw.success:
            self._succeed(table, throw)
        result: dict[str, Any] = {"hits": throw.hits, "success": throw.success}
        step.conclude(result | {"momentum": throw.momentum, "damage": throw.damage})

    def _judged(self, world: World, title: str, faces: tuple[Face, ...]) -> Throw:
        intent = self.intent
        hits, needed = pools.count_hits(faces), intent.needed(world)
        trigger = world.characters[intent.who].calling if intent.who else None
        shown = [each.shows for each in faces if each.kind != "negative"]
        calling = trigger.momentum if trigger and trigger.face in shown else 0
        return Throw(
            title=title,
            who=intent.who,
            target=intent.target,
            faces=faces,
            hit_target=needed,
            hits=hits,
            calling=calling,
            momentum=max(hits - needed, 0) + calling,
            damage=intent.base_damage(world) if hits >= needed else None,
            nonlethal=intent.nonlethal,
            daring=bool(intent.edge.get("daring")),
        )

    def _verdict(self, throw: Throw) -> str:
        return _VERDICTS[throw.success, self.intent.action != "roll", bool(throw.momentum)]

    def _working(self, world: World, throw: Throw, pool: Pool) -> str:
        def shown(face: Face) -> str:
            sign = "−" if face.kind == "negative" else ""
            return f"{sign}d{face.sides} [{face.shows}]" if face.sides else f"[{face.shows}]"

        intent = self.intent
        dice = " ".join(map(shown, throw.faces))
        aid = world.characters[intent.who].aid if intent.who else 0
        edge = [f"{signed(SOURCES[w].dice * n)} {SOURCES[w].title}" for w, n in intent.edge.items()]
        parts = [
            f"{dice}: {counted(throw.hits, 'hit')} against HT {throw.hit_target}",
            ", ".join([*edge, *([f"+{aid} Aid"] if aid else []), *pool.notes]),
            f"{throw.calling} Momentum from the Calling" if throw.calling else "",
            intent.preset.aim if throw.success else "",
        ]
        return " · ".join(filter(None, parts))

    def _succeed(self, table: Table, throw: Throw) -> None:
        intent, cast = self.intent, table.state.characters
        if throw.damage is not None and intent.target:
            hurt(table, intent.target, throw.damage, "Base damage", nonlethal=intent.nonlethal)
        elif throw.damage is not None:
            log(table, "damage", "{who} deals {damage} damage", who=intent.who, damage=throw.damage)
        if intent.action == "assist":
            change(table, intent.target, aid=cast[intent.target].aid + 1)
            log(table, "effect", "{who} gains 1 Edge when they next act", who=intent.target)
        elif intent.action == "recover" and intent.who:
            actor = cast[intent.who]
            vigor = min(actor.vigor + 1, actor.max_vigor)
            change(table, intent.who, vigor=vigor)
            log(
                table,
                "figure",
                "{who} has {vigor} of {max_vigor} Vigor",
                who=intent.who,
                vigor=vigor,
                max_vigor=actor.max_vigor,
            )
        for objective, done in SUBDUED.items():
            if intent.action == objective:
                subdued = dict.fromkeys((*cast[intent.target].subdued, objective))
                change(table, intent.target, subdued=tuple(subdued))
                log(
                    table,
                    "status",
                    "{who} is {status}",
                    who=intent.target,
                    if_foe="{who} is {status}",
                    status=done,
                )


class ChangeZone(Command):
    """The one action with no roll."""

    who: str

    def label(self, state: World) -> str:
        return f"{state.characters[self.who].name}'s move"

    def run(self, table: Table) -> None:
        unused = able(table.state, self.who).aid
        table.state = table.state.but(throw=None)
        change(table, self.who, aid=0, acted=True)
        log(
            table,
            "action",
            "{who} moves to another Zone",
            "Their Aid goes unused" if unused else "",
            who=self.who,
            if_foe="{who} moves to another Zone",
        )


class PoolChance(Command):
    timing = Timing.QUERY
    intent: Intent

    def label(self, state: World) -> str:
        return "the pool's chance"

    def run(self, table: Table) -> None:
        self.intent.require_dice()
        pool, needed = self.intent.pool(table.state), self.intent.needed(table.state)
        if not needed:
            raise Refused("The chance needs a Hit Target, such as ht 2")
        chance = pool.chance(needed)
        table.step("odds").conclude({"success": float(chance)})
        table.tell(f"{float(chance):.1%} to reach HT {needed}", f"{pool}: exactly {chance}")
