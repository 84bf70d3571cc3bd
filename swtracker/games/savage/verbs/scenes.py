"""Lines for a scene of any kind, whether it is running or is kept ready in an encounter."""

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.games.savage.model.world import World
from swtracker.games.savage.prep import encounter_edits
from swtracker.games.savage.scenes import commands
from swtracker.games.savage.verbs import battles, chase, small_scenes, tasks, travel
from swtracker.games.savage.verbs.encounters import encounter_key
from swtracker.games.savage.verbs.parts import name_text, which_scene

_STARTS = {
    verb.head[0]: verb
    for lines in (chase, tasks, battles, small_scenes, travel)
    for verb in lines.VERBS
    if verb.head[1:] == ("new",)
}


def _prepare(words: Words, world: World) -> Command:
    encounter = encounter_key(words, world)
    verb = _STARTS[words.one_of(_STARTS)]
    words.flag("new")
    command = verb.read(words, world)
    if not isinstance(command, commands.StartScene):
        raise Refused("That scene cannot be prepared ahead")
    return encounter_edits.PrepareScene(encounter=encounter, scene=command.scene)


def _unprepare(words: Words, world: World) -> Command:
    key = encounter_key(words, world)
    return encounter_edits.UnprepareScene(
        encounter=key, scene=which_scene(words, world.encounters[key].scenes)
    )


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "scene close [SCENE]",
        "Take a scene off the table",
        lambda words, world: commands.CloseScene(scene=which_scene(words, world.fight.scenes)),
    ),
    Verb(
        "scene rename [SCENE]: NAME",
        "Give a scene a name",
        lambda words, world: commands.NameScene(
            scene=which_scene(words, world.fight.scenes), name=name_text(words)
        ),
    ),
    Verb(
        "encounter scene ENCOUNTER: LINE",
        "Prepare a scene to start with it; LINE is such as `task new difficult`",
        _prepare,
    ),
    Verb("encounter unscene ENCOUNTER: [SCENE]", "Take a prepared scene out", _unprepare),
)
