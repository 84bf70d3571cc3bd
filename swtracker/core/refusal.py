"""The one way that bad input is reported."""

from collections.abc import Callable


class Refused(Exception):
    """A command or its input cannot be used. The message is for the user and names the cause."""


def objection(check: Callable[[], object]) -> str:
    """Why it is refused, or nothing if it is not."""
    try:
        check()
    except Refused as refusal:
        return str(refusal)
    return ""
