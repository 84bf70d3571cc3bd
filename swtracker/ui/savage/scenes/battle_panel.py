"""A Mass Battle: the armies, the commanders' roll, and the heroes' part."""

from collections.abc import Sequence
from functools import partial

from swtracker.core.wording import counted
from swtracker.games.savage.actions.opposed import Side, action_check
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import AnyScene, Army, Battle
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes import participants
from swtracker.games.savage.scenes.battle import heroes, rules, tables
from swtracker.games.savage.scenes.participants import part_of
from swtracker.games.savage.stats import scene_queries
from swtracker.ui.kit.grid import Cell, Line, grid
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.tracks import token_track
from swtracker.ui.question import Option, Question
from swtracker.ui.savage.scenes import participant_rows, parts
from swtracker.ui.savage.scenes.panel import ScenePanel, Start
from swtracker.ui.savage.scenes.participant_rows import ParticipantRow
from swtracker.ui.savage.scenes.parts import die_entries, die_label, representative_chips
from swtracker.ui.savage.scenes.scene_forms import BattleForm
from swtracker.ui.savage.selection import Selection

_MOST_FATES = 20
_COLUMNS = (("", 9), ("", 45), ("", 45))
_MOST_OFFERED = 15
_ROLES = {"ours": "hero", "theirs": "foe"}


class BattlePanel(ScenePanel):
    asks_anywhere = False

    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        even = rules.new_battle(1000, 1000)
        return [
            Entry(
                "From the numbers of troops…", Call(BattleForm.ask, selection, even, "Add", start)
            )
        ]

    @classmethod
    def edit_act(cls, selection: Selection, scene: AnyScene, start: Start) -> Act | None:
        return Call(BattleForm.ask, selection, scene, "Save", start)

    @classmethod
    def question(cls, selection: Selection, key: str) -> Question | None:
        world = selection.world
        return None if world.fight.round else _next_question(world, key)

    def build(self) -> None:
        self._armies = SheetView("Armies", self.controller.do)
        self._heroes = SheetView("Heroes in the battle", self.controller.do)
        self._roll_bar = parts.OpposedRollBar(
            self.controller,
            "Battle rolls",
            lambda ours, theirs: rules.BattleRoll(scene=self.key, roll=ours, against=theirs),
        )
        self.body.setLayout(down(self._armies, self._heroes, self._roll_bar, spacing=0))

    def refresh(self) -> None:
        world, battle = self.world, self.scene(Battle)
        troops = f"{battle.ours.troops:,} against {battle.theirs.troops:,}"
        self.set_heading(parts.caption(battle.name, troops))
        self.set_corner(Chip("Change", caret=True, menu=Call(self._changes, battle)))
        parts.show(self._armies, [armies(world, self.key, battle)])
        if battle.over:
            columns, lines = (("Aftermath", 1), ("", 2)), self._fates(battle)
            parts.show(self._heroes, [parts.table(columns, lines)] if lines else [])
        else:
            lines = [self._line(battle, each) for each in participants.members(world, battle)]
            parts.show(self._heroes, [parts.table(participant_rows.COLUMNS, lines)])
        label = f"Fight round {battle.round + 1}"
        self._roll_bar.show_state(label, self._so_far(battle), open_=not battle.over)

    def _so_far(self, battle: Battle) -> list[Piece]:
        pieces: list[Piece] = []
        if battle.over:
            pieces.append(
                Text(f"The battle is {rules.outcome(battle)}", points=16, bold=True, gap=12)
            )
        elif battle.last:
            pieces.append(Chip(f"Round {battle.round}: {battle.last}", "info", gap=9))
        if battle.round:
            time = f"{counted(battle.round * battle.hours, 'hour')} of fighting"
        else:
            time = f"The heroes roll first. A round is {counted(battle.hours, 'hour')}"
        pieces.append(Text(time, "muted", 13, gap=9))
        if battle.cost and not battle.over:
            pieces.append(Chip(f"Each round costs {battle.cost}", "warn", act=Call(self._ask_cost)))
        return pieces

    def _line(self, battle: Battle, each: Combatant) -> Line:
        row = ParticipantRow(
            self.selection, self.key, battle, each, heroes.skill_for(self.world, battle, each)
        )

        done = part_of(battle, each.id).told
        button = participant_rows.ROLLED if done else row.roll_button(heroes.BattleExploit)
        return row.line((), row.outcome(), [button])

    def _fates(self, battle: Battle) -> list[Line]:
        """Those of the party's Extras who have a name."""
        named = (
            e for e in self.world.present if e.side == "ally" and not (e.wild_card or e.number)
        )
        return [self._fate(battle, each) for each in list(named)[:_MOST_FATES]]

    def _fate(self, battle: Battle, each: Combatant) -> Line:
        name = [Text(each.name, each.side, bold=True)]
        if each.has("dead") or part_of(battle, each.id).told == heroes.SURVIVED:
            return Line([name, [parts.verdict_chip(not each.has("dead"), heroes.SURVIVED, "Fell")]])
        button = parts.roll_button(
            "Roll Vigor",
            lambda given: heroes.BattleAftermath(scene=self.key, who=each.id, roll=given),
        )
        return Line([name, []], [button])

    def _ask_cost(self) -> None:
        title, set_to = "What each round costs a hero", parts.setter(self.key, "cost")
        cost = self.scene(Battle).cost or "2d6 Power Points or shots"
        self.controller.ask_name(title, cost, "Remind me", lambda text: set_to(text[:200]))

    def _changes(self, battle: Battle) -> list[Entry]:
        set_hours = parts.setter(self.key, "hours")
        hours = [Entry(f"{n} hours", set_hours(n), n == battle.hours) for n in tables.ROUND_HOURS]
        return [
            self.rename_entry(),
            Entry("A round lasts", children=hours),
            Entry("What a round costs…", Call(self._ask_cost)),
            participant_rows.joiners(self.selection, self.key, battle),
        ]


def _next_question(world: World, key: str) -> Question:
    """Last round's morale, then each hero, then the commanders."""
    battle = scene_queries.find(world, key, Battle)
    for side in rules.ARMY_SIDES:
        army = rules.army_of(battle, side)
        if army.wavering and not army.unfelt:
            return _morale_question(world, key, battle, side)
    for each in participants.members(world, battle):
        if not part_of(battle, each.id).told:
            return _hero_question(world, key, battle, each)
    return parts.opposed_question(
        f"The commanders roll for round {battle.round + 1}",
        " against ".join(str(rules.battle_check(world, battle, side)) for side in rules.ARMY_SIDES),
        lambda ours, theirs: rules.BattleRoll(scene=key, roll=ours, against=theirs),
    )


def _morale_question(world: World, key: str, battle: Battle, side: rules.ArmySide) -> Question:
    return parts.roll_question(
        f"{rules.NAMES[side]} rolls morale",
        f"{rules.morale_check(world, rules.army_of(battle, side))} · A failure is a retreat",
        lambda given: rules.Morale(scene=key, host=side, roll=given),
    )


def _hero_question(world: World, key: str, battle: Battle, each: Combatant) -> Question:
    skill = heroes.skill_for(world, battle, each)
    return parts.roll_question(
        f"{each.name}'s part in round {battle.round + 1}",
        str(action_check(world, Side(each.id, skill))),
        lambda given: heroes.BattleExploit(scene=key, who=each.id, skill=skill, roll=given),
        Option("Stays out of it", participants.SetPart(scene=key, who=each.id, away=True), "P"),
    )


def armies(world: World, key: str, battle: Battle) -> parts.Block:
    def across(caption: str, cells: Sequence[Cell]) -> Line:
        return Line([[Text(caption, "muted", 12)], *cells])

    lines = [across("Force", [_force(key, battle, side) for side in rules.ARMY_SIDES])]
    if not battle.over:
        lines += [
            across("Command", [_command(world, key, battle, side) for side in rules.ARMY_SIDES]),
            across("Morale", [_morale(world, key, battle, side) for side in rules.ARMY_SIDES]),
        ]
    return partial(grid, columns=_COLUMNS, lines=lines)


def _force(key: str, battle: Battle, side: rules.ArmySide) -> list[Piece]:
    army, role, name = rules.army_of(battle, side), _ROLES[side], rules.NAMES[side]
    set_to = parts.setter(key, f"{side}.tokens")
    track = token_track(army.tokens, [army.full], set_to, role, f"{name}'s token", side=19)
    troops = f"{army.troops:,} troops at the start, for {army.full} Force Tokens"
    counts = [Entry(str(n), set_to(n), n == army.tokens) for n in range(_MOST_OFFERED, 0, -1)]
    pieces = [
        Text(name, role, bold=True, tip=troops, gap=10),
        *track,
        Text(str(army.tokens), points=16, bold=True, gap=9, menu=counts, tip="Set the tokens"),
    ]
    if army.fate:
        rally = Entry("They fight on after all", parts.setter(key, f"{side}.fate")(""))
        fate = army.fate.removeprefix("is ").capitalize()
        pieces.append(Chip(fate, "bad", menu=[rally] if army.tokens else []))
    return pieces


def _command(world: World, key: str, battle: Battle, side: rules.ArmySide) -> list[Piece]:
    army, check = rules.army_of(battle, side), rules.battle_check(world, battle, side)
    chips = representative_chips(world, key, f"{side}.leader", army.leader, check, "Commander")
    for word, (label, least, most) in tables.EDITIONS[world.game].factors.items():
        set_to = parts.setter(key, f"{side}.factors.{word}")
        amounts = range(most, least - 1, -1)
        chips.append(parts.modifier_chip(label, army.factors.get(word, 0), amounts, set_to))
    return [*chips, *parts.working(check)]


def _morale(world: World, key: str, battle: Battle, side: rules.ArmySide) -> list[Piece]:
    army = rules.army_of(battle, side)
    check, led = rules.morale_check(world, army), bool(army.leader.who)
    dice = [] if led else die_entries(army.spirit, parts.setter(key, f"{side}.spirit"))
    label = die_label(check, led or bool(army.spirit))
    pieces: list[Piece] = [
        Chip(label, "info", bold=True, caret=not led, menu=dice),
        Chip(
            "Steadied by",
            "good" if army.steadying else "plain",
            caret=True,
            menu=_steadying(key, side, army),
        ),
        *parts.working(check),
    ]
    if army.wavering:
        button = parts.roll_button(
            "Roll morale",
            lambda given: rules.Morale(scene=key, host=side, roll=given),
            primary=True,
        )
        pieces.insert(0, button)
    return pieces


def _steadying(key: str, side: rules.ArmySide, army: Army) -> list[Entry]:
    set_to = parts.setter(key, f"{side}.steadying")
    return [
        Entry(
            f"{label} +{tables.STEADY}",
            set_to(sorted({*army.steadying} ^ {word})),
            word in army.steadying,
        )
        for word, label in tables.STEADYING.items()
    ]
