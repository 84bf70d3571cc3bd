"""A picture's size is read from its header, before any room is made for it."""

import base64
import random
import struct
import zlib
from contextlib import suppress

import pytest

from swtracker.core.refusal import Refused
from swtracker.ui.kit import picture
from tests.mutating import spoilt_bytes


def png(width, height, rows=None):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    pixels = zlib.compress(bytes((width + 7) // 8 + 1) * (rows or height))
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + chunks


def chosen(folder, data):
    path = folder / "face.png"
    path.write_bytes(data)
    return picture.scaled_down(path)


def test_a_picture_that_claims_too_many_pixels_is_refused(qapp, tmp_path):
    with pytest.raises(Refused, match="more than 60 million pixels"):
        chosen(tmp_path, png(30_000, 30_000, rows=1))


def test_too_large_a_file_is_refused(qapp, tmp_path):
    with pytest.raises(Refused, match="40 MB"):
        chosen(tmp_path, png(8, 8) + bytes(41 * 1024 * 1024))


@pytest.mark.parametrize(("side", "drawn"), [(1024, True), (1025, False)])
def test_a_portrait_in_a_campaign_is_drawn_only_if_it_is_small(qapp, side, drawn):
    text = base64.b64encode(png(side, side)).decode()
    assert (picture.square(text, 48) is not None) == drawn


def test_a_spoilt_picture_is_refused_or_can_be_drawn(qapp, tmp_path):
    chance, small = random.Random(1), png(40, 300)
    for data in [small, base64.b64decode(chosen(tmp_path, small))] * 30:
        with suppress(Refused):
            assert picture.square(chosen(tmp_path, spoilt_bytes(chance, data)), 48).width() == 48
