"""A small window that asks for a name, without blocking the main one."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from swtracker.ui.kit.button import Button
from swtracker.ui.kit.dialog import Dialog
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.kit.theme import px


class NameBox(Dialog):
    about_one_campaign = True

    def __init__(
        self, parent: QWidget, title: str, name: str, verb: str, use: Callable[[str], bool]
    ) -> None:
        super().__init__(parent, title)
        self._use = use
        self.field = Field("Name", "Name")
        self.field.setMinimumWidth(px(320))
        self.field.setText(name)
        self.field.selectAll()
        self.field.submitted.connect(self._submit)
        confirm, cancel = Button(verb, "Enter", "primary"), Button("Cancel")
        confirm.clicked.connect(self._submit)
        cancel.clicked.connect(self.reject)
        self.setLayout(
            down(self.field, across(None, cancel, confirm), spacing=10, margins=(14,) * 4)
        )

    def _submit(self) -> None:
        name = " ".join(self.field.text().split())
        if name and self._use(name):
            self.accept()
