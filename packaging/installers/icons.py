"""The icon in each system's format, drawn from its SVG. This runs in the Python being frozen."""

import struct
from collections.abc import Mapping
from pathlib import Path

from installers.shell import emptied

SIZES = (16, 24, 32, 48, 64, 128, 256, 512)
_ICNS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic13": 256, b"ic08": 256, b"ic14": 512}
_ICNS |= {b"ic09": 512, b"ic10": 1024}
_PANEL, _PANEL_COLOUR = (328, 628), "#232833"


def ico(pngs: Mapping[int, bytes]) -> bytes:
    head, at = struct.pack("<3H", 0, 1, len(pngs)), 6 + 16 * len(pngs)
    for size, png in pngs.items():
        head += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(png), at)
        at += len(png)
    return head + b"".join(pngs.values())


def icns(pngs: Mapping[int, bytes]) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", len(body) + 8) + body

    return chunk(b"icns", b"".join(chunk(kind, pngs[size]) for kind, size in _ICNS.items()))


def write_all(folder: Path) -> None:
    from PySide6.QtGui import QImage, QPainter
    from render_icon import render

    emptied(folder)
    pngs = {}
    for size in (*SIZES, 1024):
        render(size).save(str(folder / f"{size}.png"))
        pngs[size] = (folder / f"{size}.png").read_bytes()
    (folder / "swtracker.ico").write_bytes(ico({size: pngs[size] for size in SIZES[:-1]}))
    (folder / "swtracker.icns").write_bytes(icns(pngs))

    # For the side of the Windows installer's first and last pages.
    panel = QImage(*_PANEL, QImage.Format.Format_RGB888)
    panel.fill(_PANEL_COLOUR)
    with QPainter(panel) as painter:
        painter.drawImage((panel.width() - 240) // 2, 120, render(240))
    panel.save(str(folder / "panel.bmp"))
