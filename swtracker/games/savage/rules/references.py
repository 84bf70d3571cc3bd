"""A key whose value is the id of another row."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import GetCoreSchemaHandler, ValidationInfo
from pydantic_core import CoreSchema, core_schema

from swtracker.core.record import Record
from swtracker.core.wording import quoted
from swtracker.games.savage.rules.vocabulary import CONDITIONS

Exists = Callable[[str, str], bool]
"""Whether a section has a row with this id. It is the context in which a row is validated."""


def exists(info: ValidationInfo, section: str, row_id: str) -> bool:
    known: Exists | None = info.context
    if known is None:
        return section != "status" or row_id in CONDITIONS
    return known(section, row_id)


class IdOf(Record):
    """Marks a text as an id in this section. The Rules page offers that section's rows for it."""

    section: str
    also: tuple[str, ...] = ()
    """Words that are allowed though they are no row's id."""

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._check, handler(source))

    def _check(self, row_id: str, info: ValidationInfo) -> str:
        if row_id not in self.also and not exists(info, self.section, row_id):
            raise ValueError(f"there is no {self.section} {quoted(row_id)}")
        return row_id


StatusId = Annotated[str, IdOf("status")]
