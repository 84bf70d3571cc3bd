"""An installer for one user, and a portable zip. They are built on Windows, or under wine."""

import os
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

from installers import pins, project, signing, wine
from installers.freezing import freeze
from installers.project import CONTENTS, PACKAGING, VERSION, deepest_first
from installers.shell import Failed, Word, call, need, say

WORK = project.BUILD / "windows"
CONSOLE = "swtracker-console"
"""It becomes swtracker.com, which a terminal takes before swtracker.exe."""
KIND = "swtracker.campaign"
"""Our file type in the registry."""
_NATIVE = os.name == "nt"
_NUMBERS = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0, 0, 0)[:4]
_TIMESTAMPS = "http://timestamp.digicert.com"


def setup_file() -> Path:
    return project.output("windows-setup.exe")


def archive_file() -> Path:
    return project.output("windows-portable.zip")


def version_resource() -> object:
    """For the spec. Explorer shows the description as the program's name under Open With."""
    info = import_module("PyInstaller.utils.win32.versioninfo")
    texts = dict.fromkeys(("ProductName", "FileDescription"), "swtracker")
    texts |= dict.fromkeys(("ProductVersion", "FileVersion"), VERSION)
    texts |= {"CompanyName": project.AUTHORS, "LegalCopyright": project.COPYRIGHT}
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    numbers = info.FixedFileInfo(filevers=_NUMBERS, prodvers=_NUMBERS)
    return info.VSVersionInfo(numbers, [info.StringFileInfo([table]), english])


def build() -> list[Path]:
    compiler = _makensis()
    program = _frozen() / "swtracker"
    (program / f"{CONSOLE}.exe").rename(program / "swtracker.com")
    for name in ("swtracker.exe", "swtracker.com"):
        sign(program / name)
    say("Packing the zip and the installer")
    shutil.make_archive(str(archive_file().with_suffix("")), "zip", program.parent, program.name)

    terms = compiler.parent / "COPYING" if _NATIVE else Path("/usr/share/doc/nsis/copyright")
    licences = program / CONTENTS / "licences"
    shutil.copyfile(terms, licences / "NSIS.txt")
    with (licences / "README.txt").open("a", encoding="utf-8") as index:
        index.write("\nThe installer and uninstaller are made with NSIS; see NSIS.txt.\n")
    make_installer(program, setup_file())
    return [setup_file(), archive_file()]


def _frozen() -> Path:
    if _NATIVE:
        return freeze("windows", pins.native_python())
    with wine.running(WORK / "wine") as windows:
        python = wine.python()
        env = {"WINEPATH": wine.seen(python / "Library/bin")}
        return freeze("windows", python / "python.exe", env, windows.call, wine.seen)


def _program_files() -> Path:
    return Path(os.environ.get("PROGRAMFILES(X86)", "C:/Program Files (x86)"))


def _makensis() -> Path:
    if not _NATIVE:
        need("nsis")
        return Path("/usr/bin/makensis")
    usual = _program_files() / "NSIS" / "makensis.exe"
    if not usual.exists():
        say("Installing NSIS")
        if shutil.which("choco"):
            call("choco", "install", "nsis", "--yes", "--no-progress")
        elif shutil.which("winget"):
            call("winget", "install", "--exact", "--id", "NSIS.NSIS", "--accept-source-agreements")
    if not usual.exists():
        raise Failed(f"Install NSIS 3, so that there is a {usual}")
    return usual


def removals(program: Path) -> str:
    """NSIS lines that name each file, so that the uninstaller can remove nothing else."""
    lines = []
    for name in deepest_first(program):
        spelt = name.rstrip("/").replace("/", "\\").replace("$", "$$")
        lines.append(f'{"RMDir" if name.endswith("/") else "Delete"} "$INSTDIR\\{spelt}"\n')
    return "".join(lines)


def make_installer(program: Path, output: Path, *, quickly: bool = False) -> None:
    listing = WORK / "removals.nsh"
    listing.write_text(removals(program), "utf-8")
    files = (file for file in program.rglob("*") if file.is_file())
    names: dict[str, object] = {
        "VERSION": VERSION,
        "NUMBERS": ".".join(map(str, _NUMBERS)),
        "AUTHORS": project.AUTHORS,
        "COPYRIGHT": project.COPYRIGHT,
        "ABOUT": project.ABOUT,
        "KIND": KIND,
        "SIZE_KB": sum(file.stat().st_size for file in files) // 1024,
        "PROGRAM": program / "*",
        "ICON": WORK / "icons" / "swtracker.ico",
        "PANEL": WORK / "icons" / "panel.bmp",
        "REMOVALS": listing,
        "OUTPUT": output,
        # NSIS for Windows comes with only its 32-bit parts, and a 64-bit wine cannot run those.
        "TARGET": "x86-unicode" if _NATIVE else "amd64-unicode",
    }
    if quickly:
        names["UNCOMPRESSED"] = 1
    elif _certificate():
        names["SIGN"] = f'"{sys.executable}" "{PACKAGING / "package.py"}" windows --sign'
    defined = (f"-D{name}={value}" for name, value in names.items())
    script = PACKAGING / "windows" / "installer.nsi"
    call(_makensis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defined, script)


def _certificate() -> list[str]:
    return signing.given("WINDOWS_CERTIFICATE", "WINDOWS_CERTIFICATE_PASSWORD")


def sign(file: Path) -> None:
    if not (given := _certificate()):
        return
    text, password = given
    server = os.environ.get("WINDOWS_TIMESTAMP_URL") or _TIMESTAMPS
    command: list[Word]
    with signing.certificate_file(text) as certificate:
        if _NATIVE:
            tools = sorted(_program_files().glob("Windows Kits/10/bin/*/x64/signtool.exe"))
            if not tools:
                raise Failed("Signing needs signtool, from the Windows SDK")
            stamp = [] if server == "none" else ["/tr", server, "/td", "sha256"]
            command = [tools[-1], "sign", "/fd", "sha256", "/f", certificate, "/p", password]
            call(*command, *stamp, file, secrets=[password])
        else:
            need("osslsigncode")
            signed = certificate.with_name("signed.exe")
            stamp = [] if server == "none" else ["-ts", server]
            command = ["osslsigncode", "sign", "-h", "sha256", "-pkcs12", certificate, *stamp]
            call(*command, "-pass", password, "-in", file, "-out", signed, secrets=[password])
            shutil.copyfile(signed, file)
