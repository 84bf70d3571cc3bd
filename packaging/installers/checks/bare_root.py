"""A Debian with nothing in it but what a package declares that it needs."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from installers.project import CACHE
from installers.shell import Failed, Word, cached, call, emptied, need

USER, HOME = "gm", "/home/Game Mäster"
_OWN_MOUNTS = ("unshare", "--mount")
"""What is mounted under this is seen by nothing else, and goes when the command ends."""
_ENTER = """set -e
mount -t proc proc "$0/proc"
mount -t tmpfs shm "$0/dev/shm"
exec chroot "$@"
"""


@dataclass(frozen=True)
class Root:
    folder: Path

    def at(self, path: str) -> Path:
        return self.folder / path.lstrip("/")

    def command(self, *command: Word, user: str, env: Mapping[str, str]) -> list[Word]:
        home = HOME if user == USER else "/root"
        usual = {"HOME": home, "PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
        settings = [f"{name}={value}" for name, value in (usual | dict(env)).items()]
        enter: list[Word] = ["sh", "-c", _ENTER, self.folder, f"--userspec={user}:{user}"]
        return [*_OWN_MOUNTS, *enter, self.folder, "env", "-iC", home, *settings, *command]

    def administer(self, *command: Word, status: int = 0) -> str:
        quiet = {"DEBIAN_FRONTEND": "noninteractive"}
        return call(*self.command(*command, user="root", env=quiet), status=status)


def _source() -> tuple[str, str]:
    """This machine's own release and mirror."""
    if not _indexes():
        call("apt-get", "update")
    for origin, release, mirror in _indexes():
        if origin == "Debian" and "-" not in release and mirror.startswith("http"):
            return release, mirror
    raise Failed("The check needs a Debian machine, whose apt has a Debian mirror")


def _indexes() -> list[list[str]]:
    listing = call("apt-get", "indextargets", "--format", "$(ORIGIN)\t$(CODENAME)\t$(REPO_URI)")
    return [line.split("\t") for line in listing.splitlines()]


def _bootstrap(folder: Path, release: str, mirror: str) -> None:
    proxies = call("apt-config", "dump", "Acquire::http", "Acquire::https")
    proxy = call("apt-config", "dump", "--format", "%v", "Acquire::http::Proxy")
    env = {"http_proxy": proxy} if proxy.startswith("http") else {}
    call(*_OWN_MOUNTS, "debootstrap", "--variant=minbase", release, folder, mirror, env=env)
    root = Root(folder)
    root.at("etc/apt/apt.conf.d/90proxies").write_text(proxies)
    shutil.copy("/etc/hosts", root.at("etc/hosts"))
    root.administer("useradd", "--create-home", "--home-dir", HOME, USER)
    root.administer("apt-get", "clean")


@contextmanager
def with_only(depends: str, folder: Path) -> Iterator[Root]:
    """A fresh copy, in that folder, of the least Debian that satisfies a Depends line."""
    if sys.platform != "linux" or os.geteuid() != 0:
        raise Failed("The check installs into a Debian of its own, so it must be run as root")
    need("debootstrap")
    release, mirror = _source()
    bare = cached(CACHE / "debian", release, lambda into: _bootstrap(into, release, mirror))

    def satisfy(into: Path) -> None:
        call("cp", "--archive", f"{bare}/.", into)
        root = Root(into)
        root.administer("apt-get", "update")
        root.administer("apt-get", "satisfy", "--yes", "--no-install-recommends", depends)
        root.administer("apt-get", "clean")

    ready = cached(CACHE / "debian-with-depends", f"{release} {depends}", satisfy)
    call("cp", "--archive", "--reflink=auto", f"{ready}/.", emptied(folder))
    yield Root(folder)
    shutil.rmtree(folder)
