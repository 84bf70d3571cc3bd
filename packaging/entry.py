"""Where a frozen swtracker starts."""

import os
import sys
from collections.abc import MutableMapping


def restore(environment: MutableMapping[str, str]) -> None:
    """Keep our libraries from the programs that we start, such as a browser or file manager.

    This process has no more need of the settings, and a forecast's workers make their own.
    """
    if (original := environment.pop("LD_LIBRARY_PATH_ORIG", None)) is not None:
        environment["LD_LIBRARY_PATH"] = original
    else:
        environment.pop("LD_LIBRARY_PATH", None)
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        environment.pop(name, None)
    environment["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def give_streams() -> None:
    """With no console, Windows gives a program none."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115, PTH123


if __name__ == "__main__":
    if sys.platform == "linux":
        restore(os.environ)
    give_streams()

    from swtracker.cli import main

    sys.exit(main())
