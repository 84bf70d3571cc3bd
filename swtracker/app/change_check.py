"""Refuses a change that would leave a file which swtracker could not open again."""

from contextlib import suppress

from msgspec import Struct
from pydantic import ValidationError

from swtracker.app import value_errors
from swtracker.app.campaign import Campaign
from swtracker.app.validating import first_fault
from swtracker.core.patch import patched
from swtracker.core.refusal import Refused
from swtracker.storage.history import Change, Move
from swtracker.storage.json_limits import Bulk


class ChangeCheck(Struct):
    most: Bulk | None
    """No less than the file's. It is measured only when this is unknown or passes a limit."""

    def __call__(self, before: Campaign, after: Campaign, move: Move, change: Change) -> None:
        what = f"The {change.label}" if move == "do" else f"To {move} the {change.label}"
        if fault := (move == "do" and _bad_value(before, change)) or first_fault(after):
            raise Refused(f"{what} would damage the campaign: {fault}")
        added = b"".join([change.packed, *(each.json for each in change.shared)])
        most = self.most and self.most + Bulk.of(added).indented()
        if most is None or most.excess:
            most = _measured(after)
        if most.excess:
            raise Refused(f"{what} would leave a campaign that {most.excess}")
        self.most = most


def _bad_value(before: Campaign, change: Change) -> str:
    """A rule's values are not validated as it sets them, but a patch's are."""
    edits = change.patch("do")
    with suppress(ValidationError):
        patched(before, edits)
        return ""
    for edit in edits:
        try:
            before = patched(before, [edit])
        except ValidationError as error:
            first = value_errors.errors(error)[0]
            return value_errors.fault((*edit.path, *first["loc"]), first)
    return ""


def _measured(campaign: Campaign) -> Bulk:
    pieces = campaign.pieces()
    batches = (b"".join(pieces[at : at + 20]) for at in range(0, len(pieces), 20))
    # Room for the revision to grow.
    return sum(map(Bulk.of, batches), Bulk(size=20, weight=100))
