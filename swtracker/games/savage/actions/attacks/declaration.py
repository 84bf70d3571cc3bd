"""An attack as it is declared, and the options that are open to it."""

from collections.abc import Mapping

from swtracker.core.events import net
from swtracker.core.frozen import Frozen
from swtracker.games.savage.actions.attacks import cover
from swtracker.games.savage.actions.attacks.situation import selectors, weapon_facts
from swtracker.games.savage.model.statblock import Shift
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import ON, Option
from swtracker.games.savage.stats import arcane, chase_attacks, choices, crews, roll_terms, weapons
from swtracker.games.savage.stats.facts import Chosen, Facts, has_flag
from swtracker.games.savage.stats.modifiers import modifiers
from swtracker.games.savage.stats.weapons import Style


class Declaration(Frozen):
    who: str
    targets: tuple[str, ...]
    """Several dice go round these in order, so a name may come twice."""
    weapon: str = ""
    """Empty for the first that suits the options."""
    options: Mapping[str, str] = {}
    """An Option's word, with the word of one of its Picks."""
    modifier: Shift = 0
    damage_modifier: Shift = 0


def style_of(world: World, attack: Declaration) -> Style:
    attacker = world.cast[attack.who]
    weapon = weapons.chosen(world, attacker, attack.weapon, attack.options)
    if world.fight.chase and attack.targets and not (attack.weapon or weapon.range):
        weapon = (
            chase_attacks.weapon(world, attack.who, attack.targets[0], attack.options) or weapon
        )
    style = weapons.style(world, attacker, weapon, attack.options)
    chosen = (world.rulebook.options.get(each) for each in attack.options)
    if any(option and option.arcane for option in chosen):
        return style.but(skill=arcane.skill(world, attacker))
    return style


def options_for(world: World, attack: Declaration) -> list[Option]:
    """Those that suit this attacker and weapon, and the first target if there is one."""
    style = style_of(world, attack)
    facts = _facts(world, attack, style, attack.targets[0] if attack.targets else "")
    return choices.open_to(_selectors(world, style), facts)


def picks(world: World, attack: Declaration, style: Style, target: str) -> dict[str, Chosen]:
    """What was chosen, or goes without saying. Raises Refused if any of it cannot be."""
    on, facts, given = (
        _selectors(world, style),
        _facts(world, attack, style, target),
        dict(attack.options),
    )
    if target != attack.targets[0]:
        given = {
            k: v for k, v in given.items() if k not in _of_another(world, attack, style, facts)
        }
    if given.get("rof") == "1" and not (style.ranged and facts.known["weapon:rof"] > 1):
        del given["rof"]
    several = len(attack.targets) > 1 and not (style.area or "free" in given)
    offered = choices.open_to(on, facts) if several or facts.lent else []
    spreading = [each.id for each in offered if each.for_several]
    if several and spreading and given.keys().isdisjoint(spreading):
        given[spreading[0]] = ON
    usual = {each.id: ON for each in offered if each.automatic}
    if is_wild(world, attack, style):
        usual["wild"] = ON
    if world.fight.light != "normal":
        usual["light"] = world.fight.light
    if kept := cover.kept_by(world.cast[target]):
        usual["cover"] = kept
    riding = crews.mount_of(world, attack.who) and not world.fight.chase
    if riding and style.ranged and style.skill and "stable" not in given:
        usual["unstable"] = ON
    return choices.chosen(on, facts, usual | given, "an attack")


def is_wild(world: World, attack: Declaration, style: Style) -> bool:
    """Whether it is a Wild Attack, by choice or because they can make no other."""
    if "wild" in attack.options:
        return True
    able = not (style.ranged or "free" in attack.options) and bool(style.skill)
    return able and has_flag(world.cast[attack.who], "always-wild", world)


def _selectors(world: World, style: Style) -> tuple[str, ...]:
    return (*roll_terms.trait_selectors(world, style.skill), "action", *selectors(style))


def _facts(world: World, attack: Declaration, style: Style, target: str) -> Facts:
    """With the Rate of Fire that the options leave the weapon."""
    facts = weapon_facts(world, world.cast[attack.who], style)
    facts = facts.also({f"option:{each}": 1 for each in attack.options}).but(
        target=world.cast.get(target)
    )
    faster = net(modifiers(("rate-of-fire",), facts))
    return facts.also({"weapon:rof": style.weapon.rof + faster})


def _of_another(world: World, attack: Declaration, style: Style, facts: Facts) -> set[str]:
    """The options that the first target brings, such as a shield's, and this one does not."""
    theirs = {each.id for each in choices.open_to(_selectors(world, style), facts)}
    return {each.id for each in options_for(world, attack)} - theirs
