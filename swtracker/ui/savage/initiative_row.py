"""What a row of the initiative list shows."""

from collections import Counter
from functools import cached_property
from operator import is_

from swtracker.core.cards import Card
from swtracker.core.events import net
from swtracker.core.wording import listed, signed
from swtracker.games.savage.combat import dealing, holding
from swtracker.games.savage.combat.action_cards import DealIn
from swtracker.games.savage.combat.squads import SetCommandRange, set_hidden
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes import registry
from swtracker.games.savage.stats import roll_terms, stats, statuses
from swtracker.games.savage.views.report import summary
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Text
from swtracker.ui.kit.playing_card import SmallCard
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.savage import tokens
from swtracker.ui.savage.effect_chips import conviction_chips, effect_chips, point_chips
from swtracker.ui.savage.night.chips import hand_chip, row_counters
from swtracker.ui.savage.row_layout import PARRY_WIDTH, TOUGHNESS_WIDTH, Cell, Looks, small
from swtracker.ui.savage.row_menu import card_menu, spare_entries
from swtracker.ui.savage.selection import Selection


class RowItem:
    """Its looks are worked out when they are first asked for, so only for the rows in view."""

    def __init__(self, selection: Selection, key: str, crowded: bool) -> None:
        self.key, self.crowded = key, crowded
        self._selection = selection
        self._made_from: tuple[object, ...] = ()

    @cached_property
    def looks(self) -> Looks:
        row = self._selection.world.fight.rows.get(self.key)
        if row is None:  # Qt may ask about a row while it is being taken out.
            return Looks("", False, Text(""))
        self._made_from = _sources(self._selection, row)
        return _looks(self._selection, row)

    @property
    def text(self) -> str:
        return self.looks.text

    @property
    def current(self) -> bool:
        return self.looks.current

    def arrange(self, sheet: Sheet) -> None:
        self.looks.arrange(sheet, crowded=self.crowded)

    def holds(self, row: Row) -> bool:
        """Whether it is still right for the row as that now stands."""
        if "looks" not in self.__dict__:
            return True
        now = _sources(self._selection, row)
        return len(now) == len(self._made_from) and all(map(is_, now, self._made_from))


def _sources(selection: Selection, row: Row) -> tuple[object, ...]:
    """All that a row's looks depend on."""
    world = selection.world
    fight, members, targets = world.fight, world.members(row), selection.targets
    lead = fight.lead(row)
    return (
        row,
        lead,
        lead.id == fight.turn,
        fight.round > 0,
        world.front(lead) if row.leader else None,
        world.rulebook,
        world.rules,
        world.homebrew,
        world.piles,
        *world.counters.values(),
        *fight.scenes.values(),
        selection.target if row is selection.row else None,
        *(who in targets or who in selection.aimed_at for who in row.members),
        *members,
        world if any(_depends_on_others(world, each) for each in members) else None,
    )


def _depends_on_others(world: World, each: Combatant) -> bool:
    """Whether any of their chips is shown by way of the round, or of someone else."""
    return bool(each.effects or each.grappling or each.block.vehicle or each.id in world.carrier_of)


def _looks(selection: Selection, row: Row) -> Looks:
    world = selection.world
    lead, members = world.fight.lead(row), world.members(row)
    chosen = selection.target if selection.row is row else None
    front = chosen or world.front(row)
    targets = {*selection.targets, *selection.aimed_at}
    name, card = world.row_name(row), _card(selection, row, lead)
    title = tokens.name_pieces(name, front.side, front.wild_card)
    tracks: list[Piece]
    if row.squad:
        tracks = [
            tokens.member(world, each, Call(selection.click, each.id), each.id in targets)
            for each in members
        ]
        chips = [*_turn_chips(selection, row), *_squad_chips(world, members)]
    else:
        tracks = [*tokens.tracks(world, front), *row_counters(world, front)]
        chips = [
            *tokens.state_chips(world, front),
            *_penalty(world, front),
            *_turn_chips(selection, row),
            *effect_chips(world, front),
            *point_chips(world, front),
            *conviction_chips(world, front),
            *tokens.injury_chips(front),
            *hand_chip(selection, front),
        ]
        if front.block.vehicle or front.id in world.carrier_of:
            chips += _vehicle_chips(selection, front)
    parry, toughness = str(stats.parry(front, world)), stats.toughness_text(front, world)
    return Looks(
        text=f"{name}, {front.side}, {card.name}. {summary(front, world)}",
        current=lead.id == world.fight.turn,
        card=card,
        title=tuple(title),
        tracks=tuple(tracks),
        chips=tuple(map(small, chips)),
        figures=(
            _figure(front, "Parry", parry, PARRY_WIDTH),
            _figure(front, "Toughness", toughness, TOUGHNESS_WIDTH),
        ),
        side=front.side,
        targeted=not row.squad and front is not chosen and front.id in targets,
    )


def _is_carried_along(world: World, row: Row) -> bool:
    front = world.front(row)
    return bool(row.leader and (front.block.vehicle or front.id in world.carrier_of))


def _vehicle_chips(selection: Selection, each: Combatant) -> list[Piece]:
    from swtracker.ui.savage.scenes.vehicle_menus import entries_now, vehicle_chips

    return vehicle_chips(selection.world, each, Call(entries_now, selection, each.id))


def _figure(each: Combatant, name: str, value: str, width: int) -> Piece:
    assumed = stats.assumed(each, name)
    tip = f"{name} is assumed, since nothing was entered. Edit them to set it" if assumed else name
    return Cell(value, name, width, assumed or each.out, tip=tip, gap=0)


def _card(selection: Selection, row: Row, lead: Row) -> Piece:
    if row.leader:
        return Glyph("branch", "muted", 14, tip=f"Acts on {selection.world.row_name(lead)}'s card")
    word = "HOLD" if row.phase == "holding" else ""
    tips = (
        f"Drew the {listed(card.name for card in row.drawn)}" if len(row.drawn) > 1 else "",
        "+2 on Trait and damage rolls this round" if row.card and row.card.joker else "",
    )
    menu = Call(_card_menu, selection, row.id)
    return SmallCard(
        row.card, word, row.phase == "done", tip="\n".join(filter(None, tips)), menu=menu
    )


def _card_menu(selection: Selection, row: str) -> list[Entry]:
    return card_menu(selection.world, selection.world.fight.rows[row])


def _spare_menu(selection: Selection, row: str, card: Card) -> list[Entry]:
    return spare_entries(selection.world, selection.world.fight.rows[row], card)


def _penalty(world: World, each: Combatant) -> list[Piece]:
    modifiers = [m for m in roll_terms.on_every_roll(world, each.id) if m.key != "joker"]
    if not net(modifiers) or each.out:
        return []
    tip = f"On Trait rolls: {', '.join(map(str, modifiers))}"
    return [
        Chip(signed(net(modifiers)), "bad" if net(modifiers) < 0 else "good", bold=True, tip=tip)
    ]


def _turn_chips(selection: Selection, row: Row) -> list[Piece]:
    world = selection.world
    dealt = world.fight.round > 0
    joker = row.card is not None and row.card.joker
    chips: list[Piece] = []
    if dealt and holding.may_act(row, world) and not _is_carried_along(world, row):
        chips.append(
            Chip("Act now", "info", act=holding.Act(row=row.id), tip="Go now, with no roll")
        )
        if not joker:
            tip = "Roll to go before the one whose turn it is"
            chips.append(Chip("Interrupt", "info", act=holding.Interrupt(row=row.id), tip=tip))
    if world.fight.scenes:
        chips += [Chip(text, "bad") for text in _badges(world, row)]
    if row.surprised:
        chips.append(Chip("Surprised", "warn", tip="No card and no turn in round 1"))
    elif dealt and _is_latecomer(world, row):
        chips.append(Chip("Deal in", "info", act=DealIn(row=row.id), tip="A card for this round"))
    for card in row.spare:
        menu = Call(_spare_menu, selection, row.id, card)
        tip = f"The {card.name}, which they may give to an ally"
        chips.append(Chip("Spare card", "info", caret=True, menu=menu, tip=tip))
    if row.out_of_command:
        back = [Entry("Back in range", SetCommandRange(row=row.id, within=True))]
        chips.append(Chip("Out of command", menu=back, tip="No Leadership Edge reaches them"))
    if row.hidden:
        reveal = [Entry("Reveal", set_hidden(world, row.id, on=False))]
        chips.append(Chip("Hidden", menu=reveal, tip="The players do not know of them yet"))
    return chips


def _badges(world: World, row: Row) -> list[str]:
    """What comes of a shared card is shown once, beside the card."""
    lead = world.front(world.fight.lead(row))
    shown = registry.badges(world, lead.id) if _is_carried_along(world, row) else []
    return [each for each in registry.badges(world, world.front(row).id) if each not in shown]


def _is_latecomer(world: World, row: Row) -> bool:
    cardless = row.phase == "waiting" and not (row.card or row.leader or row.begun)
    return cardless and dealing.in_the_fight(world, row)


def _squad_chips(world: World, members: list[Combatant]) -> list[Piece]:
    """A round pip already tells who is Shaken."""
    standing = [each for each in members if not each.out]
    counts = Counter(name for each in standing for name in statuses.current(each, world))
    effects = Counter(effect.name for each in standing for effect in each.effects)
    return [
        *(
            Chip(f"{count} {statuses.title(name, world)}", statuses.row(world, name).tone)
            for name, count in counts.items()
            if name != "shaken"
        ),
        *(Chip(f"{count} {name}", "info") for name, count in effects.items()),
    ]
