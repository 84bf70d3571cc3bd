"""A trial of one rule: a few lines played by two stand-ins, with the rule and without it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from swtracker.app import grammar
from swtracker.app.campaign import Campaign, blank
from swtracker.app.savage.library_sources import savage_world
from swtracker.app.session import Session
from swtracker.core.names import as_typed
from swtracker.core.refusal import Refused
from swtracker.core.wording import sentence
from swtracker.games.savage.dice.traits import ATTRIBUTES
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.statblock import Feature, Power, StatBlock
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.kinds import ActionRule, Option, selectors_of
from swtracker.games.savage.rules.predicates import SUBJECTS, Compound
from swtracker.games.savage.rules.rows import RuleRow, WeaponRow
from swtracker.games.savage.stats import abilities, gear, stats
from swtracker.games.savage.views.sentences import words

HERO, FOE = "Hero", "Foe"
_BLOCK = (
    "Attributes: Agility d8, Smarts d8, Spirit d8, Strength d8, Vigor d8; "
    "Skills: Fighting d8, Shooting d8, Taunt d8, Spellcasting d10; Power Points: 20; "
    "Gear: sword (Str+d6), pistol (Range 12/24/48, Damage 2d6)"
)
_MOST_ANSWERS, _MOST_SEEDS = 8, 10
_BRIEF = 4
"""The lines of a log that is taken in at a glance."""
_LINES = {
    "A melee attack": ["attack Hero Foe with sword"],
    "A ranged attack": ["attack Hero Foe with pistol"],
    "Being attacked": ["attack Foe Hero with sword"],
    "Being shot at": ["attack Foe Hero with pistol"],
    "A Fear check": ["fear Hero terror"],
    "Taking a Wound": ["hit Hero 11"],
    "Recovering from Shaken": ["status Hero +shaken", "unshake Hero"],
    "A Test": ["test Hero Foe Taunt"],
    "Being Tested": ["test Foe Hero Taunt"],
    "A round": ["deal", "next", "next"],
}
_FOR = {
    "A ranged attack": ("attack:ranged", "attack:missile", "damage:ranged", "shots"),
    "A melee attack": ("attack", "damage", "hit", "missed", "ap", "raise-die"),
    "Being attacked": ("parry", "toughness", "armor"),
    "A Fear check": ("fear", "frightened"),
    "Taking a Wound": ("soak", "harmed", "incapacitat", "hardy"),
    "Recovering from Shaken": ("recover",),
    "A Test": ("test",),
    "Being Tested": ("resist",),
    "A round": ("turn", "round", "cards", "quick", "hesitant", "sighted", "joker"),
}
"""The selectors, events and flags that each trial would show, by how they start."""
_TURNED = {
    "A melee attack": "Being attacked",
    "A ranged attack": "Being shot at",
    "A Test": "Being Tested",
}
_FIGURES: dict[str, Callable[[Combatant, World], object]] = {
    "Pace": stats.pace,
    "Parry": stats.parry,
    "Toughness": stats.toughness_text,
}


class Circumstance(NamedTuple):
    """Something that the rule asks about, with the line or the word that makes it so."""

    label: str
    line: str = ""
    word: str = ""
    usual: bool = True


class Outcome(NamedTuple):
    events: list[tuple[str, str]]
    """Each with its working."""
    figures: dict[str, str]


class Trial(Struct):
    world: World
    row: RuleRow

    def kinds(self) -> dict[str, list[str]]:
        """What can be tried, with its lines. The likeliest to show the rule comes first."""
        row, name = self.row, as_typed(self.row.name)
        own = {
            "power": [
                f"cast Hero {name} on {HERO if getattr(row, 'aim', '') == 'friend' else FOE}"
            ],
            "weapon": [f"attack Hero Foe with {name}"],
            "skill": [f'roll Hero "{name.strip(chr(34))}"'],
            "table": [f"table roll {name} for Hero"],
            "deck": [f"deck draw {name} Hero"],
        }
        found = {row.name: own[row.section]} if row.section in own else {}
        for rule in row.rules:
            if isinstance(rule, ActionRule):
                on = " on Foe" if rule.other == "foe" else ""
                found[f"Using {rule.label or row.name}"] = [
                    f"use Hero {as_typed(rule.label or row.name)}{on}"
                ]
            turned = rule.to == "attackers" or "self:target" in rule.when
            for selector in selectors_of(rule):
                kind = next((each for each in _FOR if selector.startswith(_FOR[each])), "")
                if kind:
                    kind = _TURNED.get(kind, kind) if turned else kind
                    found[kind] = _LINES[kind]
                elif selector.startswith(("trait", "skill", "linked:", "die", "action")):
                    trait = words.name_in(
                        self.world.rulebook, "skill", selector.partition(":")[2] or "notice"
                    )
                    found[f"A roll of {trait}"] = [f'roll Hero "{trait}"']
        return found | _LINES

    def circumstances(self) -> list[Circumstance]:
        book, found = self.world.rulebook, {}
        for fact, usual in _facts([each.when for each in self.row.rules]):
            subject, _, about = fact.partition(":")
            who = HERO if subject == "self" else FOE
            label = f"{who} {words.about_text(book, about)}"
            if subject in SUBJECTS and about in book.statuses:
                found[fact] = Circumstance(label, f"status {who} +{about}", usual=usual)
            elif subject in SUBJECTS and about in ("wounds", "fatigue"):
                found[fact] = Circumstance(label, f"{about} {who} 1", usual=usual)
            elif fact in ("attack:wild", "attack:drop"):
                found[fact] = Circumstance(
                    sentence(words.fact_text(book, fact)), word=about, usual=False
                )
        for option in (each for each in self.row.rules if isinstance(each, Option)):
            if not option.automatic and self.row.section != "power":
                word = option.id if option.is_switch else f"{option.id} {option.picks[-1].word}"
                found[option.id] = Circumstance(f"With {option.label}", word=word)
        return list(found.values())[:6]

    def run(
        self, lines: Sequence[str], given: Sequence[Circumstance], number: int
    ) -> tuple[Outcome, Outcome | None]:
        """With the rule, and without if that can be tried. The dice are picked to show it."""
        comparable = self.row.section in (*abilities.SECTIONS.values(), "status", "setting", "gear")
        set_up = [each.line for each in given if each.line]
        chosen = [*lines[:-1], " ".join([lines[-1], *(each.word for each in given)])]
        plain = [each.word for each in given if each.word in ("wild", "drop")]
        usual = [*lines[:-1], " ".join([lines[-1], *plain])]
        ours, theirs = self._stage(set_up, True), self._stage(set_up, False)
        tried = []
        for seed in range(number * _MOST_SEEDS, (number + 1) * _MOST_SEEDS):
            having = _played(ours.but(seed=seed), chosen)
            lacking = _played(theirs.but(seed=seed), usual) if comparable else None
            shows = having.events != lacking.events if lacking else self._shows(having)
            tried.append((not shows, len(having.events), having, lacking))
            if shows and len(having.events) <= _BRIEF:
                break
        return min(tried, key=lambda each: each[:2])[2:]

    def _shows(self, outcome: Outcome) -> bool:
        return len(outcome.events) > 1 and self.row.name in str(outcome.events)

    def _stage(self, lines: Sequence[str], having: bool) -> Campaign:
        row, fields = self.row, {name: getattr(self.world, name) for name in World.RULE_FIELDS}
        if row.section == "setting":
            fields["rules"] = (
                *(each for each in self.world.rules if each != row.id),
                *([row.id] if having else []),
            )
        session = Session(
            blank("Trial", 0).but(state=World(**fields, dice="app").but(library=self.world.library))
        )
        _play(
            session,
            [
                f"new hero {HERO}: {_BLOCK}",
                f"new wildcard {FOE}: {_BLOCK}",
                "benny gm 0",
                "benny Foe 0",
            ],
        )
        world = savage_world(session.campaign)
        hero = world.heroes[0]
        if having:
            hero = hero.but(block=_with_row(hero.block, row))
            session.campaign = session.campaign.but(
                state=world.but(cast={**world.cast, hero.id: hero})
            )
        if having and row.section == "status":
            lines = [*lines, f"status Hero +{row.id}"]
        _play(session, lines)
        return session.campaign


def _with_row(block: StatBlock, row: RuleRow) -> StatBlock:
    for field, section in abilities.SECTIONS.items():
        if section == row.section:
            return block.but(**{field: (Feature(name=row.name),)})
    if isinstance(row, WeaponRow):
        return block.but(weapons=(gear.weapon_of(row),))
    if row.section == "gear":
        weapons = tuple(each.but(notes=row.name) for each in block.weapons)
        return block.but(weapons=weapons, gear=(row.name,))
    if row.section == "skill":
        return block.but(skills={**block.skills, row.name: block.skills["Fighting"]})
    return block.but(powers=(Power(name=row.name),)) if row.section == "power" else block


def _facts(predicate: Any, holds: bool = True) -> Iterator[tuple[str, bool]]:
    """Each fact that is asked about, and whether the rule wants it to be so."""
    if isinstance(predicate, str):
        yield predicate, holds
    elif isinstance(predicate, Compound):
        yield from _facts([predicate.any, predicate.all, predicate.fact or ()], holds)
        yield from _facts(predicate.none, not holds)
    else:
        for each in predicate:
            yield from _facts(each, holds)


def _play(session: Session, lines: Iterable[str]) -> list[tuple[str, str]]:
    """Whatever is asked gets its first answer, and the stand-in's offers are taken up."""

    def enter(line: str) -> None:
        session.run(grammar.parse(line, session.campaign))

    found: list[tuple[str, str]] = []
    for line in lines:
        before = len(_logged(session))
        try:
            enter(line)
            for _ in range(_MOST_ANSWERS):
                if prompt := session.campaign.prompt:
                    enter(prompt.choices[0].word if prompt.choices else "auto")
                elif offers := _offers(session.campaign):
                    enter(f"accept {offers[0]}")
        except Refused as refusal:
            return [*found, *_logged(session)[before:], (str(refusal), "")]
        found += _logged(session)[before:]
    return found


def _offers(campaign: Campaign) -> list[str]:
    offers = (each for each in campaign.marks if each.offer)
    return [each.kind for each in offers if campaign.game.name_of(campaign.state, each.who) == HERO]


def _logged(session: Session) -> list[tuple[str, str]]:
    return [(each.text, each.working) for page in session.campaign.log for each in page.events]


def _played(campaign: Campaign, lines: Sequence[str]) -> Outcome:
    world = savage_world(campaign)
    hero = next(each for each in world.cast.values() if each.side == "hero")
    figures = {name: str(figure(hero, world)) for name, figure in _FIGURES.items()}
    figures |= {each.title(): str(stats.attribute(hero, each, world)) for each in ATTRIBUTES}
    return Outcome(_play(Session(campaign), lines), figures)
