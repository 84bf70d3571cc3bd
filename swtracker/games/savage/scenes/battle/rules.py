"""A Mass Battle's two armies: their modifiers, their losses and their morale."""

from collections.abc import Sequence
from typing import Any, Literal

from swtracker.core.commands import Command
from swtracker.core.events import Modifier
from swtracker.core.prompts import USUAL, Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice.arithmetic import USUAL_TARGET
from swtracker.games.savage.dice.checks import TraitCheck
from swtracker.games.savage.model.scenes import Army, Battle, Representative
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import participants, representatives
from swtracker.games.savage.scenes.battle import tables
from swtracker.games.savage.scenes.hooks import change_scene, scene_changed
from swtracker.games.savage.scenes.participants import GroupSceneRules, running_scene
from swtracker.games.savage.stats import scene_queries

ArmySide = Literal["ours", "theirs"]
ARMY_SIDES: tuple[ArmySide, ArmySide] = ("ours", "theirs")
NAMES = {"ours": "Our side", "theirs": "The enemy"}
LEADERS = {"ours": "Our commander", "theirs": "The enemy commander"}


def new_battle(ours: int, theirs: int) -> Battle:
    def army(troops: int, enemy: int) -> Army:
        tokens = tables.force_tokens(troops, enemy)
        return Army(tokens=tokens, full=tokens, troops=troops)

    return Battle(ours=army(ours, theirs), theirs=army(theirs, ours))


def enemy_of(side: ArmySide) -> ArmySide:
    return "theirs" if side == "ours" else "ours"


def army_of(battle: Battle, side: ArmySide) -> Army:
    return battle.ours if side == "ours" else battle.theirs


def army_in(world: World, key: str, side: ArmySide) -> Army:
    return army_of(scene_queries.find(world, key, Battle), side)


def change_army(table: Table, key: str, side: ArmySide, **changes: Any) -> None:
    army = army_in(table.state, key, side)
    change_scene(table, key, **{str(side): army.but(**changes)})


def battle_check(world: World, battle: Battle, side: ArmySide) -> TraitCheck:
    army, enemy = army_of(battle, side), army_of(battle, enemy_of(side))
    form = tables.EDITIONS[world.game]
    modifiers = [
        Modifier(max(army.tokens + army.unfelt - enemy.tokens - enemy.unfelt, 0), "numbers"),
        *(Modifier(army.factors.get(word, 0), word) for word in form.factors),
        Modifier(army.support, "heroes"),
        *(Modifier(*swing) for swing in army.swings),
    ]
    return representatives.check(world, army.leader, form.skill, modifiers)


def _morale_roller(army: Army) -> Representative:
    return Representative(who=army.leader.who, die=army.spirit)


def morale_check(world: World, army: Army) -> TraitCheck:
    modifiers = [
        Modifier(min(army.tokens - army.full, 0), "losses"),
        *(Modifier(tables.STEADY, word) for word in army.steadying),
        Modifier(army.terror, "Terrorize"),
    ]
    return representatives.check(world, _morale_roller(army), "Spirit", modifiers, USUAL_TARGET)


def lose(table: Table, key: str, side: ArmySide, tokens: int) -> None:
    army = army_in(table.state, key, side)
    change_army(table, key, side, tokens=max(army.tokens - tokens, 0), wavering=True)


def outcome(battle: Battle) -> str:
    beaten = [side for side in ARMY_SIDES if army_of(battle, side).fate]
    return {("theirs",): "won", ("ours",): "lost", ARMY_SIDES: "drawn"}.get(tuple(beaten), "")


class Rules(GroupSceneRules[Battle]):
    def leaves(self, table: Table, key: str, whom: Sequence[str]) -> None:
        super().leaves(table, key, whom)
        for side in ARMY_SIDES:
            leader = army_in(table.state, key, side).leader
            change_army(table, key, side, leader=representatives.without_leavers(leader, whom))

    def changed(self, table: Table, key: str) -> None:
        before = scene_queries.find(table.state, key, Battle)
        for side in ARMY_SIDES:
            army = army_of(before, side)
            standing = "" if army.fate == "is destroyed" else army.fate
            fate = standing if army.tokens else "is destroyed"
            # Until the fighting starts, a change of tokens is for the quality of the troops.
            full = max(army.tokens, army.full if before.round or army.unfelt else 1)
            change_army(table, key, side, fate=fate, full=full)
        battle = scene_queries.find(table.state, key, Battle)
        change_scene(table, key, over=bool(outcome(battle)))
        if outcome(battle) and not before.over:
            fates = (f"{NAMES[h]} {fate}" for h in ARMY_SIDES if (fate := army_of(battle, h).fate))
            log(
                table,
                "scene",
                "{scene} is {outcome}",
                ". ".join(fates),
                heading=True,
                scene=key,
                outcome=outcome(battle),
            )

    def progress(self, world: World, scene: Battle) -> str:
        return f"{scene.ours.tokens} to {scene.theirs.tokens}"

    def outline(self, scene: Battle) -> str:
        ours, theirs = scene.ours, scene.theirs
        tokens = f"{ours.tokens} Force Tokens against {theirs.tokens}"
        return f"{ours.troops:,} troops against {theirs.troops:,}: {tokens}"

    def entry(self, world: World, scene: Battle) -> dict[str, Any]:
        return {
            "ours": scene.ours.tokens,
            "theirs": scene.theirs.tokens,
            "round": scene.round,
            "morale": [h for h in ARMY_SIDES if army_of(scene, h).wavering and not scene.over],
            "outcome": outcome(scene) or None,
        }

    def named(self, scene: Battle) -> Sequence[str]:
        leaders = (scene.ours.leader.who, scene.theirs.leader.who)
        return [*super().named(scene), *filter(None, leaders)]


RULES = Rules()


class BattleRoll(Command):
    """A morale roll that is still owed from the round before is let go."""

    scene: str
    roll: Given = USUAL
    against: Given = USUAL

    def label(self, state: World) -> str:
        return "Battle roll"

    def run(self, table: Table) -> None:
        world, key = table.state, self.scene
        battle = running_scene(world, key, Battle)
        rolls = []
        for side, given in zip(ARMY_SIDES, (self.roll, self.against), strict=True):
            leader, kind = army_of(battle, side).leader, "trait" if side == "ours" else "resist"
            name = LEADERS[side]
            check = battle_check(world, battle, side)
            rolls.append(roll := representatives.roll(table, leader, check, name, kind, given))
            log(
                table,
                "roll",
                "{who} rolls {trait}: {verdict}",
                roll.working,
                who=representatives.log_name(leader, name),
                trait=check.name,
                verdict=roll.verdict,
            )
        self._apply_losses(table, *representatives.totals(*rolls))
        participants.new_round(table, key)
        scene_changed(table, key)

    def _apply_losses(self, table: Table, ours: int, theirs: int) -> None:
        key = self.scene
        battle = scene_queries.find(table.state, key, Battle)
        result, winners, losers = tables.EDITIONS[table.state.game].losses(abs(ours - theirs))
        losses = (winners, losers) if ours > theirs else (losers, winners)
        for side, lost in zip(ARMY_SIDES, losses, strict=True):
            army = army_of(battle, side)
            wavering = bool(lost or (army.unfelt and army.wavering))
            change_army(
                table, key, side, tokens=max(army.tokens - lost, 0), wavering=wavering,
                terror=army.terror if wavering else 0, support=0, swings=(), unfelt=0,
            )  # fmt: skip
        if ours != theirs:
            result += f" for {NAMES['ours' if ours > theirs else 'theirs'].lower()}"
        change_scene(table, key, round=min(battle.round + 1, 9999), last=result)
        working = f"We lose {counted(losses[0], 'token')} and they lose {losses[1]}"
        if battle.cost:
            working += f" · each hero spends {battle.cost}"
        now = RULES.progress(table.state, scene_queries.find(table.state, key, Battle))
        log(table, "scene", "{result}: {tokens}", working, scene=key, result=result, tokens=now)


class Morale(Command):
    scene: str
    host: ArmySide
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return "morale roll"

    def run(self, table: Table) -> None:
        world, key, side = table.state, self.scene, self.host
        army = army_of(running_scene(world, key, Battle), side)
        if not army.wavering:
            raise Refused(f"{NAMES[side]} owes no morale roll: one follows each loss of tokens")
        name, check = LEADERS[side], morale_check(world, army)
        roll = representatives.roll(table, _morale_roller(army), check, name, "morale", self.roll)
        fate = "" if roll.successes else "is routed" if roll.critical else "retreats"
        change_army(table, key, side, wavering=False, terror=0, fate=fate)
        if roll.successes:
            message = "{army} fights on"
        else:
            message = "{army} is routed" if roll.critical else "{army} retreats"
        log(table, "scene", message, roll.working, scene=key, army=NAMES[side])
        scene_changed(table, key)
