"""Stat blocks on paper, or in a PDF. The outcome is told on the window's status line."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QLocale, QMarginsF, QSizeF, Qt
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPdfWriter,
    QTextDocument,
)

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.formats.printing import as_html
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.ui.campaigns.exports import save_export
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.file_picker import pick_new_file
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.theme import font
from swtracker.ui.savage.selection import world_of

_MARGIN_MM = 16


class Printout(Record):
    controller: CampaignController
    title: str
    blocks: Sequence[StatBlock]
    preface: str = ""

    def ask_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        self._require_blocks()
        printer = QPrinter()
        # Only Linux's dialog can print to a file. The others do not open, and say nothing.
        if sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat:
            raise Refused("No printer is set up on this computer; save as a PDF instead")
        printer.setDocName(self.title)
        printer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
        dialog = QPrintDialog(printer, self.controller.window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        html = self._html()
        dialog.finished.connect(lambda chosen: _draw(printer, html) if chosen else None)
        dialog.show()

    def ask_pdf(self) -> None:
        self._require_blocks()
        ask_export(
            self.controller, "Save as PDF", self.title or self.blocks[0].name, "pdf", self._save
        )

    def _save(self, path: Path) -> None:
        pdf = pdf_of(self.title, self._html())
        save_export(self.controller, path, pdf, counted(len(self.blocks), "stat block"))

    def _html(self) -> str:
        return as_html(self.blocks, self.title, self.preface, world_of(self.controller))

    def _require_blocks(self) -> None:
        if not self.blocks:
            raise Refused("There is no stat block to print")


def ask_export(
    controller: CampaignController, title: str, name: str, suffix: str, save: Callable[[Path], None]
) -> None:
    """Ask for a new file. If saving to it is refused, the status line says why."""
    pick_new_file(
        controller.window, title, name, suffix, lambda path: controller.do(Call(save, path))
    )


def pdf_of(title: str, html: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
    writer.setResolution(96)
    _draw(writer, html)
    return bytes(buffer.data().data())


def _draw(device: QPagedPaintDevice, html: str) -> None:
    document = QTextDocument()
    document.documentLayout().setPaintDevice(device)
    face = QFont(font().family())
    # The typeface's other forms of brackets and signs cannot be copied out of a PDF as text.
    face.setFeature(QFont.Tag("calt"), 0)
    document.setDefaultFont(face)
    document.setHtml(html)
    document.setPageSize(QSizeF(device.width(), device.height()))
    document.print_(device)
