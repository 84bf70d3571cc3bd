"""The scenes of the encounter being prepared."""

from collections.abc import Sequence

from swtracker.core.commands import Command
from swtracker.games.savage.model.encounter import Encounter
from swtracker.games.savage.model.scenes import AnyScene
from swtracker.games.savage.prep.encounter_edits import PrepareScene, UnprepareScene
from swtracker.games.savage.scenes import registry
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.savage.odds_of_task import finishing_chip
from swtracker.ui.savage.scenes.kinds import SCENE_KINDS
from swtracker.ui.savage.scenes.panel import naming_entry
from swtracker.ui.savage.selection import Selection


class PreparedScenes(SheetView):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__("Prepared scenes", controller.do)
        self._controller, self._key = controller, ""
        self._selection = Selection(controller)

    def follow(self, key: str, encounter: Encounter | None) -> None:
        self._key = key
        self.setVisible(encounter is not None)
        scenes = encounter.scenes.items() if encounter else ()
        tip = "A chase, a task or another scene that starts with this encounter"
        add = Chip("Scene", glyph="plus", menu=Call(self._start_entries), tip=tip)
        self.show_lines([*(piece for each in scenes for piece in self._pieces(*each)), add])

    def _pieces(self, key: str, scene: AnyScene) -> list[Piece]:
        outline = registry.rules_of(scene).outline(scene)
        menu = Call(self._changes, key, scene)
        chip = Chip(scene.title, "info", caret=True, menu=menu, tip=f"{scene.noun}. {outline}")
        odds = finishing_chip(self._selection.world, scene)
        return [chip, *odds]

    def _start_entries(self) -> Sequence[Entry]:
        key = self._key
        return [
            each.entry(self._selection, lambda scene: PrepareScene(encounter=key, scene=scene))
            for each in SCENE_KINDS
            if not each.tool
        ]

    def _changes(self, key: str, scene: AnyScene) -> list[Entry]:
        encounter = self._key

        def keep(new: AnyScene) -> Command:
            return PrepareScene(encounter=encounter, scene=new, instead_of=key)

        rename = naming_entry(self._controller, scene.name, lambda name: keep(scene.but(name=name)))

        panels = (each.panel for each in SCENE_KINDS if each.kind == scene.kind)
        revise = next((each.edit_act(self._selection, scene, keep) for each in panels), None)
        return [
            Entry(registry.rules_of(scene).outline(scene) or scene.noun),
            Entry("Edit…", revise) if revise else rename,
            Entry("Remove", UnprepareScene(encounter=encounter, scene=key)),
        ]
