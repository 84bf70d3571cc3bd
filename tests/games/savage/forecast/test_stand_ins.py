"""What is worked out against a stand-in is what the real target would have given."""

import pytest

from swtracker.app import starters
from swtracker.core.events import net
from swtracker.games.savage.actions.attacks import plan as planning
from swtracker.games.savage.forecast import branches, sides
from swtracker.games.savage.forecast.compiled_rules import CompiledRules
from swtracker.games.savage.forecast.fighter_kinds import PLAIN_CARD
from swtracker.games.savage.forecast.repertoire import Repertoire
from swtracker.games.savage.forecast.rerolling import HIT
from swtracker.games.savage.forecast.stand_ins import FOR_DAMAGE
from swtracker.games.savage.model.combatant import Combatant
from tests.games.savage.forecast import parties
from tests.playing import Player

pytestmark = pytest.mark.slow

HEROES = (
    f"new hero Ada: {parties.BODY}; Skills: Fighting d8, Shooting d8; "
    "Edges: Assassin, Giant Killer; "
    f"Gear: flail (Str+d6, ignores shield bonus), {parties.PISTOL}",
    parties.CASTERS[3],
)
WARDED = (
    "Edges: Dodge",
    "Edges: Block, Arcane Resistance",
    "Gear: medium shield",
    "Gear: plate armor (+4, Min Str d12); Attributes: Strength d4",
    "Edges: Acrobat, Combat Acrobat",
)


def assert_the_same(rules, hero, foe):
    """Gives how many of the hero's moves were worked out against someone else."""
    pair, shared = Repertoire(rules, hero, foe), 0
    actor, target = pair.actor, pair.target
    posed = rules.pose(actor, target, PLAIN_CARD, 0)
    attacks = [each for each in pair.attacks("") if not each.planned.style.area]
    for move in [*attacks, *(e for each in attacks for _, e in pair.improved(each, each, 0))]:
        real = planning.to_hit(move.situation(*posed))
        check, shift = rules.traits.to_hit(move, actor, target, PLAIN_CARD, 0, 0)
        assert check.target - net(check.modifiers) - shift == real.target - net(real.modifiers)
        assert (check.die, check.count, check.rerolls) == (real.die, real.count, real.rerolls)
        like = rules.stand_ins.of(move, actor, target, 0, FOR_DAMAGE)
        assert move.blow(*rules.pose(actor, like, PLAIN_CARD, 0)) == move.blow(*posed)
        shared += like != target
    for move in pair.powers(hostile=True):
        real = move.contest(move.check(*posed), posed[0], posed[2])
        assert rules.traits.contest(move, actor, target, PLAIN_CARD, 0, PLAIN_CARD) == real
        part = move.follows(HIT, hurt=False)
        ways = branches.branches(posed[0], lambda table, p=part: p.rule(table, *posed[1:]))
        number = rules.parts.number((move, HIT, False), part)
        ours = rules.changes.changed(number, actor, target, PLAIN_CARD, 0, PLAIN_CARD)
        assert ours == rules.changes.as_changes(ways, actor, target)
    return shared


@pytest.mark.parametrize("game", ["swade", "deluxe"])
def test_against_every_built_in_foe(game):
    gm = Player()
    gm(f"set game {game}", *HEROES, *(f"new extra Foe{n}: {e}" for n, e in enumerate(WARDED)))
    rules = CompiledRules(sides.setting_of(gm.world))
    blocks = [each for each in starters.stocked("").state.library.values() if not each.vehicle]
    blocks += [each.block for each in gm.world.present if each.side == "foe"]
    foes = [rules.states.kind_of(Combatant(id="", name="", side="foe", block=e)) for e in blocks]
    heroes = map(rules.states.kind_of, gm.world.heroes)
    assert sum(assert_the_same(rules, hero, foe) for hero in heroes for foe in foes) > len(foes)
