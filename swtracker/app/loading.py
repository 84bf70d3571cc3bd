"""A campaign as it last stood: its file, and what its journal adds. Nothing is written."""

import json
from collections import deque
from dataclasses import dataclass, field, replace
from pathlib import Path

from swtracker.app.campaign import Campaign
from swtracker.app.validating import first_fault, rehearsed, validated
from swtracker.core.patch import MISFITS, Patch, patched
from swtracker.core.refusal import Refused
from swtracker.storage import document, journal, paths
from swtracker.storage.bounds import Bulk
from swtracker.storage.files import read_bytes, stamp
from swtracker.storage.history import Change, History

LONGEST_JOURNAL = 2 * document.LARGEST
"""Far more than swtracker lets one grow to."""


@dataclass(frozen=True)
class Found:
    campaign: Campaign
    history: History = field(default_factory=History)
    digest: str = ""
    recovered: int = 0
    """How many changes only the journal had."""
    journal_fits: bool = True
    outdated: bool = False
    """The file is in an earlier format."""
    afresh: bool = False
    """The file and its journal must both be written again before they are added to."""
    bulk: Bulk = field(default_factory=Bulk)
    """No less than its file's, once swtracker has saved it."""


def read(path: Path) -> Found:
    file = document.read(path)
    saved = validated(file.content, path, file.bulk.values)
    file.content.clear()
    outdated = file.format < document.FORMAT
    found = Found(saved, digest=file.digest, outdated=outdated, afresh=outdated, bulk=file.bulk)
    beside = paths.journal(paths.real(path))
    if stamp(beside):
        if followed := _followed(found, beside, file.format):
            return followed
        found = replace(found, journal_fits=False)
    # No journal vouches for the file, so it may have been edited.
    campaign = rehearsed(saved, path)
    return replace(found, campaign=campaign, afresh=outdated or campaign is not saved)


def _followed(found: Found, beside: Path, version: int) -> Found | None:
    """With what the journal adds, if it is this file's."""
    saved = found.campaign
    if beside.stat().st_size > LONGEST_JOURNAL:
        return None
    replay = journal.since(read_bytes(beside, LONGEST_JOURNAL), saved.revision)
    if found.digest not in replay.fitting:
        if not _only_laid_out_again(saved, replay.fitting):
            return None
        found = replace(found, afresh=True)
    try:
        if found.outdated:
            _migrate(replay, version)
        campaign = patched(saved, (edit for patch in replay.unsaved for edit in patch))
        if replay.unsaved:
            if first_fault(campaign):
                return None
            campaign = rehearsed(campaign, beside)
    except (*MISFITS, Refused):
        return None
    added = (Bulk.of(Change.of("", patch).packed).indented() for patch in replay.unsaved)
    return replace(
        found,
        campaign=campaign.but(revision=replay.revision),
        history=replay.history,
        recovered=len(replay.unsaved),
        journal_fits=replay.intact,
        bulk=sum(added, found.bulk),
    )


def _only_laid_out_again(saved: Campaign, digests: set[str]) -> bool:
    """Whether an editor has changed only the spacing, or how the values are spelled."""
    if saved.action:
        # The last action holds plain JSON, in which 1.0 has stayed 1.0.
        whole = json.loads(saved.action.model_dump_json(), parse_float=lambda n: int(float(n)))
        saved = saved.but(action=saved.action.model_validate(whole))
    return document.digest(b"".join(saved.pieces())) in digests


def _migrate(replay: journal.Replay, version: int) -> None:
    """Raises LookupError if some format's edits cannot be brought to the next."""
    steps = [document.EDIT_MIGRATIONS[older] for older in range(version, document.FORMAT)]

    def current(patch: Patch) -> Patch:
        for step in steps:
            patch = tuple(map(step, patch))
        return patch

    def changed(change: Change) -> Change:
        return Change.of(change.label, current(change.patch("do")))

    history = replay.history
    replay.unsaved = list(map(current, replay.unsaved))
    history.done = deque(map(changed, history.done))
    history.undone = list(map(changed, history.undone))
    history.weight = sum(len(each.packed) for each in (*history.done, *history.undone))
