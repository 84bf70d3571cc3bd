"""A small window that sets a scene up, without blocking the main one."""

from PySide6.QtWidgets import QLayout

from swtracker.core.refusal import Refused
from swtracker.games.savage.combat.arrivals import checked_name
from swtracker.games.savage.model.scenes import AnyScene
from swtracker.games.savage.scenes import registry
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.form_window import FormWindow
from swtracker.ui.kit.forms import SpinBox
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import Part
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
