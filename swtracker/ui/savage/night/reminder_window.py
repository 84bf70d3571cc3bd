"""The window that sets a reminder."""

from swtracker.games.savage.model.group import LAST_ROUND
from swtracker.games.savage.model.night import Reminder
from swtracker.games.savage.prep import reminders
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.field import Field
from swtracker.ui.kit.form_window import FormWindow
from swtracker.ui.kit.forms import ComboBox, SpinBox, form
from swtracker.ui.kit.layouts import across
from swtracker.ui.kit.theme import px
from swtracker.ui.savage.selection import world_of


class ReminderWindow(FormWindow):
    about_one_campaign = True

    def __init__(self, controller: CampaignController, encounter: str) -> None:
        super().__init__(controller.window, "Add a reminder")
        self._controller, self._encounter = controller, encounter
        world = world_of(controller)
        falls = {name: f"When {name} falls" for name in reminders.awaited_names(world, encounter)}
        self._when = ComboBox("When", {"": "At the start of round", **falls})
        next_round = 2 if encounter else min(world.fight.round + 1, LAST_ROUND)
        self._round = SpinBox("Round", 1, LAST_ROUND, next_round)
        self._when.edited.connect(lambda name: self._round.setVisible(not name))
        self._text = Field("Reminder", "The bell tolls")
        self._text.submitted.connect(self.submit)
        when = across(self._when, self._round)
        when.setStretch(0, 1)
        hint = "It comes up in the turn card, for you alone."
        self.lay_out(form([self._text, ("When", when)]), verb="Add it", hint=hint)
        self.setMinimumWidth(px(520))

    def save(self) -> None:
        falls = self._when.value()
        number = 0 if falls else self._round.typed_value()
        reminder = Reminder(text=self._text.text(), round=number, falls=falls)
        command = reminders.AddReminder(encounter=self._encounter, reminder=reminder)
        self._controller.session.run(command)
