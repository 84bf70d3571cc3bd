"""The self-test's checks of printing, importing and forecasting."""

import csv
import io
import multiprocessing
import zipfile
from collections.abc import Sequence
from pathlib import Path

from swtracker.app import samples
from swtracker.app.savage import importing, workers
from swtracker.app.savage.library_sources import savage_world
from swtracker.games.savage.forecast.tactics import Tactics
from swtracker.games.savage.forecast.trials import Trial
from swtracker.games.savage.formats.printing import as_html
from swtracker.games.savage.formats.sheets.writing import as_csv
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.ui.expecting import expect
from swtracker.ui.savage.prep.printing import pdf_of

_FIGHTS = 100
_NOTE = "---\nname: Émile\nagility: d8\nsmarts: d4\nspirit: d6\nstrength: d10\nvigor: d6\n---\n"


def _cast() -> list[StatBlock]:
    cast = savage_world(samples.sample()).cast.values()
    return list({each.block.name: each.block for each in cast}.values())


def _expect_in(file: Path, blocks: Sequence[StatBlock]) -> None:
    def figures(block: StatBlock) -> object:
        return block.name, dict(block.attributes), dict(block.skills), block.toughness

    found = [figures(reading.block) for reading in importing.read_path(file).readings]
    expect(found == list(map(figures, blocks)), f"{file.name} was read as {found}")


def printing(folder: Path) -> str:
    blocks, file = _cast(), folder / "Imprimé.pdf"
    file.write_bytes(pdf_of("", as_html(blocks)))
    _expect_in(file, blocks)
    return f"printed {len(blocks)} stat blocks to a PDF, and imported them from it"


def imports(folder: Path) -> str:
    import openpyxl

    expect(openpyxl.DEFUSEDXML, "workbooks would be read without defusedxml")
    blocks, workbook = _cast(), openpyxl.Workbook()
    for row in csv.reader(io.StringIO(as_csv(blocks).removeprefix("\ufeff"))):
        workbook.active.append(row)
    workbook.save(file := folder / "Bêtes.xlsx")
    _expect_in(file, blocks)

    (file := folder / "Émile.md").write_text(_NOTE, encoding="utf-8")
    found = [each.block.attributes.get("strength") for each in importing.read_path(file).readings]
    expect(found == ["d10"], f"the Strength in {file.name} was read as {found}")

    (file := folder / "Wolf.txt").write_text("Болотный волк\nParry: 5; Toughness: 6", "cp1251")
    (wolf,) = (each.block.name for each in importing.read_path(file).readings)
    expect(wolf == "Болотный волк", f"a name in Windows-1251 was read as {wolf}")
    for file in _documents(folder):
        read = [each.block.toughness for each in importing.read_path(file).readings]
        expect(read == [6], f"the Toughness in {file.name} was read as {read}")
    return f"read {len(blocks)} stat blocks from an xlsx workbook, and four from other files"


def _documents(folder: Path) -> list[Path]:
    """A German block for Word and for LibreOffice."""
    line = "Wolf Bewegungsweite: 8; Parade: 5; Robustheit: 6"
    word = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    odf = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text")
    )
    body = f"<office:body><office:text><text:p>{line}</text:p></office:text></office:body>"
    files = {
        folder / "Wolf.docx": {
            "word/document.xml": f'<document xmlns="{word}"><body><p><r><t>{line}</t></r></p>'
            "</body></document>"
        },
        folder / "Wolf.odt": {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {odf}>{body}</office:document-content>",
            "styles.xml": f"<office:document-styles {odf}/>",
        },
    }
    for file, parts in files.items():
        with zipfile.ZipFile(file, "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, text)
    return list(files)


def forecast(folder: Path) -> str:
    trial = Trial.of(savage_world(samples.sample()), Tactics(), seed="self-test")
    try:
        there = workers.forecast(trial, _FIGHTS, lambda: True)
        started = len(multiprocessing.active_children())
    finally:
        workers.rest()
    here = workers.forecast(trial, _FIGHTS)
    expect(started, "no worker process was started")
    expect(there == here and there.fights == _FIGHTS, "the worker's fights went differently")
    return f"{there.fights} fights went the same way here and in a worker"
