"""One attacker, with one weapon and their options, against one target, as the rules see it."""

from collections.abc import Mapping
from functools import cached_property

from swtracker.core.events import Modifier
from swtracker.core.record import Record
from swtracker.games.savage.combat import action
from swtracker.games.savage.dice.traits import minimum_strength
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.index import Index
from swtracker.games.savage.rules.kinds import FlagRule
from swtracker.games.savage.rules.spelling import slug
from swtracker.games.savage.rules.vocabulary import Flag
from swtracker.games.savage.stats import chase_attacks, gear, stats, timed_effects, weapons
from swtracker.games.savage.stats.facts import Chosen, Facts, matching
from swtracker.games.savage.stats.modifiers import Adjustment, adjustment
from swtracker.games.savage.stats.weapons import Style

WILD_ATTACK = "Wild Attack"


def selectors(style: Style) -> tuple[str, ...]:
    kind = "attack:ranged" if style.ranged else "attack:melee"
    return ("attack", kind, "attack:missile") if style.weapon.range else ("attack", kind)


def weapon_facts(world: World, attacker: Combatant, style: Style) -> Facts:
    """All that is known before a target or an option is chosen."""
    weapon, book = style.weapon, world.rulebook
    notes = {f"weapon:{row.id}": 1 for row in gear.notes(book, weapon)}
    to_hit, to_damage = gear.bonuses(weapon.notes)
    shot = style.ranged and not (style.thrown or style.area or weapon.natural)
    carrier = world.cast.get(world.carrier_of.get(attacker.id, ""))
    known = {
        **dict.fromkeys(selectors(style), 1),
        **{f"damage-type:{each}": 1 for each in style.types},
        **notes,
        f"weapon-name:{slug(weapon.name)}": 1,
        "attack:area": style.area,
        "attack:thrown": style.thrown,
        "attack:buckshot": style.buckshot,
        "attack:unarmed": "weapon:unarmed" in notes,
        "weapon:gun": shot and bool(style.skill) and "weapon:bow" not in notes,
        "weapon:harmless": not weapon.damage,
        "weapon:natural": weapon.natural,
        "weapon:mounted": bool(
            carrier and carrier.block.vehicle and weapon in carrier.block.weapons
        ),
        "weapon:rof": weapon.rof,
        "weapon:reach": weapon.reach,
        "weapon:ap": weapon.ap,
        "weapon:bonus": to_hit,
        "weapon:damage-bonus": to_damage,
        "weapon:empty": style.ranged and weapons.shots_left(attacker, weapon) == 0,
        "weapon:shotgun": weapons.is_shotgun(weapon),
        "weapon:minimum-strength": minimum_strength(weapon.notes) is not None,
    }
    lent = (gear.weapon_rules(book, weapon),) if notes else ()
    return Facts(world, attacker, None, known, style.skill, lent=lent, weapon=weapon.name)


class Situation(Record, dict=True):
    world: World
    attacker: Combatant
    target: Combatant
    style: Style
    picks: Mapping[str, Chosen]
    dice: int = 1
    suppressive: bool = False
    power: Index | None = None
    """The rules of the power that it is made with."""

    @cached_property
    def facts(self) -> Facts:
        known = {
            "attack:power": self.power is not None,
            "attack:aimed": self.aimed,
            "attack:drop": self.has_drop,
            "attack:plain": self.plain,
            "attack:wild": "wild" in self.picks or self._under(WILD_ATTACK),
            "attack:ran": "running" in self.picks or self._under(action.RUNNING),
            "attack:burdened-target": stats.armor_penalty(self.target, self.world) < 0,
            "attack:suppressive": self.suppressive,
            "attack:dice": self.dice,
            "attack:scale": self._scale(),
            "attack:size-difference": stats.sizes_bigger(self.target, self.attacker, self.world),
            "attack:too-weak": self._too_weak(),
        }
        if "running" in self.picks and not self.steady:
            known["attack:running"] = stats.running_penalty(self.attacker, self.world)
        facts = weapon_facts(self.world, self._declared(), self.style).also(known)
        lent = facts.lent if self.power is None else (self.power,)
        return facts.but(target=self.target, picks=self.picks, lent=lent)

    @property
    def facts_to_hit(self) -> Facts:
        """A template is placed with no regard to those under it."""
        return self.facts.but(target=None) if self.style.area else self.facts

    @property
    def exposure(self) -> list[Modifier]:
        exposed = self.world.fight.chase and not (self.has_drop or self.style.area)
        return chase_attacks.exposure(self.world, self.target) if exposed else []

    @property
    def has_drop(self) -> bool:
        stunned = self.world.rule("early-printing") and self.target.has("stunned")
        return "drop" in self.picks or stunned

    @property
    def plain(self) -> bool:
        """Whether it is a free attack that no stance or Edge improves."""
        return "free" in self.picks and self.world.edition.plain_free_attacks

    @property
    def aimed(self) -> bool:
        aiming = "aim" in self.picks or self._under(action.AIM)
        return self.style.ranged and aiming and not self.plain and self.power is None

    @property
    def extreme(self) -> bool:
        return "range" in self.picks and self.picks["range"].word == "extreme"

    @property
    def steady(self) -> bool:
        return bool(self.world.fight.chase) and self._under(chase_attacks.STEADY)

    def _under(self, rule: str) -> bool:
        return timed_effects.named(self.attacker, rule) is not None

    def _declared(self) -> Combatant:
        """The attacker, less whatever they declared for the turn that an option replaces."""
        replaced = {
            action.MULTI_ACTION: "actions" in self.picks or "free" in self.picks,
            action.RUNNING: "running" in self.picks or self.steady,
            WILD_ATTACK: "wild" in self.picks or self.plain,
        }
        kept = tuple(each for each in self.attacker.effects if not replaced.get(each.rule))
        return self.attacker if kept == self.attacker.effects else self.attacker.but(effects=kept)

    def _scale(self) -> int:
        edition = self.world.edition
        at_part = edition.parts_have_scale and ("part" in self.picks or "called" in self.picks)
        theirs = 0 if at_part else stats.scale(self.target, self.world)
        return edition.scale(stats.scale(self.attacker, self.world), theirs)

    def _too_weak(self) -> int:
        """Only a weapon that is held and shot has this penalty. Any other loses damage."""
        style, least = self.style, minimum_strength(self.style.weapon.notes)
        shot = style.ranged and not style.thrown and style.weapon in self.attacker.block.weapons
        return stats.too_weak(self.attacker, self.world, least) if least and shot else 0

    @property
    def against_each(self) -> bool:
        """Whether one roll is held against each target's own number."""
        return self.suppressive or any(each.option.against_each for each in self.picks.values())

    def has_flag(self, flag: Flag) -> bool:
        """The attacker, or the weapon in their hand."""
        return bool(matching(FlagRule, (flag,), self.facts.but(target=None)))

    def figure(self, selector: str) -> Adjustment:
        return adjustment((selector,), self.facts)
