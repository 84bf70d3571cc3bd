"""A small window for one character's Advances. Play and prep can go on while it is open."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from swtracker.core.refusal import Refused
from swtracker.games.savage.combat import arrivals
from swtracker.games.savage.dice.traits import ATTRIBUTES, D4, Die
from swtracker.games.savage.model.career import ADVANCES_A_RANK, RANKS, AdvanceKind, Career, rank_of
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import advance_rules, advances, party
from swtracker.games.savage.stats import derived, stats
from swtracker.games.savage.verbs.party import known_name
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.chip_list import ChipList
from swtracker.ui.kit.dialog import Dialog
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.forms import MessageLine, SpinBox, captioned, form
from swtracker.ui.kit.handlers import Call, tooltip
from swtracker.ui.kit.keys import ENTERS
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Pip, Text
from swtracker.ui.kit.search_list import SearchList
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.prep.prep_context import PrepContext
from swtracker.ui.savage.tokens import name_pieces

_CHOICES = ("An attribute", "Or one skill", "Or two skills", "Or buy off")


class AdvanceWindow(Dialog):
    def __init__(self, parent: QWidget, context: PrepContext, who: str) -> None:
        super().__init__(parent, "Advances")
        self._context, self._session, self._who = context, context.controller.session, who
        self._kind: AdvanceKind = "edge"
        self._names: tuple[str, ...] = ()
        self._listed_for: Combatant | None = None
        do = context.controller.do
        self._head, self._count = SheetView("Rank", do), SpinBox("Advances", 0, 999)
        self._count.setToolTip("Sets the count by hand, without changing the sheet")
        self._count.edited.connect(self._set_count)
        self._choices = [ChipList(caption, do) for caption in _CHOICES]
        self._edge = Field("Edge", "Search the Edges")
        self._edge.textChanged.connect(self._take_edge)
        self._edge.submitted.connect(self._submit)
        self._edges = SearchList("Edges to choose from", self._edge)
        self._edges.setFixedHeight(px(201))
        self._edges.chosen.connect(self._edge.setText)
        self._history = QListWidget()
        self._history.setAccessibleName("So far")
        self._take_back, self._confirm, close = Button("Take back"), Button(), Button("Close")
        self._take_back.clicked.connect(lambda: do(advances.TakeBackAdvance(who=who)))
        self._confirm.clicked.connect(lambda: self._submit(anyway=True))
        close.clicked.connect(self.reject)
        self._message = MessageLine()
        head = across(self._head, captioned(self._count))
        head.setStretch(0, 1)
        self._rows = form(
            [*self._choices, ("Or an Edge", down(self._edge, self._edges)), self._history]
        )
        foot = across(self._message, self._take_back, close, self._confirm)
        self.setLayout(down(head, self._rows, foot, spacing=10, margins=(16, 12, 16, 16)))
        self.size_within(parent, 680, 540)
        context.controller.changed.connect(self.refresh)
        self.refresh()
        self._edge.setFocus()

    def refresh(self) -> None:
        world = self._context.world
        if self._session is not self._context.controller.session or self._who not in world.cast:
            self.close()
            return
        each = world.cast[self._who]
        name = party.unit_name(world, tuple(arrivals.squadmates(world, self._who)))
        self._head.show_lines(name_pieces(name, each.side, each.wild_card, 18), _track(each.career))
        self._count.show_value(each.career.count)
        for chips, pieces in zip(self._choices, self._chips(world, self._block()), strict=True):
            chips.show_pieces(pieces)
            self._rows.setRowVisible(chips, bool(pieces))
        self._show_edges(world, each)
        self._show_history(each.career)
        self._show_outcome(each.career.count + 1)

    def _block(self) -> StatBlock:
        """With the core skills that it leaves out, since those are raised and not bought."""
        world = self._context.world
        each = world.cast[self._who]
        names = stats.skills(each, world)
        return each.block.but(skills={name: each.block.skills.get(name, D4) for name in names})

    def _chips(self, world: World, block: StatBlock) -> list[list[Chip]]:
        """For each of `_CHOICES`."""
        hindrances = block.hindrances if world.game == "swade" else ()
        return [
            [self._chip("attribute", n.title(), derived.attribute(block, n)) for n in ATTRIBUTES],
            self._skill_chips(world, block, cheap=False),
            self._skill_chips(world, block, cheap=True),
            [self._chip("hindrance", each.name) for each in hindrances],
        ]

    def _chip(self, kind: AdvanceKind, name: str, die: Die | None = None) -> Chip:
        chosen = kind == self._kind and name in self._names
        label = f"{name} {die}" if die else name
        act = Call(self._choose, kind, name)
        return Chip(label, "accent" if chosen else "plain", "tick" if chosen else "", act=act)

    def _skill_chips(self, world: World, block: StatBlock, *, cheap: bool) -> list[Chip]:
        """One whose attribute is unknown is listed with those that take a whole Advance."""
        names = [
            name
            for name in advances.skill_names(world, block)
            if bool(advance_rules.is_cheap(world, block, name)) == cheap
        ]
        shown = [name for name in names if name in block.skills or name in self._names]
        chips = [self._chip("skill", name, block.skills.get(name)) for name in shown]
        new = [
            Entry(name, Call(self._choose, "skill", name)) for name in names if name not in shown
        ]
        return [*chips, Chip("New skill", "info", caret=True, menu=new)] if new else chips

    def _show_edges(self, world: World, each: Combatant) -> None:
        """Those that they qualify for come first, with what they do; then what the rest lack."""
        if each is not self._listed_for:
            self._listed_for = each
            offers = advance_rules.edges_for(world, each)
            details = {row.name: lack or row.summary for row, lack in offers}
            self._edges.show_names(details, dimmed={row.name for row, lack in offers if lack})
            self._edges.resizeColumnToContents(0)

    def _show_history(self, career: Career) -> None:
        self._history.clear()
        for past in reversed(career.history):
            text = f"{past.number}. {past.text} · {rank_of(past.number)}"
            item = QListWidgetItem(f"{text} · overruled" if past.overruled else text, self._history)
            item.setToolTip(tooltip(past.overruled))
        if not career.history:
            self._history.addItem("None has been taken here yet.")
        self._take_back.setVisible(bool(career.history))

    def _show_outcome(self, number: int) -> None:
        self._confirm.setEnabled(bool(self._names))
        if rule := self._objection():
            self._message.say(f"{rule}.", "error")
            self._confirm.relabel("Allow it anyway", kind="plain")
            return
        if self._names:
            outcome, _ = self._context.controller.foresee(self._command)
            self._message.say(outcome.partition(" · ")[0], "text")
        else:
            self._message.say(f"Choose what Advance {number} buys, at {rank_of(number)} Rank.")
        self._confirm.relabel("Advance", "Enter", "primary")

    def _set_count(self, count: int) -> None:
        if not self._context.controller.do(advances.SetAdvances(who=self._who, count=count)):
            self.refresh()

    def _objection(self) -> str:
        world = self._context.world
        if not self._names:
            return ""
        return advance_rules.objection(world, world.cast[self._who], self._kind, self._names)

    def _choose(self, kind: AdvanceKind, name: str) -> None:
        """A second skill joins the first if both could be raised together."""
        world, held = self._context.world, self._names if kind == self._kind else ()
        block = self._block()
        self._edge.clear()
        if name in held:
            names = tuple(each for each in held if each != name)
        else:
            names = (*held[-1:], name) if kind == "skill" else (name,)
            if any(advance_rules.is_cheap(world, block, each) is False for each in names):
                names = (name,)
        self._kind, self._names = kind, names
        self.refresh()

    def _take_edge(self, text: str) -> None:
        try:
            names = (known_name(text, advances.edge_names(self._context.world), starts=False),)
        except Refused:
            self._names = ()
        else:
            self._kind, self._names = "edge", names
        self.refresh()

    def _command(self) -> advances.TakeAdvance:
        return advances.TakeAdvance(who=self._who, kind=self._kind, names=self._names, anyway=True)

    def _submit(self, *, anyway: bool = False) -> None:
        """Only the button overrules, so that Enter never does so by a slip."""
        if (
            self._names
            and (anyway or not self._objection())
            and self._context.controller.do(self._command())
        ):
            self._edge.clear()
            self._names = ()
            self.refresh()
            self._edge.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTERS:
            self._submit()
        else:
            super().keyPressEvent(event)


def _track(career: Career) -> list[Piece]:
    """Each square is a new Rank."""
    pieces: list[Piece] = []
    for number in range(1, ADVANCES_A_RANK * (len(RANKS) - 1) + 1):
        promotes = number % ADVANCES_A_RANK == 0
        tip = f"Advance {number} makes {rank_of(number)}" if promotes else f"Advance {number}"
        taken = number <= career.count
        pieces.append(Pip("accent_line", taken, promotes, tip=tip, gap=7 if promotes else 1))
    return [*pieces, Text(career.rank, "muted")]
