"""Stat blocks out: to the clipboard, a file or the printer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from swtracker.core.wording import counted
from swtracker.games.savage.formats.reading import Progress, report
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.prep.library.commands import named
from swtracker.ui.campaigns.exports import save_export
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.job import Job
from swtracker.ui.kit.menus import GAP, Entry

SUFFIXES = {"Text": "txt", "Markdown": "md", "JSON": "json", "CSV": "csv"}
_MOST_AT_ONCE = 25
"""More blocks than this are written on another thread, since each is read back to check it."""


def written(form: str, blocks: Iterable[StatBlock]) -> str:
    from swtracker.games.savage.formats.export import bestiary
    from swtracker.games.savage.formats.records.native import as_json
    from swtracker.games.savage.formats.sheets.writing import as_csv

    if form in ("Text", "Markdown"):
        return bestiary(blocks, markdown=form == "Markdown")
    return as_json(blocks) if form == "JSON" else as_csv(blocks)


def _reporting(blocks: Sequence[StatBlock], progress: Progress) -> Iterator[StatBlock]:
    for done, block in enumerate(blocks):
        report(progress, done, len(blocks))
        yield block


def _write(
    controller: CampaignController,
    form: str,
    blocks: Sequence[StatBlock],
    use: Callable[[str], None],
) -> Job:
    job = Job(controller, alone=False)

    def show_progress(done: int, total: int) -> None:
        controller.said.emit(f"Exporting: {done:,} of {total:,} stat blocks", False)

    def finish(outcome: Future[str]) -> None:
        job.deleteLater()
        controller.do(Call(lambda: use(outcome.result())))

    job.progressed.connect(show_progress)
    job.ended.connect(finish)
    job.start(lambda progress: written(form, _reporting(blocks, progress)))
    return job


def copy(controller: CampaignController, form: str, blocks: Sequence[StatBlock]) -> None:
    clipboard = QGuiApplication.clipboard()

    def put(text: str) -> None:
        clipboard.setText(text.removeprefix("\ufeff"))
        controller.said.emit(f"Copied {named(blocks)} as {form.replace('Text', 'text')}", False)

    if len(blocks) <= _MOST_AT_ONCE:
        put(written(form, blocks))
    else:
        # Whatever the GM copies meanwhile must not be overwritten.
        clipboard.dataChanged.connect(_write(controller, form, blocks, put).cancel)


def entries(controller: CampaignController, blocks: Sequence[StatBlock]) -> list[Entry]:
    from swtracker.ui.savage.prep.printing import Printout, ask_export

    title = blocks[0].name if len(blocks) == 1 else controller.campaign.name

    def save(form: str, path: Path) -> None:
        def put(text: str) -> None:
            save_export(controller, path, text.encode(), counted(len(blocks), "stat block"))

        if len(blocks) <= _MOST_AT_ONCE:
            put(written(form, blocks))
        else:
            _write(controller, form, blocks, put)

    def ask(form: str) -> None:
        ask_export(
            controller, f"Export {named(blocks)}", title, SUFFIXES[form], partial(save, form)
        )

    printout = Printout(controller, title if len(blocks) > 1 else "", blocks)
    return [
        Entry(named(blocks)),
        Entry(
            "Copy as",
            children=[Entry(form, Call(copy, controller, form, blocks)) for form in SUFFIXES],
        ),
        Entry("Save as", children=[Entry(f"{form}…", Call(ask, form)) for form in SUFFIXES]),
        GAP,
        Entry("Save a PDF…", Call(printout.ask_pdf)),
        Entry("Print…", Call(printout.ask_printer)),
    ]
