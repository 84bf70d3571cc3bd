"""What stands between damage and its target: Toughness, Armor, immunities and Soak bonuses."""

from typing import NamedTuple

from swtracker.core.frozen import Frozen
from swtracker.core.wording import signed
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.vocabulary import ArmorLocation
from swtracker.games.savage.stats import damage_types, stats
from swtracker.games.savage.stats.facts import has_flag


class Damage(Frozen):
    total: int
    ap: int = 0
    heavy: bool = False
    nonlethal: bool = False
    types: tuple[str, ...] = ()
    """Such as `fire`, `cutting`, `magic` or `area`; `weakness` is the target's, whatever it is."""
    obstacle: int = 0
    """The Armor of whatever it went through."""
    attacker: str = ""
    severs: bool = False
    """It is at a tentacle or the like, so its raises deal no Wounds."""
    location: ArmorLocation = "torso"


def stopped_by(world: World, target: Combatant, damage: Damage) -> str:
    """Why no amount of this damage can harm the target, if that is so."""
    types = set(damage.types)
    if has_flag(target, "underground", world):
        return "nothing reaches it below ground"
    if stats.heavy_armor(target, world) and not damage.heavy:
        return "only a Heavy Weapon passes Heavy Armor"
    if has_flag(target, "ethereal", world) and not types & {"magic", "weakness"}:
        return "only magic harms the Ethereal"
    pointed = types & {"cutting", "piercing"} and "area" not in types
    if pointed and has_flag(target, "swarm", world):
        return "cutting and piercing do nothing to a Swarm"
    return "Immunity" if damage_types.immune(world, target, damage.types) else ""


def to_beat(world: World, target: Combatant, damage: Damage) -> int:
    """The total at which this damage Shakes the target."""
    toughness = stats.toughness(target, world, damage.location) + damage.obstacle
    armor = stats.armor(target, world, damage.location) + damage.obstacle
    susceptibility = damage_types.susceptibility(world, target, damage.types)
    return arithmetic.toughness_against(toughness, armor, damage.ap) - susceptibility


def can_wound(world: World, target: Combatant, damage: Damage) -> bool:
    invulnerable = has_flag(target, "invulnerable", world)
    return not invulnerable or damage_types.is_weakness(target, damage.types)


def comparison(world: World, target: Combatant, damage: Damage) -> str:
    working = f"{damage.total} damage"
    if shift := damage_types.susceptibility(world, target, damage.types):
        working += f" {signed(shift)} {'Weakness' if shift > 0 else 'Resistance'}"
    working += f" against Toughness {stats.toughness_text(target, world, damage.location)}"
    if stats.armor(target, world, damage.location) != stats.armor(target, world):
        working += " where it hits"
    working += " (assumed)" if stats.assumed(target, "Toughness") else ""
    working += f" +{damage.obstacle} obstacle" if damage.obstacle else ""
    return working + (f", AP {damage.ap}" if damage.ap else "")


def one_wound_at_most(world: World, target: Combatant, damage: Damage) -> bool:
    """After any Soak. Damage with no attacker is taken to be dealt by whoever is acting."""
    if not has_flag(target, "unstoppable", world):
        return False
    acting = world.fight.current
    attacker = damage.attacker or (acting.members[0] if acting else "")
    return attacker in ("", target.id) or not world.has_joker(attacker)


class Guard(NamedTuple):
    """What one target sets against one kind of damage."""

    to_beat: int
    stopped: str
    can_wound: bool
    hardy: bool
    unstoppable: bool
    severs: bool
    wound_cap: bool

    def wounds_faced(self, margin: int, *, shaken: bool) -> int:
        """Before any Soak, from damage that beats them by `margin`."""
        dealt = arithmetic.wounds_dealt(0 if self.severs else margin, shaken, self.hardy)
        return arithmetic.capped(dealt, self.wound_cap) if self.can_wound else 0

    def wounds_taken(self, faced: int, soaked: int = 0) -> int:
        left = max(faced - soaked, 0)
        return min(left, 1) if self.unstoppable else left


def guard(world: World, target: Combatant, damage: Damage) -> Guard:
    return Guard(
        to_beat(world, target, damage),
        stopped_by(world, target, damage),
        can_wound(world, target, damage),
        has_flag(target, "hardy", world),
        one_wound_at_most(world, target, damage),
        damage.severs,
        world.rule("wound-cap"),
    )
