"""pdfium unpacks a stream whole, and ends the program if there is no room for it."""

import re
import zlib

from swtracker.core.refusal import Refused
from swtracker.games.savage.formats import limits

_START = re.compile(rb"stream\r?\n")
_PICTURE = re.compile(rb"/Subtype\s*/Image\b")
_CHUNK = 16 * 1024


def check_streams(data: bytes) -> None:
    """Pictures are passed over, since reading the text never unpacks them."""
    at = 0
    while start := _START.search(data, at):
        heading = data[max(start.start() - 2000, at) : start.start()].rpartition(b" obj")[2]
        at = start.end() if _PICTURE.search(heading) else _unpack(data, start.end())


def _unpack(data: bytes, at: int) -> int:
    """Counts what is deflated here without keeping it, and gives where it ends."""
    inflater, size = zlib.decompressobj(), 0
    while at < len(data) and not inflater.eof:
        chunk = data[at : at + _CHUNK]
        try:
            size += len(inflater.decompress(chunk))
        except zlib.error:
            break
        at += len(chunk) - len(inflater.unused_data)
        if size > limits.UNPACKED_BYTES:
            most = limits.UNPACKED_BYTES // limits.MB
            raise Refused(f"A part of the PDF unpacks to more than {most} MB")
    return at
