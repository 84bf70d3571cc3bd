"""The copies that a sync tool leaves when two computers have changed one campaign."""

import re
from contextlib import suppress
from pathlib import Path

from swtracker.storage.notices import Offer

_MARKS = (
    r" \(.*conflicted copy.*\)",  # Dropbox, Nextcloud and ownCloud.
    r"\.sync-conflict-.+",  # Syncthing.
    r" \(SFConflict .+\)",  # Seafile.
)


def conflict_copies(path: Path) -> list[Offer]:
    """Only names that say so: `Name 2.json` is as likely to be the GM's own copy."""
    name = f"{re.escape(path.stem)}(?:{'|'.join(_MARKS)}){re.escape(path.suffix)}"
    found: list[Path] = []
    with suppress(OSError):
        found = [each for each in path.parent.iterdir() if re.fullmatch(name, each.name, re.I)]
    advice = "It may have changes that this one lacks; rename or delete it once you have looked"
    return [
        Offer(f"A sync tool has left another version, {each.name}. {advice}", each)
        for each in sorted(found)
    ]
