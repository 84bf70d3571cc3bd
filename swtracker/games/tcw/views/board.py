"""The players' view of a TCW campaign. Foes show no figures."""

from swtracker.core.board import Board, FoeWounds, Gauge, Meter, Seat, Tag, Tally, wounds_shown
from swtracker.games.tcw.world import SUBDUED, Character, World


def board(name: str, state: World, wounds: FoeWounds) -> Board:
    cast = sorted(state.characters.values(), key=lambda each: (bool(each.fate), each.side == "foe"))
    gauges = []
    if (throw := state.throw) and throw.left:
        meter = Meter(f"{throw.left} to spend", Tally(throw.left, throw.momentum))
        gauges.append(Gauge("Momentum", Tag(""), (meter,)))
    seats = tuple(_seat(each, wounds) for each in cast)
    return Board(name, state.round, seats, gauges=tuple(gauges))


def _seat(each: Character, wounds: FoeWounds) -> Seat:
    hero = each.side == "hero"
    if each.fate:
        fate = Tag(each.fate.title() if hero else "Out", "bad")
        return Seat(each.name, each.side, phase="out", tags=(fate,))
    tags = [
        *([Tag(f"Vitality {each.vitality} of {each.max_vitality}", "info")] if hero else []),
        *([Tag(f"Vigor {each.vigor}", "info")] if hero else []),
        *wounds_shown(each.wounds, "exact" if hero else wounds),
        *(Tag(SUBDUED[objective].title(), "warn") for objective in each.subdued),
    ]
    return Seat(each.name, each.side, phase="done" if each.acted else "waiting", tags=tuple(tags))
