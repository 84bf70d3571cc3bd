"""The menus, tracks and chips by which a character is changed."""

from functools import partial

from swtracker.core.adjusting import Adjustment
from swtracker.core.commands import Command
from swtracker.core.names import as_typed
from swtracker.core.wording import sentence
from swtracker.games.tcw import characters
from swtracker.games.tcw.characters import MarkCharacter
from swtracker.games.tcw.rolling import ChangeZone
from swtracker.games.tcw.world import Character, Side
from swtracker.ui.kit.gauges import Meter
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import number_entries
from swtracker.ui.kit.pieces import Chip, Piece, Pip
from swtracker.ui.tcw.roll_setup import RollSetup

_MOST_PIPS = 8


def adjust(who: str, figure: str, amount: int, *, relative: bool = False) -> Command:
    figures = (Adjustment(figure=figure, amount=amount, relative=relative),)
    return characters.AdjustCharacter(who=who, figures=figures)


def figure_entries(setup: RollSetup, each: Character, figure: str) -> list[Entry]:
    most = {"vitality": each.max_vitality, "vigor": each.max_vigor}.get(figure, 999)
    return number_entries(
        characters.value(each, figure),
        partial(adjust, each.id, figure),
        int(figure in ("defense", "max-vitality")),
        most,
        setup.controller.start_line(f"edit {as_typed(each.name)} {figure} "),
    )


def vitality(setup: RollSetup, each: Character, width: int) -> Piece:
    menu = Call(figure_entries, setup, each, "vitality")
    return Meter("Vitality", each.vitality, each.max_vitality, width, menu=menu, tip="Vitality")


def vigor(setup: RollSetup, each: Character) -> list[Piece]:
    if each.max_vigor > _MOST_PIPS:
        menu = Call(figure_entries, setup, each, "vigor")
        return [Chip(f"Vigor {each.vigor}/{each.max_vigor}", menu=menu)]
    return [
        Pip(
            "fatigue",
            level <= each.vigor,
            act=adjust(each.id, "vigor", level - (level == each.vigor)),
            tip=f"Vigor {level}",
            gap=6 if level == each.max_vigor else 1,
        )
        for level in range(1, each.max_vigor + 1)
    ]


def status_entries(each: Character) -> list[Entry]:
    now = characters.statuses(each)
    return [
        Entry(
            name.title(), MarkCharacter(who=each.id, status=name, on=name not in now), name in now
        )
        for name in characters.STATUSES
    ]


def state_chips(setup: RollSetup, each: Character) -> list[Piece]:
    def counter(label: str, tone: str, figure: str) -> list[Piece]:
        menu = Call(figure_entries, setup, each, figure)
        return [Chip(label, tone, menu=menu)] if characters.value(each, figure) else []

    chips = [
        *counter(f"Wounds {each.wounds}", "bad", "wounds"),
        *counter(f"Aid +{each.aid}", "good", "aid"),
        *counter(f"Overwhelmed {each.overwhelmed}", "warn", "overwhelmed"),
    ]
    looks = {
        "deflect": (f"Deflect to round {each.deflect_until}", "good"),
        "speed": ("Speed used", "plain"),
        "acted": ("Acted", "plain"),
        each.fate: (each.fate.title(), "bad"),
    }
    for status in characters.statuses(each):
        label, tone = looks.get(status, (status.title(), "warn"))
        menu = [Entry("Remove", MarkCharacter(who=each.id, status=status, on=False))]
        chips.append(Chip(label, tone, menu=menu))
    return chips


def new_character(setup: RollSetup, side: Side) -> Act:
    name = f"{side.title()} {setup.world.serial + 1}"
    return setup.naming(f"New {side}", name, lambda n: characters.AddCharacter(name=n, side=side))


def character_entries(setup: RollSetup, each: Character) -> list[Entry]:
    alter = partial(characters.AlterCharacter, who=each.id)
    other: Side = "foe" if each.side == "hero" else "hero"
    figures = [
        Entry(sentence(title), children=figure_entries(setup, each, figure))
        for figure, title in characters.FIGURES.items()
    ]
    return [
        Entry("Move to another Zone", ChangeZone(who=each.id)),
        GAP,
        *figures,
        Entry("Status", children=status_entries(each)),
        GAP,
        Entry("Rename…", setup.naming("Rename", each.name, lambda name: alter(name=name))),
        Entry(f"Make a {other}", alter(side=other)),
        Entry("Remove", characters.RemoveCharacter(who=each.id)),
    ]
