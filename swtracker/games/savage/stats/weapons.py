"""What someone attacks with, and how it is used."""

import re
from collections.abc import Mapping

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.games.savage.dice.traits import D4, Die
from swtracker.games.savage.model.combatant import Combatant, Timed
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import abilities, damage_types, gear, natural_weapons, stats
from swtracker.games.savage.stats.modifiers import bonus

FISTS = Weapon(name="Fists", damage="Str")
SOME_MELEE = Weapon(name="Melee weapon", damage="Str+d6")
SOME_RANGED = Weapon(name="Ranged weapon", damage="2d6", range=(12, 24, 48), rof=6)
RELOADING = "Reloading"
SLUG_DAMAGE = "2d10"
STAND_INS = (SOME_MELEE, SOME_RANGED)
"""For someone whose weapons were never entered. Their figures are assumed."""

_THROWING = ("Athletics", "Throwing")
_TEMPLATE = re.compile(r"(?i)\b(?:[sml]bt|template|cone|stream|blast)\b")
_SPRAYED = re.compile(r"(?i)\b(?:breath|flame[- ]?thrower|cone|stream)\b")
_LAUNCHED = re.compile(r"(?i)bow\b|launcher")
_RELOAD = re.compile(r"(?i)\breload:? ?(\d)\b|\b(\d) (?:actions?|rounds?) to reload")
_LOBBED = re.compile(r"(?i)grenade|dynamite|molotov")


class Style(Record):
    """A weapon, as it is used in one attack."""

    weapon: Weapon
    skill: str
    ranged: bool
    thrown: bool
    area: bool
    slugs: bool = False

    @property
    def buckshot(self) -> bool:
        return self.ranged and is_shotgun(self.weapon) and not (self.area or self.slugs)

    @property
    def deviates(self) -> bool:
        """Whether an area attack that misses lands somewhere else. A Cone does nothing."""
        return bool(self.weapon.range or self.thrown) and not _sprayed(self.weapon)

    @property
    def types(self) -> tuple[str, ...]:
        return damage_types.named_in(f"{self.weapon.name} {self.weapon.notes}")


def carried(attacker: Combatant, world: World | None = None) -> tuple[Weapon, ...]:
    """All that they can attack with, the likeliest first. With the World, their vehicle's too."""
    craft = world.cast.get(world.carrier_of.get(attacker.id, "")) if world else None
    mounted = _working(craft) if craft and craft.block.vehicle else ()
    held = own(attacker, world)
    if not (_working(attacker) or any(map(for_melee, held))):
        held = (*_stand_ins(attacker), *held)
    return (*held, *mounted, FISTS)


def _stand_ins(attacker: Combatant) -> tuple[Weapon, ...]:
    shoots = stats.first_skill(attacker, "Fighting", "Shooting") == "Shooting"
    return (SOME_RANGED, SOME_MELEE) if shoots else STAND_INS


def _working(owner: Combatant) -> tuple[Weapon, ...]:
    lost, weapons = owner.vehicle_state.lost_weapons, owner.block.weapons
    return tuple(each for each in weapons if each.name not in lost) if lost else weapons


def _uses(world: World, options: Mapping[str, str]) -> set[str]:
    known = world.rulebook.options if options else {}
    uses: set[str] = {known[each].use for each in options if each in known}
    return {"melee"} if "melee" in options and "melee" in uses else uses - {"any"}


def chosen(world: World, attacker: Combatant, name: str, options: Mapping[str, str]) -> Weapon:
    """With no name, the first weapon that suits the options."""
    weapons = carried(attacker, world)
    if name:
        for weapon in (*weapons, *STAND_INS):
            if weapon.name.casefold() == name.casefold():
                return weapon
        raise Refused(f"{attacker.name} has no weapon called {quoted(name)}")
    uses = _uses(world, options)
    if uses == {"ranged"}:
        return next((each for each in weapons if each.range), SOME_RANGED)
    return next(each for each in weapons if not uses or for_melee(each))


def in_hand(weapon: Weapon) -> bool:
    """Whether a weapon with a Range, such as a knife, can be used in melee too."""
    return weapon.damage.startswith("Str") and not _LAUNCHED.search(weapon.name)


def for_melee(weapon: Weapon) -> bool:
    return in_hand(weapon) or not (weapon.range or has_template(weapon))


def _sprayed(weapon: Weapon) -> bool:
    return bool(_SPRAYED.search(f"{weapon.name} {weapon.notes}"))


def has_template(weapon: Weapon) -> bool:
    by_name = _SPRAYED.search(weapon.name) or _LOBBED.search(weapon.name)
    return bool(_TEMPLATE.search(weapon.notes) or (by_name and not in_hand(weapon)))


def is_shotgun(weapon: Weapon) -> bool:
    return "/" in weapon.damage or "shotgun" in weapon.name.casefold()


def _holds_slugs(weapon: Weapon) -> bool:
    """Where the damage goes by range, slugs in the notes are only its other load."""
    words = weapon.name if "/" in weapon.damage else f"{weapon.name} {weapon.notes}"
    return "slug" in words.casefold()


def damage_of(world: World, wielder: Combatant, weapon: Weapon) -> str:
    """The die of a melee or thrown weapon is no bigger than its user's Strength die."""
    # A creature's printed claws include its Edges, and a hero's are those of their people.
    own_claws = wielder.side == "hero" and gear.has_note(world.rulebook, weapon, "claws")
    if weapon == FISTS or (own_claws and weapon.natural):
        return _with_bigger_die(weapon.damage, bonus(wielder, "unarmed-die", world))
    strength = stats.gear_strength(wielder, world)
    if strength is None or weapon.natural or not in_hand(weapon):
        return weapon.damage
    return re.sub(
        r"(?<=d)[0-9]+", lambda die: str(min(int(die[0]), strength.sides)), weapon.damage, count=1
    )


def style(world: World, attacker: Combatant, weapon: Weapon, options: Mapping[str, str]) -> Style:
    area = "area" in options or has_template(weapon)
    held = in_hand(weapon) and ("melee" in options or "melee" in _uses(world, options))
    at_a_distance = weapon.range or (has_template(weapon) and not in_hand(weapon))
    if held or not (at_a_distance or weapon.skill == "Shooting"):
        skill = "Fighting" if weapon.range or not weapon.skill else weapon.skill
        return Style(weapon, skill, ranged=False, thrown=False, area=area)
    lobbed = _LOBBED.search(weapon.name) and not _LAUNCHED.search(weapon.name)
    if weapon.skill in _THROWING or (not weapon.skill and (in_hand(weapon) or lobbed)):
        skill = stats.first_skill(attacker, world.edition.throwing, *_THROWING)
        return Style(weapon, skill, ranged=True, thrown=True, area=area)
    skill = weapon.skill or "Shooting"
    if weapon.natural and not (weapon.skill or weapon.range):
        # A breath. Deluxe has no Athletics, and neither has a block that was written for it.
        skill = stats.first_skill(attacker, "Athletics", "Shooting", "Fighting")
    ranged = skill != "Fighting" or area
    slugs = is_shotgun(weapon) and ("slugs" in options or _holds_slugs(weapon))
    return Style(weapon, skill, ranged=ranged, thrown=False, area=area, slugs=slugs)


def capacity(weapon: Weapon) -> int:
    """With no Shots entered, a slow weapon that has a Reload note holds one."""
    return weapon.shots or int(weapon.rof < 2 and bool(_RELOAD.search(weapon.notes)))


def shots_left(attacker: Combatant, weapon: Weapon) -> int | None:
    """None if they are not counted."""
    holds = capacity(weapon)
    return max(holds - attacker.fired.get(weapon.name, 0), 0) if holds else None


def is_reloading(weapon: Weapon, effect: Timed) -> bool:
    return (effect.rule, effect.weapon) == (RELOADING, weapon.name)


def reload_time(world: World, weapon: Weapon) -> int:
    """In actions: as its notes say, or else as is usual for its kind."""
    if given := _RELOAD.search(weapon.notes):
        return int(given[1] or given[2])
    usual = (each.reload for each in gear.notes(world.rulebook, weapon))
    return max((each for each in usual if each is not None), default=1)


def _with_bigger_die(damage: str, steps: int) -> str:
    if steps <= 0:
        return damage
    if damage == "Str":
        return f"Str+d{D4.stepped(steps - 1).sides}"
    return re.sub(
        r"d(4|6|8|10)\b", lambda die: f"d{Die.read(die[0]).stepped(steps).sides}", damage, count=1
    )


def own(attacker: Combatant, world: World | None = None) -> tuple[Weapon, ...]:
    """Those of their stat block, and those that its Special Abilities amount to."""
    book = abilities.book_of(world)
    printed = (natural_weapons.completed(each, book) for each in _working(attacker))
    block = attacker.block
    return (*printed, *gear.named_weapons(book, block), *natural_weapons.lent(block, book))
