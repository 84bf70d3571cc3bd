"""The squads, a row for each model."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter

from swtracker.core.commands import Command
from swtracker.core.words import Words
from swtracker.games.sacred_wire.activations import ActivateModel, EndActivation
from swtracker.games.sacred_wire.overrides import MarkModel
from swtracker.games.sacred_wire.squads import FormSquad
from swtracker.games.sacred_wire.verbs.roster import read_model
from swtracker.games.sacred_wire.views.report import summary
from swtracker.games.sacred_wire.world import ARMORS, ATTRIBUTES, Model, Squad
from swtracker.ui.kit import glyphs
from swtracker.ui.kit.dice import Die
from swtracker.ui.kit.gauges import Meter
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Piece, Text
from swtracker.ui.kit.theme import px
from swtracker.ui.plain_dice.roster_dock import RosterDock, RosterRow
from swtracker.ui.plain_dice.view import name_menu
from swtracker.ui.sacred_wire import menus
from swtracker.ui.sacred_wire.picks import ModelPicks

_EMPTY = "No squads yet. Click New, or type “squad Rust Choir” below and then its models' names."
_CAPTIONS = {"combat": "Com", "defense": "Def", "wits": "Wits"}


class Base(Piece):
    """A model's base, marked with where it stands in the round."""

    shape: str
    ink: str
    ring: str
    fill: str = ""

    def size(self) -> QSize:
        return QSize(px(34), px(34))

    def paint(self, painter: QPainter, rect: QRect) -> None:
        glyphs.box(painter, rect, rect.height() / 2, self.fill, self.ring, weight=2)
        glyphs.draw(painter, self.shape, rect, self.ink, px(13))


class SquadsDock(RosterDock[ModelPicks]):
    def __init__(self, picks: ModelPicks) -> None:
        super().__init__("Squads", picks, _EMPTY, "Add: Vane combat d8 health 12")

    def rows(self) -> Sequence[RosterRow]:
        world = self.picks.world
        waiting = f"{len(world.waiting)} to activate" if world.round else "between games"
        self.set_corner(Text(waiting, "muted", 12))
        return [
            row
            for squad in world.squads.values()
            for row in (self._heading(squad), *map(self._row, world.members(squad.id)))
        ]

    def row_entries(self, key: str) -> Sequence[Entry]:
        world = self.picks.world
        if key in world.squads:
            return menus.squad_entries(self.picks, world.squads[key])
        return menus.model_entries(self.picks, world.models[key])

    def new_entries(self) -> Sequence[Entry]:
        squads = self.picks.world.squads.values()
        models = [Entry(f"Model in {e.name}…", menus.new_model(self.picks, e.id)) for e in squads]
        return [*models, Entry("Squad…", menus.new_squad(self.picks))]

    def read(self, words: Words) -> Command:
        if words.flag("squad"):
            return FormSquad(name=words.rest())
        world, selected = self.picks.world, self.picks.selected
        model = read_model(words, world)
        squad = world.models[selected].squad if selected in world.models else selected
        return model.but(squad=model.squad or squad)

    def _heading(self, squad: Squad) -> RosterRow:
        world, menu = self.picks.world, menus.squad_entries(self.picks, squad)
        members = world.members(squad.id)
        standing = sum(each in world.standing for each in members)
        count = "sitting out" if squad.benched else f"{standing} of {len(members)} standing"
        title = name_menu(squad.name.upper(), self.picks.ink(squad.id), menu, 12)
        figures = (Text(count, "muted", 12),)
        return RosterRow(squad.id, f"{squad.name}, {count}", (title,), figures=figures)

    def _row(self, model: Model) -> RosterRow:
        world = self.picks.world
        away = model.out or not world.fielded(model)
        armor = f" · {ARMORS[model.armor]}" if model.armor else ""
        health = Call(menus.figure_entries, self.picks, model, "health", model.max_health)
        return RosterRow(
            key=model.id,
            text=f"{model.name}, {summary(model)}",
            title=(Text(model.name, "muted" if away else self.picks.ink(model.squad), bold=True),),
            token=self._base(model, away),
            state=(
                Meter("Health", model.health, model.max_health, 70, menu=health),
                Text(f"Move {model.move}″{armor}", "muted", 12, wraps=False),
                *menus.state_chips(model),
            ),
            figures=tuple(
                Die(getattr(model, each), "", "plain", _CAPTIONS[each], 28, away, gap=3)
                for each in ATTRIBUTES
            ),
            current=model.id == world.active,
        )

    def _base(self, model: Model, away: bool) -> Piece:
        if model.id == self.picks.world.active:
            tip = "End its activation"
            return Base("star", "accent_ink", "accent", "accent", act=EndActivation(), tip=tip)
        if away:
            return Base("cross", "faint", "line", tip="Not on the table")
        if model.activated:
            menu = [
                Entry("Has yet to activate", MarkModel(who=model.id, status="activated", on=False))
            ]
            return Base("tick", "muted", "raised", "raised", menu=menu, tip="Has activated")
        ink = self.picks.ink(model.squad)
        return Base("arrow", ink, ink, act=ActivateModel(who=model.id), tip="Activate")
