"""Starting points for a new foe, from a nameless Extra to a boss."""

from dataclasses import dataclass

from swtracker.core.rows import Rows
from swtracker.games.savage.dice.traits import ATTRIBUTES, Die
from swtracker.games.savage.model.statblock import Feature, StatBlock, Vehicle, Weapon
from swtracker.games.savage.model.world import World


@dataclass(frozen=True)
class Tier:
    label: str
    summary: str
    wild_card: bool
    attributes: tuple[int, ...]
    speciality: int
    """The die for Fighting and Shooting. Other skills are a step lower."""
    armor: int
    weapon_die: int
    edges: tuple[str, ...] = ()


TIERS = Rows("tables/foes.toml", "tiers", dict[str, Tier])
KINDS = (*TIERS, "vehicle", "blank")


def starting_block(kind: str, name: str, world: World) -> StatBlock:
    """Parry and Toughness are left to their formulas, so that they follow each edit."""
    if kind == "blank":
        return StatBlock(name=name)
    if kind == "vehicle":
        vehicle = Vehicle(top_speed=60, crew="1+3")
        return StatBlock(name=name, vehicle=vehicle, toughness=10, armor=2, size=4)
    tier = TIERS[kind]
    best = Die.of(tier.speciality)
    lesser = ("Athletics" if world.game == "swade" else "Climbing", "Intimidation", "Notice")
    skills = {"Fighting": best, "Shooting": best} | dict.fromkeys(lesser, best.stepped(-1))
    return StatBlock(
        name=name,
        wild_card=tier.wild_card,
        attributes=dict(zip(ATTRIBUTES, map(Die.of, tier.attributes), strict=True)),
        skills=dict(sorted(skills.items())),
        armor=tier.armor,
        edges=tuple(Feature(name=edge) for edge in tier.edges),
        weapons=(
            Weapon(name="Hand weapon", damage=f"Str+d{tier.weapon_die}"),
            Weapon(name="Ranged weapon", damage="2d6", range=(12, 24, 48)),
        ),
        tags=(tier.label.lower(),),
    )
