"""The initiative list."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent

from swtracker.games.savage.combat.roster import Return
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.views.report import standing
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menus import GAP, Entry, drop_down, pop_up
from swtracker.ui.kit.pieces import Text
from swtracker.ui.kit.row_list import RowList
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.add_field import AddField
from swtracker.ui.savage.initiative_row import RowItem
from swtracker.ui.savage.prep.encounter_strip import EncounterStrip
from swtracker.ui.savage.row_layout import ROW_HEIGHT, SECOND_LINE
from swtracker.ui.savage.row_menu import row_menu
from swtracker.ui.savage.selection import Selection

_EMPTY = "Type “hero Ada” or “6 thug” below, or click New."


_BESIDES_ROWS = 100


class InitiativeDock(Dock):
    def __init__(
        self, selection: Selection, edit: Callable[[str], None], create: Callable[[str], None]
    ) -> None:
        controller = selection.controller
        super().__init__("Initiative", controller.do)
        self._selection, self._edit, self._create = selection, edit, create
        self._made: dict[str, RowItem] = {}
        self._turn: tuple[int, str | None] | None = None
        self.list: RowList[RowItem] = RowList("Initiative", controller.do, _EMPTY)
        self.list.picked.connect(self._pick_row)
        self.list.sideways = self._pick_member
        self.list.menu_wanted.connect(self._show_menu)
        self.add = AddField(controller, edit)
        self._new = Button("New")
        self._new.caret = True
        self._new.clicked.connect(self._show_new_menu)
        foot = across(self.add, self._new, margins=(9, 0, 9, 9))
        self.body.setLayout(
            down(self.list, EncounterStrip(self.body, controller), foot, margins=(1, 0, 1, 0))
        )
        selection.changed.connect(self.refresh)
        selection.aim_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        world, chosen = self._selection.world, self._selection.row
        fight = world.fight
        self._made = self._items()
        self.list.show_items(list(self._made.values()))
        selected = self.list.selected
        if (selected and selected.key) != (chosen and chosen.id):
            self.list.select(chosen and chosen.id)
        if self._turn != (fight.round, fight.turn):
            self._turn = (fight.round, fight.turn)
            self.list.reveal(fight.turn)
        deck = f"{world.deck.count} in the deck" if world.cards == "app" else "Your own deck"
        shuffles = any(card.joker for card in world.deck.in_play)
        self.set_corner(
            Text(deck + (" · shuffle due" if shuffles else ""), "muted", 12, wraps=False, gap=12),
            Text("Parry", "muted", 11, wraps=False, gap=8),
            Text("Tough.", "muted", 11, wraps=False, tip="Toughness, with Armor in brackets"),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def _items(self) -> dict[str, RowItem]:
        """An item is kept for as long as what it shows still holds."""
        rows, items = standing(self._selection.world), {}
        crowded = self._is_crowded(rows)
        for row in rows:
            item = self._made.get(row.id)
            holds = item and item.crowded == crowded and item.holds(row)
            items[row.id] = item if item and holds else RowItem(self._selection, row.id, crowded)
        return items

    def _is_crowded(self, rows: Sequence[Row]) -> bool:
        """Whether second lines for the rows with several chips would push anyone out of view."""
        spare = self.height() - px(ROW_HEIGHT * len(rows) + _BESIDES_ROWS)
        if spare < 0:
            return True
        fronts = map(self._selection.world.front, rows)
        busy = sum(len(e.statuses) + 2 * len(e.effects) + bool(e.block.powers) > 1 for e in fronts)
        return px(SECOND_LINE * (busy + 1)) > spare

    def _pick_row(self) -> None:
        selection, item, point = self._selection, self.list.selected, self.list.pressed_at
        if item is None or self._pip_at(point):
            return
        world, target = selection.world, selection.target
        row = world.fight.rows[item.key]
        keeps = target is not None and target.id in row.members and not target.out
        who = target.id if target and keeps else world.front(row).id
        placed = self.list.piece_at(point) if point else None
        right = QGuiApplication.mouseButtons() & Qt.MouseButton.RightButton
        if right and who in selection.targets:
            return
        if point is None or right or (placed and placed.piece.live):
            selection.pick(who)
        elif selection.gathering and selection.fresh:
            others = (e.id for e in world.members(row) if not (e.out or e.id in selection.targets))
            selection.click(next(others, who))
        else:
            selection.click(who)

    def _pip_at(self, point: QPoint | None) -> Call | None:
        """The act of a squad member's pip, which picks that member by itself."""
        placed = self.list.piece_at(point) if point else None
        act = placed.piece.act if placed else None
        return act if isinstance(act, Call) and act.function == self._selection.click else None

    def _pick_member(self, step: int) -> None:
        row, target = self._selection.row, self._selection.target
        if row and len(row.members) == 1:
            self.list.step_piece(step)
        elif row and target:
            place = row.members.index(target.id) + step
            self._selection.pick(row.members[place % len(row.members)])

    def _show_menu(self, at: QPoint) -> None:
        selection = self._selection
        pip = self._pip_at(self.list.viewport().mapFromGlobal(at))
        if pip and pip.args[0] not in selection.targets:
            selection.pick(pip.args[0])
        if target := selection.target:
            pop_up(self, at, row_menu(selection, target, self._edit), selection.controller.do)

    def _show_new_menu(self) -> None:
        world = self._selection.world
        kinds = {
            "hero": "Hero…",
            "wildcard": "Enemy Wild Card…",
            "extra": "Enemy Extras…",
            "ally": "Allies…",
        }
        entries = [Entry(label, Call(self._create, kind)) for kind, label in kinds.items()]
        absent = [each for each in world.cast.values() if each.id not in world.fight.row_of]
        entries += [GAP, *(Entry(f"Bring back {e.name}", Return(who=e.id)) for e in absent)]
        drop_down(self._new, entries, self._selection.controller.do)
