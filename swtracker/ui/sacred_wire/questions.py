"""What the prompt panel shows in a Sacred Wire 28 campaign."""

from swtracker.core.commands import Command
from swtracker.core.prompts import AUTO
from swtracker.core.wording import counted, listed
from swtracker.games.sacred_wire import post_game
from swtracker.games.sacred_wire.activations import (
    EndActivation,
    EndSquadGame,
    MoveModel,
    StartSquadRound,
)
from swtracker.games.sacred_wire.equipment import HandleWeapon
from swtracker.games.sacred_wire.world import STATUSES, Model, World
from swtracker.ui.kit.keys import ENTER, bound
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip
from swtracker.ui.plain_dice.view import prompt_question
from swtracker.ui.question import Option, Question, typed_roll
from swtracker.ui.sacred_wire import menus
from swtracker.ui.sacred_wire.picks import ModelPicks


def question(picks: ModelPicks) -> Question:
    world, prompt = picks.world, picks.controller.campaign.prompt
    if prompt:
        return prompt_question(prompt)
    if due := post_game.due(world):
        return _after_the_game(*due[0], more=len(due) - 1)
    if not world.models:
        options = [
            Option("New squad", menus.new_squad(picks)),
            Option("New model", menus.new_model(picks)),
        ]
        return Question("No models yet", "Form the squads, then add their models.", options)
    if not world.round:
        return _between_games(world)
    squads = {each.squad for each in world.standing}
    ending = [Option("End the game", EndSquadGame())] if len(squads) < 2 else []
    if world.active:
        return _activation(world.models[world.active], ending)
    if not world.waiting:
        options = [Option("Next round", StartSquadRound()), Option("End the game", EndSquadGame())]
        return Question(f"Round {world.round} is over", "Every model has activated.", options)
    waiting = menus.waiting_entries(world)
    detail = f"Click a model's base{bound.hint('next', ', or select it and press {}')}."
    return Question("Who activates?", detail, [Option("Choose", key="C", menu=waiting), *ending])


def _between_games(world: World) -> Question:
    away = listed(each.name for each in world.models.values() if each.has("sidelined"))
    detail = f"Sidelined: {away}." if away else bound.hint("next", "{} starts it.")
    options = [Option("Start the game", StartSquadRound())]
    if world.games:
        award = [
            Entry(each.name, menus.adjust(each.id, "merits", 1, relative=True))
            for each in world.models.values()
        ]
        options.append(Option("Award a merit", menu=award))
    return Question(f"Ready for game {world.games + 1}", detail, options)


def _activation(model: Model, ending: list[Option]) -> Question:
    options = [Option("End the activation", EndActivation())]
    if model.out:
        detail = bound.hint("next", "{} goes on.")
        return Question(f"{model.name} is out of action", detail, [*options, *ending])
    if "neural-trap" in model.running:
        options.append(Option("It moves", MoveModel(who=model.id), bound.key("move")))
    options += [
        Option(f"Pick up {each.name}", HandleWeapon(who=model.id, weapon=each.name, how="pickup"))
        for each in model.weapons
        if each.dropped
    ][:1]
    chips = [Chip(STATUSES[each][0], "info", tip=STATUSES[each][1]) for each in model.running]
    press = bound.hint("attack", "press {} or ")
    detail = f"Move {model.move}″. Select a target, then {press}type both totals."
    return Question(f"{model.name} activates", detail, [*options, *ending], chips=chips)


def _after_the_game(kind: str, model: Model, more: int) -> Question:
    command = post_game.RollModelInjury if kind == "injury" else post_game.RollPromotion

    def typed(text: str) -> Command:
        return command(who=model.id, roll=typed_roll(text))

    mauled = kind == "injury" and model.has("mauled")
    detail = "2d6 as they fell; the tracker takes 2 off" if mauled else "2d6"
    return Question(
        f"{model.name} rolls for {kind.title()}",
        detail + (f" · {counted(more, 'more roll')} after this" if more else ""),
        [Option("Roll", command(who=model.id, roll=AUTO), ENTER)],
        typed,
        urgent=True,
    )
