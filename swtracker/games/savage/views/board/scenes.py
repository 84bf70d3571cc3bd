"""What the players see of each scene: what would lie on the table."""

from collections import Counter
from collections.abc import Iterable, Iterator

from swtracker.core.board import Gauge, Meter, Place, Runner, Tag, Tally, Track
from swtracker.core.cards import Card
from swtracker.core.wording import counted
from swtracker.games.savage.model.journey import Journey
from swtracker.games.savage.model.scenes import AnyScene, Battle, Interlude, Quick, Social, Task
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.chase_tables import GRID_SIDE
from swtracker.games.savage.scenes.task.tables import EDITIONS
from swtracker.games.savage.stats import counters, crews, position
from swtracker.games.savage.stats.position import chase_rules, movers
from swtracker.games.savage.views.board.seats import name_of

_COUNTERS_ABREAST = 3


def track(world: World) -> Track | None:
    chase = world.fight.chase
    if chase is None:
        return None
    racing = set(movers(world))
    # The fallen are left behind, unless they are wrecks or have someone aboard.
    shown = [
        who
        for who, each in world.cast.items()
        if who in racing
        and (not each.out or each.side == "hero" or each.block.vehicle or crews.aboard(world, who))
    ]
    if not chase_rules(world).track:
        length = f"Round {max(chase.round, 1)} of {chase.rounds} · " if chase.rounds else ""
        detail = f"{length}The higher card has the Advantage"
        return Track(chase.title, detail, _standings(world, shown))
    places = tuple(
        Place(card, _runners(world, (who for who in shown if chase.at[who] == number)))
        for number, card in enumerate(chase.cards, 1)
    )
    detail = f"Each card apart is {position.increment(chase)}″ of Range"
    return Track(chase.title, detail, places, GRID_SIDE if chase.grid else 0)


def _standings(world: World, whom: list[str]) -> tuple[Place, ...]:
    """Deluxe has no track, so the Action Cards are laid out as one."""
    holders: dict[Card | None, list[str]] = {}
    for who in whom:
        card = None if crews.is_down(world, who) else world.card_of(crews.pilot(world, who))
        holders.setdefault(card, []).append(who)

    def caption(card: Card | None) -> str:
        band = position.reach(card).band if card else ""
        return f"{band.title()} range" if band else "No attack"

    ranked = sorted(holders, key=lambda card: card.place if card else -1)
    return tuple(Place(card, _runners(world, holders[card]), caption(card)) for card in ranked)


def _runners(world: World, whom: Iterable[str]) -> tuple[Runner, ...]:
    """Those who look alike are one token."""
    alike = Counter(_card_roller(world, who) for who in whom)
    return tuple(
        each.but(name=f"{each.name} ×{count}") if count > 1 else each
        for each, count in alike.items()
    )


def _card_roller(world: World, who: str) -> Runner:
    aboard, pilot = crews.aboard(world, who), world.cast[crews.pilot(world, who)]
    crew = name_of(world.cast[aboard[0]]) if aboard else ""
    lead = world.fight.lead_of(pilot.id)
    return Runner(
        name_of(world.cast[who]),
        pilot.side,
        crew + (f" +{len(aboard) - 1}" if len(aboard) > 1 else ""),
        acting=lead is not None and lead.id == world.fight.turn,
        down=crews.is_down(world, who),
    )


def gauges(world: World) -> tuple[Gauge, ...]:
    """The screen has room for few, so running scenes come first and those that are over last."""

    def of_scenes(*, over: bool) -> Iterable[Gauge]:
        scenes = (each for each in world.fight.scenes.values() if each.over == over)
        return filter(None, (_gauge(world, each) for each in scenes))

    return (*of_scenes(over=False), *_counters(world), *of_scenes(over=True))


def _gauge(world: World, scene: AnyScene) -> Gauge | None:
    match scene:
        case Task():
            return _task(world, scene)
        case Battle():
            return _battle(scene)
        case Social():
            meter = Meter(counted(scene.tokens, "token"), Tally(*[max(scene.tokens, 0)] * 2))
            return Gauge(scene.title, _left(scene, scene.rounds - len(scene.exchanges)), (meter,))
        case Journey():
            miles = f"{scene.covered:,} of {scene.miles:,} miles"
            state = Tag("Arrived", "good") if scene.over else Tag(f"Day {max(scene.days, 1)}")
            return Gauge(scene.title, state, (Meter(miles, Tally(scene.covered, scene.miles)),))
        case Quick() | Interlude() if not scene.over:
            return Gauge(scene.title, Tag(scene.noun if scene.name else ""))
    return None


def _left(scene: AnyScene, rounds: int) -> Tag:
    if scene.over:
        return Tag("Over")
    return Tag(f"{rounds} rounds left", "info") if rounds > 1 else Tag("Last round", "warn")


def _task(world: World, task: Task) -> Gauge:
    state = _left(task, task.rounds - max(task.round, 1) + 1)
    if task.over:
        state = Tag("Success", "good") if task.won else Tag("Failure", "bad")
    caption = f"{task.tokens} of {task.goal} {EDITIONS[world.game].tokens}"
    return Gauge(task.title, state, (Meter(caption, Tally(task.tokens, task.goal)),))


def _battle(battle: Battle) -> Gauge:
    ours, theirs = battle.ours, battle.theirs
    meters = (
        Meter(f"Ours {ours.fate or ours.tokens}", Tally(ours.tokens, ours.full), "hero"),
        Meter(f"Theirs {theirs.fate or theirs.tokens}", Tally(theirs.tokens, theirs.full), "foe"),
    )
    state = Tag("Over") if battle.over else Tag(f"Round {battle.round + 1}", "info")
    return Gauge(battle.title, state, meters)


def _counters(world: World) -> Iterator[Gauge]:
    shown = [each for each in counters.shared(world) if each.public]
    for first in range(0, len(shown), _COUNTERS_ABREAST):
        some = shown[first : first + _COUNTERS_ABREAST]
        meters = []
        for each in some:
            amount = f"{each.value} of {each.most}" if each.most else str(each.value)
            caption = f"{each.name} {amount}" if len(some) > 1 else amount
            meters.append(Meter(caption, Tally(each.value, each.most) if each.most else Tally()))
        yield Gauge("Counters" if len(some) > 1 else some[0].name, Tag(""), tuple(meters))
