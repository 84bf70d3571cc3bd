"""What the GM must be told about a campaign's files."""

from pathlib import Path


class Offer(str):
    """A notice that names another version of the campaign, which the window offers to open."""

    __slots__ = ("version",)
    version: Path

    def __new__(cls, text: str, version: Path) -> "Offer":
        made = super().__new__(cls, text)
        made.version = version
        return made
