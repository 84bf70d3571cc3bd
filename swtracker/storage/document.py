"""A campaign file's bytes: reading them as JSON of the current format."""

import codecs
import hashlib
import io
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from swtracker.core.record import Record
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.storage import json_limits
from swtracker.storage.files import CHUNK, MEGABYTE
from swtracker.storage.json_faults import json_fault, repeated_key
from swtracker.storage.json_limits import LARGEST as LARGEST
from swtracker.storage.migration import FORMAT, migrated

_FORMAT_FIRST = re.compile(rb'\s*\{\s*"format"\s*:\s*([0-9]{1,9})\s*[,}]')


class Newer(Refused):
    """The file was saved by a later swtracker."""


class Document(Record):
    content: dict[str, Any]
    digest: str
    format: int
    """The one that it was saved in. Its content has been brought to the current one."""
    bulk: json_limits.Bulk
    """No less than what it comes to when swtracker saves it again."""
    vouched: bool
    """Its journal shows that swtracker wrote it just so. Otherwise it may have been edited."""


def digest(text: str | bytes) -> str:
    """Of the text without the space around it."""
    data = text.encode() if isinstance(text, str) else text
    # Stripping the whole would copy it.
    start = len(head := data[:1000]) - len(head.lstrip())
    end = len(data) - len(tail := data[-1000:]) + len(tail.rstrip())
    return hashlib.sha256(memoryview(data)[start:end]).hexdigest()[:32]


def digest_of(pieces: Iterable[bytes]) -> str:
    """The same as `digest`, with no need to hold the whole text."""
    found = hashlib.sha256()
    for piece in pieces:
        found.update(piece)
    return found.hexdigest()[:32]


def utf8(data: bytes) -> bytes:
    """JSON as any editor saves it, as swtracker would. Raises UnicodeDecodeError."""
    encoding = json.detect_encoding(data)
    if encoding != "utf-8":
        parts = (data[at : at + MEGABYTE] for at in range(0, len(data), MEGABYTE))
        data = b"".join(text.encode() for text in codecs.iterdecode(parts, encoding))
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def pieces_in(path: Path) -> Iterator[bytes]:
    """What `utf8` makes of a file, less the space around it, with no need to hold the whole."""
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        text, space = io.TextIOWrapper(file, encoding), b""
        piece = text.read(CHUNK).encode().lstrip()
        while piece:
            if kept := piece.rstrip():
                yield space + kept
                space = b""
            space += piece[len(kept) :]
            piece = text.read(CHUNK).encode()


def parse(data: bytes, path: Path, journal: bytes = b"") -> Document:
    """`path` is what to call it in a refusal."""
    try:
        data = utf8(data)
    except UnicodeError:
        raise Refused(f"{path} is not a campaign: it is not UTF-8 or UTF-16 text") from None
    if not data or data.isspace():
        raise Refused(f"{path} is not a campaign: it is empty")
    # A later format may have other limits, so it is known before these are applied.
    if first := _FORMAT_FIRST.match(data):
        _version(int(first[1]), path)
    bulk = json_limits.Bulk.of(data)
    try:
        content = json_limits.parsed(data, bulk)
    except json_limits.Excess as excess:
        raise Refused(f"{path} {excess}") from None
    except ValueError as error:
        raise Refused(f"{path} {json_fault(data, error)}") from None
    if not isinstance(content, dict) or "format" not in content:
        raise Refused(f"{path} is not a campaign: it has no format version")
    version, text_digest = _version(content["format"], path), digest(data)
    vouched = text_digest.encode() in journal
    if not vouched and (fault := repeated_key(data)):
        raise Refused(f"{path} {fault}")
    content = migrated(content, version)
    ours = data.startswith(b'{\n "format"')
    return Document(content, text_digest, version, bulk if ours else bulk.indented(), vouched)


def _version(value: Any, path: Path) -> int:
    if type(value) not in (int, float) or value < 1 or value % 1 != 0:
        cause = f"its format is {quoted(str(value))}, where a whole number belongs"
        raise Refused(f"{path} is damaged, or is not a campaign: {cause}")
    if value > FORMAT:
        formats = f"format {str(int(value))[:9]}; this one reads {FORMAT}"
        raise Newer(f"{path} was saved by a newer swtracker ({formats})")
    return int(value)
