"""The heroes' part in a Mass Battle, and what becomes of named Extras afterwards."""

from swtracker.core.commands import Command
from swtracker.core.prompts import USUAL, Choice, Given, PlayerPrompt, Prompt
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, signed
from swtracker.games.savage.combat import damage_rolls, dying, fatigue, harm, roll_resolution, rolls
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.checks import Rerolls, SumCheck
from swtracker.games.savage.model.clock import BRUISES
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Battle
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.rules.edition import row_for
from swtracker.games.savage.scenes import participants
from swtracker.games.savage.scenes.battle import rules, tables
from swtracker.games.savage.scenes.hooks import scene_changed
from swtracker.games.savage.scenes.participants import (
    SceneRoll,
    change_part,
    in_fight,
    part_of,
    running_scene,
)
from swtracker.games.savage.stats import scene_queries
from swtracker.games.savage.stats.defenses import Damage

SURVIVED = "Came through"
_SKILLS = ("Fighting", "Shooting", "Spellcasting", "Faith", "Psionics", "Focus", "Weird Science")


def skill_for(world: World, battle: Battle, each: Combatant) -> str:
    return part_of(battle, each.id).skill or participants.best_skill(world, each, _SKILLS)


def _army_side(world: World, who: str) -> rules.ArmySide:
    return "theirs" if world.cast[who].side == "foe" else "ours"


def _prefers_bonus(table: Table, who: str, bonus: int) -> bool:
    question = Prompt(
        kind="choice",
        title=f"What does {table.state.cast[who].name} do with the raise?",
        for_player=PlayerPrompt(title="What do you do with the raise?"),
        takes="choice",
        choices=(
            Choice(word="effects", label="Roll on Battle Effects", key="E"),
            Choice(word="bonus", label=f"Take {signed(bonus)}", key="T"),
        ),
    )
    return table.step("raise", who).ask(question).choice == "bonus"


def _add_battle_bonus(table: Table, key: str, who: str, bonus: int) -> str:
    side = _army_side(table.state, who)
    support = min(rules.army_in(table.state, key, side).support + bonus, arithmetic.MOST_SUPPORT)
    rules.change_army(table, key, side, support=support)
    log(
        table,
        "scene",
        "{who} adds {bonus} to the Battle roll",
        f"{signed(support)} in all",
        who=who,
        bonus=signed(bonus),
    )
    return signed(bonus)


def _battle_effect(table: Table, key: str, who: str) -> str:
    total = rolls.table_roll(table, who, "Battle Effects", 2, 6)
    effect = row_for(tables.BATTLE_EFFECTS, total)
    log(
        table,
        "scene",
        "{who} turns the tide: {effect}",
        f"Battle Effects {total}: {effect.name}",
        who=who,
        effect=effect.text,
    )
    own = _army_side(table.state, who)
    other = rules.enemy_of(own)
    for side, amount in ((own, effect.own_roll), (other, effect.enemy_roll)):
        if amount:
            swings = (*rules.army_in(table.state, key, side).swings, (amount, effect.name))
            rules.change_army(table, key, side, swings=swings)
    army, enemy = rules.army_in(table.state, key, own), rules.army_in(table.state, key, other)
    rules.change_army(table, key, own, tokens=min(army.tokens + effect.regain, army.full))
    terror = max(enemy.terror + effect.enemy_morale, -99)
    rules.change_army(table, key, other, terror=terror, unfelt=enemy.unfelt + effect.enemy_loses)
    if effect.enemy_loses:
        rules.lose(table, key, other, effect.enemy_loses)
    return effect.name


def _apply_harm(table: Table, who: str, exploit: tables.Exploit) -> str:
    if exploit.bruised:
        fatigue.tire(table, who, 1, BRUISES, BRUISES)
        return BRUISES
    if exploit.damage:
        step = table.step("damage", who)
        dice = damage_rolls.damage_dice(table.state, table.state.cast[who], exploit.damage)
        check = SumCheck(dice, rerolls=Rerolls(refusal="The battle's damage is nobody's to reroll"))
        title = f"The battle's damage to {table.state.cast[who].name}"
        question = Prompt(kind="damage", title=title, detail=str(check))
        asked = table.state.dice == "table"
        roll = roll_resolution.settle(step, roll_resolution.Call(check, "damage", question, asked))
        log(
            table,
            "scene",
            "{who} takes {total} damage in the battle",
            roll.working,
            who=who,
            total=roll.total,
        )
        harm.hit(table, who, Damage(total=roll.total))
        return f"{roll.total} damage"
    if not exploit.wounds:
        return "unhurt"
    more = rolls.table_roll(table, who, "Wounds", 1, exploit.wound_die) if exploit.wound_die else 0
    taken = harm.face(table, who, exploit.wounds + more, "In the battle")
    return counted(taken, "Wound") if taken else "Soaked"


class BattleExploit(SceneRoll):
    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s part in the battle"

    def run(self, table: Table) -> None:
        key, who = self.scene, self.who
        if part_of(running_scene(table.state, key, Battle), who).told:
            raise Refused(f"{table.state.cast[who].name} has had their roll for this round")
        roll = participants.act(table, who, self.skill, self.roll, (), "in the battle")
        log(
            table,
            "scene",
            "{who} rolls {skill}: {verdict}",
            roll.working,
            who=who,
            skill=self.skill,
            verdict=roll.verdict,
        )
        form = tables.EDITIONS[table.state.game]
        exploit = form.exploits[min(roll.successes, len(form.exploits) - 1)]
        exploit = form.critical if roll.critical else exploit
        told = [_apply_harm(table, who, exploit)]
        if exploit.bonus and (not exploit.effects or _prefers_bonus(table, who, exploit.bonus)):
            told.insert(0, _add_battle_bonus(table, key, who, exploit.bonus))
        elif exploit.effects:
            told.insert(0, _battle_effect(table, key, who))
        change_part(
            table, key, who, skill=self.skill, away=False,
            told=" · ".join(told), successes=min(roll.successes, 999),
        )  # fmt: skip
        scene_changed(table, key)


class BattleAftermath(Command):
    """Whether a named Extra came through."""

    scene: str
    who: str
    roll: Given = USUAL

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s fate"

    def run(self, table: Table) -> None:
        battle, each = (
            scene_queries.find(table.state, self.scene, Battle),
            in_fight(table.state, self.who),
        )
        if not battle.over:
            raise Refused(f"{battle.title} is not over yet")
        if each.wild_card or each.has("dead"):
            raise Refused(f"The aftermath is for living Extras, and {each.name} is not one")
        roll = rolls.trait_roll(table, self.who, "Vigor", "after the battle", given=self.roll)
        if roll.successes:
            log(table, "scene", "{who} came through the battle", roll.working, who=self.who)
        else:
            dying.die(table, self.who, roll.working)
        told = SURVIVED if roll.successes else "Fell"
        change_part(table, self.scene, self.who, told=told, successes=int(bool(roll.successes)))
