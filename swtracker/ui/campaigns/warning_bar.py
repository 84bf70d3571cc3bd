"""The warnings under the top bar: a campaign that is not saved, its files, and errors."""

from collections.abc import Callable, Iterator
from itertools import chain, repeat
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from swtracker.app import opening
from swtracker.storage import error_log, paths, siblings
from swtracker.storage.notices import Offer
from swtracker.storage.preferences import Preferences
from swtracker.storage.store import Store
from swtracker.ui.actions import Action
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.banner import Banner, Notice
from swtracker.ui.kit.error_box import open_log
from swtracker.ui.kit.file_picker import pick_new_file
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.layouts import down

_LOOK_MS = 500
_MOST_BANNERS = 2
ERROR_LOG = Action("errors", "Help", "Open the error log", open_log, gap=True)


class WarningBar(QWidget):
    """It keeps nothing itself, so a warning outlasts a change of game."""

    def __init__(
        self,
        controller: CampaignController,
        preferences: Preferences,
        open_campaign: Callable[[Path], object],
    ) -> None:
        super().__init__()
        self._controller, self._preferences, self._open = controller, preferences, open_campaign
        self._banners = [Banner(self._do) for _ in range(_MOST_BANNERS)]
        self.setLayout(down(*self._banners, spacing=4, margins=(0, 0, 0, 6)))
        self.hide()
        controller.changed.connect(self.refresh)
        # Files are written and watched on other threads, which cannot call the window.
        timer = QTimer(self, interval=_LOOK_MS)
        timer.timeout.connect(self._look)
        timer.start()
        QTimer.singleShot(0, self, self.refresh)

    def save_elsewhere(self) -> Action:
        return Action("elsewhere", "Campaign", "Save as…", self._ask_where)

    def refresh(self) -> None:
        warnings = list(self._notices())
        focus = QApplication.focusWidget()
        for banner, warning in zip(self._banners, chain(warnings, repeat(None)), strict=False):
            banner.show_notice(warning)
        self.setVisible(bool(warnings))
        if focus and self.isAncestorOf(focus) and not focus.isVisible():
            self._controller.released.emit()

    def _do(self, act: Act) -> None:
        self._controller.do(act)
        self.refresh()

    def _look(self) -> None:
        if store := self._controller.session.store:
            store.look_soon()
        self.refresh()
        # Last, since the version may be of another game, whose window has its own bar.
        opening.take_newer(self._controller.session)

    def _notices(self) -> Iterator[Notice]:
        store = self._controller.session.store
        if store and store.cause:
            yield self._not_saved(store)
        notices = store.notices if store else []
        for notice in dict.fromkeys(notices[::-1]):
            choices: list[tuple[str, Act]] = [("Dismiss", Call(_dismiss, notices, notice))]
            if isinstance(notice, Offer):
                choices.insert(0, ("Open that version", Call(self._open, notice.version)))
            yield Notice("warn", "", f"{notice}.", choices)
        if error_log.unseen:
            choices = [("Open the log", Call(open_log)), ("Dismiss", Call(error_log.unseen.clear))]
            text = "You can carry on; the log has the details."
            yield Notice("warn", f"{error_log.unseen[-1]}.", text, choices, str(error_log.path()))

    def _not_saved(self, store: Store) -> Notice:
        if not store.at_risk:
            text = "Nothing is lost so far."
        elif (copy := store.fallback_copy.path) and not store.fallback_copy.behind:
            text = f"Meanwhile a copy is kept as {copy.name}."
        else:
            text = "Your latest changes are only in this window."
        if store.at_risk and self._controller.session.warned:
            text += " To leave all the same, quit or open again."
        choices = [("Save as…", Call(self._ask_where)), ("Try again", Call(self._retry))]
        tip = "\n".join(
            [
                store.trouble,
                *([f"Copy: {store.fallback_copy.path}"] if store.fallback_copy.path else []),
            ]
        )
        headline = f"{store.path.name} cannot be saved: {store.cause}."
        return Notice("grave", headline, text, choices, tip)

    def _retry(self) -> None:
        if path := self._controller.session.path:
            self._move(path)

    def _ask_where(self) -> None:
        path = self._controller.session.path
        name = path.stem if path else paths.legal(self._controller.campaign.name)
        pick_new_file(self, "Save as", name, "json", lambda new: self._do(Call(self._move, new)))

    def _move(self, path: Path) -> None:
        self._controller.session.move_to(path)
        self._preferences.opened(paths.real(path))
        self._controller.said.emit(f"Saved as {path}, where play now goes on", False)


def _dismiss(notices: list[str], notice: str) -> None:
    if isinstance(notice, Offer) and notice.key:
        siblings.dismiss(notice)
    while notice in notices:
        notices.remove(notice)
