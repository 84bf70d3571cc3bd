"""The way to the window of damaged stat blocks, which is there only while there are some."""

from PySide6.QtWidgets import QWidget

from swtracker.core.wording import counted
from swtracker.ui.actions import Action
from swtracker.ui.desk import Desk
from swtracker.ui.kit.acts import Call
from swtracker.ui.kit.pieces import Chip, Piece


def _show(parent: QWidget, desk: Desk) -> None:
    from swtracker.ui.campaigns.damaged_window import DamagedWindow

    window = parent.window()
    shown = [each for each in window.findChildren(DamagedWindow) if each.isVisible()]
    box = shown[0] if shown else DamagedWindow(window, desk)
    box.show()
    box.activateWindow()


def damaged_action(parent: QWidget, desk: Desk) -> Action:
    return Action(
        "damaged",
        "Campaign",
        "Damaged stat blocks…",
        lambda: _show(parent, desk),
        shown=lambda: bool(desk.campaign.damaged),
    )


def damaged_chips(parent: QWidget, desk: Desk) -> list[Piece]:
    count = len(desk.campaign.damaged)
    tip = f"{counted(count, 'stat block')} could not be read whole. Click to see and mend"
    chip = Chip(f"{count} damaged", "warn", "alert", tip=tip, act=Call(_show, parent, desk))
    return [chip] if count else []
