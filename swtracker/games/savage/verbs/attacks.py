"""Lines for attacks, and for offers."""

from itertools import cycle
from typing import get_args

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.names import matching, typed_name
from swtracker.core.refusal import Refused
from swtracker.core.wording import quoted
from swtracker.core.words import MOST, Words
from swtracker.games.savage.actions.attacks import reloading, special, squad, suppression, swarming
from swtracker.games.savage.actions.attacks.attack import Attack
from swtracker.games.savage.actions.attacks.cover import Cover, TakeCover
from swtracker.games.savage.actions.attacks.declaration import Declaration
from swtracker.games.savage.combat import offers
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.fight import Row, Share
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.editions import EDITIONS
from swtracker.games.savage.rules.kinds import ON, Option
from swtracker.games.savage.rules.rulebook import rulebook
from swtracker.games.savage.stats import weapons
from swtracker.games.savage.verbs import who


def _weapon(words: Words, world: World, attacker: Combatant) -> str:
    """For someone with no weapons entered, any of their gear is a weapon of the usual sort."""
    carried = {each.name: each.name for each in weapons.carried(attacker, world)}
    query = typed_name(words, carried, "a weapon")
    own = {each.name: each.name for each in attacker.block.weapons}
    found = matching(query, own) or matching(query, carried)
    if not found and matching(query, {item: item for item in attacker.block.gear}):
        if own:
            raise Refused(f"{attacker.name}'s {quoted(query)} has no damage entered")
        return ""
    return who.only(query, found, carried, f"{attacker.name} has no weapon called {quoted(query)}")


def read_option(words: Words, world: World, options: dict[str, str]) -> bool:
    """Add the next option, if that is what comes next."""
    known = world.rulebook.options
    if word := words.once(known):
        if value := read_value(words, known[word]):
            options[word] = value
        return True
    for game in EDITIONS if words.peek()[:1].isalpha() and not words.at_roll() else ():
        if option := rulebook(game).options.get(words.peek()):
            raise Refused(f"{option.label} is not an option in this campaign's edition")
    return False


def _targets(words: Words, world: World) -> tuple[str, ...]:
    """A name may come twice, to take two dice."""
    found: list[str] = []
    while not found or words.flag(","):
        if who.everyone(words, world):
            found += who.standing(words, world)
        else:
            found.append(who.individual(words, world))
    return tuple(found)


def read_attack(words: Words, world: World) -> Attack:
    whole = who.everyone(words, world)
    attacker = who.standing(words, world)[0] if whole else who.individual(words, world)
    attack = _declared(words, world, attacker)
    roll = words.roll()
    modifier = _within_reason(attack.modifier + roll.modifier)
    return attack.but(modifier=modifier, roll=roll.but(modifier=0), squad=whole)


def _within_reason(modifier: int) -> int:
    return min(max(modifier, -99), 99)


def _declared(words: Words, world: World, attacker: str) -> Attack:
    """The targets, and all that follows them up to the roll."""
    targets = _targets(words, world)
    options: dict[str, str] = {}
    weapon, modifier, damage = "", 0, 0
    near: tuple[str, ...] = ()
    while True:
        if words.once(["with"]):
            weapon = _weapon(words, world, world.cast[attacker])
        elif words.flag("damage"):
            damage += words.number("the damage modifier", -99, 99)
        elif words.flag("near"):
            near += who.individuals(words, world)
        elif words.at_signed():
            modifier += words.modifier()
        elif not read_option(words, world, options):
            break
    return Attack(
        who=attacker,
        targets=targets,
        weapon=weapon,
        options=options,
        modifier=_within_reason(modifier),
        damage_modifier=_within_reason(damage),
        bystanders=near,
    )


def _attack(words: Words, world: World) -> Command:
    first_words = {each.name.split()[0].casefold() for each in world.present}
    if words.peek() in first_words:
        return read_attack(words, world)
    if words.flag("again"):
        row = _squad(words, world)
        if not (shares := squad.remembered(world, row)):
            raise Refused(f"{world.row_name(row)} has no attack left to repeat")
        return squad.SquadAttack(row=row.id, shares=shares, roll=words.roll())
    return _squad_attack(words, world) if words.at_number() else read_attack(words, world)


def _squad(words: Words, world: World) -> Row:
    """Never one of its members, so that a number after its name is left for the roll."""
    names = {key: world.row_name(row) for key, row in world.fight.rows.items()}
    return world.fight.rows[who.pick(words, names, "a squad", "No squad is called")]


def _squad_attack(words: Words, world: World) -> Command:
    count = words.number("the number of attackers", 1)
    row = _squad(words, world)
    shares: squad.Shares = ()
    near: tuple[str, ...] = ()
    while True:
        spare = squad.unassigned(world, row, shares)
        if count > len(spare):
            left = len(spare) or "none"
            raise Refused(f"{world.row_name(row)} has {left} left to act this round, not {count}")
        attack = _declared(words, world, spare[0])
        options = {"gang": "0", **attack.options} if "gang" in words.used else attack.options
        for member, target in zip(spare[:count], cycle(attack.targets), strict=False):
            share = Share(
                members=(member,),
                target=target,
                weapon=attack.weapon,
                options=options,
                modifier=attack.modifier,
                damage_modifier=attack.damage_modifier,
            )
            shares = squad.sending(shares, share)
        near += attack.bystanders
        if not words.flag("and"):
            return squad.SquadAttack(row=row.id, shares=shares, roll=words.roll(), bystanders=near)
        words.used.clear()
        count = words.number("the number of attackers", 1)


def _loaded(words: Words, world: World) -> tuple[str, str]:
    """Whose weapon, and its name if one is given."""
    owner = world.cast[who.individual(words, world, last=True)]
    words.expect(each.name for each in owner.block.weapons if weapons.capacity(each))
    return owner.id, "" if words.done else who.weapon(words, owner).name


def _load(words: Words, world: World) -> Command:
    if who.everyone(words, world):
        return reloading.Load(whom=tuple(who.standing(words, world)))
    return reloading.command(world, *_loaded(words, world))


def _reload(words: Words, world: World) -> Command:
    owner, weapon = _loaded(words, world)
    relative = words.at_signed()
    shots = None if words.done else words.number("the shots", -MOST if relative else 0)
    return special.Reload(who=owner, weapon=weapon, shots=shots, relative=relative)


def _withdraw(words: Words, world: World) -> Command:
    leaving = who.individual(words, world)
    words.flag("from")
    return special.Withdraw(who=leaving, foes=who.individuals(words, world, last=True))


def _swarm(words: Words, world: World) -> Command:
    swarm = who.individual(words, world)
    return swarming.Engulf(who=swarm, targets=who.individuals(words, world, last=True))


def _smash(words: Words, world: World) -> Command:
    attacker = world.cast[who.individual(words, world)]
    toughness = words.number("the object's Toughness")
    weapon = _weapon(words, world, attacker) if words.flag("with") else ""
    frees = who.individual(words, world) if words.flag("freeing") else ""
    return special.Smash(
        who=attacker.id, toughness=toughness, weapon=weapon, frees=frees, roll=words.roll()
    )


def _accept(words: Words, world: World) -> Command:
    which = words.among((*offers.KINDS, *world.rulebook.offer_kinds)) or ""
    number = words.number("which offer", 1, 99) if words.flag("number") else 0
    named = not (words.done or words.at_roll() or words.at_signed())
    whom = who.individual(words, world, last=which == "fanatic") if named else ""
    return offers.Accept(which=which, who=whom, number=number, roll=words.roll())


def read_value(words: Words, option: Option) -> str:
    if option.is_switch:
        return ON
    if option.id in ("gang", "allies") and not words.done:
        count = min(words.number(option.label, 0, 99), len(option.picks))
        return str(count) if count else ""
    return words.one_of(each.word for each in option.picks)


def _suppress(words: Words, world: World) -> Command:
    attack = read_attack(words, world)
    if attack.squad or attack.bystanders:
        raise Refused("Suppressive Fire is one shooter's, and everyone under it is a target")
    fields = {name: getattr(attack, name) for name in (*Declaration.model_fields, "roll")}
    return suppression.Suppress(**fields)


def _cover(words: Words, world: World) -> Command:
    return TakeCover(whom=who.individuals(words, world), cover=words.one_of(get_args(Cover)))


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "attack [all] WHO TARGET[, TARGET…] [with WEAPON] [OPTION…] [damage ±N] [near WHO] [ROLL]",
        "Attack, through to damage and Soak. `all` before a squad's name sends each member",
        _attack,
    ),
    Verb(
        "attack N SQUAD TARGET [with WEAPON] [OPTION…] [and N TARGET…] [ROLL], "
        "attack again SQUAD [ROLL]",
        "The next N of a squad who have not acted, with Gang Up counted; or all, as they last did",
        _attack,
    ),
    Verb(
        "suppress WHO TARGET[, TARGET…] [with WEAPON] [rof N] [OPTION…] [ROLL]",
        "Suppressive Fire on all under a template. Name first those who should be hit",
        _suppress,
    ),
    Verb("cover WHO[, WHO…] none|light|medium|heavy|total", "Cover that they keep", _cover),
    Verb(
        "light normal|dim|dark|pitch",
        "Set the light for the whole scene",
        lambda words, _: special.SetLight(light=words.one_of(special.LIGHTS)),
    ),
    Verb("load [all] WHO [WEAPON]", "Spend an action on reloading", _load),
    Verb("reload WHO [WEAPON [N|+N|-N]]", "Fill a weapon at once, or say what it holds", _reload),
    Verb("withdraw WHO from FOE[, FOE…]", "Leave a melee; each foe gets a free attack", _withdraw),
    Verb("swarm WHO TARGET[, TARGET…]", "A Swarm's damage to all in its template", _swarm),
    Verb(
        "smash WHO TOUGHNESS [with WEAPON] [freeing WHO] [ROLL]",
        "Try to break an object, or someone's bonds",
        _smash,
    ),
    Verb("finish WHO", "Kill a helpless victim", who.alone(special.Finish)),
    Verb("accept [KIND] [number N] [WHO] [ROLL]", "Take up an offer of the last action", _accept),
)
