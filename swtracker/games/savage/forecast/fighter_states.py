"""The states that fighters pass through, each with a number, and Worlds that hold only a few."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from swtracker.games.savage.actions.attacks.situation import WILD_ATTACK
from swtracker.games.savage.combat import action
from swtracker.games.savage.forecast.fighter_kinds import CARDS, PLAIN_CARD, Kind
from swtracker.games.savage.forecast.outcome_tables import Columns, Flag, Int
from swtracker.games.savage.model.combatant import Combatant, Status, Timed
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.index import Entry, Source, entries_of
from swtracker.games.savage.rules.kinds import selectors_of
from swtracker.games.savage.rules.rulebook import Rulebook
from swtracker.games.savage.rules.vocabulary import Condition
from swtracker.games.savage.stats import held_rules, timed_effects

ROUND = 2
"""Of every posed World, so that a state does not depend on when it comes."""
POINTS = 500
"""The Power Points of a posed caster, so that what a rule takes or gives can be read off."""
GM_BENNIES = 50
SPENT, FLED = "their action", "running away"
"""Among what someone has used, these mark a turn that is gone and a fighter who has left."""

_DEFENSES = frozenset(
    ("parry", "toughness", "armor", "size", "scale", "die", "evasion", "damage-taken")
)


class FighterState(NamedTuple):
    """What the fights need to know of a state. The rest is the rules' business."""

    kind: Int
    wounds: Int
    shaken: Flag
    down: Flag
    fled: Flag
    need: Int
    """How badly a healer is wanted."""
    lost: Flag
    """It is out, and healing would not bring it back."""
    bleeding: Flag
    can_act: Flag
    busy: Flag
    """The start of a turn may change it."""
    timed: Flag
    """So may its end."""
    held_down: Flag
    once: Flag
    """It has an effect that its next roll uses up."""
    keeps_power: Flag
    afflicted: Flag
    """It is under something that it did not start with."""
    renewed: Int
    """What it becomes as a round starts."""
    as_roller: Int
    """The simplest state that makes the same Trait rolls."""
    as_striker: Int
    """The simplest that rolls the same damage."""
    as_target: Int
    """The simplest that is the same to attack."""
    as_resister: Int
    """The simplest that is the same to attack, and to roll against."""


class States:
    def __init__(self, setting: World) -> None:
        self.setting = setting
        self.kinds: list[Kind] = []
        self.table: Columns[FighterState] = Columns(FighterState)
        self.bodies: list[Combatant] = []
        self.companies: list[tuple[int, ...]] = [()]
        """Each is the kinds of the leaders who are still standing."""
        self._firsts: list[int] = []
        self._used: list[tuple[str, ...]] = []
        self._numbers: dict[object, int] = {}
        self._kinds: dict[object, Kind] = {}
        self._posed: dict[object, World] = {}

    def kind_of(self, fighter: Combatant) -> Kind:
        """Powers that are running now last their time, and nobody keeps them up."""
        block = fighter.block.but(**_UNREAD)
        key = (fighter.side, block.model_dump_json(), _signature(fighter))
        if key not in self._kinds:
            points = 2 * POINTS if block.power_points else 0
            body = Combatant(
                id="",
                name="",
                side=fighter.side,
                block=block.but(power_points=points),
                bennies=1,
                points_spent=points // 2,
                **{name: getattr(fighter, name) for name in _CHANGING},
            )
            bare = block.but(parry=None, toughness=None)
            doer = None if bare == block else self.kind_of(fighter.but(block=bare))
            self._kinds[key] = self._add_kind(body, doer)
        return self._kinds[key]

    def _add_kind(self, body: Combatant, doer: Kind | None = None) -> Kind:
        number = len(self.kinds)
        body = body.but(id=doer.id if doer else f"k{number}", name=str(number))
        rules = doer.rules if doer else held_rules.own(body, self.setting.rulebook)
        self.kinds.append(kind := Kind(number, body, rules, doer.number if doer else number))
        self._firsts.append(self.number(body))
        return kind

    def kind(self, body: Combatant) -> Kind:
        return self.kinds[int(body.name)]

    def apart(self, target: int, actor: int) -> int:
        """Of two with one id, the one who is acted on takes that of a twin."""
        kind = self.kind(self.bodies[target])
        if target == actor or kind.id != self.bodies[actor].id:
            return target
        if kind not in self._kinds:
            self._kinds[kind] = self._add_kind(kind.body)
        return self.recast(target, self.first(self._kinds[kind]))

    def recast(self, state: int, like: int) -> int:
        """The same state, in the kind of another."""
        old, new = self.bodies[state], self.bodies[like]
        used = (each.replace(f"{old.id} ", f"{new.id} ") for each in self._used[state])
        return self.number(old.but(name=new.name), tuple(used))

    def company(self, leaders: Iterable[int]) -> int:
        found = tuple(sorted(set(leaders)))
        if found not in self.companies:
            self.companies.append(found)
        return self.companies.index(found)

    def first(self, kind: Kind) -> int:
        return self._firsts[kind.number]

    def first_of(self, state: int) -> int:
        """That in which this state's kind starts."""
        return self._firsts[self.table.records[state].kind]

    def number(self, body: Combatant, used: tuple[str, ...] = ()) -> int:
        kind = self.kind(body)
        if body.out:
            body, used = _fallen(kind.body, body), tuple(each for each in used if FLED in each)
        key = (kind, _signature(body), used)
        if key not in self._numbers:
            body = kind.body.but(**{name: getattr(body, name) for name in _CHANGING})
            # The state must have its number before the simpler ones, which may be itself.
            number = self._numbers[key] = self.table.add(
                FighterState(*[0] * len(FighterState._fields))
            )
            self.bodies.append(body)
            self._used.append(used)
            self.table.replace(number, self._described(kind, body, used))
        return self._numbers[key]

    def after(self, world: World, who: str) -> int:
        """The state that a rule has left someone in."""
        body, fight = world.cast[who], world.fight
        if body.effects:
            kept = (each for each in body.effects if each.rule not in _UNFOLLOWED)
            body = body.but(effects=tuple(self._untimed(world, body, each) for each in kept))
        if hazards := body.hazard_state.exposures:
            burning = {key: each for key, each in hazards.items() if key == "fire"}
            body = body.but(hazard_state=body.hazard_state.but(exposures=burning))
        in_fight = [f"fight {each}" for each in fight.used if each.startswith(f"{who} ")]
        return self.number(body, tuple(sorted((*fight.rows[who].used, *in_fight))))

    def without_passing(self, state: int, events: Iterable[str]) -> int:
        """Without Vulnerability or this round's uses, unless a rule of theirs might look."""
        body, used = self.bodies[state], self._used[state]
        kind = self.kind(body)
        looks = kind.reads_states or not kind.events.isdisjoint(events)
        counts = not kind.limited.isdisjoint(("modifier", "ignore", "reroll"))
        # The end of a Stun can take Vulnerability with it, and an effect can have any rule.
        is_simple = all(
            e.name in ("shaken", "vulnerable") and e.moment == "end" for e in body.statuses
        )
        if looks or counts or body.effects or not is_simple:
            return state
        kept = tuple(each for each in body.statuses if each.name != "vulnerable")
        return self.number(body.but(statuses=kept), _limits(used))

    def with_passing(self, state: int, like: int) -> int:
        """With what `without_passing` took from another state."""
        body = self.bodies[state]
        if not body.has("vulnerable"):
            passing = (each for each in self.bodies[like].statuses if each.name == "vulnerable")
            body = body.but(statuses=(*body.statuses, *passing))
        in_round = (each for each in self._used[like] if not each.startswith("fight "))
        return self.number(body, tuple(sorted((*self._used[state], *in_round))))

    def posed(self, *people: tuple[int, int], company: int = 0, acting: bool = False) -> World:
        """Each is a state and a card. With `acting`, it is the turn of the first."""
        # A World keeps the figures that have been worked out in it, so each is made only once.
        key = (people, company, acting)
        if key not in self._posed:
            if len(self._posed) >= _MOST_POSED:
                self._posed.clear()
            self._posed[key] = self._pose(people, company, acting)
        return self._posed[key]

    def _pose(self, people: tuple[tuple[int, int], ...], company: int, acting: bool) -> World:
        leaders = ((self.first(self.kinds[each]), PLAIN_CARD) for each in self.companies[company])
        cast, rows, in_fight = {}, {}, []
        once = {self.bodies[each[0]].id: each for each in (*leaders, *reversed(people))}
        for state, card in once.values():
            body, used = self.bodies[state], self._used[state]
            in_fight += [each.removeprefix("fight ") for each in used if each.startswith("fight ")]
            in_round = tuple(each for each in used if not each.startswith("fight "))
            cast[body.id] = body
            rows[body.id] = _ROW.but(
                id=body.id, members=(body.id,), card=CARDS[card], used=in_round
            )
        turn = self.bodies[people[0][0]].id if acting else None
        if turn:
            rows[turn] = rows[turn].but(phase="acting", begun=True)
        fight = self.setting.fight.but(rows=rows, round=ROUND, turn=turn, used=tuple(in_fight))
        return self.setting.but(cast=cast, fight=fight, gm_bennies=GM_BENNIES)

    def _untimed(self, world: World, bearer: Combatant, effect: Timed) -> Timed:
        """A friend's power lasts until its caster stops paying. Anything else counts turns."""
        if effect.caster and self.kinds[int(effect.caster[1:])].body.allied_with(bearer):
            return effect.but(last_round=None)
        return counting_turns(world, effect)

    def _described(self, kind: Kind, body: Combatant, used: tuple[str, ...]) -> FighterState:
        book, start = self.setting.rulebook, kind.body
        names = {each.name for each in body.statuses}
        plain = body.but(
            statuses=tuple(Status(name=each) for each in sorted(names - {"shaken"})),
            effects=tuple(each.but(turns=None) for each in body.effects),
            unregenerable_wounds=0,
            hazard_state=start.hazard_state,
        )
        roller = _keeping(book, plain, _changes_rolls).but(name=str(kind.doer))
        target = _keeping(book, plain, _changes_defenses).but(wounds=0, fatigue=0)
        whole = self.number(body, used)
        counted = used if "reroll" in kind.limited else ()

        def simpler(body: Combatant, used: tuple[str, ...]) -> int:
            return whole if kind.reads_states or body.out else self.number(body, used)

        turn_events = not kind.events.isdisjoint(("turn-start", "turn-begun", "turn-end"))
        ticks = bool(body.effects or body.hazard_state.exposures or turn_events)
        return FighterState(
            kind=kind.number,
            wounds=body.wounds,
            shaken="shaken" in names,
            down=body.out,
            fled=any(FLED in each for each in used),
            need=(body.wounds + body.out) * (body.wild_card and not body.has("dead")),
            lost=body.has("dead"),
            bleeding=body.has("bleeding-out"),
            can_act=not (body.out or action.impediment(body) or f"{body.id} {SPENT}" in used),
            busy=bool(names - {"vulnerable", "distracted"}) or ticks,
            timed=any(each.turns for each in body.statuses) or ticks,
            held_down=not names.isdisjoint(("prone", "bound")),
            once=any(each.once or each.rule == action.AIM for each in body.effects),
            keeps_power=any(each.caster == body.id for each in body.effects),
            afflicted=bool(names - {"shaken"}) or len(body.effects) > len(start.effects),
            renewed=self.number(body, _limits(used)),
            as_roller=simpler(roller, counted or _limits(used)),
            as_striker=simpler(roller.but(wounds=0, fatigue=0), counted),
            as_target=simpler(target, counted),
            as_resister=simpler(plain, counted or _limits(used)),
        )


_UNFOLLOWED = (WILD_ATTACK, "Hesitant")
"""Each effect doubles the states. A second attack declares itself Wild, and cards are apart."""
_UNREAD = {"name": "", "portrait": "", "notes": "", "tags": (), "pace": None, "running": None}
"""No rule of a fight reads these, so fighters who differ only in them are of one kind."""
_MOST_POSED = 1500
_ROW = Row(id="", members=())
_CHANGING = (
    "wounds", "fatigue", "incapacitated", "statuses", "injuries", "effects",
    "unregenerable_wounds", "hazard_state", "counters",
)  # fmt: skip


def counting_turns(world: World, effect: Timed) -> Timed:
    """Timed by its bearer's turns, in place of the round's number and its caster."""
    turns = timed_effects.rounds_left(world, effect) or effect.turns
    moment = "end" if effect.moment == "round" else effect.moment
    return effect.but(turns=turns, last_round=None, moment=moment, caster="")


def _signature(body: Combatant) -> object:
    return (
        body.wounds,
        body.fatigue,
        body.incapacitated,
        body.unregenerable_wounds,
        tuple(sorted((each.name, each.turns or 0) for each in body.statuses)),
        tuple(sorted(each.effect for each in body.injuries if each.effect)),
        tuple(sorted(each.model_dump_json(exclude_defaults=True) for each in body.effects)),
        tuple(body.hazard_state.exposures),
        tuple(sorted(body.counters.items())),
    )


def _fallen(start: Combatant, body: Combatant) -> Combatant:
    """Only Wounds can be healed in a fight, so anyone who is out for another cause stays out."""
    lost = body.but(incapacitated=False).out
    names: list[Condition] = ["dead"] if lost else ["shaken"]
    if body.has("bleeding-out") and not lost:
        names.append("bleeding-out")
    return start.but(
        wounds=body.wounds,
        incapacitated=True,
        statuses=tuple(Status(name=each) for each in names),
        effects=(),
        unregenerable_wounds=body.unregenerable_wounds,
    )


def _limits(used: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in used if each.startswith("fight "))


def _changes_defenses(entry: Entry) -> bool:
    rule = entry.rule
    on = {each.partition(":")[0] for each in selectors_of(rule)}
    return rule.to != "self" or rule.kind == "flag" or not on.isdisjoint(_DEFENSES)


def _changes_rolls(entry: Entry) -> bool:
    rule = entry.rule
    return rule.to == "self" and not set(selectors_of(rule)) <= {"parry", "toughness", "armor"}


def _keeping(book: Rulebook, body: Combatant, matters: Callable[[Entry], bool]) -> Combatant:
    """Without the statuses and effects that have no rule which matters."""

    def status_matters(status: Status) -> bool:
        row = book.statuses.get(status.name)
        entries = entries_of([Source(row, row.name)]) if row else []
        return bool(row and row.implies) or any(map(matters, entries))

    def effect_matters(effect: Timed) -> bool:
        has_rules = any(map(matters, held_rules.of_effect(book, effect)))
        return has_rules or effect.ability or "joker" in effect.effects or bool(effect.caster)

    return body.but(
        statuses=tuple(filter(status_matters, body.statuses)),
        effects=tuple(filter(effect_matters, body.effects)),
    )
