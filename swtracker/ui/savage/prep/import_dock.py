"""The import preview. It shows only while there is an import, and adds nothing until confirmed."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

from swtracker.core.wording import counted
from swtracker.games.savage.formats.files import SUFFIXES
from swtracker.games.savage.formats.limits import check_size
from swtracker.games.savage.formats.reading import Progress
from swtracker.games.savage.prep.library.commands import held
from swtracker.storage import paths
from swtracker.ui.controller import Move
from swtracker.ui.kit.dock import Dock
from swtracker.ui.kit.drop_zone import Load
from swtracker.ui.kit.file_picker import pick_files, pick_folder
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.job import Job
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.pieces import Text
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.prep import sources
from swtracker.ui.savage.prep.import_session import Imported, ImportSession
from swtracker.ui.savage.prep.import_view import LEGEND, ImportView, place_chip
from swtracker.ui.savage.prep.prep_context import PrepContext, Subject
from swtracker.ui.savage.prep.source_text import LONGEST_LIVE

_PAUSE_MS = 120


class ImportDock(Dock):
    def __init__(self, context: PrepContext, show_entries: Callable[[Sequence[str]], None]) -> None:
        self.active = False
        super().__init__("Import", context.controller.do)
        self.setFeatures(self.features() & ~Dock.DockWidgetFeature.DockWidgetClosable)
        self._context, self._show_entries = context, show_entries
        self._what = ""
        self._earlier: Subject | None = None
        self.import_session = ImportSession()
        self.view = view = ImportView(context, self.import_session)
        self.body.setLayout(down(view))
        self.job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)

        self._pause.timeout.connect(self._read_typed)
        view.text.textChanged.connect(self._pause.start)
        view.text.handed.connect(lambda load: context.controller.do(Call(self._take, load)))
        view.columns.remapped.connect(self._read_cells)
        view.confirmed.connect(self.confirm)
        view.cancelled.connect(self.cancel)
        view.list.picked.connect(self.show_heading)
        self.import_session.changed.connect(self.show_heading)
        self.job.progressed.connect(self._show_progress)
        self.job.ended.connect(self._ended)
        context.controller.changed.connect(self._follow)
        context.controller.unsaved = self
        # So that the editor and the Undo button follow, as they do a change of the campaign.
        self.import_session.corrected.connect(context.controller.changed)
        self.visibilityChanged.connect(self._tell_undo)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_keyboard)

    @property
    def in_editor(self) -> bool:
        return isinstance(self._context.subject, Imported)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible and self.active)

    def label(self, move: Move) -> str:
        key = self.import_session.next_key(move) if self.isVisible() else ""
        return f"correction of {self.import_session.block(key).name}" if key else ""

    def retrace(self, move: Move) -> None:
        self.view.show_block(self.import_session.next_key(move))
        self.import_session.retrace(move)

    def _tell_undo(self) -> None:
        if self.import_session.next_key("undo") or self.import_session.next_key("redo"):
            self.import_session.corrected.emit()

    def ask_files(self) -> None:
        kinds = f"Stat blocks ({' '.join(f'*.{suffix}' for suffix in SUFFIXES)})"
        pick_files(self, "Import stat blocks", kinds, self.take_files, several=True)

    def ask_folder(self) -> None:
        pick_folder(self, "Import a folder or vault", lambda folder: self.take_files([folder]))

    def ask_campaign(self) -> None:
        title, kinds = "Copy from another campaign", "Campaigns (*.json)"
        pick_files(self, title, kinds, self.take_files, folder=paths.campaigns())

    def take_text(self, text: str) -> None:
        check_size("", len(text))
        self._begin("Pasted text")
        view = self.view
        if len(text) > LONGEST_LIVE:
            self._start(lambda _: sources.from_text(text))
            return
        view.live = True
        view.text.show_text(text, editable=True)
        contents = sources.from_text(view.text.toPlainText())
        view.columns.show_cells(contents.sheets)
        self._show(contents)
        self._make_room()
        self._place_keyboard()

    def take_files(self, files: list[Path]) -> None:
        self._begin(files[0].name if len(files) == 1 else counted(len(files), "file"))
        self._start(lambda progress: sources.from_files(files, progress))

    def confirm(self) -> None:
        context, import_session = self._context, self.import_session
        context.save_wanted.emit()
        if self._pause.isActive():
            self._read_typed()
        if self.job.running or not import_session.ticked:
            return
        place, before = import_session.place, held(context.world, import_session.place)
        namesakes = import_session.namesakes(context.world)
        present = [namesakes[key] for key in import_session.ticked if key in namesakes]
        if not context.controller.do(import_session.command()):
            return
        touched = [
            k for k, block in held(context.world, place).items() if before.get(k) is not block
        ]
        self.cancel()
        if (keys := touched or present) and place == "library":
            self._show_entries(keys)
        elif keys:
            context.show(context.saved(keys[0]))

    def cancel(self) -> None:
        self.job.cancel()
        self._pause.stop()
        if self.in_editor:
            self._context.show(self._earlier)
        self.import_session.clear()
        self.active = False
        self.hide()
        self.import_session.corrected.emit()
        self._context.controller.released.emit()

    def _take(self, load: Load) -> None:
        if isinstance(load, str):
            self.take_text(load)
        else:
            self.take_files(load)

    def _begin(self, what: str) -> None:
        self._context.save_wanted.emit()
        self.job.cancel()
        self._pause.stop()
        if not self.in_editor:
            self._earlier = self._context.subject
        self._what = what
        self.view.live = self.view.busy = False
        self.view.columns.show_cells(())
        self.import_session.clear()
        self.active = True
        self.bring_up()
        self._make_room()

    def _make_room(self) -> None:
        """A list of blocks or columns needs more than one block's text does."""
        long = len(self.import_session.readings) > 1 or bool(self.view.columns.sheets)
        if isinstance(window := self.parentWidget(), QMainWindow):
            height = round(window.height() * (0.5 if long else 0.36))
            window.resizeDocks([self], [height], Qt.Orientation.Vertical)

    def _start(self, work: Callable[[Progress], sources.Contents]) -> None:
        self.view.busy = True
        self._show(sources.Contents())
        self._show_progress(0, 0)
        self.view.setFocus()
        self.job.start(work)

    def _show_progress(self, done: int, total: int) -> None:
        self.view.show_progress(self._what, done, total)

    def _ended(self, outcome: Future[sources.Contents]) -> None:
        view = self.view
        first, view.busy = view.busy, False
        try:
            contents = outcome.result()
        except Exception:
            self.cancel()
            raise
        if first:
            view.columns.show_cells(contents.sheets)
        self._show(contents)
        if first:
            self._make_room()
        # The window may not be active yet, if a file dialog has only just closed.
        if first and self.window().focusWidget() is view:
            self._place_keyboard()

    def _read_typed(self) -> None:
        self._pause.stop()
        self._show(sources.from_text(self.view.text.toPlainText()))

    def _read_cells(self) -> None:
        sheets, layouts = self.view.columns.sheets, self.view.columns.layouts
        self.job.start(lambda _: sources.from_cells(sheets, layouts))

    def _show(self, contents: sources.Contents) -> None:
        self.import_session.take(contents.batch)
        self.view.show_read()
        self.show_heading()

    def show_heading(self) -> None:
        reading = self.import_session.readings.get(self.view.list.current or "")
        words = ", ".join(filter(None, (self._what, reading.place if reading else "")))
        source = Text(words if len(words) < 40 else f"…{words[-38:]}", "muted", 12, wraps=False)
        self.bar.set_heading(self.bar.title, place_chip(self.import_session), source)
        legend = self.width() >= px(500) and not self.view.text.isHidden()
        self.set_corner(*LEGEND if legend else ())

    def _place_keyboard(self) -> None:
        """Wherever Enter will add, or else where the GM can type."""
        view = self.view
        if view.list.isVisible():
            view.list.setFocus()
        elif self.import_session.readings:
            view.add.setFocus()
        elif view.text.isVisible():
            view.text.setFocus()

    def _follow(self) -> None:
        if self.active:
            self.view.refresh()

    def _follow_keyboard(self, old: object, new: object) -> None:
        if self.view.text in (old, new):
            self._follow()
