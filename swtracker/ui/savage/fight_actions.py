"""The Savage Worlds rows of the action table."""

from collections.abc import Callable

from swtracker.core.refusal import Refused
from swtracker.games.savage.actions import ending
from swtracker.games.savage.actions.healing.aftermath import Aftermath, ShowRecap
from swtracker.games.savage.combat import holding, recovery, turns
from swtracker.games.savage.combat.action_cards import Redraw, Shuffle
from swtracker.games.savage.combat.bennies import PARTY, NewSession, SetBennies, SpendBenny
from swtracker.games.savage.combat.overrides import SetFatigue, SetWounds
from swtracker.games.savage.combat.roll_commands import Revise
from swtracker.games.savage.combat.roster import Remove
from swtracker.games.savage.combat.squads import set_hidden
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.fight import Row
from swtracker.games.savage.model.world import CardMode, DiceMode
from swtracker.games.savage.prep import settings
from swtracker.games.savage.views.report import standing
from swtracker.ui.actions import Action, Listing
from swtracker.ui.kit.handlers import Act
from swtracker.ui.kit.menus import Entry
from swtracker.ui.savage.acting.actions import light_entries
from swtracker.ui.savage.questions import SURPRISES
from swtracker.ui.savage.row_menu import copy_block, status_entries, toggle_status
from swtracker.ui.savage.selection import Selection


def turn_actions(selection: Selection) -> list[Action | Listing]:
    def holder() -> Row:
        """The selected row if it can cut in, else the only one that can."""
        world = selection.world
        able = [row for row in standing(world) if holding.may_act(row, world)]
        if selection.row in able and selection.row:
            return selection.row
        if len(able) != 1:
            raise Refused("Select which holder acts" if able else "Nobody is on Hold")
        return able[0]

    def next_wording() -> str:
        world = selection.world
        return "Next turn" if turns.upcoming(world) else f"Deal round {world.fight.round + 1}"

    def dice(mode: DiceMode) -> Action:
        return Action(
            f"dice-{mode}",
            "Campaign/Dice",
            settings.DICE_MODES[mode],
            lambda: settings.SetDice(mode=mode),
            checked=lambda: selection.world.dice == mode,
        )

    def cards(mode: CardMode) -> Action:
        return Action(
            f"cards-{mode}",
            "Campaign/Cards",
            settings.CARD_MODES[mode],
            lambda: settings.SetCards(mode=mode),
            checked=lambda: selection.world.cards == mode,
        )

    return [
        *map(dice, settings.DICE_MODES),
        *map(cards, settings.CARD_MODES),
        Action("next", "Encounter", "Next turn", turns.NextTurn, ("Space",), wording=next_wording),
        Action("deal", "Encounter", "Deal the next round", turns.Deal, ("D",)),
        Action("hold", "Encounter/Hold", "Go on Hold", holding.Hold, ("H",)),
        Action(
            "interrupt",
            "Encounter/Hold",
            "Interrupt",
            lambda: holding.Interrupt(row=holder().id),
            ("I",),
        ),
        Action(
            "act",
            "Encounter/Hold",
            "Act now, with no roll",
            lambda: holding.Act(row=holder().id),
            ("Shift+I",),
        ),
        Action(
            "reroll",
            "Encounter/Last roll",
            "Reroll the last roll",
            lambda: Revise(how="reroll"),
            ("B",),
            during_prompt=True,
        ),
        Action(
            "amend",
            "Encounter/Last roll",
            "Add a modifier to the last roll…",
            lambda: selection.controller.start_line("amend "),
            ("M",),
            during_prompt=True,
        ),
    ]


def other_fights(selection: Selection) -> list[Entry]:
    from swtracker.ui.savage.prep.encounter_menus import fight_entries

    return fight_entries(selection.controller)


def fight_actions(selection: Selection) -> list[Action | Listing]:
    """What concerns the whole fight."""

    def party_fear() -> list[Entry]:
        from swtracker.ui.savage.special_menus import fear_entries, party

        return fear_entries(party(selection.world))

    each_hero = SetBennies(holder=PARTY, count=1, relative=True)
    stores, after = "Encounter/Bennies and cards", "Encounter/After a fight"
    return [
        Listing("Encounter/Situation/Surprise", lambda: SURPRISES),
        Listing("Encounter/Situation/Light", lambda: light_entries(selection.world)),
        Listing("Encounter/Situation/Fear check for the party", party_fear),
        Action("party-benny", stores, "Give every hero a Benny", lambda: each_hero),
        Action("session", stores, "New game night: reset Bennies", NewSession),
        Action("shuffle", stores, "Shuffle the discards back in", Shuffle),
        Action("end", "Encounter", "End the fight", ending.EndFight, ("Ctrl+E",), gap=True),
        Action("recap", after, "Recap", ShowRecap),
        Action("aftermath", after, "Roll the aftermath", Aftermath),
        Listing("Encounter/Other fights", lambda: other_fights(selection)),
    ]


def selected_actions(selection: Selection, edit: Callable[[str], None]) -> list[Action | Listing]:
    def action(
        action_id: str,
        label: str,
        key: str,
        act: Callable[[Combatant], Act | None],
        gap: bool = False,
    ) -> Action:
        return Action(
            action_id, "Selected", label, lambda: act(selection.needed()), (key,), gap=gap
        )

    def level(command: type[SetWounds | SetFatigue], change: int) -> Callable[[Combatant], Act]:
        return lambda each: command(who=each.id, count=change, relative=True)

    def statuses() -> list[Entry]:
        return (
            status_entries(selection.world, selection.target)
            if selection.target
            else [Entry("Select someone first")]
        )

    def give_benny(each: Combatant) -> Act:
        return SetBennies(holder=each.id, count=1, relative=True)

    def redraw(each: Combatant) -> Act:
        return Redraw(row=selection.world.fight.row_of[each.id].id)

    def hide(each: Combatant) -> Act:
        row = selection.world.fight.row_of[each.id]
        return set_hidden(selection.world, row.id, on=not row.hidden)

    return [
        action("wound", "Add a Wound", "W", level(SetWounds, 1)),
        action("unwound", "Heal a Wound", "Shift+W", level(SetWounds, -1)),
        action("fatigue", "Add Fatigue", "F", level(SetFatigue, 1)),
        action("unfatigue", "Remove Fatigue", "Shift+F", level(SetFatigue, -1)),
        action("shaken", "Shaken, on or off", "K", lambda each: toggle_status(each, "shaken")),
        Listing("Selected/Status", statuses),
        action("give", "Give a Benny", "G", give_benny, True).but(during_prompt=True),
        action("spend", "Spend a Benny", "Shift+G", lambda each: SpendBenny(who=each.id)),
        action(
            "unshake",
            "Spend a Benny to end Shaken",
            "U",
            lambda each: recovery.UnshakeWithBenny(who=each.id),
        ),
        action("redraw", "Spend a Benny for a new card", "C", redraw).but(
            shown=lambda: selection.world.edition.benny_for_card,
        ),
        action("hide", "Hide from the players, or reveal", "V", hide, True),
        action("edit", "Edit…", "E", lambda each: edit(each.id)),
        action(
            "copy-block", "Copy the stat block", "Ctrl+C", lambda e: copy_block(selection, e.id)
        ),
        action("remove", "Remove from the fight", "Del", lambda each: Remove(whom=(each.id,))),
    ]
