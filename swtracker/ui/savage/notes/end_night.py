"""The window that ends a game night."""

from collections.abc import Callable

from swtracker.games.savage.prep import nights, party
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.form_window import FormWindow
from swtracker.ui.kit.forms import CheckBox, Label, SpinBox, captioned
from swtracker.ui.kit.layouts import across, down
from swtracker.ui.savage.notes.note_page import NotePage
from swtracker.ui.savage.selection import world_of


class EndNightWindow(FormWindow):
    about_one_campaign = True

    def __init__(self, controller: CampaignController, then: Callable[[], object]) -> None:
        super().__init__(controller.window, "End the night")
        self._controller, self._then = controller, then
        world = world_of(controller)
        self._count = SpinBox("Advances to award", 0, 9, 1)
        here = {each.id for each in world.heroes}
        self._heroes = {e.id: CheckBox(e.name, e.id in here) for e in party.heroes(world)}
        self._page = NotePage("Recap")
        for box in self._heroes.values():
            box.edited.connect(self._refresh)
        self._count.edited.connect(self._refresh)
        controller.changed.connect(self._refresh)
        awards = down(captioned(self._count), *self._heroes.values(), None, spacing=8)
        recap = down(
            Label("The recap, with only what the players know", "caption"), self._page, spacing=2
        )
        sides = across(awards, recap, spacing=18)
        sides.setStretch(1, 1)
        hint = "The recap is kept as a note, to add to and send."
        self.lay_out(sides, verb="End the night", hint=hint)
        self.size_within(controller.window, 760, 600)
        self._refresh()

    def _whom(self) -> tuple[str, ...]:
        cast = world_of(self._controller).cast
        return tuple(who for who, box in self._heroes.items() if box.isChecked() and who in cast)

    def _refresh(self) -> None:
        world = nights.awarded(world_of(self._controller), self._whom(), self._count.value())
        self._page.show_note(f"# {nights.title(world)}\n\n{nights.recap(world)}")

    def save(self) -> None:
        command = nights.EndNight(whom=self._whom(), advances=self._count.typed_value())
        self._controller.session.run(command)
        self._then()
