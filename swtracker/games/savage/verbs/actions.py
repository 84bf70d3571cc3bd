"""Lines for Tests, Support, grapples, stances and timed effects."""

from functools import partial

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import Words
from swtracker.games.savage.actions import (
    effects,
    grappling,
    heroics,
    opposed,
    own_actions,
    pushing,
    stances,
    tests,
    triggers,
)
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.verbs import who
from swtracker.games.savage.verbs.attacks import read_option
from swtracker.games.savage.verbs.rolls import both_rolls

_GANGING = ("gang", "allies")


def _test(words: Words, world: World) -> Command:
    tester = who.individual(words, world)
    target, *others = who.individuals(words, world)
    trait = who.trait(words, world.cast[tester])
    outcome = words.among(tests.OUTCOMES)
    dice = words.number("the dice", 1, 6) if words.flag("dice") else 1
    roll, against = both_rolls(words)
    return tests.TestFoe(
        who=tester,
        target=target,
        trait=trait,
        others=tuple(others),
        outcome=outcome,
        dice=dice,
        roll=roll,
        against=against,
    )


def _oppose(words: Words, world: World) -> Command:
    actor = who.individual(words, world)
    trait = who.trait(words, world.cast[actor])
    defender = who.individual(words, world)
    same = words.done or words.at_roll() or words.at_signed() or words.peek() == "vs"
    theirs = trait if same else who.trait(words, world.cast[defender])
    roll, against = both_rolls(words)
    return opposed.Oppose(
        who=actor, trait=trait, defender=defender, defender_trait=theirs, roll=roll, against=against
    )


def _support(words: Words, world: World) -> Command:
    helper = who.individual(words, world)
    ally, *others = who.individuals(words, world)
    theirs = who.trait(words, world.cast[ally])
    trait = who.trait(words, world.cast[helper]) if words.flag("with") else theirs
    return opposed.Support(
        who=helper,
        trait=trait,
        ally=ally,
        ally_trait=theirs,
        roll=words.roll(),
        others=tuple(others),
    )


def _struggle(command: type[grappling.Crush | pushing.Push], words: Words, world: World) -> Command:
    actor, target = who.individual(words, world), who.individual(words, world)
    roll, against = both_rolls(words)
    return command(who=actor, target=target, roll=roll, against=against)


def _grapple(words: Words, world: World) -> Command:
    actor, target = who.individual(words, world), who.individual(words, world)
    options: dict[str, str] = {}
    while words.peek() in _GANGING and read_option(words, world, options):
        pass
    words.expect(_GANGING)
    roll, against = both_rolls(words)
    return grappling.Grapple(who=actor, target=target, options=options, roll=roll, against=against)


def _escape(words: Words, world: World) -> Command:
    victim = who.individual(words, world)
    trait = words.among(grappling.ESCAPES[world.edition.grapple]) or ""
    roll, against = both_rolls(words)
    return grappling.Escape(who=victim, trait=trait, roll=roll, against=against)


def _use(words: Words, world: World) -> Command:
    owner = world.cast[who.individual(words, world)]
    names = {name: name for name in own_actions.names(world, owner)}
    query = typed_name(words, names, "what to use")
    missing = f"{owner.name} has nothing called {quoted(query)} to use"
    name = who.only(query, matching(query, names), names, missing)
    targets = who.individuals(words, world) if words.flag("on") else ()
    match = own_actions.find(world, owner, name)
    trait = who.trait(words, owner) if match.rule.takes_trait and words.flag("for") else ""
    return own_actions.command(match, targets).but(trait=trait, roll=words.roll())


def _declare(words: Words, world: World) -> Command:
    actor = who.individual(words, world)
    return stances.Declare(who=actor, actions=words.number("the number of actions", 1, 99))


def _conviction(words: Words, world: World) -> Command:
    holder = who.individual(words, world)
    if words.flag("use"):
        return heroics.UseConviction(who=holder)
    relative = words.at_signed()
    return heroics.SetConviction(
        who=holder, relative=relative, count=words.number("a count", -99, 99)
    )


def read_effect(words: Words, world: World, found: dict[str, int]) -> bool:
    """Add the next `KIND [±N]`, if that is what comes next."""
    kinds = {kind.replace("_", "-"): kind for kind in effects.kinds(world)}
    kinds["traits"] = kinds.pop("trait")
    if word := words.once(kinds):
        kind = kinds[word]
        found[kind] = (
            words.number(f"the amount of {word}", -99, 99) if effects.takes_amount(kind) else 1
        )
    return bool(word)


def _effects(words: Words, world: World, bearer: Combatant) -> tuple[dict[str, int], str]:
    found: dict[str, int] = {}
    trait = ""
    while True:
        if words.once(["trait"]):
            trait = who.trait(words, bearer)
            found |= {"trait": words.number("a modifier", -99, 99)} if words.at_signed() else {}
        elif not read_effect(words, world, found):
            return found, trait


def _effect(words: Words, world: World) -> Command:
    whom = who.individuals(words, world)
    bearer = world.cast[whom[0]]
    if words.flag("off"):
        names = {each.name: each.name for each in bearer.effects}
        query = typed_name(words, names, "an effect", last=True)
        missing = f"{bearer.name} is not under {quoted(query)}"
        if len(whom) > 1:
            raise Refused("An effect is taken off one character at a time")
        name = who.only(query, matching(query, names), names, missing)
        return effects.RemoveEffect(who=bearer.id, name=name)
    name = words.take("a name for the effect")
    found, trait = _effects(words, world, bearer)
    effect = effects.AddEffect(whom=whom, name=name, effects=found, trait=trait)
    if words.flag("rounds"):
        return effect.but(until="rounds", rounds=words.number("the rounds", 1, 999))
    if words.flag("until"):
        return effect.but(until=words.one_of(each for each in effects.UNTIL if each != "rounds"))
    return effect


def _homebrew(words: Words, world: World) -> Command:
    found = who.anyone(words, world)
    bearer, alone = who.front(world, found), found in world.fight.row_of
    name = typed_name(words, {each.name: each.name for each in bearer.block.features}, "a name")
    amounts, trait = _effects(words, world, bearer)
    return effects.Homebrew(who=bearer.id, name=name, effects=amounts, trait=trait, alone=alone)


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "test WHO TARGET[, TARGET…] TRAIT [distracted|vulnerable] [dice N] [ROLL] [vs ROLL]",
        "A Test; in Deluxe, a Test of Will or a Trick",
        _test,
    ),
    Verb("oppose WHO TRAIT FOE [TRAIT] [ROLL] [vs ROLL]", "An opposed roll", _oppose),
    Verb(
        "support WHO ALLY[, ALLY…] TRAIT [with TRAIT] [ROLL]", "Help with an ally's Trait", _support
    ),
    Verb("grapple WHO TARGET [gang N] [allies N] [ROLL] [vs ROLL]", "Take hold of a foe", _grapple),
    Verb(
        "crush WHO TARGET [ROLL] [vs ROLL]",
        "Hurt a foe who is held",
        partial(_struggle, grappling.Crush),
    ),
    Verb("push WHO TARGET [ROLL] [vs ROLL]", "Push a foe back", partial(_struggle, pushing.Push)),
    Verb("escape WHO [TRAIT] [ROLL] [vs ROLL]", "Break free", _escape),
    Verb("release WHO", "A grappler lets go", who.alone(grappling.Release)),
    Verb("defend WHO", "Spend the turn on a higher Parry", who.alone(stances.Defend)),
    Verb(
        "fulldefense WHO [ROLL]",
        "Deluxe: a Fighting roll becomes their Parry",
        who.with_roll(stances.FullDefense),
        only="deluxe",
    ),
    Verb("aim WHO", "Spend the turn to steady the next shot", who.alone(stances.Aim)),
    Verb("run WHO", "Roll the running die, and take its penalty", who.alone(stances.Run)),
    Verb(
        "use WHO NAME [on WHO[, WHO…]] [for TRAIT] [ROLL]",
        "An action that an Edge or ability gives",
        _use,
    ),
    Verb("actions WHO N", "Declare how many actions this turn has", _declare),
    Verb(
        "tactics WHO [ROLL]",
        "Deluxe: a Tactician rolls for spare cards",
        who.with_roll(triggers.PlanBattle),
        only="deluxe",
    ),
    Verb("conviction WHO use|N|+N|-N", "Spend Conviction, or set its tokens", _conviction),
    Verb(
        "borrow WHO EDGE",
        "High Adventure: a Benny for the use of an Edge",
        lambda words, world: heroics.Borrow(who=who.individual(words, world), edge=words.rest()),
    ),
    Verb(
        "effect WHO[, WHO…] NAME [KIND ±N…] [trait TRAIT [±N]] [rounds N|until WHEN], "
        "effect WHO off NAME",
        "Put on a timed effect, or take one off",
        _effect,
    ),
    Verb(
        "homebrew WHO NAME [KIND ±N…] [trait TRAIT [±N]]",
        "Give an ability effects that the tracker applies",
        _homebrew,
    ),
)
