"""Pick a hazard, its circumstances and who faces it, and see each one's roll before it is made."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QRadioButton, QWidget

from swtracker.core.prompts import ASK, AUTO, USUAL, Given
from swtracker.games.savage.model.clock import Exposure, HazardKey
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.hazards import exposure, rules, tables
from swtracker.games.savage.scenes.hazards.commands import EndHazard, Expose
from swtracker.games.savage.scenes.hazards.exposure import Case
from swtracker.games.savage.views.reference.templates import hazard_effect, hazard_note
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.forms import Label, SpinBox, form
from swtracker.ui.kit.grid import MARGIN, Line, grid
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.menu_button import MenuButton, in_groups
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.numbers import switch
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.hazard_chips import hazard_chips
from swtracker.ui.savage.scenes.panel import ScenePanel

_WORST, _BEST, _MOST = -10, 10, 999


class HazardForm(QWidget):
    edited = Signal(object)
    """With the whole `Exposure`."""

    def __init__(self, world: World, case: Case) -> None:
        super().__init__()
        self._world, self._case = world, case
        self._effect = Label(style="muted", wrap=True)
        rows: list[tuple[str, QWidget | QLayout]] = []
        for factor in case.hazard.factors:
            buttons = [self._radio_button(factor, each) for each in factor.degrees]
            rows.append((factor.label, ButtonRows(buttons, height=31)))
            if factor.word == "kind":
                rows.append(("Effect", self._effect))
        self._amounts = {each.word: self._amount_row(each) for each in case.hazard.amounts}
        rows += [(each.label, self._amounts[each.word]) for each in case.hazard.amounts]
        label = "Damage" if case.key in ("fire", "falling") else "Modifier"
        modifier = SpinBox(label, _WORST, _BEST, case.exposure.modifier, signed=True)
        modifier.setKeyboardTracking(True)
        modifier.edited.connect(lambda value: self._change(modifier=value))
        self._form = form([*rows, (label, across(modifier, None))])
        self._form.setVerticalSpacing(0)
        self.setLayout(self._form)
        self._show_kind()

    def _radio_button(self, factor: tables.Factor, degree: tables.Degree) -> QRadioButton:
        label = degree.label
        if factor.word != "kind":
            label += f" {hazard_effect(self._world, self._case.key, factor.word, degree)}"
        button = QRadioButton(label.strip())
        button.setAccessibleName(button.text())
        button.setChecked(self._case.degree(factor.word) == degree)
        # A click must leave the keyboard where it was.
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        picked = {factor.word: degree.word}
        button.clicked.connect(lambda: self._change(picks={**self._case.exposure.picks, **picked}))
        return button

    def _amount_row(self, amount: tables.Amount) -> QLayout:
        def change(value: int) -> None:
            self._change(amounts={**self._case.exposure.amounts, amount.word: value})

        box = SpinBox(amount.label, 0, _MOST, self._case.amount(amount.word))
        box.setSingleStep(amount.step)
        box.setKeyboardTracking(True)
        box.edited.connect(change)
        return across(box, None, margins=(0, 0, 0, 4))

    def _change(self, **changes: object) -> None:
        self._case = self._case.but(**changes)
        self._show_kind()
        self.edited.emit(self._case.exposure)

    def _show_kind(self) -> None:
        """Of a disease or a poison."""
        case = self._case
        if any(factor.word == "kind" for factor in case.hazard.factors):
            kind = case.degree("kind")
            self._effect.show_text(hazard_effect(self._world, case.key, "kind", kind))
            if rounds := self._amounts.get("rounds"):
                self._form.setRowVisible(rounds, kind.word == "paralyzing")


class HazardPanel(ScenePanel):
    def build(self) -> None:
        self._hazard = tables.HAZARDS["cold"]
        self._set_up: dict[HazardKey, Exposure] = {}
        self._ticked: list[str] | None = None
        """None until the GM has chosen."""
        self._kinds = SheetView("Hazard", self.controller.do)
        self._note = Label(style="muted", wrap=True)
        self._form: QWidget = QWidget()
        self._form_for = ("", "")
        self._top = down(self._kinds, self._note, self._form, margins=(MARGIN, 2, MARGIN, 9))
        self._view = SheetView("Who faces it", self.controller.do)
        self._go = Button("Start", kind="primary")
        self._go.clicked.connect(lambda: self.controller.do(self._command(USUAL)))
        self._rolls = MenuButton("Roll now", self._roll_entries, self.controller.do)
        self._end = Button("End it")
        self._end.clicked.connect(
            lambda: self.controller.do(EndHazard(whom=self._whom(), hazard=self._hazard.key))
        )
        self._hint = SheetView("Next step", self.controller.do)
        row = across(self._go, self._rolls, self._end, self._hint, margins=(MARGIN, 8, MARGIN, 10))
        row.setStretch(3, 1)

        self.body.setLayout(down(self._top, self._view, row, spacing=0))

    def refresh(self) -> None:
        key, whom = self._hazard.key, self._whom()
        exposed = any(key in exposure.active(self.world.cast[who]) for who in whom)
        over_time = key in tables.OVER_TIME
        self._go.relabel(("Update" if exposed else "Start") if over_time else "Face it")
        self._go.setEnabled(bool(whom))
        self._rolls.setEnabled(bool(whom))
        self._rolls.setVisible(key != "drowning")
        self._end.setEnabled(exposed)
        hint: list[Piece] = []
        if over_time and exposed:
            hint = [
                Text("The rolls fall due as time passes.", "muted", 13, gap=8),
                Chip("Pass time", "info", act=Call(self.open_tool, "time")),
            ]
        self._hint.show_lines(hint)
        self.set_corner(Chip("Who", caret=True, menu=self._who_entries))
        self._view.show_sheet(self._people)
        if self._form_for != (key, self.world.game):
            self._show_hazard()

    @property
    def _exposure(self) -> Exposure:
        return self._set_up.get(self._hazard.key, Exposure())

    def _party(self) -> list[str]:
        return [e.id for e in self.world.present if e.side != "foe" and exposure.matters(e)]

    def _whom(self) -> tuple[str, ...]:
        if self._ticked is not None:
            return tuple(who for who in self.world.fight.row_of if who in self._ticked)
        target = self.selection.target
        alone = target and self._hazard.key not in tables.OVER_TIME
        return (target.id,) if target and alone else tuple(self._party())

    def _command(self, roll: Given) -> Expose:
        return Expose(
            whom=self._whom(), hazard=self._hazard.key, exposure=self._exposure, roll=roll
        )

    def _roll_entries(self) -> list[Entry]:
        return [
            Entry("The tracker rolls", self._command(AUTO)),
            Entry("Type what was rolled", self._command(ASK)),
        ]

    def _who_entries(self) -> list[Entry]:
        whom = self._whom()
        foes = [
            Entry(each.name, Call(self._toggle, each.id), each.id in whom)
            for each in self.world.present
            if each.side == "foe" and exposure.matters(each)
        ]
        return [
            Entry("The whole party", Call(self._tick, self._party())),
            Entry("Nobody", Call(self._tick, [])),
            GAP,
            *in_groups(foes),
        ]

    def _tick(self, whom: list[str]) -> None:
        self._ticked = whom
        self.refresh()

    def _toggle(self, who: str) -> None:
        self._tick(list(set(self._whom()) ^ {who}))

    def _pick(self, key: HazardKey) -> None:
        self._hazard = tables.HAZARDS[key]
        going = (each.hazard_state.exposures.get(key) for each in self.world.present)
        self._set_up.setdefault(key, next(filter(None, going), Exposure()).but(count=0))
        self.refresh()

    def _show_hazard(self) -> None:
        world, key = self.world, self._hazard.key
        self._form_for = key, world.game
        self._kinds.show_lines(
            [
                Chip(
                    each.title(),
                    "accent" if each == key else "plain",
                    bold=True,
                    act=Call(self._pick, each),
                )
                for each in tables.HAZARDS
            ]
        )
        self._note.show_text(hazard_note(world, key))
        circumstances = HazardForm(world, Case("", key, self._exposure))
        circumstances.edited.connect(self._change)
        self._top.replaceWidget(self._form, circumstances)
        self._form.hide()
        self._form.deleteLater()
        self._form = circumstances

    def _change(self, circumstances: Exposure) -> None:
        self._set_up[self._hazard.key] = circumstances
        self.refresh()

    def _people(self, sheet: Sheet) -> None:
        whom = self._whom()
        listed = {*self._party(), *whom}
        shown = [e for e in self.world.present if e.id in listed or exposure.active(e)]
        if shown:
            lines = [Line(self._person(each, each.id in whom)) for each in shown]
            grid(sheet, (("Who", 23), ("Faces", 41), ("Now", 36)), lines, least=22)
        else:
            sheet.flow([Text("Add heroes to the list, or pick a foe under Who.")], px(MARGIN))

    def _person(self, each: Combatant, ticked: bool) -> list[list[Piece]]:
        name = switch(each.name, ticked, Call(self._toggle, each.id))
        going = exposure.case_of(each, self._hazard.key)
        count = going.exposure.count if going and going.key in tables.OVER_TIME else 0
        case = Case(each.id, self._hazard.key, self._exposure.but(count=count))
        faces = Text(rules.outlook(self.world, case), "text" if ticked else "muted", 13)
        return [[name], [faces], hazard_chips(self.world, each)]
