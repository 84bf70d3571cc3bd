"""The modifiers of an attack roll, each with its cause."""

from collections.abc import Mapping
from dataclasses import dataclass

from swtracker.core.events import Modifier
from swtracker.games.savage import conditions, figures, timed
from swtracker.games.savage.actions import modifiers as action
from swtracker.games.savage.attacks import weapons
from swtracker.games.savage.attacks.weapons import Style
from swtracker.games.savage.combatant import Combatant
from swtracker.games.savage.editions import edition_of, options
from swtracker.games.savage.editions.edition import Pick
from swtracker.games.savage.effect_kinds import Effect
from swtracker.games.savage.scenes import chase
from swtracker.games.savage.world import World

WILD_ATTACK = "Wild Attack"
SCOPE = 2
NONLETHAL_EDGE = -1
_PLAIN = ("desperate", "touch", "disarm", "unspecialized")
"""Options that add their amount, and depend on nothing else."""


@dataclass(frozen=True)
class Situation:
    """One attacker, with one weapon and their options, against one target."""

    world: World
    attacker: Combatant
    target: Combatant
    style: Style
    picks: Mapping[str, Pick]

    def amount(self, word: str) -> int:
        return self.picks[word].amount if word in self.picks else 0

    def picked(self, word: str) -> Modifier:
        return Modifier(self.amount(word), self.picks[word].label if word in self.picks else "")

    def own(self, effect: Effect) -> int:
        return figures.effect(self.attacker, effect, self.world)

    @property
    def has_drop(self) -> bool:
        stunned = self.world.rule("early-printing") and self.target.has("stunned")
        return "drop" in self.picks or stunned

    @property
    def aimed(self) -> bool:
        return self.style.ranged and bool("aim" in self.picks or timed.named(self.attacker, "Aim"))

    @property
    def target_prone(self) -> bool:
        return "prone" in conditions.current(self.target, self.world)

    @property
    def target_has_claws(self) -> bool:
        return any(weapon.natural for weapon in self.target.block.weapons)


def modifiers(at: Situation, dice: int = 1) -> list[Modifier]:
    """All but those of every Trait roll."""
    aimable = [_range(at), at.picked("speed")]
    if not at.style.area:
        aimable += [cover(at), *_size(at)]
    found = [*_of_the_action(at), *_of_the_weapon(at, dice), _light(at), *aimable]
    if at.aimed:
        penalties = -sum(each.amount for each in aimable if each.amount < 0)
        found.append(Modifier(edition_of(at.world).aim(penalties), action.AIM))
    if not at.style.area:
        found += _of_the_target(at)
    return [each for each in found if each.amount]


def of_the_shot(at: Situation) -> list[Modifier]:
    """Those that bear on a power's hitting, but not on its working."""
    found = (_range(at), _light(at), cover(at), *_size(at), *_of_the_target(at))
    return [each for each in found if each.amount]


def _of_the_action(at: Situation) -> list[Modifier]:
    """An option takes the place of the same thing declared for the whole turn."""
    kind = Effect.RANGED if at.style.ranged else Effect.MELEE
    standing = (
        *action.own(at.world, at.attacker.id),
        *figures.bonuses(at.attacker, kind, at.world),
    )
    amounts = {each.cause: each.amount for each in standing}
    if "actions" in at.picks:
        amounts[action.MULTI_ACTION] = at.amount("actions")
    if "free" in at.picks:
        amounts[action.MULTI_ACTION] = 0
    if "running" in at.picks:
        amounts[action.RUNNING] = action.running_penalty(at.world, at.attacker)
    if "wild" in at.picks:
        amounts[WILD_ATTACK] = at.amount("wild")
    if at.world.fight.chase and timed.named(at.attacker, chase.sights.STEADY):
        amounts[action.RUNNING] = 0
    found = [Modifier(amount, cause) for cause, amount in amounts.items()]
    return found + [at.picked(word) for word in _PLAIN]


def _of_the_weapon(at: Situation, dice: int) -> list[Modifier]:
    style = at.style
    recoils = style.ranged and dice > 1 and not ("braced" in at.picks or at.own(Effect.NO_RECOIL))
    flat_of_the_blade = "nonlethal" in at.picks and "cutting" in style.types
    return [
        Modifier(options.RECOIL * recoils, "Recoil"),
        Modifier(options.SHOTGUN * style.shotgun, "shotgun"),
        Modifier(NONLETHAL_EDGE * flat_of_the_blade, "nonlethal with an edge"),
        Modifier(at.own(Effect.FRENZY_PENALTY) * (not style.ranged and dice > 1), "Frenzy"),
        Modifier(0 if at.own(Effect.AMBIDEXTROUS) else at.amount("offhand"), "off-hand"),
        Modifier(0 if at.own(Effect.STEADY_HANDS) else at.amount("unstable"), "Unstable Platform"),
    ]


def _range(at: Situation) -> Modifier:
    distance = at.picked("range")
    if "scope" in at.picks and "range" in at.picks and at.picks["range"].word == "extreme":
        return Modifier(distance.amount + SCOPE, f"{distance.cause}, with a scope")
    return distance


def _light(at: Situation) -> Modifier:
    light = at.picked("light")
    return Modifier(0, "") if at.own(Effect.DARK_SIGHT) >= -light.amount else light


def cover(at: Situation) -> Modifier:
    """Lying prone is cover too, and the two are not added."""
    distant = at.style.ranged and not {"close", "melee"} & at.picks.keys()
    prone = edition_of(at.world).prone_cover * (distant and at.target_prone)
    return Modifier(prone, "target prone") if prone < at.amount("cover") else at.picked("cover")


def _size(at: Situation) -> list[Modifier]:
    edition = edition_of(at.world)
    part = at.picked("part" if "part" in at.picks else "called")
    aims_at_part = edition.parts_have_scale and bool(part.cause)
    theirs = 0 if aims_at_part else figures.scale(at.target, at.world)
    scale = edition.scale(figures.scale(at.attacker, at.world), theirs)
    swat = min(at.own(Effect.SWAT), max(-scale, 0))
    label = f"Called Shot ({part.cause.lower()})"
    return [Modifier(part.amount, label), Modifier(scale + swat, edition.scale_word)]


def _of_the_target(at: Situation) -> list[Modifier]:
    against = Effect.RANGED_AGAINST if at.style.ranged else Effect.MELEE_AGAINST
    found = figures.bonuses(at.target, against, at.world)
    found.append(Modifier(max(at.amount("gang") + at.amount("allies"), 0), "Gang Up"))
    skilled = not edition_of(at.world).two_weapons_need_edge or at.own(Effect.FLORENTINE)
    if skilled and not at.target_has_claws:
        found.append(at.picked("twoweapons"))
    if at.has_drop:
        return [*found, Modifier(options.THE_DROP, "The Drop")]
    if at.style.weapon != weapons.FISTS and not at.target_has_claws:
        found.append(at.picked("unarmed"))
    if at.world.fight.chase:
        found += chase.sights.exposure(at.world, at.target)
    return found + action.vulnerable(at.world, at.target.id)
