"""What the Rules page's docks share, and the way to it from a stat block."""

from PySide6.QtCore import QObject, Signal

from swtracker.games.savage.model.statblock import Feature, Power
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.rows import RuleRow
from swtracker.games.savage.stats import abilities
from swtracker.ui.controller import CampaignController
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry
from swtracker.ui.savage.selection import world_of

TITLE = "Rules"


class RulesPage(QObject):
    opened = Signal()
    definition_wanted = Signal(str, str, str)
    """The section, the name and the stat block's own words of something that is not known."""
    same_wanted = Signal(str, str)

    def __init__(self, controller: CampaignController) -> None:
        super().__init__(controller)
        self.controller, self.window = controller, controller.window
        self.section = self.id = ""
        """Of the row that is open."""

    @staticmethod
    def of(controller: CampaignController) -> "RulesPage":
        page = controller.findChild(RulesPage)
        assert page is not None
        return page

    @property
    def world(self) -> World:
        return world_of(self.controller)

    def open(self, section: str, row_id: str) -> None:
        self.section, self.id = section, row_id
        self.controller.workspace_wanted.emit(TITLE)
        self.opened.emit()

    def entries_for(self, item: Feature | Power, section: str) -> list[Entry]:
        """For the menu of an ability or a power on a stat block."""
        row: RuleRow | None
        if isinstance(item, Power):
            row = self.world.rulebook.powers.named(item.name)
        elif item.effects:
            return []
        else:
            row = abilities.row_of(item, self.world, section)
        if row:
            return [Entry("Change it for everyone…", Call(self.open, row.section, row.id))]
        name = (item.name.partition("(")[0].strip() or item.name)[:80]
        return [
            Entry("Define this…", Call(self.definition_wanted.emit, section, name, item.text)),
            Entry("Same as…", Call(self.same_wanted.emit, section, name)),
        ]
