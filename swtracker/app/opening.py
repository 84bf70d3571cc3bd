"""Opening, creating and copying campaigns."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from swtracker.app.campaign import Campaign
from swtracker.app.keeping import Keeper
from swtracker.app.salvage import other_versions
from swtracker.app.session import Session
from swtracker.app.validating import validated
from swtracker.core.patch import MISFITS, patched
from swtracker.core.refusal import Refused
from swtracker.storage import document, journal, paths
from swtracker.storage.files import read_bytes, reason, write_whole
from swtracker.storage.history import History
from swtracker.storage.store import Store


@dataclass(frozen=True)
class Found:
    campaign: Campaign
    history: History
    digest: str
    recovered: int = 0
    """How many changes only the journal had."""
    journal_fits: bool = True
    outdated: bool = False
    """The file is in an earlier format."""


def read(path: Path) -> Found:
    """The campaign as it last stood. Nothing is written."""
    file = document.read(path)
    found = _with_journal(path, file, validated(file.content, path))
    return replace(found, outdated=file.format < document.FORMAT)


def _with_journal(path: Path, file: document.Document, saved: Campaign) -> Found:
    beside = journal.beside(path.resolve())
    if not beside.exists():
        return Found(saved, History(), file.digest)
    replay = journal.replay(read_bytes(beside, 5 * document.LARGEST), file.digest, saved.revision)
    misfit = Found(saved, History(), file.digest, journal_fits=False)
    if replay is None:
        return misfit
    try:
        campaign = patched(saved, (edit for patch in replay.unsaved for edit in patch))
    except MISFITS:
        return misfit
    campaign = campaign.but(revision=replay.revision)
    return Found(campaign, replay.history, file.digest, len(replay.unsaved), replay.intact)


def open_campaign(path: Path, if_missing: Callable[[], Campaign] | None = None) -> Session:
    try:
        if not path.is_file() and (path.exists() or not if_missing):
            raise Refused(f"{path} {'is not a file' if path.exists() else 'does not exist'}")
    except OSError as error:
        raise Refused(f"{path} cannot be read: {reason(error)}") from None
    store = Store(path)
    try:
        if if_missing and not path.exists():
            found = Found(if_missing(), History(), "", journal_fits=False)
        else:
            found = read(path)
        session = Session(found.campaign, found.history, store)
        keeper = Keeper(session)
        if found.outdated:
            keeper.take("upgrade", path.read_bytes())
        store.notices += other_versions(store.path, found.campaign, found.journal_fits)
        store.start(session.revision(), found.digest, found.recovered, found.journal_fits)
        if store.trouble and not found.digest:
            raise Refused(store.trouble)
    except OSError as error:
        store.release()
        raise Refused(f"{path} cannot be written to: {reason(error)}") from None
    except BaseException:
        store.release()
        raise
    keeper.start("" if found.recovered else found.digest)
    return session


def create(campaign: Campaign, name: str = "") -> Session:
    """Save a new campaign in the usual folder, under a name that is free."""
    folder = paths.campaigns()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"The folder {folder} cannot be made: {reason(error)}") from None
    return open_campaign(paths.unused(folder, name or campaign.name), lambda: campaign)


def save_copy(session: Session, path: Path) -> None:
    if path.resolve() == session.path:
        raise Refused(f"{path} is the open campaign, which is saved as you play")
    store = Store(path)
    try:
        write_whole(store.path, session.campaign.pieces())
    except OSError as error:
        raise Refused(f"{path} cannot be written to: {reason(error)}") from None
    finally:
        store.close()
