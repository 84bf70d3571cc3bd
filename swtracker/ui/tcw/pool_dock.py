"""The pool builder."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from swtracker.core.commands import Command
from swtracker.core.prompts import Given
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, signed
from swtracker.core.words import Words
from swtracker.games.tcw.intent import Intent
from swtracker.games.tcw.pools import EDGE_DIE, MOST_EXCEPTIONAL, SOURCES, Pool
from swtracker.games.tcw.presets import ACTIONS, NONVIOLENT, SUBDUALS, Preset
from swtracker.games.tcw.rolling import ChangeZone, RollPool
from swtracker.games.tcw.verbs import read_faces
from swtracker.games.tcw.world import APPROACHES, APTITUDES, SIDES, trait_name
from swtracker.ui.kit.dice import Die
from swtracker.ui.kit.gauges import ChanceBar, Share
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.marks import Adder
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import die_entries, nudges, number_entries, switch
from swtracker.ui.kit.pieces import Chip, Figure, Glyph, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.sheet_dock import RollDock, labelled
from swtracker.ui.plain_dice.view import name_menu
from swtracker.ui.tcw.roll_setup import RollSetup

_INDENT = 58
_HINT = "or the faces of real dice"


class PoolDock(RollDock[RollSetup]):
    def __init__(self, setup: RollSetup) -> None:
        super().__init__("Pool", setup, "roll", _HINT)

    def refresh(self) -> None:
        super().refresh()
        try:
            count = len(self.picks.intent.pool(self.picks.world).dice)
        except Refused:
            count = 0
        example = " ".join("423"[index % 3] for index in range(count))
        self.field.setPlaceholderText(f"{_HINT}: {example}" if 0 < count < 7 else _HINT)

    def rolled(self, given: Given) -> Command:
        intent = self.picks.intent
        return RollPool(intent=intent.but(dice=intent.trait_dice(self.picks.world)), roll=given)

    def typed(self, words: Words) -> Command:
        return self.rolled(read_faces(words))

    def wording(self) -> str:
        intent, world = self.picks.intent, self.picks.world
        intent.check(world)
        pool = intent.pool(world)
        chance = float(pool.chance(intent.needed(world)))
        return f"Roll {counted(len(pool.dice), 'die', 'dice')} · {chance:.1%} to succeed"

    def made(self) -> None:
        self.picks.rolled()

    def tools(self) -> Sequence[Piece]:
        setup, on = self.picks, self.picks.intent.exceptional
        tip = "A rule that lifts the limits of +8 Edge and 10 dice"
        exceptional = switch(
            "Exceptional rule", on, Call(setup.set, "exceptional", not on), tip=tip
        )
        return [exceptional, Chip("Clear", act=Call(setup.clear))]

    def arrange(self, sheet: Sheet) -> None:
        intent, world = self.picks.intent, self.picks.world
        sheet.flow([*self._parties(), *self._combat(intent)], 2, 2, leading=4)
        labelled(sheet, "Action", self._actions(intent), _INDENT)
        labelled(sheet, "Edge", self._edge(intent), _INDENT)
        sheet.skip(10)
        right = sheet.width - self._hit_target(sheet, intent)
        try:
            pool = intent.pool(world)
        except Refused as refusal:
            sheet.flow(self._dice(intent, Pool(intent.trait_dice(world))), 2, right)
            sheet.flow([Text(str(refusal), "error", 13)], 2, 2)
            return
        sheet.flow(self._dice(intent, pool), 2, right, leading=4)
        sheet.skip(6)
        try:
            intent.check(world)
        except Refused as refusal:
            sheet.flow([Chip(str(refusal), "warn", "alert")], 2, 2)
            sheet.skip(6)
            return
        sheet.flow([ChanceBar(_shares(pool, intent.needed(world)))], 2, 2)

    def _parties(self) -> list[Piece]:
        setup = self.picks
        cast = setup.world.characters

        def menu(now: str, pick: Callable[[str], None], nobody: str, wanted: bool = False) -> Piece:
            entries = [Entry(e.name, Call(pick, e.id), e.id == now) for e in cast.values()]
            entries += [GAP, Entry(nobody, Call(pick, ""), not now)]
            name, ink = (cast[now].name, cast[now].side) if now else (nobody, "muted")
            return name_menu(name, "error" if wanted and cast and not now else ink, entries)

        return [
            menu(setup.selected, setup.pick, "Anyone"),
            Glyph("arrow", gap=8),
            menu(setup.target, setup.aim, "No target", setup.intent.combat),
        ]

    def _combat(self, intent: Intent) -> list[Piece]:
        setup = self.picks
        weapons = setup.actor.weapons if setup.actor else ()
        if not intent.combat:
            act = Call(setup.set, "damage", weapons[0].damage if weapons else 1)
            return [switch("Combat mode", False, act, tip="Deal damage, against Defense")]
        base = intent.base_damage(setup.world)
        menu = [Entry(f"{e.name}: {e.damage}", Call(setup.set, "weapon", e.name)) for e in weapons]
        ticked = -1 if base is None else base
        menu += [GAP, *number_entries(ticked, partial(Call, setup.set, "damage"), 0, 12)]
        if not intent.preset.combat:
            menu += [GAP, Entry("Leave combat mode", Call(setup.set, "damage", None))]
        label = "Damage" if base is None else f"Damage {base}"
        nonlethal = Call(setup.set, "nonlethal", not intent.nonlethal)
        return [
            Chip(label, "bad", caret=True, menu=menu, gap=4),
            switch(
                "Nonlethal", intent.nonlethal, nonlethal, tip="Incapacitates instead of killing"
            ),
        ]

    def _actions(self, intent: Intent) -> list[Piece]:
        setup = self.picks

        def family(title: str, presets: Mapping[str, Preset]) -> Piece:
            menu = [
                Entry(_titled(each), Call(setup.choose, word), word == intent.action, tip=each.aim)
                for word, each in presets.items()
            ]
            on = intent.action in presets
            label = intent.preset.title if on else title
            return Chip(
                label, "info" if on else "plain", "tick" if on else "", caret=True, menu=menu, gap=4
            )

        return [
            *(
                switch(each.title, word == intent.action, Call(setup.choose, word), tip=each.aim)
                for word, each in ACTIONS.items()
            ),
            family("Nonviolent", NONVIOLENT),
            family("Subdue", SUBDUALS),
            Chip("Move", act=Call(self._move), tip="To another Zone, with no roll", gap=14),
            self._trait("aptitude", intent.traits[0], APTITUDES),
            self._trait("approach", intent.traits[1], (*APPROACHES, "sense")),
        ]

    def _move(self) -> None:
        self.picks.controller.do(ChangeZone(who=self.picks.needed().id))

    def _trait(self, field: str, now: str, traits: Sequence[str]) -> Piece:
        menu = [Entry(trait_name(e), Call(self.picks.set, field, e), e == now) for e in traits]
        label = trait_name(now) if now else field.title()
        unchosen = not now and self.picks.actor is not None
        return Chip(label, "warn" if unchosen else "info", bold=True, caret=True, menu=menu, gap=4)

    def _edge(self, intent: Intent) -> list[Piece]:
        chips: list[Piece] = []
        for word, source in SOURCES.items():
            times, act = intent.edge.get(word, 0), partial(Call, self.picks.set_edge, word)
            tone = "good" if source.dice > 0 else "bad"
            if source.most == 1:
                label = f"{source.title} {signed(source.dice)}"
                chips.append(switch(label, bool(times), act(int(not times)), tone, source.about))
                continue
            label = f"{source.title} {signed(source.dice * times)}" if times else source.title
            menu, tone = number_entries(times, act, 0, source.most), tone if times else "plain"
            chips.append(Chip(label, tone, caret=True, menu=menu, tip=source.about, gap=4))
        return chips

    def _hit_target(self, sheet: Sheet, intent: Intent) -> int:
        """Set against the right margin. Gives where it starts."""
        needed, act = intent.needed(self.picks.world), partial(Call, self.picks.set, "hit_target")
        less, more = nudges("the Hit Target", lambda step: Call(self.nudge_target, step))
        menu = number_entries(needed, act, 1, 10)
        left = sheet.width - px(116)
        sheet.put(less, left, sheet.height + px(12))
        sheet.put(
            Figure(str(needed), "Hit Target", 68, "raised", menu=menu),
            left + px(23),
            sheet.height + px(2),
        )
        sheet.put(more, left + px(94), sheet.height + px(12))
        return left

    def nudge_target(self, step: int) -> None:
        needed = self.picks.intent.needed(self.picks.world) + step
        self.picks.set("hit_target", min(max(needed, 1), MOST_EXCEPTIONAL))

    def _dice(self, intent: Intent, pool: Pool) -> list[Piece]:
        chosen, left = intent.trait_dice(self.picks.world), list(pool.traits)
        names = [trait.title() or "Any" for trait in intent.traits]
        dice: list[Piece] = []
        for index, sides in enumerate(chosen):
            act = partial(Call, self.picks.set_die, index)
            menu = [
                *die_entries(sides, SIDES, act),
                GAP,
                Entry("Remove", act(0) if chosen[1:] else None),
            ]
            removed = sides not in left
            if not removed:
                left.remove(sides)
            name = "removed" if removed else names[index] if index < len(names) else "Extra"
            dice.append(Die(sides, caption=name, span=36, hollow=removed, menu=menu, gap=3))
        tip = "; ".join(pool.notes)
        dice += [Die(EDGE_DIE, "", "good", "Edge", 36, tip=tip, gap=1)] * pool.edge
        dice += [Die(EDGE_DIE, "", "bad", "Neg.", 36, gap=1)] * pool.negative
        more = die_entries(0, SIDES, partial(Call, self.picks.set_die, len(chosen)))
        aid = self.picks.actor.aid if self.picks.actor else 0
        notes = [*([f"+{aid} Aid"] if aid else []), *(n for n in pool.notes if "removes" not in n)]
        return [*dice, Adder("die", menu=more), *(Text(n, "muted", 12, wraps=False) for n in notes)]


def _titled(preset: Preset) -> str:
    return preset.title + (f" (HT {preset.hit_target})" if preset.hit_target else "")


def _shares(pool: Pool, needed: int) -> tuple[Share, ...]:
    spread = pool.spread()

    def share(label: str, first: int, last: int | None, tone: str) -> Share:
        return Share(label, float(sum(spread[first:last])), tone)

    return (
        share("Fails", 0, needed, "plain"),
        share("Just succeeds", needed, needed + 1, "info"),
        share("1 Momentum", needed + 1, needed + 2, "good"),
        share("2+ Momentum", needed + 2, None, "accent"),
    )
