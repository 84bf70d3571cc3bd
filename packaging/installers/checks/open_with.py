"""What a Linux desktop makes of our entry and our file type, asked as a file manager asks."""

import shutil
from pathlib import Path

from installers.checks.trying import expect
from installers.shell import call, emptied, need

_OURS, _JSON = "application/x-swtracker-campaign", "application/json"
_OTHERS = {"nothing else": "", "a text editor": "text/plain", "a JSON viewer": _JSON}


def check(shared: Path, campaign: Path, scratch: Path) -> None:
    """`shared` is a copy of what is installed under /usr/share."""
    need("shared-mime-info", "desktop-file-utils", "libglib2.0-bin", "xdg-utils")
    for other, kind in _OTHERS.items():
        # As the tar.gz installs it, in the folder that outranks the system's.
        own, system = emptied(scratch / "own"), emptied(scratch / "system")
        shutil.copytree(shared, own, dirs_exist_ok=True)
        definitions = "mime/packages/freedesktop.org.xml"
        shutil.copy(Path("/usr/share", definitions), emptied(system / "mime/packages"))
        entry = f"[Desktop Entry]\nType=Application\nName=Z\nExec=true %f\nMimeType={kind};\n"
        (emptied(system / "applications") / "z.desktop").write_text(entry if kind else "")
        for folder in (own, system):
            call("update-mime-database", folder / "mime")
            call("update-desktop-database", folder / "applications")
        tools = emptied(scratch / "bin")
        (tools / "swtracker").symlink_to("/bin/true")  # An entry with no program is passed over.
        env = {"XDG_DATA_HOME": str(own), "XDG_DATA_DIRS": str(system), "LC_ALL": "C.UTF-8"}
        env |= dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS"), str(scratch))
        env["PATH"] = f"{tools}:/usr/bin:/bin"

        for_json = call("gio", "mime", _JSON, env=env)
        for_json += call("xdg-mime", "query", "default", _JSON, env=env)
        kept = "swtracker" not in for_json and ("z.desktop" in for_json) == bool(kind)
        expect(kept, f"with {other} installed, the default for .json is unchanged", for_json)

    def type_of(file: Path) -> str:
        return call("gio", "info", "-a", "standard::content-type", file, env=env).split()[-1]

    plain = scratch / "settings.json"
    plain.write_text('{\n "format": 1,\n "colour": "red"\n}\n')
    types = [type_of(campaign), type_of(plain)]
    expect(types == [_OURS, _JSON], "a campaign is told from other JSON", types)
    offered = call("gio", "mime", _OURS, env=env)
    both = "\tswtracker.desktop" in offered and "\tz.desktop" in offered
    expect(both, "Open With offers swtracker for a campaign, beside the other program", offered)
