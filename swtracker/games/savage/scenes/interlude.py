"""Interludes: a card sets the theme of a story, and telling it earns a Benny."""

from collections.abc import Sequence
from typing import Any

from swtracker.core.cards import SUITS, Card
from swtracker.core.commands import Command
from swtracker.core.frozen import without
from swtracker.core.refusal import Refused
from swtracker.core.wording import listed
from swtracker.games.savage.combat import bennies, dealing
from swtracker.games.savage.combat.log import log
from swtracker.games.savage.model.scenes import Interlude, Tale
from swtracker.games.savage.model.world import Table, World
from swtracker.games.savage.scenes import tables
from swtracker.games.savage.scenes.hooks import SceneRules, change_scene, scene_changed
from swtracker.games.savage.scenes.participants import in_fight
from swtracker.games.savage.stats import scene_queries


def themes(world: World, card: Card) -> list[tuple[str, str, str]]:
    """Each suit, kind of story and theme that the card allows. A Joker allows any."""
    table = tables.INTERLUDES[world.game].themes
    suits = table if card.joker else [card.suit]
    return [(suit, story, theme) for suit in suits for story, theme in table[suit].items()]


class Rules(SceneRules[Interlude]):
    def begins(self, table: Table, key: str) -> None:
        if not table.state.fight.round:
            dealing.gather(table)

    def leaves(self, table: Table, key: str, whom: Sequence[str]) -> None:
        change_scene(
            table, key, tales=without(scene_queries.find(table.state, key, Interlude).tales, *whom)
        )

    def changed(self, table: Table, key: str) -> None:
        tales = scene_queries.find(table.state, key, Interlude).tales
        drawn = all(each.id in tales for each in table.state.heroes)
        change_scene(table, key, over=drawn and all(each.theme for each in tales.values()))

    def progress(self, world: World, scene: Interlude) -> str:
        return f"{sum(bool(each.theme) for each in scene.tales.values())} told"

    def entry(self, world: World, scene: Interlude) -> dict[str, Any]:
        return {
            world.cast[who].name: {"card": tale.card, "theme": tale.theme or None}
            for who, tale in scene.tales.items()
        }

    def named(self, scene: Interlude) -> Sequence[str]:
        return list(scene.tales)


RULES = Rules()


def _set_tale(table: Table, key: str, who: str, tale: Tale) -> None:
    change_scene(
        table, key, tales={**scene_queries.find(table.state, key, Interlude).tales, who: tale}
    )
    scene_changed(table, key)


class DrawTales(Command):
    """With nobody named, for each hero who has no card yet."""

    scene: str
    whom: tuple[str, ...] = ()
    card: Card | None = None

    def label(self, state: World) -> str:
        return "draw for the Interlude"

    def run(self, table: Table) -> None:
        world = table.state
        tales = scene_queries.find(world, self.scene, Interlude).tales
        whom = self.whom or [each.id for each in world.heroes if each.id not in tales]
        if not whom:
            raise Refused("There is no hero left to draw for")
        if self.card and len(whom) > 1:
            raise Refused("A card is for one storyteller; say whose it is")
        for who in whom:
            name = in_fight(world, who).name
            if who in tales:
                raise Refused(f"{name} has already drawn")
        rows = [world.fight.row_of[who] for who in whom]
        if self.card:
            table.state = world.but(deck=world.deck.taking(self.card))
        cards = [self.card] if self.card else dealing.typed_cards(table, rows)
        cards = cards or [dealing.draw(table, row.id) for row in rows]
        for who, card in zip(whom, cards, strict=True):
            self._give_card(table, who, card)

    def _give_card(self, table: Table, who: str, card: Card) -> None:
        options = listed((theme for _, _, theme in themes(table.state, card)), "or")
        log(
            table,
            "scene",
            "{who} draws the {card}",
            "Any theme" if card.joker else f"Of {options}",
            who=who,
            card=card.name,
        )
        _set_tale(table, self.scene, who, Tale(card=card))
        bonus = tables.INTERLUDES[table.state.game].joker_bennies
        if card.joker and bonus:
            for hero in table.state.heroes:
                bennies.give(table, hero.id, bonus)
            log(table, "scene", "Every hero gains a Benny", "A Joker in an Interlude")


class TellTale(Command):
    scene: str
    who: str
    story: str = ""
    suit: str = ""
    """The choice that a Joker allows."""

    def label(self, state: World) -> str:
        return f"{state.cast[self.who].name}'s story"

    def run(self, table: Table) -> None:
        world = table.state
        name = in_fight(world, self.who).name
        tale = scene_queries.find(world, self.scene, Interlude).tales.get(self.who)
        if tale is None or tale.theme:
            raise Refused(f"{name} has {'told their story' if tale else 'no card yet'}")
        if self.suit not in ("", tale.card.suit) and not tale.card.joker:
            raise Refused(f"{name} drew {SUITS[tale.card.suit]}; only a Joker picks the suit")
        fitting = [
            theme
            for suit, story, theme in themes(world, tale.card)
            if self.suit in ("", suit) and self.story in ("", story)
        ]
        if not fitting:
            raise Refused(f"This edition's Interludes have no {self.story} stories")
        theme = fitting[0] if len(fitting) == 1 else "their own choosing"
        bennies.give(table, self.who, tables.INTERLUDE_BENNIES)
        log(
            table,
            "scene",
            "{who} tells a story of {theme}, and gains a Benny",
            who=self.who,
            theme=theme,
        )
        _set_tale(table, self.scene, self.who, tale.but(theme=theme))
