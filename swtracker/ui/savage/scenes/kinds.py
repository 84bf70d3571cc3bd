"""Each kind of scene and tool that the Scenes workspace offers."""

from importlib import import_module
from typing import TYPE_CHECKING

from swtracker.core.record import Record
from swtracker.ui.kit.menus import Entry
from swtracker.ui.savage.selection import Selection

if TYPE_CHECKING:
    from swtracker.ui.savage.scenes.panel import ScenePanel, Start


class SceneKind(Record):
    kind: str
    title: str
    blurb: str
    where: str
    """Its panel's module in this package, and its class."""
    tool: bool = False

    @property
    def panel(self) -> type["ScenePanel"]:
        module, _, name = self.where.rpartition(".")
        found: type[ScenePanel] = getattr(import_module(f"{__package__}.{module}"), name)
        return found

    def entry(self, selection: Selection, start: "Start") -> Entry:
        ways = self.panel.start_entries(selection, start)
        if len(ways) == 1 and ways[0].act:
            return Entry(self.title, ways[0].act, tip=self.blurb)
        return Entry(self.title, children=ways)


SCENE_KINDS: tuple[SceneKind, ...] = (
    # In the order that their panels are stacked.
    SceneKind("chase", "Chase", "On foot, mounted or by vehicle", "chase_panel.ChasePanel"),
    SceneKind("task", "Dramatic Task", "Gather tokens against the clock", "task_panel.TaskPanel"),
    SceneKind(
        "quick", "Quick Encounter", "A whole scene in one roll each", "quick_panel.QuickPanel"
    ),
    SceneKind(
        "social", "Social Conflict", "Win them over in three rounds", "social_panel.SocialPanel"
    ),
    SceneKind("battle", "Mass Battle", "Two armies, with heroes in it", "battle_panel.BattlePanel"),
    SceneKind(
        "interlude", "Interlude", "Tell a story for a Benny", "interlude_panel.InterludePanel"
    ),
    SceneKind("network", "Networking", "Ask around town", "tool_panels.NetworkingPanel", tool=True),
    SceneKind("wealth", "Wealth", "Buy things with a die", "tool_panels.WealthPanel", tool=True),
    SceneKind("travel", "Travel", "Days on the road, and encounters", "travel_panel.TravelPanel"),
    SceneKind(
        "time", "Pass time", "Rest, heal, and see what falls due", "time_panel.TimePanel", tool=True
    ),
    SceneKind(
        "hazards",
        "Hazards",
        "Cold, fire, falls, poison and more",
        "hazard_panel.HazardPanel",
        tool=True,
    ),
)
