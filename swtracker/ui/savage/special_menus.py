"""Menus of the less usual actions: stances, grapples, Fear, healing and timed effects."""

from collections.abc import Callable, Sequence

from swtracker.core.commands import Command
from swtracker.core.wording import signed
from swtracker.games.savage.actions import catalog, fear, own_actions
from swtracker.games.savage.actions.attacks import reloading
from swtracker.games.savage.actions.attacks.attack import able
from swtracker.games.savage.actions.attacks.special import Smash
from swtracker.games.savage.actions.grappling import Grapple
from swtracker.games.savage.actions.healing import rest, treatment
from swtracker.games.savage.actions.heroics import Borrow
from swtracker.games.savage.actions.powers import devices
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import ActionRule
from swtracker.games.savage.scenes.clock.commands import Rest
from swtracker.games.savage.stats import known_powers, statuses
from swtracker.games.savage.stats.facts import Match, has_flag
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.savage.effect_chips import conviction_entries
from swtracker.ui.savage.selection import Selection

_BONDS = {
    4: "rope",
    5: "early Entangle",
    8: "Entangle",
    10: "net or Tough Entangle",
    12: "handcuffs",
}
_MOST_IN_A_DEVICE = 15
_FEAR_PENALTIES = (0, -1, -2, -3, -4)


def special_entries(selection: Selection, actor: Combatant) -> list[Entry]:
    world = selection.world
    entries = [_own_entry(selection, each) for each in own_actions.available(world, actor)]
    for special in catalog.available(world, actor.id):
        if not special.other:
            entries.append(Entry(special.label, special.command(actor.id, ""), tip=special.tooltip))
            continue
        others = _others(selection, actor, special.other)
        children = [Entry(each.name, special.command(actor.id, each.id)) for each in others]
        if special.label == "Grapple" and others:
            children += [GAP, _ganging_up(world, actor, others)]
        entries.append(Entry(special.label, children=children, tip=special.tooltip))
    entries += [] if actor.out else [*_reloads(world, actor), *_cutting(selection, actor)]
    if has_flag(actor, "makes-devices", world) and not actor.out:
        entries.append(Entry("Make an arcane device", children=_devices(selection, actor)))
    if has_flag(actor, "fear", world):
        penalty = fear.penalty_of(world, actor)
        entries.append(Entry("Frighten the party", children=_sources(party(world), penalty)))
    if world.rule("high-adventure"):
        edges = [Entry(name, Borrow(who=actor.id, edge=name)) for name in _edges(world)]
        entries.append(Entry("Spend a Benny for an Edge", children=edges))
    return entries


def _devices(selection: Selection, maker: Combatant) -> list[Entry]:
    def by_points(power: str, holder: str) -> list[Entry]:
        most = min(devices.most_points(selection.world, maker, power), _MOST_IN_A_DEVICE)
        make = devices.MakeDevice(who=maker.id, power=power, points=1, holder=holder)
        return [Entry(f"{n} PP", make.but(points=n)) for n in range(1, most + 1)]

    friends = [each for each in _others(selection, maker, "friend") if each.number is None]
    return [
        Entry(
            row.name,
            children=[Entry(f"For {e.name}", children=by_points(row.name, e.id)) for e in friends],
        )
        for row in known_powers.known(selection.world, maker)
    ]


def _ganging_up(world: World, actor: Combatant, foes: list[Combatant]) -> Entry:
    def at_each(word: str) -> list[Entry]:
        options = {"gang": word}
        return [Entry(e.name, Grapple(who=actor.id, target=e.id, options=options)) for e in foes]

    picks = world.rulebook.options["gang"].picks
    return Entry("With Gang Up", children=[Entry(e.label, children=at_each(e.word)) for e in picks])


def _reloads(world: World, actor: Combatant) -> list[Entry]:
    squad = tuple(each.id for each in able(world, actor.id) if any(each.fired.values()))
    own = [Entry("Reload", reloading.command(world, actor.id))] if any(actor.fired.values()) else []
    if set(squad) <= {actor.id}:
        return own
    return [*own, Entry("The squad reloads", reloading.Load(whom=squad), tip="An action each")]


def _cutting(selection: Selection, actor: Combatant) -> list[Entry]:
    def by_hardness(held: Combatant) -> list[Entry]:
        return [
            Entry(f"Hardness {n}: {what}", Smash(who=actor.id, toughness=n, frees=held.id))
            for n, what in _BONDS.items()
        ]

    world, friends = selection.world, _others(selection, actor, "friend")
    held = (e for e in friends if any(map(e.has, statuses.HELD)))
    tied = [e for e in held if not statuses.grappler_of(world, e.id)]
    children = [Entry(each.name, children=by_hardness(each)) for each in tied]
    return [Entry("Cut free", children=children, tip="Damage against the bonds")] if tied else []


def _others(selection: Selection, actor: Combatant, side: str) -> list[Combatant]:
    """Those who are selected come first."""
    others = (e for e in selection.world.present if e.allied_with(actor) == (side == "friend"))
    return sorted(others, key=lambda each: each.id not in selection.targets)


def _own_entry(selection: Selection, match: Match[ActionRule]) -> Entry:
    rule, actor = match.rule, match.owner
    tip = rule.tip or match.source.row.summary

    def entry(label: str, targets: tuple[str, ...]) -> Entry:
        use = own_actions.command(match, targets)
        if not rule.takes_trait:
            return Entry(label, use, tip=tip)
        names = (*selection.world.rulebook.skill_names, *map(str.title, ATTRIBUTES))
        return Entry(label, children=[Entry(n, use.but(trait=n)) for n in names], tip=tip)

    if not rule.other:
        return entry(match.label, ())
    others = (e for e in _others(selection, actor, rule.other) if own_actions.suits(match, e))
    children = [entry(each.name, (each.id,)) for each in others]
    selected = tuple(who for who in selection.targets if who != actor.id)
    if rule.several and len(selected) > 1:
        children = [entry(f"The {len(selected)} selected", selected), GAP, *children]
    return Entry(match.label, children=children, tip=tip)


def _edges(world: World) -> list[str]:
    return sorted(row.name for row in world.rulebook.edges.values() if row.category == "combat")


def party(world: World) -> tuple[str, ...]:
    return tuple(each.id for each in world.heroes if not each.out)


def _sources(whom: tuple[str, ...], penalty: int) -> list[Entry]:
    return [
        Entry("Nausea", fear.Fear(whom=whom, source="nausea", penalty=penalty) if whom else None),
        Entry("Terror", fear.Fear(whom=whom, source="terror", penalty=penalty) if whom else None),
    ]


def fear_entries(whom: tuple[str, ...]) -> list[Entry]:
    harder = [Entry(f"At {signed(n)}", children=_sources(whom, n)) for n in _FEAR_PENALTIES if n]
    return [*_sources(whom, 0), GAP, *harder]


def _by_healers(
    world: World, patient: Combatant, treat: Callable[[str], Command]
) -> Sequence[Entry]:
    friends = (e for e in world.present if e.allied_with(patient) and not e.out)
    return [
        *(Entry(f"By {each.name}", treat(each.id)) for each in friends),
        Entry("By someone else", treat("")),
    ]


def care_entries(world: World, patient: Combatant) -> list[Entry]:
    """Empty if there is nothing to heal."""
    who = patient.id

    def by_healers(kind: type[treatment.Treatment], *, kit: bool = True) -> Sequence[Entry]:
        return _by_healers(world, patient, lambda healer: kind(who=who, healer=healer, kit=kit))

    dying = patient.has("bleeding-out") or treatment.is_dying(world, patient)
    if patient.has("dead") or not (dying or patient.wounds or patient.incapacitated):
        return []
    hardships = [
        Entry(
            f"With {n} of rough travel, no care and bad conditions",
            rest.HealNaturally(who=who, hardships=n),
        )
        for n in range(4)
    ]
    natural = (
        Entry("Natural healing", children=hardships)
        if world.edition.poor_care
        else Entry("Natural healing", rest.HealNaturally(who=who))
    )
    return [
        Entry("Healing roll", children=by_healers(treatment.Heal)),
        Entry("Healing roll, with no kit", children=by_healers(treatment.Heal, kit=False)),
        Entry("Stabilize", children=by_healers(treatment.Stabilize) if dying else ()),
        natural,
        Entry(
            "Rest for an hour",
            Rest(whom=(who,)),
            tip="Regains Power Points, and sheds Fatigue",
        ),
    ]


def open_effect_form(
    selection: Selection, whom: tuple[str, ...], homebrew: str | None = None
) -> None:
    from swtracker.ui.savage.effect_form import EffectForm

    EffectForm(selection, whom, homebrew).show()


def row_entries(selection: Selection, each: Combatant) -> list[Entry]:
    """For a row's own menu. What can fall on several falls on all who are selected."""
    world = selection.world
    whom = selection.targets if each.id in selection.targets else (each.id,)
    entries = [
        Entry(
            "Take an action",
            children=[
                Entry("On the turn card", Call(selection.hand_action_to, each.id)),
                GAP,
                *special_entries(selection, each),
            ],
        ),
        Entry("Timed effect…", Call(open_effect_form, selection, whom)),
        Entry("Fear check", children=fear_entries(whom)),
        Entry("Healing", children=care_entries(world, each)),
        Entry("Rest for an hour", Rest(whom=whom), tip="Power Points return; Fatigue fades"),
    ]
    if world.rule("conviction"):
        entries.append(Entry("Conviction", children=conviction_entries(each)))
    return entries
