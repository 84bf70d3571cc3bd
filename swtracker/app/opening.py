"""Opening, creating and copying campaigns."""

from collections.abc import Callable
from math import inf
from pathlib import Path

from swtracker.app.backing_up import Keeper
from swtracker.app.campaign import Campaign
from swtracker.app.guard import Guard
from swtracker.app.loading import Found
from swtracker.app.loading import read as read
from swtracker.app.other_versions import other_versions
from swtracker.app.session import Session
from swtracker.core.refusal import Refused
from swtracker.storage import marks, paths
from swtracker.storage.conflicts import conflict_copies
from swtracker.storage.files import hindrance, reason, write_whole
from swtracker.storage.store import Store


def open_campaign(path: Path, if_missing: Callable[[], Campaign] | None = None) -> Session:
    try:
        if not path.is_file() and (path.exists() or not if_missing):
            raise Refused(f"{path} {'is not a file' if path.exists() else 'does not exist'}")
    except OSError as error:
        raise Refused(f"{path} cannot be read: {reason(error)}") from None
    store = Store(path)
    try:
        if if_missing and not path.exists():
            found = Found(if_missing(), journal_fits=False)
        else:
            found = read(path)
        session = Session(found.campaign, found.history, store)
        session.guard = Guard(found.bulk if found.digest else None)
        keeper = Keeper(session)
        if found.outdated:
            keeper.take("upgrade", path.read_bytes())
        offers = other_versions(store.path, found.campaign, found.journal_fits)
        store.notices += offers + conflict_copies(store.path)
        store.start(
            session.revision(),
            found.digest,
            found.recovered,
            found.journal_fits,
            afresh=found.afresh,
        )
        if store.trouble and not found.digest:
            raise Refused(store.trouble)
    except OSError as error:
        store.release()
        raise Refused(f"{path} cannot be written to: {reason(error)}") from None
    except BaseException:
        store.release()
        raise
    offered = (mark.revision for each in offers if (mark := marks.read(each.version)))
    # A new campaign lacks nothing, even where an earlier one had its place and its typed seed.
    known = max(offered, default=0) if found.digest else inf
    keeper.start("" if found.recovered else found.digest, known)
    if found.campaign.damaged:
        from swtracker.app.damaged import notice

        store.notices.append(notice(found.campaign))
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
    if paths.real(path) == session.path:
        raise Refused(f"{path} is the open campaign, which is saved as you play")
    campaign, store = session.campaign, Store(path)
    try:
        if _is_earlier_copy(store.path, campaign):
            write_whole(store.path, campaign.pieces())
        else:
            store.put_copy(campaign.pieces())
    except OSError as error:
        raise Refused(f"{path} cannot be written to: {hindrance(error, store.path)}") from None
    finally:
        store.close()
        if session.store:
            session.store.notices += store.notices


def _is_earlier_copy(path: Path, campaign: Campaign) -> bool:
    """One that has a journal has been opened, and may have been played in."""
    mark = marks.read(path)
    if mark is None or paths.journal(path).exists():
        return False
    return mark.seed == campaign.seed and mark.revision <= campaign.revision
