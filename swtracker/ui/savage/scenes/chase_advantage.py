"""The standings of a Deluxe chase: who has the Advantage, and at what range."""

from collections.abc import Sequence

from swtracker.core.wording import listed
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.chase import advantage, commands, mishaps, motion
from swtracker.games.savage.scenes.chase.advantage import AssistDriver
from swtracker.games.savage.stats import crews, position
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.playing_card import PlayingCard
from swtracker.ui.kit.sheet import Sheet
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.scenes.chase_pieces import Token

_COLUMN = 440


def _standing(world: World, who: str) -> list[Piece]:
    card = mishaps.action_card(world, who)
    if crews.is_down(world, who):
        return [Chip("Out")]
    pieces: list[Piece] = []
    if not world.fight.round:
        pieces.append(Chip("Rolls at the deal"))
    elif reason := position.no_attack(world, crews.leader(world, who)):
        pieces.append(Chip("No attack", "warn", tip=reason))
    elif card:
        band, rivals = position.reach(card).band, motion.rivals(world, who)
        beaten = (r for r in rivals if position.has_advantage(world, crews.leader(world, who), r))
        names = listed(dict.fromkeys(crews.name(world, each) for each in beaten), most=3)
        ahead = Chip(f"Advantage over {names}", "good")
        pieces.append(ahead if names else Chip("No Advantage"))
        pieces.append(Chip(f"{band.title()} range", tip="Melee too" if band == "short" else ""))
    if mishaps.must_roll(world, crews.leader(world, who)):
        pieces.append(Chip("Complication", "bad", act=commands.FaceComplication(who=who)))
    return pieces


def _next_roll(world: World, who: str) -> list[Piece]:
    check = motion.check(world, who, advantage.modifiers(world, who))
    # This round's Joker is gone by the next deal.
    check = check.but(modifiers=tuple(m for m in check.modifiers if m.key != "joker"))
    riders = [each for each in crews.aboard(world, who) if each != crews.pilot(world, who)]
    helpers = [Entry(world.cast[each].name, AssistDriver(who=each)) for each in riders]
    assist = Chip("Assist", caret=True, menu=helpers, tip="A passenger helps with the next roll")
    return [Text(f"Next roll: {check}", "muted", 12), *([assist] if helpers else [])]


def arrange(world: World, tokens: Sequence[Token], tray: Sequence[Piece], sheet: Sheet) -> None:
    def place(token: Token) -> int:
        card = mishaps.action_card(world, token.whom[0])
        return card.place if card else -1

    columns = max(sheet.width // px(_COLUMN), 1)
    width, ranked = sheet.width // columns, sorted(tokens, key=place, reverse=True)
    sheet.skip(3)
    for first in range(0, len(ranked), columns):
        top = sheet.height
        bottom = top + px(52)
        for column, token in enumerate(ranked[first : first + columns]):
            who, left = token.whom[0], column * width + px(2)
            margins = left + px(48), sheet.width - left - width + px(8)
            sheet.put(PlayingCard(mishaps.action_card(world, who)), left, top)
            sheet.height = top
            sheet.flow([token, *_standing(world, who)], *margins)
            sheet.skip(4)
            sheet.flow(_next_roll(world, who), *margins)
            bottom = max(bottom, sheet.height)
        sheet.height = bottom + px(8)
    sheet.flow(tray, px(2), px(2), leading=4)
    sheet.skip(2)
