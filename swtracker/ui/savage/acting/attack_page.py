"""An attack by one character."""

from collections.abc import Callable
from functools import partial

from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.actions.attacks import attack as attacking
from swtracker.games.savage.actions.attacks import cover, declaration, suppression
from swtracker.games.savage.actions.attacks.attack import Attack
from swtracker.games.savage.actions.attacks.plan import Plan
from swtracker.games.savage.actions.attacks.special import Reload, Smash
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Weapon
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import ON, Option
from swtracker.games.savage.stats import weapons
from swtracker.ui.kit.controls import Picker, Toggle, drop_link
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece
from swtracker.ui.savage.acting.page import NO_TARGET, Draft, InMenu, Page, Part, Parties, dice_text
from swtracker.ui.savage.assumed import assumed_chips
from swtracker.ui.savage.odds_bar import odds_bar
from swtracker.ui.savage.row_menu import cover_entries

_OBJECT_TOUGHNESS = (4, 8, 9, 10, 12, 14, 16)
_OF_THE_WEAPON = ("range", "rof")
"""Everyone has these options, but they are open only to a weapon that needs them each time."""
_SUPPRESS = "Suppressive Fire"


class AttackChoices(Page):
    """The options and modifiers of one attack."""

    def declared(self, world: World, attack: Attack) -> tuple[Attack, list[Option]]:
        """The attack with what has been chosen, and the options that are open to it."""
        # Using a knife in melee, or throwing it, changes which of the other options suit it.
        offered = declaration.options_for(world, attack)
        if chosen := self.options(offered):
            offered = declaration.options_for(world, attack.but(options=chosen))
        attack = attack.but(
            options=self.options(offered),
            modifier=self.number("modifier"),
            damage_modifier=self.number("damage"),
        )
        return attack, offered

    def parts(self, world: World, attack: Attack, offered: list[Option]) -> list[Part]:
        def own(option: Option) -> bool:
            if option.id in world.rulebook.common:
                return option.id in _OF_THE_WEAPON
            of_gear = any(option in row.options for row in world.rulebook.gear.values())
            return not option.automatic and (option.common or not of_gear)

        return [
            _cover(world, attack),
            *self.option_chips([each for each in offered if each.id != "cover"], own),
            self.modifier_chip(),
            self.modifier_chip("damage", "Damage"),
        ]


class AttackPage(AttackChoices):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(changed)
        self._weapons: dict[str, str] = {}
        """What each stat block last attacked with, which outlasts the turn."""

    def wield(self, actor: Combatant, weapon: str) -> None:
        self._weapons[actor.block.name] = weapon
        self._changed()

    def weapon(self, parties: Parties) -> Weapon:
        world, actor = parties.world, parties.actor
        carried = {each.name: each for each in weapons.carried(actor, world)}
        usual = declaration.style_of(world, Attack(who=actor.id, targets=parties.targets)).weapon
        return carried.get(self._weapons.get(actor.block.name, ""), usual)

    def draft(self, parties: Parties) -> Draft:
        world, actor, weapon = parties.world, parties.actor, self.weapon(parties)
        picker = weapon_picker(world, actor, weapon, partial(self.wield, actor))
        lead = [picker, *_ammunition(world, actor, weapon)]
        if not parties.targets:
            return Draft(lead, note=NO_TARGET)
        attack = Attack(who=actor.id, targets=parties.targets, weapon=weapon.name)
        attack, offered = self.declared(world, attack)
        near = tuple(who for who in world.fight.row_of if self.chosen.get(f"near {who}"))
        attack = attack.but(bystanders=near)
        can_suppress = bool(weapon.range) and weapon in suppression.guns(world, actor)
        suppresses = can_suppress and bool(self.chosen.get(_SUPPRESS))
        chips = self.parts(world, attack, offered)
        if suppresses or (can_suppress and weapon.rof > 1):
            chips.append(self.switch(_SUPPRESS, _SUPPRESS, suppresses))
        elif can_suppress:
            chips.append(InMenu(lambda: [Entry(_SUPPRESS, Call(self.choose, _SUPPRESS, ON))]))
        chips.append(InMenu(Call(self._rare_entries, parties, attack)))
        fire = (
            suppression.Suppress(
                **{name: getattr(attack, name) for name in declaration.Declaration.model_fields}
            )
            if suppresses
            else None
        )
        try:
            plan = suppression.plan(world, fire) if fire else attacking.plan(world, attack)
        except Refused as refusal:
            return Draft(lead, chips, note=str(refusal))
        target = world.cast[parties.targets[0]]
        return Draft(
            lead,
            [
                *parties.warnings(*plan.warnings),
                *assumed_chips(target, {"Parry"}.intersection(plan.assumed)),
                *plan.check.modifiers,
                *chips,
            ],
            lambda roll: (fire or attack).but(roll=roll),
            f"{dice_text(plan.check)} against {plan.check.target if fire else plan.against}",
            damage_note(plan),
            bar=None if fire else lambda width: odds_bar(world, attack, width, plan),
            several=bool(fire or plan.style.area or plan.against_each),
        )

    def _rare_entries(self, parties: Parties, attack: Attack) -> list[Entry]:
        others = [
            each for each in parties.world.present if each.id not in (attack.who, *attack.targets)
        ]
        near = [
            Entry(
                each.name,
                Call(self.choose, f"near {each.id}", "" if each.id in attack.bystanders else "on"),
                each.id in attack.bystanders,
            )
            for each in others
        ]
        things = [
            Entry(f"Toughness {n}", Smash(who=attack.who, toughness=n, weapon=attack.weapon))
            for n in _OBJECT_TOUGHNESS
        ]
        return [
            GAP,
            Entry("Bystanders", children=near, tip="Who a stray shot might hit"),
            Entry("Break an object instead", children=things),
        ]


def _weapon_text(weapon: Weapon) -> str:
    details = ", ".join(filter(None, (weapon.damage, f"AP {weapon.ap}" if weapon.ap else "")))
    return f"{weapon.name} · {details}" if details else weapon.name


def _ammunition(world: World, actor: Combatant, weapon: Weapon) -> list[Piece]:
    left = weapons.shots_left(actor, weapon)
    if left is None:
        return []
    from swtracker.games.savage.actions.attacks import reloading

    reload = reloading.command(world, actor.id, weapon.name)
    fill = Reload(who=actor.id, weapon=weapon.name)
    one = fill.but(shots=1, relative=True)
    actions = 0 if reload == fill else reloading.actions_left(world, actor, weapon)
    time = f" ({counted(actions, 'action')})" if actions else ""
    menu = [
        Entry(f"Reload{time}", reload),
        *([Entry("Fill it with no action", fill)] if actions else []),
        Entry("Load one", one if left < weapons.capacity(weapon) else None),
        Entry("Take one away", one.but(shots=-1) if left else None),
    ]
    if not left:
        return [Chip(f"Empty: reload{time}", "bad", act=reload, menu=menu, gap=4)]
    return [drop_link(counted(left, "shot"), menu)]


def damage_note(plan: Plan) -> str:
    damage = plan.shots[0].blow.damage
    parts = (
        f"Damage {damage}" if damage else "No damage",
        f"uses {counted(plan.ammunition, 'shot')}" if plan.ammunition else "",
    )
    return " · ".join(filter(None, parts))


def weapon_picker(
    world: World, actor: Combatant, weapon: Weapon, wield: Callable[[str], None]
) -> Piece:
    def entries() -> list[Entry]:
        return [
            Entry(_weapon_text(each), Call(wield, each.name), each == weapon)
            for each in weapons.carried(actor, world)
        ]

    if weapon in weapons.STAND_INS:
        tip = "No weapon was entered, so this one is assumed. Edit them to give one"
        return Picker(f"{weapon.name} (assumed)", menu=entries, tip=tip)
    return Picker(weapon.name, menu=entries, tip=_weapon_text(weapon))


def _cover(world: World, attack: Attack) -> Part:
    """Cover stays with the target. A shot always has it in view."""
    target = world.cast[attack.targets[-1]]
    entries, kept = Call(cover_entries, target, attack.targets[-1:]), cover.kept_by(target)
    if not (kept or declaration.style_of(world, attack).ranged):
        return InMenu(lambda: [Entry("Cover", children=entries())])
    label = next((name for word, name in cover.NAMES.items() if word == kept), "Cover")
    tip = f"{target.name} keeps this cover until it is changed"
    return Toggle(label, bool(kept), True, menu=entries, tip=tip)
