"""The roll that is being put together: who acts, on whom, and with what."""

from collections.abc import Collection
from typing import Any

from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.games.tcw.intent import Intent
from swtracker.games.tcw.world import Character, World
from swtracker.ui.plain_dice.picks import Picks

STARTING_TARGET = 2
"""Shown where neither the action nor a Defense gives a Hit Target, for the GM to change."""
_TOOLS = ("tool", "superior", "no-tool")
_FRIENDLY = ("assist", "recover", "treat")


class RollSetup(Picks[World]):
    """Whoever is selected acts."""

    _intent = Intent()

    @property
    def actor(self) -> Character | None:
        return self.world.characters.get(self.selected)

    @property
    def intent(self) -> Intent:
        intent = self._intent.but(who=self.selected, target=self.target)
        return intent if intent.needed(self.world) else intent.but(hit_target=STARTING_TARGET)

    def needed(self) -> Character:
        if self.actor is None:
            raise Refused("Select someone first: click a row, or use the Up and Down keys")
        return self.actor

    def known(self) -> Collection[str]:
        return self.world.characters

    def settle(self) -> None:
        carried = [each.name for each in self.actor.weapons] if self.actor else []
        if self._intent.weapon not in carried:
            self._intent = self._intent.but(weapon="")

    def welcome(self, key: str) -> None:
        self.pick(key)

    def pick(self, key: str) -> None:
        if key != self.selected:
            self._follow_defense()
            self._intent = self._intent.but(
                dice=(), weapon="", damage=None, nonlethal=False, edge={}
            )
            self.selected = key
            self._drop_unlikely_target()
        super().pick(key)

    def _drop_unlikely_target(self) -> None:
        """The last roll's target must not be helped, or an ally struck, by oversight."""
        actor, target = self.actor, self.world.characters.get(self.target)
        if actor and target and (actor.side == target.side) != (self._intent.action in _FRIENDLY):
            self.target = ""

    def targets(self) -> list[Character]:
        """The likeliest first. Someone who is down can still be helped."""
        actor, helps = self.actor, self._intent.action in _FRIENDLY
        gone = ("killed",) if helps else ("killed", "incapacitated")
        valid = [e for e in self.world.characters.values() if e is not actor and e.fate not in gone]
        return sorted(valid, key=lambda each: bool(actor and each.side == actor.side) != helps)

    def _follow_defense(self) -> None:
        """A Hit Target set by hand for one blow must not hide the Defense from the next."""
        if self._intent.combat and self.target:
            self._intent = self._intent.but(hit_target=0)

    def aim(self, key: str) -> None:
        self.target = key or self.target
        self._follow_defense()
        super().aim(key)

    def set(self, field: str, value: Any) -> None:
        changes = {field: value}
        if field in ("aptitude", "approach") and self.actor:
            changes["dice"] = ()
        if field in ("weapon", "damage"):
            changes = {"weapon": "", "damage": None} | changes
        intent = self._intent.but(**changes)
        self._intent = intent.but(nonlethal=intent.nonlethal and intent.combat)
        self.changed.emit()

    def choose(self, action: str) -> None:
        kept = self._intent
        dice = () if self.actor else kept.dice
        self._intent = Intent(
            action=action, edge=kept.edge, exceptional=kept.exceptional, dice=dice
        )
        if action != "roll":
            self._drop_unlikely_target()
        self.changed.emit()

    def set_edge(self, source: str, times: int) -> None:
        # A job has one tool: the right one, a better one, or neither.
        others = without(self._intent.edge, *(_TOOLS if source in _TOOLS else (source,)))
        self.set("edge", others | {source: times} if times else others)

    def set_die(self, index: int, sides: int) -> None:
        """With no sides, the die leaves the pool."""
        dice = list(self.intent.trait_dice(self.world))
        dice[index : index + 1] = [sides] if sides else []
        self.set("dice", tuple(dice))

    def rolled(self) -> None:
        self._follow_defense()
        self._intent = self._intent.but(edge={}, exceptional=False)
        self.changed.emit()

    def clear(self) -> None:
        self._intent, self.target = Intent(), ""
        self.changed.emit()
