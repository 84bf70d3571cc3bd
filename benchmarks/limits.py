"""Tries input over and just under each stated limit, with the address space capped at 1 GB.

Each must open or be refused, and never end the program. Linux only. Words choose cases by name.
"""

import io
import json
import os
import resource
import struct
import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count
from pathlib import Path

CAP = 10**9
MB = 10**6
Pieces = Iterable[str | bytes]
HEAD = '{"format":1,"state":{"game":"swade"'
PICTURE = """
import sys
from pathlib import Path
from swtracker.core.refusal import Refused
from swtracker.ui.kit.picture import scaled_down
try:
    scaled_down(Path(sys.argv[1]))
except Refused as refusal:
    print(f"swtracker: {refusal}", file=sys.stderr)
    sys.exit(2)
"""


def items(form: str, size: int) -> Iterator[str]:
    """Copies of the form, each with its number for #, to about that many bytes."""
    for number in count():
        item = ("," if number else "") + form.replace("#", str(number))
        if (size := size - len(item.encode())) < 0:
            return
        yield item


def library(block: str, size: int) -> Pieces:
    return chain([HEAD, ',"library":{'], items(f'"s#":{block}', size), ['}},"name":"Big"}'])


def log(page: str, size: int) -> Pieces:
    return chain([HEAD, '},"name":"Big","log":['], items(page, size), ["]}"])


def cast(number: int) -> Pieces:
    foe = {"name": "Thug", "side": "foe", "block": {"name": "Thug"}}
    foes = {f"c{each}": {"id": f"c{each}", **foe} for each in range(number)}
    return [HEAD, f',"cast":{json.dumps(foes)}}},"name":"Big"}}']


def workbook(row: bytes, rows: int) -> Pieces:
    import openpyxl

    openpyxl.Workbook().save(blank := io.BytesIO())
    with zipfile.ZipFile(blank) as old, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            start, mark, end = old.read(name).partition(b"<sheetData>")
            with new.open(name, "w") as part:
                part.write(start + mark)
                part.writelines(row for _ in range(rows if mark else 0))
                part.write(end)
    return [out.getvalue()]


def png(side: int) -> Pieces:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    packer = zlib.compressobj(1)
    pixels = b"".join(packer.compress(bytes(1 + 3 * side)) for _ in range(side)) + packer.flush()
    head = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return [b"\x89PNG\r\n\x1a\n", chunk(head), chunk(b"IDAT" + pixels), chunk(b"IEND")]


PORTRAIT = f'{{"name":"Thug #","notes":"★ 😀","portrait":"#{"A" * 199_000}"}}'
LINE = '{"text":"Thug # hits Ada, for 1 Wound","working":"Fighting d8: 7 −2 dim light, against 5"}'
PAGE = f'{{"events":[{",".join([LINE] * 100)}]}}'
ZEROES = ",".join("0" * 1000)
CELL = b"<c><v>1</v></c>"
CASES: dict[str, tuple[str, Callable[[], Pieces]]] = {
    "campaign, 201 MB": ("json", lambda: library(PORTRAIT, 201 * MB)),
    "campaign, 199 MB of portraits": ("json", lambda: library(PORTRAIT, 199 * MB)),
    "campaign, 199 MB of log lines": ("json", lambda: log(PAGE, 199 * MB)),
    "campaign, 60 MB of log lines": ("json", lambda: log(PAGE, 60 * MB)),
    "campaign, 199 MB of zeroes": ("json", lambda: log(ZEROES, 199 * MB)),
    "campaign, 9 MB of zeroes": ("json", lambda: log(ZEROES, 9 * MB)),
    "campaign, 199 MB in one text": (
        "json",
        lambda: [HEAD, '},"name":"😀\\n', *["a" * MB] * 199, '"}'],
    ),
    "campaign, 6 MB of bare stat blocks": ("json", lambda: library('{"name":"a#"}', 6 * MB)),
    "campaign, 65 levels": ("json", lambda: log("[" * 63 + "]" * 63, 200)),
    "campaign, 100 million levels": ("json", lambda: ["[" * MB] * 100),
    "campaign, 1,001 combatants": ("json", lambda: cast(1001)),
    "campaign, 1,000 combatants": ("json", lambda: cast(1000)),
    "line, 1,001 combatants": ("txt", lambda: ["new extra Thug x1000\nnew hero Ada"]),
    "line, 1,001 dice": ("txt", lambda: ["1001d6"]),
    "line, 1,000 dice": ("txt", lambda: ["1000d6!"]),
    "workbook, 150 MB unpacked": ("xlsx", lambda: workbook(b"<row>%s</row>" % (CELL * 100), 10**5)),
    "workbook, 2 million cells": (
        "xlsx",
        lambda: workbook(b"<row>%s</row>" % (CELL * 100), 20_000),
    ),
    "picture, 41 MB": ("png", lambda: [bytes(MB)] * 41),
    "picture, 64 million pixels": ("png", lambda: png(8000)),
    "picture, 59 million pixels": ("png", lambda: png(7700)),
}


def attempt(path: Path) -> tuple[int, str, resource.struct_rusage]:
    """A campaign is opened, changed and saved."""
    command = {
        ".json": ["-m", "swtracker", "run", "--campaign"],
        ".txt": ["-m", "swtracker", "run"],
        ".xlsx": ["-m", "swtracker", "import"],
        ".png": ["-c", PICTURE],
    }[path.suffix]
    child = subprocess.Popen(
        [sys.executable, *command, path],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env={**os.environ, "SWTRACKER_HOME": str(path.parent)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    )
    assert child.stdin and child.stderr
    with child.stdin:
        child.stdin.write("note Still here\n")
    said = child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    return os.waitstatus_to_exitcode(status), said.replace(f"{path.parent}/", "").strip(), usage


def main(words: list[str]) -> int:
    failed = False
    for name, (suffix, pieces) in CASES.items():
        if not all(word in name for word in words):
            continue
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"Input.{suffix}")
            with path.open("wb") as file:
                file.writelines(p.encode() if isinstance(p, str) else p for p in pieces())
            status, said, usage = attempt(path)
        clear = status in (0, 1, 2) and "Traceback" not in said and "unexpected" not in said
        failed |= not clear
        outcome = "FAILED" if not clear else "refused" if status else "works"
        cost = f"{usage.ru_utime + usage.ru_stime:5.1f} s of CPU {usage.ru_maxrss // 1000:4} MB"
        print(f"{name:36} {outcome:8}{cost}  {said[-300:]}", flush=True)
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
