"""What the players see of each row."""

from collections import Counter

from swtracker.core.board import FoeWounds, Phase, Seat, Tag, Tally, wounds_shown
from swtracker.games.savage.combat import conditions, dealing, turns
from swtracker.games.savage.model.combatant import FATIGUE_LIMIT, Combatant
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.scenes import Interlude
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import counters, stats, statuses, timed_effects, visibility


def name_of(each: Combatant) -> str:
    """Without the tracker's number: a Wolf 3 would tell of two more wolves."""
    return each.name.removesuffix(f" {each.number}") if each.number else each.name


def party(world: World) -> tuple[Seat, ...]:
    """Heroes and then their allies, with the cards of an Interlude."""
    interludes = (each for each in world.fight.scenes.values() if isinstance(each, Interlude))
    cards = {who: tale.card for each in interludes for who, tale in each.tales.items()}
    rows = sorted(world.fight.rows.values(), key=lambda row: world.front(row).side != "hero")
    return tuple(seat_of(world, r, "none").but(card=cards.get(r.members[0])) for r in rows)


def in_order(world: World, wounds: FoeWounds) -> tuple[Seat, ...]:
    """Those on Hold, then the cards from the highest, then those with none, then the fallen."""
    fight, after = world.fight, turns.upcoming(world)

    def phase(row: Row) -> Phase:
        if not dealing.in_the_fight(world, row):
            return "out"
        if row.id == fight.turn:
            return "acting"
        if after and row.id == after.id:
            return "next"
        return "waiting" if row.phase == "acting" else row.phase

    def rank(row: Row) -> int:
        if phases[row.id] == "out":
            return 2
        if phases[row.id] == "holding" or (not row.card and phases[row.id] in ("acting", "next")):
            return -99
        return -row.card.place if row.card else 1

    leads = [row for row in fight.rows.values() if not row.leader]
    phases = {row.id: phase(row) for row in leads}
    seats = []
    for lead in sorted(leads, key=rank):
        now = phases[lead.id]
        card = None if now in ("out", "holding") else lead.card
        tags = [Tag("Joker +2", "good")] if lead.card and lead.card.joker and now != "out" else []
        if lead.surprised:
            tags.append(Tag("Surprised", "warn"))
        for row in (lead, *fight.followers.get(lead.id, ())):
            seat = seat_of(world, row, wounds)
            shown = (*seat.tags, *tags)
            seats.append(seat.but(card=card, phase=now, shares=row is not lead, tags=shown))
    return tuple(seats)


def seat_of(world: World, row: Row, wounds: FoeWounds) -> Seat:
    each, members = world.front(row), world.members(row)
    if row.squad:
        up = [member for member in members if not member.out]
        counts = Counter(tag for member in up for tag in _tags(world, member, wounds))
        return Seat(
            visibility.squad_name(world, row),
            each.side,
            each.block.portrait,
            standing=Tally(len(up), len(members)),
            tags=tuple(_counted(tag, count) for tag, count in counts.items()),
        )
    seat = Seat(name_of(each), each.side, each.block.portrait, tags=_tags(world, each, wounds))
    if each.side == "foe":
        return seat
    return seat.but(
        wounds=Tally(each.wounds, max(stats.wound_limit(each, world), each.wounds)),
        fatigue=Tally(each.fatigue, max(FATIGUE_LIMIT - 1 if each.wild_card else 0, each.fatigue)),
        bennies=each.bennies if each.side == "hero" or each.bennies else None,
    )


def _counted(tag: Tag, count: int) -> Tag:
    return tag.but(text=f"{count} {'with ' if tag.text[:1].isdigit() else ''}{tag.text}")


def _tags(world: World, each: Combatant, wounds: FoeWounds) -> tuple[Tag, ...]:
    foe = each.side == "foe"
    if each.out:
        fates = [] if foe else [statuses.title(name) for name in conditions.FATES if each.has(name)]
        fallen = "Wrecked" if each.block.vehicle else "Out" if foe else "Incapacitated"
        return (Tag(next(iter(fates), fallen), "bad"),)
    names = statuses.current(each, world)
    tags = [Tag(statuses.title(name, world), statuses.row(world, name).tone) for name in names]
    if foe:
        tags += wounds_shown(each.wounds, wounds, "damaged" if each.block.vehicle else "wounded")
    tags += [Tag(timed_effects.chip(world, effect), "info") for effect in each.effects]
    tags += [Tag(str(reading)) for reading in counters.shown(world, each)]
    return tuple(dict.fromkeys(tags))
