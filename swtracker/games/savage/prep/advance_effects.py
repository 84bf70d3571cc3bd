"""What an Advance does to a sheet."""

from collections.abc import Callable

from swtracker.core.frozen import without
from swtracker.games.savage.dice.traits import D4, attribute_named
from swtracker.games.savage.model.career import Advance, rank_of
from swtracker.games.savage.model.statblock import StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import advance_rules, requirements
from swtracker.games.savage.stats import abilities, arcane, derived

LEGENDARY_POWER_POINTS = 2


def stepped(block: StatBlock, name: str, steps: int) -> StatBlock:
    if attribute := attribute_named(name):
        raised = derived.attribute(block, attribute).stepped(steps)
        return block.but(attributes={**block.attributes, attribute: raised})
    own = next((each for each in block.skills if each.casefold() == name.casefold()), name)
    die = block.skills.get(own)
    if steps < 0 and die in (None, D4):
        return block.but(skills=without(block.skills, own))
    if die is None or (die.bonus < 0 and die.sides == 4 and steps > 0):
        return block.but(skills={**block.skills, own: D4})
    return block.but(skills={**block.skills, own: die.stepped(steps)})


def with_figures_moved(world: World, before: StatBlock, after: StatBlock) -> StatBlock:
    """A printed figure beats its formula, so it has to move by as much as the formula does."""
    formulas: dict[str, Callable[[StatBlock, World], int]] = {
        "parry": derived.parry_formula,
        "toughness": derived.toughness_formula,
        "pace": lambda block, world: abilities.printed(block, "pace", world).total(),
        "charisma": lambda block, world: abilities.printed(block, "charisma", world).total(),
    }
    for name, formula in formulas.items():
        if (printed := getattr(after, name)) is not None:
            moved = printed + formula(after, world) - formula(before, world)
            after = after.but(**{name: moved if name == "charisma" else max(moved, 0)})
    if after.running:
        dice = [abilities.printed(each, "running-die", world).total() for each in (before, after)]
        after = after.but(running=after.running.stepped(dice[1] - dice[0]))
    return after


def with_figures_of(world: World, block: StatBlock, advance: Advance, sign: int) -> StatBlock:
    """With, or without, what an Edge adds that no formula counts."""
    row = abilities.find(advance.names[0], world, "edge")
    if row is None:
        return block
    if steps := row.amount("named-die"):
        for trait in requirements.named_traits(block, advance.names[0])[:1]:
            block = stepped(block, trait, sign * steps)
    points = row.amount("power-points")
    if points and world.game == "swade" and rank_of(advance.number) == "Legendary":
        points = LEGENDARY_POWER_POINTS
    if row.arcane and len(arcane.backgrounds(world, block)) < 2:
        # A first Arcane Background brings its pool. The others keep their own.
        as_first = row.arcane.points if sign < 0 else 0
        points = row.arcane.points if block.power_points == as_first else 0
    return block.but(
        power_points=max(block.power_points + sign * points, 0),
        size=min(max(block.size + sign * row.amount("size"), -99), 99),
    )


def reverted(world: World, block: StatBlock, advance: Advance) -> StatBlock:
    if had := advance.bought_off:
        left = advance_rules.lessened(had)
        restored = tuple(had if each == left else each for each in block.hindrances)
        return block.but(hindrances=restored if had in restored else (*restored, had))
    for name in advance.names:
        if advance.kind != "edge":
            block = stepped(block, name, -1)
        elif places := [at for at, edge in enumerate(block.edges) if edge.name == name]:
            edges = block.edges[: places[-1]] + block.edges[places[-1] + 1 :]
            block = with_figures_of(world, block, advance, -1).but(edges=edges)
    return block
