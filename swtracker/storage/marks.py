"""Telling which campaign a file holds without reading it as one, so even if it is damaged."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from swtracker.core.refusal import Refused
from swtracker.storage import paths
from swtracker.storage.bounds import LARGEST
from swtracker.storage.files import read_bytes, stamp

_SEED = re.compile(rb'"seed"\s*:\s*(-?[0-9]{1,30})\s*[,}]')
_REVISION = re.compile(rb'"revision"\s*:\s*([0-9]{1,18})\s*[,}]')
_KEYS = (re.compile(rb'"format"\s*:\s*[0-9]'), re.compile(rb'"(state|seed)"\s*:'))


class Mark(NamedTuple):
    seed: int
    revision: int


def searchable(path: Path) -> bytes:
    """Without the zeros of UTF-16, so that keys can be found in any encoding. Empty if unread."""
    try:
        return read_bytes(path, LARGEST).replace(b"\0", b"") if path.is_file() else b""
    except (OSError, Refused):
        return b""


def read(path: Path) -> Mark | None:
    data = searchable(path)
    if seeds := _SEED.findall(data):
        return Mark(int(seeds[-1]), int([0, *_REVISION.findall(data)][-1]))
    return None


def seems_a_campaign(path: Path) -> bool:
    """Whole or not, as against a file of stat blocks or anything else."""
    if stamp(paths.journal(path)):
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(100).lstrip(b"\0\xef\xbb\xbf\xfe\xff \t\r\n")
            data = searchable(path) if head.startswith(b"{") else b""
            return all(key.search(data) for key in _KEYS)
    return False
