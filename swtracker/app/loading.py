"""A campaign as it last stood: its file, and what its journal adds. Nothing is written."""

from pathlib import Path

from msgspec import field

from swtracker.app.campaign import Campaign
from swtracker.app.recovery import read_journal, recover
from swtracker.app.validating import rehearsed, validated
from swtracker.core.record import Record
from swtracker.storage import document, paths
from swtracker.storage.files import read_bytes, stamp
from swtracker.storage.history import History
from swtracker.storage.json_limits import Bulk
from swtracker.storage.migration import FORMAT
from swtracker.storage.versions import MOST_RUNS, new_run


class Loaded(Record):
    campaign: Campaign
    history: History = field(default_factory=History)
    digest: str = ""
    recovered: int = 0
    """How many changes only the journal had."""
    journal_fits: bool = True
    outdated: bool = False
    """The file is in an earlier format."""
    afresh: bool = False
    """The file and its journal must both be written again before they are added to."""
    bulk: Bulk | None = None
    """No less than its file's once swtracker has saved it, if that is known."""

    def upgraded(self) -> Campaign:
        """A new format is a run of its own, or copies of the old file would look like forks."""
        campaign = self.campaign
        if not self.outdated:
            return campaign
        # With nothing random in it, so that two computers make the same of one file.
        run = new_run(campaign.revision - self.recovered, self.digest, campaign.digest()[:8])
        return campaign.but(runs=(*campaign.runs, run)[-MOST_RUNS:])


def read(path: Path) -> Loaded:
    beside = paths.journal(paths.real(path))
    lines = read_journal(beside)
    file = document.parse(read_bytes(path, document.LARGEST), path, journal=lines)
    saved = validated(file.content, path, file.bulk.values)
    file.content.clear()
    outdated, afresh = file.format < FORMAT, False
    if not file.vouched:
        saved = rehearsed(saved, path)
        afresh = saved.digest() != file.digest
    later = recover(saved, file.digest, lines, latest=True)
    campaign = later.campaign if later else saved
    return Loaded(
        campaign,
        later.history if later else History(),
        file.digest,
        campaign.revision - saved.revision,
        later.intact if later else not stamp(beside),
        outdated,
        afresh or bool(later and not file.vouched),
        file.bulk if campaign is saved and not outdated else None,
    )
