"""Which processors, and which macOS, a Mac's programs and libraries say that they need."""

import struct
from pathlib import Path

from installers.project import OLDEST_MACOS
from installers.shell import Failed

Version = tuple[int, int]
_FAT, _THIN = b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe"
_PROCESSORS = {0x01000007: "x86_64", 0x0100000C: "arm64"}
_VERSION_AT = {0x24: 8, 0x32: 12}
"""Its place in the load commands LC_VERSION_MIN_MACOSX and LC_BUILD_VERSION."""


def needs(data: bytes) -> dict[str, Version]:
    """The oldest macOS for each processor. Empty for any other kind of file."""
    starts = [0]
    if data.startswith(_FAT):
        (count,) = struct.unpack_from(">I", data, 4)
        starts = [struct.unpack_from(">I", data, 16 + 20 * each)[0] for each in range(count)]
    found = {}
    for start in (each for each in starts if data.startswith(_THIN, each)):
        processor, _, _, commands = struct.unpack_from("<4I", data, start + 4)
        at, packed = start + 32, 0
        for _ in range(commands):
            kind, size = struct.unpack_from("<2I", data, at)
            if kind in _VERSION_AT:
                (packed,) = struct.unpack_from("<I", data, at + _VERSION_AT[kind])
            at += size
        found[_PROCESSORS.get(processor, "other")] = (packed >> 16, packed >> 8 & 0xFF)
    return found


def dotted(version: Version) -> str:
    return f"{version[0]}.{version[1]}"


def check(folder: Path, processor: str) -> Version:
    """The newest macOS that anything in it asks for, which must be one that we promise."""
    newest = (0, 0)
    for file in folder.rglob("*"):
        if file.is_file() and not file.is_symlink() and (found := needs(file.read_bytes())):
            if processor not in found:
                raise Failed(f"{file} has no code for {processor}")
            if found[processor] > OLDEST_MACOS:
                promised = f"swtracker is meant to run on {dotted(OLDEST_MACOS)}"
                raise Failed(f"{file} needs macOS {dotted(found[processor])}, and {promised}")
            newest = max(newest, found[processor])
    return newest
