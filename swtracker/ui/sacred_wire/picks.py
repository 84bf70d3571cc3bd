"""Which model is selected, which attacks, and which is its target."""

from collections.abc import Collection

from swtracker.core.refusal import Refused
from swtracker.games.sacred_wire import post_game
from swtracker.games.sacred_wire.world import Model, World
from swtracker.ui.plain_dice.picks import Picks

_INKS = ("hero", "foe", "ally", "fatigue")


class ModelPicks(Picks[World]):
    """While a model is activating, a click on another makes that one its target."""

    _active = _stand_in = _owing = ""

    @property
    def shown(self) -> Model | None:
        models = self.world.models
        others = self.world.members(self.selected) or models.values()
        return models.get(self.selected or self.world.active) or next(iter(others), None)

    @property
    def actor(self) -> Model | None:
        return self.world.models.get(self._stand_in or self.world.active) or self.shown

    def needed(self) -> Model:
        if self.selected not in self.world.models:
            raise Refused("Select a model first: click a row, or use the Up and Down keys")
        return self.world.models[self.selected]

    def ink(self, squad: str) -> str:
        return _INKS[list(self.world.squads).index(squad) % len(_INKS)]

    def known(self) -> Collection[str]:
        return dict.fromkeys([*self.world.squads, *self.world.models])

    def settle(self) -> None:
        if self._active != self.world.active:
            self._active, self._stand_in, self.target = self.world.active, "", ""
            self.selected = self._active or self.selected
        prompt, due = self.controller.campaign.prompt, post_game.due(self.world)
        owing = due[0][1].id if due else ""
        if not prompt and owing != self._owing:
            self._owing, self.selected = owing, owing or self.selected

    def pick(self, key: str) -> None:
        if not self.world.active:
            self._stand_in = ""
        elif key in self.world.models and key != self.world.active:
            self.target = key
        super().pick(key)

    def act_with(self, who: str) -> None:
        self._stand_in = who
        self.changed.emit()
