"""Works the window by keys alone, looking only at where the ring is."""

from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QMenu

from swtracker.ui.kit.sheet_list import SheetList
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.tab_order import outer
from tests.ui.driver import Driver, activate

_PATIENCE = 80


class Typist(Driver):
    @property
    def focused(self):
        return QApplication.focusWidget()

    @property
    def panel(self):
        dock = outer(self.focused, QDockWidget)
        return dock.windowTitle() if dock else ""

    @property
    def ringed(self):
        """The name of the chip, button, field or list that has the keyboard."""
        widget = self.focused
        placed = isinstance(widget, SheetView | SheetList) and widget.focused_piece()
        return placed.piece.name if placed else widget.accessibleName()

    def press(self, *keys):
        for key in keys:
            super().press(key)
            # With no window manager, nothing hands the keyboard on as windows open and close.
            forms = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
            wanted = forms[-1] if forms else self.window
            lost = QApplication.activeWindow() is not wanted or QApplication.focusWidget() is None
            if lost and wanted.isVisible() and not QApplication.activePopupWidget():
                activate(wanted)

    def repeat(self, key, until, what):
        for _ in range(_PATIENCE):
            if until():
                return
            self.press(key)
        raise AssertionError(f"{key} never reaches {what}")

    def go_to(self, panel):
        self.repeat("F6", lambda: self.panel == panel, panel)

    def select(self, name):
        """A row of the list that has the keyboard."""
        rows = self.focused
        self.press("Home")
        self.repeat("Down", lambda: rows.selected.text.startswith(name), name)

    def reach(self, name):
        """Tab to the part that shows it, and then along its chips."""

        def shown():
            if isinstance(self.focused, SheetView):
                placed = self.focused.sheet.placed
                return any(piece.live and piece.name.startswith(name) for _, piece in placed)
            return self.ringed.startswith(name)

        self.repeat("Tab", shown, name)
        self.repeat("Right", lambda: self.ringed.startswith(name), name)

    def use(self, name, *labels):
        self.reach(name)
        self.press("Return")
        self.choose(*labels)

    def choose(self, *labels):
        """In the open menu and its submenus."""
        for label in labels:
            menu = QApplication.activePopupWidget()
            assert isinstance(menu, QMenu), f"no menu is open for {label!r}"

            def there(menu=menu, label=label):
                return bool(menu.activeAction()) and menu.activeAction().text().startswith(label)

            self.repeat("Down", there, f"{label!r} among {[e.text() for e in menu.actions()]}")
            self.press("Return")

    def menu(self, title, *labels):
        titles = (each.text() for each in self.window.menuBar().actions())
        marked = next(each for each in titles if each.replace("&", "") == title)
        self.press(f"Alt+{marked.partition('&')[2][0]}")
        self.choose(*labels)

    def _click(self, *_, **__):
        raise AssertionError("there is no mouse")
