"""What the editor has to say about a block: the working of its figures, and what its Size means."""

from swtracker.core.record import Record
from swtracker.core.wording import counted, figure, signed
from swtracker.games.savage.dice import arithmetic
from swtracker.games.savage.dice.traits import D4, Die
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import abilities, derived

_SMALL_STRENGTHS = {
    -4: ("d4-3", "d4-3"),
    -3: ("d4-2", "d4-2"),
    -2: ("d4-1", "d4"),
    -1: ("d4", "d6"),
}


class Remark(Record):
    text: str
    doubtful: bool = False
    offer: str = ""
    mended: StatBlock | None = None
    """The block as it would be if the offer were taken."""


def remarks(block: StatBlock, world: World) -> list[Remark]:
    found = [] if block.vehicle else [_parry(block, world), _toughness(block, world)]
    if block.size:
        found.append(_size(block, world))
    if block.powers and not block.power_points and not world.rule("no-power-points"):
        text = "With no Power Points given, casting costs nothing"
        found.append(Remark(text, False, "Give 10", block.but(power_points=10)))
    return found


def _parry(block: StatBlock, world: World) -> Remark:
    fighting = derived.skill(block, "Fighting")
    parts = {"half Fighting": fighting.half if fighting else 0}
    parts |= {**abilities.printed(block, "parry", world), **derived.gear_parry(block, world)}
    return _working(block, "Parry", derived.parry_formula(block, world), parts)


def _toughness(block: StatBlock, world: World) -> Remark:
    parts = {
        "half Vigor": derived.attribute(block, "vigor").half,
        "Size": derived.size(block, world),
    }
    parts |= {**abilities.printed(block, "toughness", world), "Armor": block.armor}
    return _working(block, "Toughness", derived.toughness_formula(block, world), parts)


def _working(block: StatBlock, name: str, total: int, parts: dict[str, int]) -> Remark:
    terms = (f" {signed(n)[0]} {cause} {abs(n)}" for cause, n in parts.items() if n)
    working, printed = "2" + "".join(terms), getattr(block, name.lower())
    if printed is None:
        return Remark(f"{name} is derived: {working}")
    if printed == total:
        return Remark(f"{name} agrees: {working}")
    text = f"{name} {printed} is as printed; {working} gives {total}"
    return Remark(text, True, f"Use {total}", block.but(**{name.lower(): None}))


def usual_strength(size: int) -> tuple[Die, Die | None]:
    """The least and the most. From Large up there is no most."""
    if size < 0:
        least, most = _SMALL_STRENGTHS[max(size, -4)]
        return Die.read(least), Die.read(most)
    return D4.stepped(size + 1), D4.stepped(size + 4) if size < 4 else None


def _size(block: StatBlock, world: World) -> Remark:
    scale, extra = arithmetic.scale_of(block.size), derived.size_wounds(block.size)
    edition = world.edition
    to_hit = edition.scale(0, scale)
    band = f"{arithmetic.SCALES[scale]} {world.rulebook.common['scale'].name}".removesuffix(" Size")
    facts = [band + (f" ({signed(to_hit)})" if to_hit else "")]
    if extra and edition.size_wounds:
        facts.append(counted(extra, "extra Wound"))
        if not block.vehicle:
            facts.append(f"Reach {extra}")
    text = f"Size {figure(block.size)}: {', '.join(facts)}"
    if block.vehicle:
        return Remark(text)
    least, most = usual_strength(block.size)
    span = least if least == most else f"{least} to {most}" if most else f"{least} or more"
    text += f"; Strength is usually {span.replace('-', '−')}"
    strength = derived.attribute(block, "strength").height
    nearest = (
        least if strength < least.height else most if most and strength > most.height else None
    )
    if nearest is None:
        return Remark(text)
    mended = block.but(attributes={**block.attributes, "strength": nearest})
    return Remark(text, False, f"Make it {nearest.replace('-', '−')}", mended)
