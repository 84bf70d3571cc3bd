"""Stat blocks from files: reading them, and `swtracker import`."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TextIO

from swtracker.app import opening
from swtracker.app.campaign import blank
from swtracker.app.savage.folders import Folder
from swtracker.app.savage.library_sources import read_campaign, savage_world
from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, quoted
from swtracker.games.savage.formats import files, limits
from swtracker.games.savage.formats.reading import Batch, Progress, Reading, held_at, report
from swtracker.games.savage.formats.summary import summary
from swtracker.games.savage.prep.library.commands import Clash, Place, Shelve
from swtracker.storage.file_identity import seems_a_campaign
from swtracker.storage.files import reason


def contents(path: Path) -> bytes:
    """A file that is too large is refused unread."""
    try:
        if not path.is_file():
            raise Refused(f"{path} {'is not a file' if path.exists() else 'does not exist'}")
        limits.check_size(path.name, path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"{path} cannot be read: {reason(error)}") from None


def read_path(path: Path, progress: Progress | None = None) -> Batch:
    """Any file that has stat blocks in it, another campaign included."""
    if path.is_file() and seems_a_campaign(path):
        return Batch(read_campaign(path))
    return files.read_file(contents(path), path.name, progress)


Shrink = Callable[[Path], str]
"""Makes a portrait of a picture file. That takes Qt, so the caller brings it."""


def read_any(path: Path, shrink: Shrink, progress: Progress | None = None) -> Batch:
    """A file or a whole folder, with the portraits that are linked to."""
    around, shrink = Folder.around(path), cache(shrink)
    if not path.is_dir():
        return _with_portraits(read_path(path, progress), path, around, shrink)
    paths = Folder(path).readable()
    readings: list[Reading] = []
    problems: list[str] = []
    without = []
    for done, each in enumerate(paths):
        report(progress, done, len(paths))
        name = each.relative_to(path).as_posix()
        try:
            batch = read_path(each, held_at(progress, done, len(paths)))
        except files.NothingFound:
            without.append(name)
            continue
        except Refused as refusal:
            batch = Batch(problems=(str(refusal),))
        # A template has every label and no figure.
        filled = tuple(reading for reading in batch.readings if reading.has_figures)
        if batch.readings and not filled:
            without.append(name)
        batch = _with_portraits(Batch(filled, batch.problems), each, around, shrink).named(name)
        readings += batch.readings
        problems += batch.problems
        limits.check_count(len(readings), limits.BLOCKS, "folder", "stat blocks")
    if without and readings:
        problems.append(f"No stat block is in {counted(len(without), 'file')}: {listed(without)}")
    if not readings:
        raise Refused(". ".join([f"No stat block was found in the folder {path}", *problems[:3]]))
    return Batch(tuple(readings), tuple(problems))


def _with_portraits(batch: Batch, note: Path, folder: Folder, shrink: Shrink) -> Batch:
    readings = []
    for reading in batch.readings:
        # Nothing is fetched from the web.
        if reading.picture and "://" not in reading.picture:
            try:
                if not (picture := folder.picture(reading.picture, note)):
                    raise Refused(f"{quoted(reading.picture)} was not found")
                reading = reading.but(block=reading.block.but(portrait=shrink(picture)))
            except Refused as refusal:
                reading = reading.but(warnings=(*reading.warnings, f"No portrait: {refusal}"))
        readings.append(reading)
    return Batch(tuple(readings), batch.problems)


def read_all(paths: Sequence[Path], shrink: Shrink, err: TextIO) -> tuple[list[Reading], int]:
    """The stat blocks and the exit status. A file that cannot be used does not stop the rest."""
    readings: list[Reading] = []
    status = 0
    for path in paths:
        try:
            batch = read_any(path, shrink)
        except Refused as refusal:
            named = path.name in str(refusal)
            print(f"swtracker: {'' if named else f'{path}: '}{refusal}", file=err)
            status = 2
            continue
        readings += batch.readings
        for problem in batch.problems:
            print(f"swtracker: {path}: {problem}", file=err)
    return readings, status


def show(readings: Sequence[Reading], out: TextIO, *, as_json: bool) -> None:
    if as_json:
        print(json.dumps([summary(reading) for reading in readings]), file=out)
        return
    from swtracker.games.savage.formats.export import as_text

    for reading in readings:
        warnings = "".join(f"\n! {warning}" for warning in reading.warnings)
        print(f"{as_text(reading.block)}{warnings}\n", file=out)


def add(path: Path, readings: Sequence[Reading], place: Place, clash: Clash | None) -> list[str]:
    """Unless told otherwise, the library keeps both, and a hero's sheet is updated."""
    blocks = tuple(reading.block for reading in readings)
    clash = clash or ("replace" if place == "party" else "both")
    session = opening.open_campaign(path, lambda: blank(path.stem))
    try:
        savage_world(session.campaign)
        outcome = session.run(Shelve(blocks=blocks, place=place, clash=clash))
    finally:
        session.close()
    if session.trouble:
        raise Refused(session.trouble)
    return [*session.take_notices(), *(event.text for event in outcome.events[-1:])]
