"""An Interlude: each storyteller's card, and the themes that it offers."""

from collections.abc import Sequence

from swtracker.core.cards import SUITS, Card
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.scenes import Interlude
from swtracker.games.savage.scenes import interlude
from swtracker.games.savage.stats import scene_queries
from swtracker.ui.kit.grid import Line, Push
from swtracker.ui.kit.handlers import Act, Call
from swtracker.ui.kit.keys import ENTER
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.playing_card import PlayingCard, card_entries
from swtracker.ui.question import Option, Question
from swtracker.ui.savage.scenes import parts
from swtracker.ui.savage.scenes.panel import Start
from swtracker.ui.savage.selection import Selection

_COLUMNS = (("", 6), ("", 18), ("", 76))


class InterludePanel(parts.SheetPanel):
    asks_anywhere = False

    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        return [Entry("Start an Interlude", start(Interlude()))]

    @classmethod
    def question(cls, selection: Selection, key: str) -> Question | None:
        world = selection.world
        tales = scene_queries.find(world, key, Interlude).tales
        if world.fight.round or not world.heroes:
            return None
        for who, tale in tales.items():
            if not tale.theme:
                told = Option("It is told", interlude.TellTale(scene=key, who=who), ENTER)
                detail = f"The {tale.card.name}. Click a theme below to log it with the Benny."
                return Question(f"{world.cast[who].name} has a story to tell", detail, [told])
        draw = Option(
            "Draw for the rest" if tales else "Draw for everyone",
            interlude.DrawTales(scene=key),
            ENTER,
        )
        return Question("Who has a story?", "Each storyteller draws a card for its theme.", [draw])

    def refresh(self) -> None:
        world, scene = self.world, self.scene(Interlude)
        self.set_heading(parts.caption(scene.name, "Each story that is told earns a Benny"))
        everyone = Chip("Draw for everyone", act=interlude.DrawTales(scene=self.key))
        undrawn = any(each.id not in scene.tales for each in world.heroes)
        self.set_corner(*([everyone] if undrawn else []))
        tellers = [each for each in world.present if each in world.heroes or each.id in scene.tales]
        self.show_blocks(parts.table(_COLUMNS, [self._line(scene, each) for each in tellers]))

    def _line(self, scene: Interlude, each: Combatant) -> Line:
        name, tale = [Text(each.name, each.side, bold=True)], scene.tales.get(each.id)
        if tale is None:

            def draw(card: Card | None) -> Act:
                return interlude.DrawTales(scene=self.key, whom=(each.id,), card=card)

            pick = Push("The table's card", menu=Call(card_entries, draw))
            blank = PlayingCard(None, act=draw(None), tip="Draw")
            return Line([[blank], name, [Push("Draw", act=draw(None)), pick]])
        if tale.theme:
            told = [Text(f"Told of {tale.theme}", gap=9), Chip("+1 Benny", "good")]
            return Line([[PlayingCard(tale.card, spent=True)], name, told])
        return Line([[PlayingCard(tale.card)], name, self._themes(each.id, tale.card)])

    def _themes(self, who: str, card: Card) -> list[Piece]:
        by_suit: dict[str, list[Entry]] = {}
        for suit, story, theme in interlude.themes(self.world, card):
            act = interlude.TellTale(scene=self.key, who=who, story=story, suit=suit)
            by_suit.setdefault(suit, []).append(Entry(f"{story.title()}: {theme}", act))
        if card.joker:
            return [Push(SUITS[suit], menu=entries) for suit, entries in by_suit.items()]
        tip = "Click once it has been told"
        return [Push(each.label, act=each.act, tip=tip) for each in by_suit[card.suit]]
