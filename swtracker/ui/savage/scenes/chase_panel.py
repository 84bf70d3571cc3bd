"""The Chase panel: the track, and the maneuvers of whoever is selected."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from swtracker.core.events import net
from swtracker.core.refusal import objection
from swtracker.core.wording import counted, signed
from swtracker.games.savage.dice import odds_text
from swtracker.games.savage.model.chase import Chase, Way
from swtracker.games.savage.model.scenes import AnyScene
from swtracker.games.savage.rules.chase_tables import DELUXE_LENGTHS, MANEUVERS, MODES
from swtracker.games.savage.rules.vocabulary import Mode
from swtracker.games.savage.scenes.chase import commands, maneuvers, mishaps, motion, track
from swtracker.games.savage.scenes.chase.commands import Maneuver, ManeuverWord
from swtracker.games.savage.scenes.chase.overrides import LineUp, PlaceInChase, SetChase
from swtracker.games.savage.stats import crews, position
from swtracker.games.savage.stats.position import chase_rules, movers, running
from swtracker.ui.kit.button import Button
from swtracker.ui.kit.button_rows import ButtonRows
from swtracker.ui.kit.handlers import Act, Call, tooltip
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.menu_button import MenuButton
from swtracker.ui.kit.menus import GAP, Entry
from swtracker.ui.kit.pieces import Chip, Piece, Text
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.question import Question
from swtracker.ui.savage.assumed import assumed_chips
from swtracker.ui.savage.scenes import chase_advantage, chase_menus, chase_tokens
from swtracker.ui.savage.scenes.chase_form import open_form
from swtracker.ui.savage.scenes.chase_pieces import Token
from swtracker.ui.savage.scenes.chase_track import TrackView
from swtracker.ui.savage.scenes.panel import ScenePanel, Start
from swtracker.ui.savage.scenes.parts import roll_question
from swtracker.ui.savage.selection import Selection

_BUTTONS: tuple[ManeuverWord, ...] = ("move", "evade", "steady", "force", "ram", "board", "flee")
_AT_ONCE = ("steady", "flee")
_OPPOSED = ("force", "ram", "board")

_LINE_UPS = (
    Text("Line up with", "muted", 12, wraps=False),
    Chip("Heroes ahead", "accent", act=LineUp(heroes_lead=True)),
    Chip("Foes ahead", "accent", act=LineUp(heroes_lead=False), gap=14),
)


class ChasePanel(ScenePanel):
    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        def by_mode(**form: object) -> list[Entry]:
            modes = get_args(Mode)
            return [Entry(MODES[m].label, start(Chase(mode=m).but(**form))) for m in modes]

        if chase_rules(selection.world).track:
            return [*by_mode(), GAP, Entry("Dogfight grid", children=by_mode(grid=True))]
        others = (
            Entry(name.title(), children=by_mode(rounds=rounds))
            for name, rounds in DELUXE_LENGTHS.items()
            if rounds != Chase().rounds
        )
        return [*by_mode(), GAP, *others]

    @classmethod
    def edit_act(cls, selection: Selection, scene: AnyScene, start: Start) -> Act | None:

        return Call(open_form, selection, scene, start)

    @classmethod
    def question(cls, selection: Selection, key: str) -> Question | None:
        world = selection.world
        if not (due := mishaps.due(world)):
            return None
        who = due[0]
        check, card = mishaps.check(world, who), mishaps.cause(world, who)
        why = f"A Club, on the {card.name}" if chase_rules(world).track else f"The {card.name}"
        stakes = f"{check}, or {mishaps.complication(world, who).failure}"

        question = roll_question(
            f"Complication for {crews.name(world, who)}",
            f"{why}: {world.cast[who].name} rolls {stakes} · {odds_text.of_trait(check)}",
            lambda given: commands.FaceComplication(who=who, roll=given),
        )
        return question.but(chips=assumed_chips(world.cast[who], [check.name]))

    def build(self) -> None:
        do = self.controller.do
        self.track = TrackView(do, self._dropped, self._nudged)
        self._standings = SheetView("Chase standings", do)
        self._figures = SheetView("Maneuvering roll", do)
        self._buttons: dict[ManeuverWord, Button] = {}
        for word in _BUTTONS:
            if word in _AT_ONCE:
                self._buttons[word] = Button(MANEUVERS[word].name)
                self._buttons[word].clicked.connect(partial(self._make, word))
            else:
                entries = partial(self._entries, word)
                self._buttons[word] = MenuButton(MANEUVERS[word].name, entries, do)
        buttons = ButtonRows(list(self._buttons.values()))
        parts = (self.track, self._standings, self._figures, buttons)
        self.body.setLayout(down(*parts, spacing=3, margins=(10, 0, 10, 9)))

    def refresh(self) -> None:
        world, scene = self.world, self.scene(Chase)
        laid = chase_rules(world).track and not scene.over
        self._head(scene)
        for each in (self.track, self._figures, *self._buttons.values()):
            each.setVisible(laid)
        self._standings.setVisible(not laid)
        if scene.over:
            ending = f"It has run its {counted(scene.rounds, 'round')}: whoever is still fleeing"
            self._standings.show_lines([Text(f"{ending} gets away.")])
            return
        tray = chase_tokens.tray(self.selection)
        if laid:
            self.track.show_track(chase_tokens.spots(self.selection), tray, grid=scene.grid)
            self._show_maneuvers(chase_tokens.subject(self.selection))
        else:
            tokens = chase_tokens.racing(self.selection)
            self._standings.show_sheet(partial(chase_advantage.arrange, world, tokens, tray))

    def _head(self, scene: Chase) -> None:
        world, facts = self.world, [MODES[scene.mode].label]
        corner: list[Piece] = []
        if chase_rules(world).track:
            facts.append(f"Each card apart is {position.increment(scene)}″ of Range")
            if world.present and not (scene.at or scene.escaped):
                corner += _LINE_UPS
        else:
            length = f" of {scene.rounds}" if scene.rounds else ", until one side quits"
            facts.append(f"round {max(scene.round, 1)}{length}")
            flip = SetChase(what="rough", value=int(not scene.rough))
            tone, glyph = ("warn", "tick") if scene.rough else ("plain", "")
            corner.append(Chip("Rough terrain", tone, glyph, act=flip))
        name = [Text(scene.name, points=13, bold=True, wraps=False, gap=9)] if scene.name else []
        done = [Chip("Nobody is left to chase", "good")] if motion.finished(world) else []
        self.set_heading(*name, Text(" · ".join(facts), "muted", 13, wraps=False, gap=9), *done)
        corner.append(Chip("Set up", caret=True, menu=Call(self._setup_entries)))
        self.set_corner(*([] if scene.over else corner))

    def _setup_entries(self) -> list[Entry]:
        return [*chase_menus.setup_entries(self.world), GAP, self.rename_entry()]

    def _show_maneuvers(self, who: str) -> None:
        world = self.world
        racing = who in movers(world)
        for word, button in self._buttons.items():
            rule = partial(maneuvers.require, world, who, word)
            reason = objection(rule) if racing else "Select someone on the track"
            if not reason and word in _OPPOSED and not self._entries(word):
                reason = f"There is no foe to {MANEUVERS[word].name} on the same card"
            about = MANEUVERS[word]
            button.setEnabled(not reason)
            button.setToolTip(tooltip(f"{reason}\n{about.cost.capitalize()}. {about.text}".strip()))
        if not racing:
            self._figures.show_lines([Text("Pick a token on the track to maneuver.", "muted", 13)])
            return
        if not any(button.isEnabled() for button in self._buttons.values()):
            # With every button greyed, the keyboard can reach no tooltip.
            reason = objection(partial(maneuvers.require, world, who, "move"))
            self._figures.show_lines([Text(f"{reason}.", "muted", 13)])
            return
        pilot, name = world.cast[crews.leader(world, who)], crews.name(world, who)
        roller = f"{pilot.name} rolls " if pilot.id not in crews.group(world, who) else ""
        facts = (f"{roller}{motion.check(world, who)}", chase_tokens.speed_of(world, who))
        pieces: list[Piece] = [
            Text(name, pilot.side, 13, bold=True, gap=8),
            Text(" · ".join(filter(None, facts)), "muted", 13, gap=8),
            *(Chip(f"{each} to move", "good") for each in motion.speed_bonus(world, who)),
        ]
        if hold := track.boarded(world, who):
            how = "Grappled" if hold.grappled else "Boarded"
            pieces.append(Chip(f"{how} by {world.cast[hold.by].name}", "bad"))
        if self._buttons["flee"].isEnabled():
            penalty = net(maneuvers.flee_modifiers(world, who))
            label = f"Can Flee, at {signed(penalty)}" if penalty else "Can Flee"
            pieces.append(Chip(label, "info"))
        self._figures.show_lines(pieces)

    def _entries(self, word: ManeuverWord) -> list[Entry]:
        return chase_menus.maneuver_entries(self.world, chase_tokens.subject(self.selection), word)

    def _make(self, word: ManeuverWord, _: bool = False) -> None:
        self.controller.do(Maneuver(word=word, who=chase_tokens.subject(self.selection)))

    def _dropped(self, token: Token, on: int | Token) -> Act | None:
        """Someone on foot who is dropped on a vehicle gets in, and drives if nobody else does."""
        world, first = self.world, token.whom[0]
        if first not in world.fight.row_of:
            return None
        if isinstance(on, int):
            moved = on != position.place_of(world, first)
            return PlaceInChase(whom=token.whom, card=on) if moved else None
        walking = not (world.cast[first].block.vehicle or token.crew)
        if not (walking and world.cast[on.whom[0]].block.vehicle) or on.down:
            return None
        drives = not crews.driver(world, on.whom[0])
        return commands.Embark(whom=token.whom, crafts=on.whom, drives=drives)

    def _nudged(self, token: Token | None, way: Way) -> Act | None:
        world, who = self.world, token.whom[0] if token else chase_tokens.subject(self.selection)
        if not who:
            return None
        place = position.place_of(world, who)
        card = track.neighbour(running(world), place, way) if place else 1
        whom = tuple(crews.group(world, who))
        return PlaceInChase(whom=whom, card=card) if card != place else None
