"""What is declared before a roll, and whether it can be rolled."""

from collections.abc import Mapping

from swtracker.core.frozen import Frozen
from swtracker.core.refusal import Refused
from swtracker.games.tcw import pools
from swtracker.games.tcw.pools import Pool
from swtracker.games.tcw.presets import PRESETS, Preset
from swtracker.games.tcw.world import SUBDUED, USUAL_DIE, Character, World


class Intent(Frozen):
    """All that is declared before a roll. What is left empty comes from the preset or the sheet."""

    who: str = ""
    action: str = "roll"
    target: str = ""
    aptitude: str = ""
    approach: str = ""
    dice: tuple[int, ...] = ()
    edge: Mapping[str, int] = {}
    exceptional: bool = False
    hit_target: int = 0
    weapon: str = ""
    damage: int | None = None
    """Giving it puts any action but a subdual in combat mode."""
    nonlethal: bool = False

    @property
    def preset(self) -> Preset:
        return PRESETS[self.action]

    @property
    def combat(self) -> bool:
        return self.preset.combat or self.damage is not None or bool(self.weapon)

    @property
    def traits(self) -> tuple[str, str]:
        return self.aptitude or self.preset.aptitude, self.approach or self.preset.approach

    def trait_dice(self, world: World) -> tuple[int, ...]:
        actor = world.characters.get(self.who)
        return self.dice or tuple(actor.die(each) if actor else USUAL_DIE for each in self.traits)

    def pool(self, world: World) -> Pool:
        return pools.build(
            self.trait_dice(world),
            self.edge,
            world.characters[self.who].aid if self.who else 0,
            exceptional=self.exceptional,
            roll_negative=world.negative == "roll",
        )

    def needed(self, world: World) -> int:
        """The Hit Target, or 0 if it is still for the GM to set."""
        defense = world.characters[self.target].hit_target if self.combat and self.target else 0
        return self.hit_target or defense or self.preset.hit_target

    def base_damage(self, world: World) -> int | None:
        if self.damage is not None or not (self.combat and self.who):
            return self.damage
        ranged = self.action == "ranged"
        for each in world.characters[self.who].weapons:
            if each.name == self.weapon or (not self.weapon and each.ranged == ranged):
                return each.damage
        return None

    def require_dice(self) -> None:
        if not (self.who or self.dice):
            raise Refused("The pool's dice are missing, such as dice d8 d6; or type only its faces")

    def check(self, world: World) -> None:
        actor = able(world, self.who) if self.who else None
        if self.preset.needs_target and not self.target:
            raise Refused(f"{self.preset.title} needs a target")
        if self.target == self.who and actor and (self.combat or self.preset.needs_target):
            raise Refused(f"{self.preset.title} needs a target other than {actor.name}")
        if self.combat and self.target and world.characters[self.target].fate == "killed":
            raise Refused(f"{world.characters[self.target].name} is dead: pick another target")
        if not self.needed(world):
            missing = "a target or a Hit Target" if self.combat else "a Hit Target from the GM"
            raise Refused(f"The roll needs {missing}, such as ht 2")
        if self.combat and self.action in SUBDUED:
            raise Refused("Subduing deals no damage; a knockout is a nonlethal attack")
        if self.combat and self.base_damage(world) is None:
            raise Refused("The base damage is not known: add a weapon, or set the damage")
        if self.nonlethal and not self.combat:
            raise Refused("Only an attack can be nonlethal")
        if self.edge.get("effort") and actor and not actor.vigor:
            raise Refused(f"Effort costs 1 Vigor, and {actor.name} has none")


def able(world: World, who: str) -> Character:
    actor = world.characters[who]
    if actor.fate:
        raise Refused(f"{actor.name} is {actor.fate}, and cannot act")
    return actor
