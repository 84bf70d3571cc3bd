"""The one reader: it makes a stat block of labelled pieces, whatever format they came from."""

from collections.abc import Iterable

from swtracker.core.wording import listed, quoted
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.formats.reader import dispatch, leftovers, unlabelled
from swtracker.games.savage.formats.reader.draft import Draft
from swtracker.games.savage.formats.reader.pieces import Field
from swtracker.games.savage.formats.reading import Reading
from swtracker.games.savage.formats.tracked import Tracked
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.stats import derived
from swtracker.games.savage.stats.armor import layered

UNNAMED = "Unnamed"

_LEAST_POOL = 5


def read(
    fields: Iterable[Field], name: str = "", text: Tracked | None = None, *, whole: bool = True
) -> Reading:
    """The block is called `name` unless a field names it, and `text` is where the fields lie.

    Only what the fields give is set. What a `whole` block lacks is named in a warning.
    """
    draft = Draft(name or (UNNAMED if whole else ""))
    for field in fields:
        dispatch.read_field(draft, field)
    _settle_size(draft)
    _settle_armor(draft)
    draft.warnings += leftovers.warnings(draft)
    if whole:
        _warn_of_gaps(draft)
        draft.warnings += unlabelled.uncounted_names(draft)
    return draft.reading(text)


def _settle_size(draft: Draft) -> None:
    """A Size that an ability only mentions counts if the printed Toughness shows it."""
    size = draft.mentioned_size
    if size is None or "size" in draft.implied | draft.values:
        return
    sized = StatBlock(**(draft.implied | draft.values | {"size": size}))
    if sized.toughness == derived.toughness_formula(sized):
        draft.implied["size"] = size
    else:
        draft.warnings.append(f"Size {size} is mentioned, but Toughness does not show it")


def _settle_armor(draft: Draft) -> None:
    """Armor among the gear or abilities counts only if a printed Toughness has room for it."""
    toughness, armor = draft.values.get("toughness"), draft.implied.get("armor")
    if toughness is not None and draft.values.get("armor", 0) > toughness:
        draft.warnings.append(f"Armor {draft.values['armor']} is more than Toughness {toughness}")
    if not armor or "armor" in draft.values:
        return
    bare = StatBlock(**(draft.implied | draft.values | {"armor": 0}))
    body = derived.toughness_formula(bare)
    if toughness in (None, body + layered(bare)):
        armor = draft.implied["armor"] = max(armor, layered(bare))
    if toughness is None:
        return
    if toughness == body + armor or ("vigor" not in bare.attributes and toughness > armor):
        draft.warnings.append(f"Toughness {toughness} is taken to include Armor +{armor}")
    else:
        del draft.implied["armor"]
        draft.warnings.append(
            f"Toughness {toughness} shows no armor, so Armor +{armor} is not counted"
        )


def _warn_of_gaps(draft: Draft) -> None:
    """Names the figures that a whole block should have and this one lacks."""
    given = draft.values
    if "vehicle" in given:
        absent = []
        unprinted = [] if "toughness" in given else ["Toughness"]
    else:
        noted = {*given.get("attributes", ()), *given.get("trait_notes", ())}
        absent = [name.title() for name in ATTRIBUTES if name not in noted]
        unprinted = [name.title() for name in ("pace", "parry", "toughness") if name not in given]
    arcane = any(each.name.startswith("Arcane Background") for each in given.get("edges", ()))
    if arcane and "powers" not in given and draft.notes:
        draft.warnings.append("It has an Arcane Background but no powers; they may be in the notes")
    *others, last = given.get("powers") or [None]
    has_pool = "power_points" in given or "power_points" in draft.implied
    only_cost = last.cost if last and all(each.cost is None for each in others) else None
    if last and (only_cost or 0) >= _LEAST_POOL and not has_pool:
        said = f"{last.cost} PP is taken as the cost of {quoted(last.name)}"
        draft.warnings.append(f"{said}, but may be their Power Points")
    if absent:
        draft.warnings.append(f"No die was found for {listed(absent)}")
    if unprinted:
        draft.warnings.append(f"Not given, so derived: {listed(unprinted)}")
