"""The small windows that set a scene up, without blocking the main one."""

import re
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from swtracker.core.refusal import Refused
from swtracker.core.words import Words, read_whole
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.model.scenes import (
    MOST_ROUNDS,
    MOST_STAGES,
    MOST_TOKENS,
    AnyScene,
    Battle,
    Stage,
    Task,
)
from swtracker.games.savage.scenes import registry
from swtracker.games.savage.scenes.battle.rules import new_battle
from swtracker.games.savage.scenes.commands import revised
from swtracker.games.savage.scenes.task import tables
from swtracker.games.savage.verbs.battles import read_troops
from swtracker.games.savage.verbs.parts import any_skill
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.form_window import FormWindow
from swtracker.ui.kit.forms import Label, SpinBox, captioned
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import Part, across, down
from swtracker.ui.kit.pieces import Text
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.odds_of_task import finishing_chip
from swtracker.ui.savage.scenes.panel import Start
from swtracker.ui.savage.selection import Selection


class SceneForm(FormWindow):
    about_one_campaign = True

    def __init__(self, selection: Selection, scene: AnyScene, verb: str, start: Start) -> None:
        super().__init__(selection.controller.window, scene.noun)
        self.selection, self._start, self._verb = selection, start, verb
        self._name = self.field("Name", "Name, if you want one", scene.name)
        self._name.setMinimumWidth(px(470))
        self._outline = SheetView("Outline", selection.controller.do)

    @classmethod
    def ask(cls, selection: Selection, scene: AnyScene, verb: str, start: Start) -> None:
        cls(selection, scene, verb, start).show()

    def field(self, name: str, placeholder: str, text: str = "") -> Field:
        field = Field(name, placeholder)
        field.setText(text)
        field.submitted.connect(self.submit)
        field.textChanged.connect(self.preview)
        return field

    def spin_box(self, name: str, least: int, most: int, value: int) -> SpinBox:
        box = SpinBox(name, least, most, value, signed=least < 0)
        box.setKeyboardTracking(True)
        box.valueChanged.connect(self.preview)
        return box

    def show_rows(self, *rows: Part) -> None:
        self.lay_out(self._name, *rows, self._outline, verb=self._verb, hint="")
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.preview()
        self._name.setFocus()

    def read(self) -> AnyScene:
        """The scene as the fields have it. Raises Refused."""
        raise NotImplementedError

    def _named_scene(self) -> AnyScene:
        typed = self._name.text().strip()
        return self.read().but(name=checked_name(typed) if typed else "")

    def preview(self) -> None:
        try:
            scene = self._named_scene()
        except Refused as refusal:
            self._outline.show_lines([])
            self.say(str(refusal), "error")
            return
        outline = Text(registry.rules_of(scene).outline(scene), "muted", 13, gap=8)
        self._outline.show_lines([outline, *finishing_chip(self.selection.world, scene)])
        self.say("")

    def save(self) -> None:
        act = self._start(self._named_scene())
        if isinstance(act, Call):
            act()
        else:
            self.selection.controller.session.run(act)


def _skill(text: str) -> str:
    """A skill that the rulebook lacks is taken as it was typed."""
    try:
        return any_skill(Words(f'"{text.replace(chr(34), "")}"'))
    except Refused:
        return text


class StageRow(QWidget):
    def __init__(self, window: "TaskForm", stage: Stage) -> None:
        super().__init__()
        self.tokens = window.spin_box("Tokens", 1, MOST_TOKENS, stage.tokens)
        hint = "Any skill, or such as Repair, Electronics"
        self._skills = window.field("Skills", hint, ", ".join(stage.skills))
        self.remove = Button(glyph="cross", kind="flat", clicked=lambda: window.drop(self))
        self.remove.setAccessibleName("Remove this stage")
        self.setLayout(
            across(Label("Tokens", "muted"), self.tokens, self._skills, self.remove, spacing=8)
        )

    def read(self) -> dict[str, Any]:
        typed = (each.strip() for each in re.split(r"[,/;]|\bor\b", self._skills.text()))
        return {"tokens": self.tokens.value(), "skills": [_skill(each) for each in typed if each]}


class TaskForm(SceneForm):
    def __init__(self, selection: Selection, task: Task, verb: str, start: Start) -> None:
        super().__init__(selection, task, verb, start)
        self._task = task
        self._rounds = self.spin_box("Rounds", 1, MOST_ROUNDS, task.rounds)
        self._modifier = self.spin_box("Modifier", -99, 99, task.modifier)
        self._stages: list[StageRow] = []
        self._stack = down()
        self._more = Button("Add a stage", glyph="plus", clicked=lambda: self._add(Stage(tokens=2)))
        for stage in task.stages:
            self._add(stage)
        sizes = []
        for name, size in tables.EDITIONS[selection.world.game].presets.items():
            sizes.append(Button(name.title()))
            sizes[-1].clicked.connect(lambda _=False, size=size: self._resize(size))
        party = Button("Whole party", clicked=self._fit_party)
        party.setToolTip("One token for each hero in each round")
        rounds, modifier = Label("Rounds", "muted"), Label("Modifier", "muted")
        self.show_rows(
            across(*sizes, party, None),
            across(rounds, self._rounds, modifier, self._modifier, None, spacing=8),
            self._stack,
            across(self._more, None),
        )

    def read(self) -> Task:
        stages = [each.read() for each in self._stages]
        figures = {"rounds": self._rounds.value(), "modifier": self._modifier.value()}
        return revised(self._task, {"stages": stages, **figures})

    def drop(self, row: StageRow) -> None:
        self._stages.remove(row)
        self._stack.removeWidget(row)
        row.hide()
        row.deleteLater()
        self._restage()

    def _add(self, stage: Stage) -> None:
        self._stages.append(StageRow(self, stage))
        self._stack.addWidget(self._stages[-1])
        self._restage()

    def _restage(self) -> None:
        for row in self._stages:
            row.remove.setVisible(len(self._stages) > 1)
        self._more.setEnabled(len(self._stages) < MOST_STAGES)
        self.preview()

    def _resize(self, size: tables.Preset) -> None:
        """The tokens are shared among the stages, and the later ones take any over."""
        self._rounds.setValue(size.rounds)
        self._modifier.setValue(size.modifier)
        for at, row in enumerate(self._stages):
            row.tokens.setValue((size.tokens + at) // len(self._stages))

    def _fit_party(self) -> None:
        rounds = self._rounds.value()
        tokens = tables.suggested(len(self.selection.world.heroes), rounds)
        self._resize(tables.Preset(tokens, rounds, self._modifier.value()))


class BattleForm(SceneForm):
    def __init__(self, selection: Selection, battle: Battle, verb: str, start: Start) -> None:
        super().__init__(selection, battle, verb, start)
        self._troops = [
            self.field(name, name, f"{army.troops:,}")
            for name, army in (("Our troops", battle.ours), ("Enemy troops", battle.theirs))
        ]
        self.show_rows(across(*map(captioned, self._troops), spacing=8))

    def read(self) -> Battle:
        counts = []
        for field in self._troops:
            what = f"the number of {field.accessibleName().lower()}"
            counts.append(read_whole(field.text(), partial(read_troops, what=what)))
        return new_battle(*counts)
