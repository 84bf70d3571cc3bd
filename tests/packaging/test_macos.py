"""The Mac's build, with stand-ins for Apple's tools. It shows their order, not that they work."""

import base64
import json
import plistlib
import struct
from pathlib import Path
from types import SimpleNamespace

import pytest
from installers import macho, macos, project
from installers.shell import Failed, emptied

ARM, INTEL = 0x0100000C, 0x01000007
IDENTITY = "A1" * 20
CERTIFICATE = {
    "MACOS_CERTIFICATE": base64.b64encode(b"p12").decode(),
    "MACOS_CERTIFICATE_PASSWORD": "first secret",
}
ACCOUNT = {"APPLE_ID": "id", "APPLE_TEAM_ID": "team", "APPLE_APP_PASSWORD": "second secret"}


def library(processor, major, minor=0):
    head = struct.pack("<8I", 0xFEEDFACF, processor, 0, 6, 2, 40, 0, 0)
    version = struct.pack("<6I", 0x32, 24, 1, major << 16 | minor << 8, 0, 0)
    return head + struct.pack("<4I", 0x1B, 16, 0, 0) + version


@pytest.fixture
def mac(tmp_path, monkeypatch):
    state = SimpleNamespace(steps=[], verdict="Accepted", busy=0, library=library(ARM, 12))

    def call(*words, secrets=()):
        assert not {"first secret", "second secret"} & set(words) - set(secrets)
        state.steps.append(" ".join(map(str, words[: 3 if words[0] == "xcrun" else 2])))
        if words[:2] == ("security", "import"):
            assert words[2].read_bytes() == b"p12"
        if words[0] == "hdiutil":
            if (busy := state.busy) > 0:
                state.busy = busy - 1
                raise Failed("Resource busy")
            words[-1].write_bytes(b"image")
        if "find-identity" in words:
            return f'  1) {IDENTITY} "Developer ID Application: Test (team)"'
        if "submit" in words:
            return json.dumps({"id": "7", "status": state.verdict})
        return "the reason" if "log" in words else ""

    def freeze(system, python, env):
        state.identity = list(env.values())
        (emptied(tmp_path / "swtracker.app") / "lib.dylib").write_bytes(state.library)
        return tmp_path

    def build(**secrets):
        for name in CERTIFICATE | ACCOUNT:
            monkeypatch.setenv(name, secrets.get(name, ""))
        return macos.assemble()

    for name, value in {"call": call, "freeze": freeze, "WORK": tmp_path}.items():
        monkeypatch.setattr(macos, name, value)
    monkeypatch.setattr(macos, "platform", SimpleNamespace(machine=lambda: "arm64"))
    monkeypatch.setattr(macos, "pins", SimpleNamespace(native_python=Path))
    monkeypatch.setattr(macos, "time", SimpleNamespace(sleep=lambda seconds: None))
    monkeypatch.setattr(Path, "symlink_to", lambda link, target: link.write_text(target))
    monkeypatch.setattr(project, "DIST", tmp_path / "dist")
    state.build = build
    return state


def test_with_no_certificate_nothing_is_signed(mac):
    assert mac.build().name == f"swtracker-{project.VERSION}-macos-apple-silicon.dmg"
    assert [step.split()[0] for step in mac.steps] == ["codesign", "ditto", "hdiutil"]
    assert (mac.steps[0], mac.identity) == ("codesign --verify", [""])


def test_it_is_signed_then_notarised_then_stapled(mac):
    mac.build(**CERTIFICATE, **ACCOUNT)
    assert mac.identity == [IDENTITY]
    assert mac.steps[-6:] == [
        *("hdiutil create", "codesign --sign"),
        *("security list-keychains", "security delete-keychain"),
        *("xcrun notarytool submit", "xcrun stapler staple"),
    ]


def test_what_apple_refuses_never_reaches_dist(mac):
    mac.verdict = "Invalid"
    with pytest.raises(Failed, match="the reason"):
        mac.build(**CERTIFICATE, **ACCOUNT)
    assert not macos.image_file().exists()


def test_notarising_needs_a_certificate(mac):
    with pytest.raises(Failed, match="MACOS_CERTIFICATE is not set"):
        mac.build(**ACCOUNT)


def test_a_busy_disk_is_tried_three_times_and_the_keychain_goes_anyway(mac):
    mac.busy = 2
    assert mac.build().exists()
    mac.busy = 3
    with pytest.raises(Failed, match="busy"):
        mac.build(**CERTIFICATE)
    assert mac.steps[-1] == "security delete-keychain"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(library(ARM, 14, 2), r"needs macOS 14\.2"), (library(INTEL, 11), "no code for arm64")],
)
def test_a_library_that_would_not_load_stops_the_build(mac, data, cause):
    mac.library = data
    with pytest.raises(Failed, match=cause):
        mac.build()


def test_a_universal_library_is_read_for_both_processors():
    first, second = library(INTEL, 10, 15), library(ARM, 11)
    head = struct.pack(">12I", 0xCAFEBABE, 2, INTEL, 0, 48, 0, 0, ARM, 0, 48 + len(first), 0, 0)
    assert macho.needs(head + first + second) == {"x86_64": (10, 15), "arm64": (11, 0)}
    assert macho.needs(b"text") == {}


def test_finder_offers_it_for_json_without_making_it_the_owner():
    info = plistlib.loads(plistlib.dumps(macos.INFO))
    (kind,) = info["CFBundleDocumentTypes"]
    assert (kind["LSItemContentTypes"], kind["LSHandlerRank"]) == (["public.json"], "Alternate")
    assert info["CFBundleShortVersionString"] == project.VERSION
    assert list(plistlib.loads(macos.ENTITLEMENTS.read_bytes()).values()) == [True]
