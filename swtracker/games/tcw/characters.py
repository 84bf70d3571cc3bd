"""Characters: adding them, hurting them, and setting anything of theirs by hand."""

from typing import Literal

from swtracker.core.adjusting import MOST_FIGURE, Adjustment
from swtracker.core.board import wounds_in_words
from swtracker.core.commands import Command, Timing
from swtracker.core.events import ByWounds
from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.roster import check_room, unused_name
from swtracker.core.wording import counted, folded
from swtracker.games.tcw.world import (
    SIDES,
    SUBDUED,
    TRAITS,
    Calling,
    Character,
    Fate,
    Side,
    Table,
    Weapon,
    World,
    change,
    log,
    trait_name,
)

FIGURES = {
    "defense": "Defense",
    "vitality": "Vitality",
    "max-vitality": "maximum Vitality",
    "vigor": "Vigor",
    "max-vigor": "maximum Vigor",
    "wounds": "Wounds",
    "aid": "Aid",
    "overwhelmed": "Overwhelm",
}
STATUSES = ("incapacitated", "killed", "deflect", "acted", "speed", *SUBDUED.values())
_TRACKS = ("vitality", "vigor")


def value(character: Character, figure: str) -> int:
    if figure in TRAITS:
        return character.die(figure)
    found: int = getattr(character, figure.replace("-", "_"))
    return found


def statuses(character: Character) -> list[str]:
    flags = {"deflect": character.deflect_until, "acted": character.acted, "speed": character.sped}
    found = [character.fate, *(name for name, on in flags.items() if on)]
    return [*filter(None, found), *(SUBDUED[each] for each in character.subdued)]


def hurt(table: Table, who: str, damage: int, cause: str, *, nonlethal: bool = False) -> None:
    target = table.state.characters[who]
    vitality, fate = max(target.vitality - damage, 0), target.fate
    if not vitality and damage and fate != "killed":
        fate = "incapacitated" if nonlethal else "killed"
    change(table, who, vitality=vitality, fate=fate)
    if fate and not vitality:
        message = "{who} takes {damage} damage and is {fate}"
    else:
        message = "{who} takes {damage} damage: {vitality} Vitality left"
    seen = "{who} takes {damage} damage and is out" if fate else "{who} takes {damage} damage"
    working = f"{cause}, nonlethal" if nonlethal else cause
    log(
        table,
        "harm",
        message,
        working,
        who=who,
        if_foe=seen,
        damage=damage,
        fate=fate,
        vitality=vitality,
    )


def adjusted(character: Character, adjustment: Adjustment) -> Character:
    figure, now = adjustment.figure, value(character, adjustment.figure)
    if figure in TRAITS:
        if adjustment.amount not in SIDES:
            raise Refused(f"{trait_name(figure)} must be d4 to d12, not d{adjustment.amount}")
        return character.but(dice={**character.dice, figure: adjustment.amount})
    most = value(character, f"max-{figure}") if figure in _TRACKS else MOST_FIGURE
    new = adjustment.applied(now, int(figure in ("defense", "max-vitality")), most)
    character = character.but(**{figure.replace("-", "_"): new})
    if figure.startswith("max-"):
        track = figure.removeprefix("max-")
        level = value(character, track)
        return character.but(**{track: new if level == now else min(level, new)})
    if figure == "vitality":
        # A hand on the track says nothing of intent, so it never kills.
        return character.but(fate="" if new else character.fate or "incapacitated")
    return character


class AddCharacter(Command):
    timing = Timing.ASIDE
    name: str
    side: Side = "hero"
    figures: tuple[Adjustment, ...] = ()

    def label(self, state: World) -> str:
        return f"addition of {self.name}"

    def run(self, table: Table) -> None:
        world = table.state
        check_room(len(world.characters) + 1)
        name = unused_name(self.name, world.characters.values())
        new = Character(id=f"c{world.serial + 1}", name=name, side=self.side)
        typed = {each.figure for each in self.figures}
        for each in self.figures:
            whole = each.figure in _TRACKS and f"max-{each.figure}" not in typed
            new = adjusted(new, each.but(figure=f"max-{each.figure}") if whole else each)
        cast = {**world.characters, new.id: new}
        table.state = world.but(characters=cast, serial=world.serial + 1)
        log(
            table,
            "roster",
            "{who} joins as a {side}",
            who=new.id,
            if_foe="{who} joins as a foe",
            side=self.side,
        )


class _OnCharacter(Command):
    timing = Timing.ASIDE
    who: str

    def label(self, state: World) -> str:
        return f"change to {state.characters[self.who].name}"


class RemoveCharacter(_OnCharacter):
    timing = Timing.MOVES

    def label(self, state: World) -> str:
        return f"removal of {state.characters[self.who].name}"

    def run(self, table: Table) -> None:
        log(table, "roster", "{who} leaves", who=self.who, if_foe="{who} leaves")
        world = table.state
        throw = None if world.throw and world.throw.who == self.who else world.throw
        if throw and throw.target == self.who:
            throw = throw.but(target="")
        table.state = world.but(characters=without(world.characters, self.who), throw=throw)


class AlterCharacter(_OnCharacter):
    name: str | None = None
    side: Side | None = None

    def run(self, table: Table) -> None:
        if self.name is not None:
            name = unused_name(self.name, without(table.state.characters, self.who).values())
            log(table, "roster", "{who} is now called {name}", who=self.who, name=name)
            change(table, self.who, name=name)
        if self.side:
            change(table, self.who, side=self.side)
            log(table, "roster", "{who} is now a {side}", who=self.who, side=self.side)


_WOUNDS_SEEN = ByWounds("", "{who} is {wounded}", "{who} has {wounds}")


class AdjustCharacter(_OnCharacter):
    figures: tuple[Adjustment, ...]

    def run(self, table: Table) -> None:
        for each in self.figures:
            before = table.state.characters[self.who]
            after = adjusted(before, each)
            change(table, self.who, **dict(after))
            name = FIGURES.get(each.figure) or trait_name(each.figure)
            die = "d" if each.figure in TRAITS else ""
            was, now = (f"{die}{value(one, each.figure)}" for one in (before, after))
            seen = _WOUNDS_SEEN if after.wounds != before.wounds else ""
            log(
                table,
                "figure",
                "{who} has {figure} {value}",
                f"It was {was}",
                who=self.who,
                if_foe=seen,
                figure=name,
                value=now,
                wounded=wounds_in_words(after.wounds),
                wounds=counted(after.wounds, "Wound"),
            )


class HurtCharacter(_OnCharacter):
    damage: int
    nonlethal: bool = False

    def run(self, table: Table) -> None:
        hurt(table, self.who, self.damage, "By hand", nonlethal=self.nonlethal)


class MarkCharacter(_OnCharacter):
    status: str
    on: bool

    def run(self, table: Table) -> None:
        world, status, on = table.state, self.status, self.on
        character = world.characters[self.who]
        if status in ("incapacitated", "killed"):
            kept: Fate = "" if character.fate == status else character.fate
            change(table, self.who, fate=status if on else kept)
        elif status == "deflect":
            change(table, self.who, deflect_until=world.round + 1 if on else 0)
        elif status in ("acted", "speed"):
            change(table, self.who, **{"acted" if status == "acted" else "sped": on})
        else:
            now = character.subdued
            held = (
                each for each, done in SUBDUED.items() if (on if done == status else each in now)
            )
            change(table, self.who, subdued=tuple(held))
        message = "{who} gains “{status}”" if on else "{who} loses “{status}”"
        seen = message if status in SUBDUED.values() else ""
        if table.state.characters[self.who].fate and not character.fate:
            seen = "{who} is out"
        log(table, "status", message, who=self.who, if_foe=seen, status=status.title())


class ArmCharacter(_OnCharacter):
    weapon: Weapon
    replaces: str = ""

    def run(self, table: Table) -> None:
        weapons = list(table.state.characters[self.who].weapons)
        replaced = folded(self.replaces or self.weapon.name)
        at = next((n for n, each in enumerate(weapons) if folded(each.name) == replaced), None)
        others = (each for n, each in enumerate(weapons) if n != at)
        weapon = self.weapon.but(name=unused_name(self.weapon.name, others))
        if at is None:
            weapons.append(weapon)
        else:
            weapons[at] = weapon
        change(table, self.who, weapons=tuple(weapons))
        log(
            table,
            "gear",
            "{who} carries {weapon}",
            f"Base damage {weapon.damage}",
            who=self.who,
            weapon=weapon.name,
        )


class DropArms(_OnCharacter):
    weapon: str

    def run(self, table: Table) -> None:
        weapons = table.state.characters[self.who].weapons
        change(table, self.who, weapons=tuple(e for e in weapons if e.name != self.weapon))
        log(table, "gear", "{who} no longer carries {weapon}", who=self.who, weapon=self.weapon)


class SetCalling(_OnCharacter):
    calling: Calling | None = None

    def run(self, table: Table) -> None:
        change(table, self.who, calling=self.calling)
        if trigger := self.calling:
            log(
                table,
                "ability",
                "{who} gains {momentum} Momentum on a natural {face}",
                who=self.who,
                momentum=trigger.momentum,
                face=trigger.face,
            )
        else:
            log(table, "ability", "{who} has no Calling trigger", who=self.who)


NEGATIVE_RULES: dict[Literal["remove", "roll"], str] = {
    "remove": "Each spare Negative Edge removes a die",
    "roll": "Spare Negative Edge is rolled, and a 4+ cancels a hit",
}


class SetNegativeEdge(Command):
    rule: Literal["remove", "roll"]

    def label(self, state: World) -> str:
        return "change to Negative Edge"

    def run(self, table: Table) -> None:
        table.state = table.state.but(negative=self.rule)
        table.tell(NEGATIVE_RULES[self.rule], kind="setting")
