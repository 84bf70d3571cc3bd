"""What a backup holds, as it is shown."""

from collections.abc import Sequence

from swtracker.app.restoring import friendly
from swtracker.core.record import Record
from swtracker.core.wording import sentence
from swtracker.storage.backup_file import Backup, Summary
from swtracker.ui.kit.pieces import Chip, Piece, Run, Text
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px

_OCCASIONS = {
    "opened": Chip("On opening"),
    "play": Chip("In play"),
    "closed": Chip("On closing"),
    "asked": Chip("Asked for", "info"),
    "restore": Chip("Before a restore", "warn"),
    "upgrade": Chip("Before an upgrade", "warn"),
}


def headed(lines: Sequence[tuple[str, str]]) -> list[Piece]:
    def part(text: str, role: str) -> Text:
        return Text(" ".join(text.split()), role, 13, wraps=False)

    return [
        Run((part(head, "muted"), part(text, "text")), gap=16, tip=text) for head, text in lines
    ]


def _size(count: int) -> str:
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{max(round(count / 1e3), 1)} kB"


class BackupRow(Record):
    key: Backup
    summary: Summary | None
    origin: str
    """The campaign's file at the time, if that is not where it is now."""
    campaign: str
    """Its name now, which a row does not repeat."""
    current: bool = False

    @property
    def when(self) -> str:
        return sentence(friendly(self.key.when))

    @property
    def text(self) -> str:
        lines = [" ".join(line) for line in self.summary.lines] if self.summary else ["Damaged"]
        occasion = _OCCASIONS.get(self.key.occasion)
        return ", ".join([self.when, *([occasion.text] if occasion else []), *lines])

    def arrange(self, sheet: Sheet) -> None:
        margin, summary = px(12), self.summary
        about = [x for x in (summary.name, summary.game) if x != self.campaign] if summary else []
        head: list[Piece | None] = [
            Text(self.when, bold=True, gap=10),
            _OCCASIONS.get(self.key.occasion) if summary else Chip("Damaged", "bad"),
            Text(" · ".join((*about, _size(self.key.size))), "muted", 13),
        ]
        sheet.skip(9)
        sheet.flow(filter(None, head), margin, margin)
        sheet.skip(4)
        lines = [*summary.lines] if summary else []
        if self.origin:
            lines.append(("From", self.origin))
        sheet.flow(headed(lines), margin, margin)
        sheet.skip(10)
