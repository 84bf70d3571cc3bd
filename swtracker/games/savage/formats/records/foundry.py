"""Actors from Foundry's `swade` system and their items, in its old and new layouts."""

import re
from collections.abc import Iterator

from swtracker.core.refusal import Refused
from swtracker.core.wording import counted, listed, quoted
from swtracker.games.savage.dice.traits import ATTRIBUTES, D6, Die
from swtracker.games.savage.formats.reader import features
from swtracker.games.savage.formats.reader.features import LISTS
from swtracker.games.savage.formats.reader.literal import seal
from swtracker.games.savage.formats.reader.pieces import Field, field
from swtracker.games.savage.formats.reader.vocabulary import key_of, skill_named
from swtracker.games.savage.formats.records import equipment
from swtracker.games.savage.formats.records.foundry_effects import Effects, in_use, system
from swtracker.games.savage.formats.records.node import Node
from swtracker.games.savage.rules.languages import english
from swtracker.games.savage.stats import abilities
from swtracker.games.savage.stats.armor import PARTS

_NOTES = ("details.biography.value", "details.appearance", "details.notes", "description")
_INITIATIVE = {
    "hasQuick": ("edge", "Quick"),
    "hasLevelHeaded": ("edge", "Level Headed"),
    "hasImpLevelHeaded": ("edge", "Improved Level Headed"),
    "hasHesitant": ("hindrance", "Hesitant"),
}
_UNSKILLED = ("unskilled attempt", "unskilled", "untrained")


def is_actor(record: Node) -> bool:
    data = system(record)
    return data["attributes.agility.die"].given or (record["type"].word == "vehicle" and bool(data))


def fields(actor: Node) -> Iterator[Field]:
    if actor["name"].text.startswith("#[CF_"):
        raise Refused("it is a folder's placeholder, not a character")
    return _Actor(actor).fields()


class _Actor:
    def __init__(self, actor: Node) -> None:
        self.actor = actor
        self.data = system(actor)
        self.effects = Effects(actor)
        self.items = actor["items"].children()
        self.skills = skills_of(self.effects, self.items)

    def fields(self) -> Iterator[Field]:
        wild_card = self.data["wildcard"]
        is_hero = self.actor["type"].word == "character"
        yield field("wild_card", bool(wild_card) if wild_card.given else is_hero)
        for name, die in self.skills.items():
            yield field("skills", f"{skill_named(name) or seal(name)} {die}")
        for item in self.items:
            if (name := item["name"].text) and item["type"].word != "skill":
                yield from item_fields(self.effects, name, item["type"].word, system(item))
        if nameless := sum(not item["name"].text for item in self.items):
            yield field("warning", f"Left out, for want of a name: {counted(nameless, 'item')}")
        if self.actor["type"].word == "vehicle":
            yield from self._vehicle()
        else:
            yield from self._attributes()
            yield from self._movement()
            yield from self._defences()
            yield from self._flagged()
            yield from self._power_points()
        yield from self._remarks()

    def _figure(self, path: str, otherwise: int = 0) -> int:
        return self.effects.number(path, self.data[path].number(otherwise))

    def _attributes(self) -> Iterator[Field]:
        for name in ATTRIBUTES:
            path = f"attributes.{name}"
            if self.data[f"{path}.die.sides"].number():
                animal = self.effects.flag(f"{path}.animal", self.data[f"{path}.animal"])
                yield field("attributes", f"{name} {self._die(name)}{' (A)' if animal else ''}")

    def _movement(self) -> Iterator[Field]:
        old_pace = self.data["stats.speed.value"].number(6)
        old_die = self.data["stats.speed.sprintDie"].text.rpartition("d")[2]
        sides = self.data["stats.speed.runningDie"].number(Node(old_die).number(6))
        bonus = self.data["stats.speed.runningMod"].number()
        base = self.data["pace.base"].text or "ground"
        pace = self.effects.number("pace", self._figure(f"pace.{base}", old_pace))
        pace = max(self.effects.number("stats.speed.value", pace), 0)
        running = die_of(
            self.effects.number("stats.speed.runningDie", self._figure("pace.running.die", sides)),
            self.effects.number("stats.speed.runningMod", self._figure("pace.running.mod", bonus)),
        )
        if running != D6:
            yield field("running", running)
        others = [
            mode if mode == base else f"{mode} {self._figure(f'pace.{mode}')}"
            for mode in ("ground", "fly", "swim", "burrow")
            if self._figure(f"pace.{mode}") and not mode == base == "ground"
        ]
        yield field("pace", f"{pace} ({', '.join(others)})" if others else pace)

    def _defences(self) -> Iterator[Field]:
        yield field("size", self._figure("stats.size"))
        derived = []
        parry = self.data["stats.parry.value"].number()
        if self.data["details.autoCalcParry"] or not parry:
            parry = self._parry()
            derived.append("Parry")
        yield field("parry", max(self._changed("stats.parry", parry), 0))

        stored = self.data["stats.toughness.value"]
        if self.data["details.autoCalcToughness"] or not stored.number():
            armor, body = self._armor(), self._body()
            derived.append("Toughness")
        else:
            printed = re.search(r"\(\+?(\d{1,3})\)", stored.text)
            armor = int(printed[1]) if printed else self.data["stats.toughness.armor"].number()
            body = stored.number() - armor
        armor = max(self.effects.number("stats.toughness.armor", armor), 0)
        toughness = max(self._changed("stats.toughness", body), 1) + armor
        yield field("toughness", f"{toughness} ({armor})")
        if derived:
            yield field("warning", f"Derived from Traits, gear and effects: {listed(derived)}")

    def _changed(self, path: str, value: int) -> int:
        return self.effects.number(f"{path}.value", value) + self.effects.number(
            f"{path}.modifier", 0
        )

    def _used(self, *kinds: str) -> list[Node]:
        return [system(item) for item in self.items if item["type"].word in kinds and in_use(item)]

    def _worn(self) -> list[Node]:
        return [
            piece
            for piece in self._used("armor")
            if piece["locations.torso"] or not piece["locations"].given
        ]

    def _parry(self) -> int:
        fighting = self.skills.get("Fighting")
        held = sum(item["parry"].number() for item in self._used("shield", "weapon"))
        return 2 + (fighting.half if fighting else 0) + held

    def _body(self) -> int:
        vigor = self._die("vigor")
        worn = sum(piece["toughness"].number() for piece in self._worn())
        return 2 + vigor.sides // 2 + max(vigor.bonus, 0) // 2 + self._figure("stats.size") + worn

    def _armor(self) -> int:
        natural = sum(piece["armor"].number() for piece in self._worn() if piece["isNaturalArmor"])
        layers = [piece["armor"].number() for piece in self._worn() if not piece["isNaturalArmor"]]
        best, second, *_ = [*sorted(layers, reverse=True), 0, 0]
        return best + second // 2 + natural

    def _flagged(self) -> Iterator[Field]:
        """Features that are only ticked on the sheet, with no item of their own."""
        ticked = [
            feature
            for flag, feature in _INITIATIVE.items()
            if self.effects.flag(f"initiative.{flag}", self.data[f"initiative.{flag}"])
        ]
        if any(piece["isHeavyArmor"] for piece in self._worn()):
            ticked.insert(0, ("ability", "Heavy Armor"))
        had = [item["name"].text for item in self.items if item["type"].word in LISTS]
        for key, name in ticked:
            if all(abilities.find(each) is not abilities.find(name) for each in had):
                yield field(key, "", name)

    def _power_points(self) -> Iterator[Field]:
        stored = self.data["powerPoints"].value
        names = stored if isinstance(stored, dict) else {}
        pools = {name: self._figure(f"powerPoints.{name}.max") for name in names}
        pools = {name: points for name, points in pools.items() if points > 0}
        yield field("power_points", max([self._figure("powerPoints.max"), *pools.values(), 0]))
        if len(pools) > 1:
            for name, points in pools.items():
                yield field("figure", points, f"{name.title()} pool")

    def _vehicle(self) -> Iterator[Field]:
        speed, crew = self.data["topspeed"], self.data["crew.required"]
        yield field("size", self.data["size"].number())
        yield field("toughness", self.data["toughness.total"].number() or "—")
        yield field("armor", self.data["toughness.armor"].number())
        yield field("handling", self.data["handling"].number())
        yield field("top_speed", speed["value"].number(speed.number()))
        yield field("crew", (crew["max"] or crew).text)

    def _remarks(self) -> Iterator[Field]:
        for path in _NOTES:
            if text := self.data[path].prose:
                yield field("note", text)
        if species := self.data["details.species.name"].text:
            yield field("figure", species, "Ancestry")
        if advances := self.data["advances.value"].number():
            yield field("figure", advances, "Advances")
        if formulas := listed(map(quoted, self.effects.formulas)):
            yield field("warning", f"Effects that are no plain number are not counted: {formulas}")
        for stat in self.data["additionalStats"].children():
            if stat["label"].text and stat["value"].text:
                yield field("figure", stat["value"].text, stat["label"].text)

    def _die(self, attribute: str) -> Die:
        path = f"attributes.{attribute}.die"
        return die_of(self._figure(f"{path}.sides", 6), self._figure(f"{path}.modifier"))


def die_of(sides: int, bonus: int) -> Die:
    """Foundry counts on past d12 in sides: its d16 is d12+2."""
    return Die.of(min(max(sides - sides % 2, 4), 12), bonus + max(sides - 12, 0) // 2)


def skills_of(effects: Effects, items: list[Node]) -> dict[str, Die]:
    """Under their English names, if the actor was made in another language."""
    skills = {each["name"].text: system(each) for each in items if each["type"].word == "skill"}
    translated = sum(bool(english(name, "skills")) for name in skills) > len(skills) / 2
    found = {}
    for name, skill in skills.items():
        sides, bonus = (
            effects.number(f"@Skill{{{name}}}[{path}]", skill[path].number())
            for path in ("die.sides", "die.modifier")
        )
        if name and name.casefold() not in _UNSKILLED:
            meant = english(name, "skills") if translated else None
            found[meant or skill_named(name) or name] = die_of(sides, bonus)
    return found


def item_fields(effects: Effects, name: str, kind: str, item: Node) -> Iterator[Field]:
    text = item["description"].prose
    if kind in features.LISTS:
        if kind == "hindrance" and not re.search(r"(?i)\((?:major|minor)", name):
            severity = item["severity"].text
            major = severity == "major" or (severity != "minor" and item["major"])
            name += " (Major)" if major else ""
        yield field(kind, text, name)
    elif kind == "weapon":
        yield _weapon(effects, name, item)
    elif kind == "power":
        yield equipment.power(name, item, item["pp"], text)
    elif kind == "ancestry":
        yield field("figure", name, "Ancestry")
    elif kind == "action":
        yield field("note", f"{name}: {text}".rstrip(": "))
    else:
        yield equipment.item(item, name, [part for part in PARTS if item[f"locations.{part}"]])
        # Anything that has no item of its own gets written into a piece of gear.
        if key_of(name) and text:
            yield field("note", f"{name}: {text}")


def _weapon(effects: Effects, name: str, item: Node) -> Field:
    changed = {
        "damage": effects.text(f"@Weapon{{{name}}}[damage]", item["damage"].text),
        "ap": effects.number(f"@Weapon{{{name}}}[ap]", item["ap"].number()),
    }
    skill = (item["actions.trait"] or item["actions.skill"]).text
    return equipment.weapon(
        name,
        Node((item.value if isinstance(item.value, dict) else {}) | changed),
        "Heavy Weapon" if item["isHeavyWeapon"] else "",
        skill and f"Skill {english(skill, 'skills') or skill_named(skill) or seal(skill)}",
        bonus=effects.text(f"@Weapon{{{name}}}[actions.dmgMod]", item["actions.dmgMod"].text),
    )
