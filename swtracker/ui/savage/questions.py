"""What the turn card asks or offers in a Savage Worlds campaign."""

from collections.abc import Callable

from swtracker.core.commands import Command
from swtracker.core.prompts import AUTO, Mark
from swtracker.core.wording import counted, listed
from swtracker.games.savage.actions.ending import EndFight
from swtracker.games.savage.actions.healing import aftermath
from swtracker.games.savage.combat import bennies, holding, recovery, turns
from swtracker.games.savage.combat.offers import Accept
from swtracker.games.savage.dice import odds_text
from swtracker.games.savage.model.fight import Due, Row
from swtracker.games.savage.model.world import World
from swtracker.games.savage.stats import statuses, things
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import ENTER, bound
from swtracker.ui.kit.menus import Entry
from swtracker.ui.question import Option, Question, asking, typed_roll
from swtracker.ui.savage.assumed import assumed_chips
from swtracker.ui.savage.night import menus
from swtracker.ui.savage.roll_tools import can_accept, offer_entries
from swtracker.ui.savage.selection import world_of
from swtracker.ui.savage.setting_up import Create, encounter_entries, foe_entries, setting_up

_MOST_OFFERS = 2
"""The rest are in a menu."""

SURPRISES = (
    Entry("The heroes are ambushed", holding.Surprise(victims="heroes")),
    Entry("The foes are ambushed", holding.Surprise(victims="foes")),
)


def question(
    controller: CampaignController, of_scenes: Callable[[], Question | None], create: Create
) -> Question:
    world, prompt = world_of(controller), controller.campaign.prompt
    if prompt:
        concerned = world.cast.get(prompt.who)
        return asking(prompt, assumed_chips(concerned, prompt.assumed) if concerned else ())
    if due := recovery.due(world):
        return _recovery(world, due)
    if asked := of_scenes():
        return asked
    marks = [mark for mark in controller.campaign.marks if mark.offer and can_accept(world, mark)]
    offers = [_offer(controller, mark, last=mark is marks[-1]) for mark in marks]
    if len(offers) > _MOST_OFFERS:
        menu = [Entry(each.label, each.act, children=each.entries()) for each in offers[:-1]]
        offers = [offers[-1], Option("More offers", menu=menu)]
    if asked := setting_up(controller, create, offers):
        return asked
    return _between_questions(controller, [*offers, *_next_fights(controller, create)])


def _next_fights(controller: CampaignController, create: Create) -> list[Option]:
    """Until the first deal."""
    world = world_of(controller)
    foes = Option("Add foes", menu=Call(foe_entries, controller, create))
    if world.fight.round:
        return []
    if any(each.side == "foe" for each in world.present):
        return [Option("Add heroes", Call(create, "hero")), foes]
    return [foes, Option("Next fight", menu=encounter_entries(controller))]


def _offer(controller: CampaignController, mark: Mark, *, last: bool) -> Option:
    world = world_of(controller)
    if mark.kind in ("throw-back", "smother") and (action := controller.campaign.action):
        under = dict.fromkeys(action.command.args.get("targets", ()))
        able = [each for each in world.present if each.id in under]
        if len(able) > 1:
            menu = [Entry(each.name, Accept(which=mark.step, who=each.id)) for each in able]
            return Option(mark.offer, menu=menu)
    if mark.kind == "fanatic":
        return Option("A fanatic takes it", menu=offer_entries(world, mark))
    accept = Accept(which=mark.step, roll=AUTO)
    if mark.kind == "soak":
        return Option(f"Soak for {world.cast[mark.who].name}", accept, "S" if last else "")
    return Option(mark.offer, accept, "Y" if last else "")


def _recovery(world: World, due: list[Due]) -> Question:
    item = due[0]
    patient, check = world.cast[item.who], recovery.check(world, item)

    def typed(text: str) -> Command:
        return recovery.Recover(kind=item.kind, who=item.who, roll=typed_roll(text))

    options = [Option("Roll", recovery.Recover(kind=item.kind, who=item.who, roll=AUTO), ENTER)]
    if item.kind == "unshake" and bennies.within_reach(world, item.who):
        options.append(Option("Spend a Benny", recovery.UnshakeWithBenny(who=item.who), "U"))
    more = f" · {counted(len(due) - 1, 'more roll')} after this" if len(due) > 1 else ""
    if len(alike := recovery.alike(world, item)) > 1:
        more = f" · Totals in this order: {', '.join(world.cast[each.who].name for each in alike)}"
    return Question(
        f"{patient.name} is {statuses.title(recovery.CONDITION[item.kind])}",
        f"{check} against {check.target} · {odds_text.of_trait(check)}{more}",
        options,
        typed,
        urgent=True,
        chips=assumed_chips(patient, [check.name]),
    )


def _recap(controller: CampaignController, offers: list[Option]) -> Question:
    world = world_of(controller)
    assert world.recap is not None
    fates = [Option("Roll the aftermath", aftermath.Aftermath())] if aftermath.fallen(world) else []
    loot = [Option("Loot", Call(menus.open_loot, controller))] if things.loot(world) else []
    options = [*fates, *_care(world), *loot, Option("Recap", aftermath.ShowRecap()), *offers]
    title = f"{world.recap.name or 'The fight'} is over"
    dying = listed((each.name for each in world.present if each.has("bleeding-out")), most=3)
    detail = aftermath.score(world.recap.rounds, world.recap.foes)
    if dying:
        detail += f" · Bleeding Out: {dying}"
    return Question(title, detail, options)


def _care(world: World) -> list[Option]:
    from swtracker.ui.savage.special_menus import care_entries

    menu = [Entry(e.name, children=care) for e in world.present if (care := care_entries(world, e))]
    return [Option("Heal", menu=menu)] if menu else []


def _between_questions(controller: CampaignController, offers: list[Option]) -> Question:
    world = world_of(controller)
    fight = world.fight
    if world.recap and not (fight.round or any(each.side == "foe" for each in world.present)):
        return _recap(controller, offers)
    deal = Option("Deal", turns.Deal(), bound.key("deal"))
    if not fight.round:
        detail = bound.hint("next", "{} deals, and then moves from turn to turn.")
        options = [deal, Option("Surprise", menu=SURPRISES), *offers]
        return Question("Ready to deal", detail, options)
    sides = {each.side == "foe" for each in world.present if not each.out}
    ending = [Option("End the fight", EndFight())] if len(sides) < 2 else []
    if fight.current is None:
        options = [deal, *offers, *ending]
        return Question("Nobody is acting", "Let a holder act, or deal the next round.", options)
    after = turns.upcoming(world)
    detail = f"Next: {world.row_name(after)}" if after else f"Next: round {fight.round + 1}"
    title = f"{world.row_name(fight.current)}'s turn"
    return Question(title, detail, [*_unshaking(world, fight.current), *offers, *ending])


def _unshaking(world: World, row: Row) -> list[Option]:
    """For one whose roll to recover has failed."""
    each = world.front(row)
    if row.squad or each.out or not (each.has("shaken") and bennies.within_reach(world, each.id)):
        return []
    return [Option("End Shaken with a Benny", recovery.UnshakeWithBenny(who=each.id))]
