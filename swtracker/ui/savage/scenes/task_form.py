"""Setting a Dramatic Task up: its size, its clock and its stages."""

import re
from typing import Any

from PySide6.QtWidgets import QWidget

from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.games.savage.model.scenes import MOST_ROUNDS, MOST_STAGES, MOST_TOKENS, Stage, Task
from swtracker.games.savage.scenes.commands import revised
from swtracker.games.savage.scenes.task import tables
from swtracker.games.savage.verbs.parts import any_skill
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.forms import Label
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.savage.scenes.panel import Start
from swtracker.ui.savage.scenes.scene_form import SceneForm
from swtracker.ui.savage.selection import Selection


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
