"""What the turn card offers until a fight has both its sides."""

from collections.abc import Callable, Sequence

from swtracker.games.savage.model.statblock import StatBlock
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.keys import ENTER
from swtracker.ui.kit.menus import GAP, Entry, searchable
from swtracker.ui.question import Option, Question
from swtracker.ui.savage.prep.workspace import PREP
from swtracker.ui.savage.selection import world_of

Create = Callable[[StatBlock | str], None]
"""Opens the editor on someone new: a stat block, or a kind such as `hero`."""


def setting_up(
    controller: CampaignController, create: Create, offers: Sequence[Option]
) -> Question | None:
    world = world_of(controller)
    foes = any(each.side == "foe" for each in world.present)
    heroes = any(each.side != "foe" for each in world.present)
    if world.fight.round or (foes and heroes) or (world.recap and not foes):
        return None
    options = [
        Option("Add heroes", Call(create, "hero"), "" if heroes or foes else ENTER),
        Option("Add foes", menu=Call(foe_entries, controller, create)),
        Option("Run an encounter", menu=encounter_entries(controller)),
        *offers,
    ]
    if not heroes:
        return Question("Start with the heroes", "A hero needs only a name.", options)
    return Question("Now add some foes", "Or add more heroes. Deal when all are here.", options)


def foe_entries(controller: CampaignController, create: Create) -> list[Entry]:
    library = sorted(world_of(controller).library.values(), key=lambda each: each.name.casefold())
    known = [Entry(block.name, Call(create, block)) for block in library]
    return searchable([Entry("Someone new…", Call(create, "extra")), GAP, *known])


def encounter_entries(controller: CampaignController) -> list[Entry]:
    from swtracker.ui.savage.prep.encounter_menus import resume_entries, run_entries

    prepare = Entry("Prepare one…", Call(controller.mode_wanted.emit, PREP.mode))
    return [*resume_entries(controller), GAP, *run_entries(controller), GAP, prepare]
