"""Running PyInstaller, which turns swtracker and a Python into a folder that runs anywhere."""

from collections.abc import Callable, Mapping
from pathlib import Path

from installers.project import BUILD, PACKAGING
from installers.shell import call, emptied, say


def freeze(
    system: str,
    python: Path,
    env: Mapping[str, str] | None = None,
    run: Callable[..., str] = call,
    spelt: Callable[[Path], str] = str,
) -> Path:
    """The folder that it fills. The icons are beside it, in `icons`."""
    say(f"Freezing for {system}")
    frozen, work = (emptied(BUILD / system / name) for name in ("frozen", "work"))
    places = ("--distpath", spelt(frozen), "--workpath", spelt(work))
    spec = spelt(PACKAGING / "swtracker.spec")
    env = {**(env or {}), "PYINSTALLER_CONFIG_DIR": spelt(work / "config")}
    run(python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, spec, env=env)
    return frozen
