"""The .dmg, on the Mac that built it."""

import plistlib

from installers import macos
from installers.checks import trying
from installers.shell import call, emptied

_WORK = macos.WORK / "check"


def check() -> None:
    image, mounted = trying.built(macos.image_file()), emptied(_WORK / "mounted")
    app = emptied(_WORK / "Mes applications à moi") / "swtracker.app"
    call("hdiutil", "attach", image, "-readonly", "-nobrowse", "-mountpoint", mounted)
    try:
        call("ditto", mounted / app.name, app)
    finally:
        call("hdiutil", "detach", mounted, "-force")
    info = plistlib.loads((app / "Contents/Info.plist").read_bytes())
    trying.expect(info == info | macos.INFO, "Info.plist says what it should", info)
    trying.has_licences(app / "Contents/Resources")
    output = call(app / "Contents/MacOS/swtracker", "--self-test", timeout=600)
    trying.self_tested(output, "the .app", "cocoa")
    call("codesign", "--verify", "--deep", "--strict", app)
    trying.passed("its signature still holds after it has run")
