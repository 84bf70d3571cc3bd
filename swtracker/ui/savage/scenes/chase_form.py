"""A small window for the line-up of a prepared chase: who starts where, and aboard what."""

from PySide6.QtWidgets import QLayout

from swtracker.games.savage.combat.arrivals import LONGEST_NAME
from swtracker.games.savage.model.chase import Chase
from swtracker.games.savage.model.chase import Start as Place
from swtracker.games.savage.prep import encounters
from swtracker.games.savage.rules.chase_tables import GRID_SIDE, MODES, TRACK_LENGTH
from swtracker.games.savage.scenes.chase.lineup import HEROES
from swtracker.games.savage.stats.position import chase_rules
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dialog import Dialog
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.forms import ComboBox, form
from swtracker.ui.kit.layouts import across, down, widget_of
from swtracker.ui.kit.sheet_view import scrolling
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.scenes.panel import Start
from swtracker.ui.savage.selection import Selection


def open_form(selection: Selection, scene: Chase, start: Start) -> None:
    LineupForm(selection, scene, start).show()


class LineupForm(Dialog):
    """Each choice is saved as it is made."""

    about_one_campaign = True

    def __init__(self, selection: Selection, scene: Chase, start: Start) -> None:
        super().__init__(selection.controller.window, "How the chase starts")
        self._controller, self._scene, self._start = selection.controller, scene, start
        self._session, world = selection.controller.session, selection.world
        self._laid = chase_rules(world).track
        homes = (e for e in world.encounters.values() if any(s is scene for s in e.scenes.values()))
        groups = [g for home in homes for g in encounters.groups(world, home).values()]
        party = [each for each in world.present if world.in_party(each)]
        blocks = [(each.block, each.side) for each in party]
        blocks += [(each.block, each.side) for each in groups if each.round == 1]
        self._sides = {block.name: side for block, side in blocks} | {HEROES: "hero"}
        self._vehicles = [block.name for block, _ in blocks if block.vehicle]
        self._mounts = [b.name for b, side in blocks if side != "hero" and not b.vehicle]
        self._mode = ComboBox("Travel", {mode: each.label for mode, each in MODES.items()})
        self._mode.edited.connect(lambda mode: self._save(self._scene.but(mode=mode)))
        self._rows: dict[str, tuple[ComboBox, ComboBox]] = {}
        names = dict.fromkeys((*self._sides, *(each.name for each in scene.lineup)))
        rows = widget_of(form([self._mode, *map(self._add_row, names)]))
        done = Button("Done", "Esc", "primary", clicked=self.accept)
        self._name = Field("Name", "Name the chase, if you like")
        self._name.setText(scene.name)
        self._name.setMaxLength(LONGEST_NAME)
        self._name.submitted.connect(self.accept)
        self.finished.connect(self._rename)
        parts = (self._name, scrolling(rows), across(None, done))
        self.setLayout(down(*parts, spacing=10, margins=(14,) * 4))
        self._show_choices()
        self.resize(px(560), px(min(160 + 38 * len(names), 600)))

    def _add_row(self, name: str) -> tuple[str, QLayout]:
        label = "The other heroes" if name == HEROES else name
        way, card = self._rows[name] = ComboBox(f"{label}: travel"), ComboBox(f"{label}: card")
        way.edited.connect(lambda how: self._set(name, aboard=how[0], drives=how[1]))
        card.edited.connect(lambda number: self._set(name, card=number))
        way.setEnabled(name not in self._vehicles)
        return label, across(way, card) if self._laid else across(way)

    def _place(self, name: str) -> Place:
        return next((each for each in self._scene.lineup if each.name == name), Place(name=name))

    def _show_choices(self) -> None:
        scene = self._scene
        self._mode.show_value(scene.mode)
        length = GRID_SIDE**2 if scene.grid else len(scene.cards) or TRACK_LENGTH
        heroes_placed = any(each.name == HEROES for each in scene.lineup)
        for name, (way, card) in self._rows.items():
            now = self._place(name)
            follows = self._sides.get(name) == "hero" and name != HEROES
            follows = follows and heroes_placed and not now.card
            way.set_choices(self._ways(now, "As the other heroes" if follows else "By themselves"))
            way.show_value((now.aboard, now.drives))
            if any(each.aboard == name for each in scene.lineup):
                unplaced = "With its crew"
            else:
                unplaced = "Same card" if now.aboard or follows else "No card"
            numbers = range(1, max(length, now.card or 0) + 1)
            card.set_choices({None: unplaced} | {n: f"Card {n}" for n in numbers})
            card.show_value(now.card)

    def _ways(self, now: Place, alone: str) -> dict[tuple[str, bool], str]:
        """By what they are aboard, and whether they drive it."""
        if now.name in self._vehicles:
            return {("", False): "A vehicle"}
        ways = {("", False): alone}
        for craft in self._vehicles:
            ways |= {(craft, True): f"Drives {craft}", (craft, False): f"In {craft}"}
        if self._scene.mode == "mount":
            ways |= {(each, False): f"Rides {each}" for each in self._mounts if each != now.name}
        ways.setdefault((now.aboard, now.drives), f"Aboard {now.aboard}")
        return ways

    def _set(self, name: str, **changes: object) -> None:
        place = self._place(name).but(**changes)
        lineup = [each for each in self._scene.lineup if each.name != name]
        if place.card or place.aboard:
            lineup.append(place)
        lineup.sort(key=lambda each: each.name == HEROES)
        self._save(self._scene.but(lineup=tuple(lineup)))

    def _rename(self) -> None:
        if (name := " ".join(self._name.text().split())) != self._scene.name:
            self._save(self._scene.but(name=name))

    def _save(self, scene: Chase) -> None:
        if self._controller.session is self._session and self._controller.do(self._start(scene)):
            self._scene = scene
        self._show_choices()
