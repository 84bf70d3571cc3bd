"""Lines for Dramatic Tasks."""

from typing import Any

from swtracker.core.commands import Command
from swtracker.core.game import Verb
from swtracker.core.refusal import Refused
from swtracker.core.words import Words
from swtracker.games.savage.model.scenes import MOST_ROUNDS, MOST_TOKENS, Task
from swtracker.games.savage.model.world import World
from swtracker.games.savage.scenes.commands import SceneSupport, SetScene, StartScene, revised
from swtracker.games.savage.scenes.task import rules, tables
from swtracker.games.savage.stats import scene_queries
from swtracker.games.savage.verbs import parts, who


def _size(words: Words, world: World) -> tables.Preset:
    presets = tables.EDITIONS[world.game].presets
    if words.at_number():
        tokens = words.number("the tokens", 1, MOST_TOKENS)
        return tables.Preset(tokens, words.number("the number of rounds", 1, MOST_ROUNDS))
    words.expect([*presets, "party"])
    if len(presets) == 1 and (words.peek() in ("", ":", "with") or words.at_signed()):
        return next(iter(presets.values()))
    # These three words are fixed for scripts, so they are taken even where they are not offered.
    fixed = tables.EDITIONS["swade"].presets
    if words.peek() in fixed:
        return fixed[words.one_of(fixed)]
    try:
        word = words.one_of([*presets, "party"])
    except Refused as refusal:
        raise Refused(f"{refusal}; or give the tokens and the rounds") from None
    if word in presets:
        return presets[word]
    usual = tables.GROUP_ROUNDS[0]
    rounds = words.number("the number of rounds", 1, MOST_ROUNDS) if words.at_number() else usual
    return tables.Preset(min(tables.suggested(len(world.heroes), rounds), MOST_TOKENS), rounds)


def read_skills(words: Words) -> list[str]:
    """`SKILL [or SKILL]…`"""
    skills = [parts.any_skill(words)]
    while words.flag("or"):
        skills.append(parts.any_skill(words))
    return skills


def _stages(words: Words, goal: int) -> list[dict[str, Any]]:
    """`SKILL [or SKILL] [N], …`. The last stage may leave its count to be worked out."""
    stages: list[dict[str, Any]] = []
    while not stages or words.flag(","):
        skills, left = read_skills(words), goal - sum(each["tokens"] for each in stages)
        if left < 1:
            raise Refused(f"The earlier stages take all {goal} tokens; give each stage its count")
        tokens = words.number("a stage's tokens", 1, MOST_TOKENS) if words.at_number() else left
        stages.append({"skills": skills, "tokens": tokens})
    if (total := sum(each["tokens"] for each in stages)) != goal:
        raise Refused(f"The stages add up to {total} tokens, not {goal}")
    return stages


def _new(words: Words, world: World) -> Command:
    size = _size(words, world)
    changes: dict[str, Any] = {"modifier": words.modifier()} if words.at_signed() else {}
    if words.flag("with"):
        changes["stages"] = _stages(words, size.tokens)
    changes["name"] = parts.title(words)
    return StartScene(scene=revised(rules.preset(size), changes))


def _task(words: Words, world: World) -> str:
    """The one named before a colon, else the running one that was started or worked on last."""
    scene_queries.latest(world, Task)
    tasks = scene_queries.of_kind(world, Task)
    if any(token.text == ":" and not token.quoted for token in words.ahead()):
        key = parts.which_scene(words, tasks)
        words.one_of([":"])
        return key
    running = {key: each for key, each in tasks.items() if not each.over} or tasks
    most_recent = rules.most_recent(list(running.values()))
    return next(key for key, each in running.items() if each is most_recent)


def _set(words: Words, world: World) -> Command:
    key = _task(words, world)
    task = scene_queries.find(world, key, Task)
    word = words.one_of(["tokens", "goal", "round", "rounds", "modifier", "won", "lost", "running"])
    if word in ("won", "lost", "running"):
        return rules.DecideTask(scene=key, won={"won": True, "lost": False}.get(word))
    if word != "goal":
        least = {"modifier": -99, "rounds": 1}.get(word, 0)
        most = task.rounds if word == "round" else 99
        return SetScene(scene=key, changes={word: words.number(f"the {word}", least, most)})
    earlier = sum(task.goals[:-1])
    goal = words.number("the goal", earlier + 1, earlier + MOST_TOKENS)
    stages = [each.model_dump(mode="json") for each in task.stages]
    stages[-1]["tokens"] = goal - earlier
    if words.flag("with"):
        stages = _stages(words, goal)
    return SetScene(scene=key, changes={"stages": stages})


VERBS: tuple[Verb[World], ...] = (
    Verb(
        "task new SIZE|party [ROUNDS]|TOKENS ROUNDS [±N] [with SKILL [N], …] [: NAME]",
        "Start a Dramatic Task; its first round is the next deal",
        _new,
    ),
    Verb(
        "task roll [TASK:] WHO SKILL [ROLL]",
        "Roll for tokens",
        lambda words, world: rules.TaskRoll(
            scene=_task(words, world), **parts.roller(words, world)
        ),
    ),
    Verb(
        "task support [TASK:] WHO LEAD SKILL [ROLL]",
        "Support someone's roll for it",
        lambda words, world: SceneSupport(scene=_task(words, world), **parts.helper(words, world)),
    ),
    Verb(
        "task pass [TASK:] WHO",
        "Let the round go by, rather than risk a Complication",
        lambda words, world: rules.TaskPass(
            scene=_task(words, world), who=who.individual(words, world, last=True)
        ),
    ),
    *parts.participant_verbs("task", _task, supports=True),
    Verb(
        "task set [TASK:] tokens|goal|round|rounds|modifier N, or won|lost|running",
        "Set it by hand",
        _set,
    ),
)
