"""One thing that the clock will bring, and the terms on which time passes."""

from collections.abc import Callable

from swtracker.core.prompts import Given
from swtracker.core.record import Record
from swtracker.games.savage.model.world import Table


class TimeTerms(Record):
    resting: tuple[str, ...] | None = None
    """Who rests; None for everyone."""
    hardships: int = 0
    """For natural healing, in an edition that counts them."""
    auto: bool = False
    """The tracker makes every roll."""

    def rests(self, who: str) -> bool:
        return self.resting is None or who in self.resting


class Pending(Record):
    key: str
    """Its timer."""
    label: str
    left: int
    happen: Callable[[Table, str, Given], None]
    further: int = 0
    """For something that is counted down in steps, the time that is left after this one."""
    grave: bool = False
    quiet: bool = False
    """It puts nothing in the log."""

    @property
    def wait(self) -> int:
        return self.left + self.further
