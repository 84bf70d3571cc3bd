"""What is remembered about the program, as against a campaign."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from swtracker.storage import paths
from swtracker.storage.files import decode, write_whole

MOST_RECENT = 10
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)
ThemeName = Literal["system", "light", "dark"]
FoeWounds = Literal["none", "words", "exact"]
Pixels = Annotated[int, Field(ge=-99_999, le=99_999)]


class PlayerScreenPlace(BaseModel):
    display: str = ""
    windowed: bool = False
    """The GM keeps it in a window, though there is a second display to fill."""
    rect: tuple[Pixels, Pixels, Pixels, Pixels] | None = None
    """Where its window last was: left, top, width and height."""


class Preferences(BaseModel):
    """Losing these costs little, so a file that cannot be read or written is passed over."""

    recent: list[str] = []
    theme: ThemeName = "system"
    zoom: Annotated[int, Field(ge=ZOOMS[0], le=ZOOMS[-1])] = 100
    geometry: str = ""
    layouts: dict[str, str] = {}
    commands: list[str] = []
    player_screen: PlayerScreenPlace = Field(default_factory=PlayerScreenPlace)
    foe_wounds: FoeWounds = "words"
    keys: dict[str, list[str]] = {}
    """For each action whose keys are not the usual ones."""

    @staticmethod
    def load() -> "Preferences":
        try:
            return Preferences.model_validate_json(decode(paths.preferences().read_bytes()))
        except (OSError, ValueError):
            return Preferences()

    def save(self) -> None:
        with suppress(OSError, ValueError):
            paths.preferences().parent.mkdir(parents=True, exist_ok=True)
            write_whole(paths.preferences(), self.model_dump_json(indent=1).encode())

    def opened(self, campaign: Path) -> None:
        others = [each for each in self.recent if each != str(campaign)]
        self.recent = [str(campaign), *others][:MOST_RECENT]
        self.save()
