"""A Social Conflict: who argues, the Influence Tokens, and what they come to."""

from collections.abc import Sequence

from swtracker.core.wording import figure, signed
from swtracker.games.savage.model.scenes import Exchange, Social
from swtracker.games.savage.rules.edition import bands, row_for
from swtracker.games.savage.scenes import social, tables
from swtracker.games.savage.stats import scene_queries
from swtracker.ui.kit.grid import Line
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.layouts import down
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Glyph, Piece, Text
from swtracker.ui.kit.sheet_view import SheetView
from swtracker.ui.kit.tracks import round_clock, token_track
from swtracker.ui.question import Question
from swtracker.ui.savage.scenes import parts
from swtracker.ui.savage.scenes.panel import ScenePanel, Start
from swtracker.ui.savage.scenes.parts import representative_chips
from swtracker.ui.savage.selection import Selection

_COLUMNS = (("", 14), ("", 86))


def _exchange(number: int, each: Exchange) -> Piece:
    against = "" if each.theirs is None else f" vs {figure(each.theirs)}"
    text = f"{figure(each.ours)}{against}: {signed(each.tokens) if each.tokens else 'nothing'}"
    tone = "plain" if not each.tokens else "good" if each.tokens > 0 else "bad"
    return Chip(text, tone, tip=f"Round {number}")


class SocialPanel(ScenePanel):
    asks_anywhere = False

    @classmethod
    def start_entries(cls, selection: Selection, start: Start) -> Sequence[Entry]:
        return [
            Entry("A plea or negotiation", start(Social())),
            Entry("A trial", start(Social(trial=True)), tip="The speaker is the accuser"),
        ]

    @classmethod
    def question(cls, selection: Selection, key: str) -> Question | None:
        world = selection.world
        scene = scene_queries.find(world, key, Social)
        if world.fight.round:
            return None
        return parts.opposed_question(
            f"Round {len(scene.exchanges) + 1} of {scene.title}",
            " against ".join(map(str, social.checks(world, scene))),
            lambda ours, theirs: social.SocialRoll(scene=key, roll=ours, against=theirs),
        )

    def build(self) -> None:
        self._view = SheetView("Social Conflict tracker", self.controller.do)
        self._roll_bar = parts.OpposedRollBar(
            self.controller,
            "Arguments",
            lambda ours, theirs: social.SocialRoll(scene=self.key, roll=ours, against=theirs),
        )
        self.body.setLayout(down(self._view, self._roll_bar, spacing=0))

    def refresh(self) -> None:
        scene = self.scene(Social)
        now = len(scene.exchanges) + 1
        self.set_heading(parts.caption(scene.name, "A trial" if scene.trial else ""))
        self.set_corner(Chip("Change", caret=True, menu=Call(self._changes, scene)))
        blocks = [
            parts.line(self._tokens(scene), round_clock(now, scene.rounds), 6),
            parts.line(self._scale(scene), padding=5),
            *([] if scene.over else [parts.table(_COLUMNS, self._sides(scene))]),
        ]
        parts.show(self._view, blocks)
        past = [_exchange(*each) for each in enumerate(scene.exchanges, 1)]
        past += parts.reroll_chips(self.controller, self.key)
        self._roll_bar.show_state(f"Roll round {now}", past, open_=not scene.over)

    def _tokens(self, scene: Social) -> list[Piece]:
        form, set_to = tables.SOCIAL[self.world.game], parts.setter(self.key, "tokens")
        sign, role = (-1, "foe") if scene.tokens < 0 else (1, "ally")
        have = abs(scene.tokens)
        track = token_track(have, [max(*form.verdicts, have)], lambda n: set_to(sign * n), role)
        if form.net:
            tip = "One for the opposition"
            track.insert(0, Glyph("minus", "muted", 12, 6, act=set_to(scene.tokens - 1), tip=tip))
        result = social.verdict(self.world, scene)
        return [
            *track,
            Text(figure(scene.tokens), points=16, bold=True),
            Text(form.tokens, "muted", 13, gap=14),
            *([Text(result, points=16, bold=True)] if scene.over else []),
        ]

    def _scale(self, scene: Social) -> list[Piece]:
        verdicts = tables.SOCIAL[self.world.game].verdicts
        reached = row_for(verdicts, abs(scene.tokens))
        chips: list[Piece] = []
        for span, row in bands(verdicts, 0, endless=True):
            text, here = f"{span}: {row.trial if scene.trial else row.plea}", row is reached
            chips.append(Chip(text, "info" if here else "plain", "arrow" if here else ""))
        return chips

    def _sides(self, scene: Social) -> list[Line]:
        key, lines = self.key, []
        titles = ("Accuser", "Defense") if scene.trial else ("Speaker", "Opposition")
        sides = (("speaker", scene.speaker), ("rival", scene.rival))
        checks = social.checks(self.world, scene)
        for title, (field, side), check in zip(titles, sides, checks, strict=True):
            chips = representative_chips(
                self.world, key, field, side, check, "Choose who", "Persuasion", "Spirit"
            )
            set_to = parts.setter(key, f"{field}.modifier")
            chips.append(parts.modifier_chip("Merit", side.modifier, range(4, -5, -1), set_to))
            known = tuple(each for each in check.modifiers if each.cause)
            rest = parts.working(check.but(modifiers=known))
            lines.append(Line([[Text(title, "muted", 13)], [*chips, *rest]]))
        return lines

    def _changes(self, scene: Social) -> list[Entry]:
        set_rounds = parts.setter(self.key, "rounds")
        rounds = [Entry(str(n), set_rounds(n), n == scene.rounds) for n in range(1, 8)]
        return [
            self.rename_entry(),
            Entry("It is a trial", parts.setter(self.key, "trial")(not scene.trial), scene.trial),
            Entry("Rounds", children=rounds),
        ]
