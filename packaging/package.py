"""`python3 run.py package`: build and check the installers. It needs nothing but Python."""

import argparse
import sys
from importlib import import_module
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent))  # For run.py.

from installers import pins, project
from installers.shell import Failed, say

SYSTEMS = ("linux", "windows", "macos")


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("run.py package", description="Build installers into dist/.")
    parser.add_argument(
        "what",
        choices=(*SYSTEMS, "pins", "release"),
        help="a system's installers; new pins; or checksums and notes for what is in dist/",
    )
    when = parser.add_mutually_exclusive_group()
    when.add_argument("--check", action="store_true", help="then install and try what was built")
    when.add_argument("--check-only", action="store_true", help="try what was built before")
    parser.add_argument("--tag", help="stop unless this is v and the version")
    parser.add_argument("--sign", type=Path, help=argparse.SUPPRESS)  # NSIS calls back with this.
    options = parser.parse_args(arguments)
    if options.tag and options.tag != f"v{project.VERSION}":
        raise Failed(f"The tag is {options.tag}, but swtracker/__init__.py says {project.VERSION}")

    if options.sign:
        import_module("installers.windows").sign(options.sign)
    elif options.what == "release":
        import_module("installers.release").write()
    elif options.what == "pins":
        if not options.check_only:
            pins.remake()
        pins.check()
    else:
        if not options.check_only:
            for file in import_module(f"installers.{options.what}").build():
                say(f"Built {file}, {project.checked_size(file):.1f} MiB")
        if options.check or options.check_only:
            import_module(f"installers.checks.{options.what}").check()
            say(f"Every check of the {options.what} installers passed")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (Failed, OSError) as error:
        sys.exit(f"package: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
