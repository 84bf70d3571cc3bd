"""Casting a power."""

from collections.abc import Mapping

from swtracker.core.refusal import Refused
from swtracker.core.wording import counted
from swtracker.games.savage.actions.powers import casting, choosing, spells
from swtracker.games.savage.actions.powers.casting import Cast
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.rows import PowerRow
from swtracker.games.savage.stats import arcane, known_powers
from swtracker.ui.kit.controls import Picker
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menus import Entry, searchable
from swtracker.ui.kit.pieces import Piece
from swtracker.ui.savage.acting.page import NO_TARGET, Draft, Part, Parties
from swtracker.ui.savage.acting.trait_pages import TraitPage, trait_labels

_FIGURES = {
    "cost": ("Cost", {"": "Usual cost"} | {str(n): f"Cost {n}" for n in range(16)}),
    "rounds": (
        "Duration",
        {"": "Usual duration", "0": "Instant"}
        | {str(n): counted(n, "round") for n in (1, 2, 3, 4, 5, 10, 100)},
    ),
    "short": ("Shorting", {"": "No Shorting"} | {str(n): f"Short {n}" for n in range(1, 9)}),
}


class PowerPage(TraitPage):
    def choose(self, name: str, value: str) -> None:
        if name == "power":
            self.chosen.clear()
        super().choose(name, value)

    def draft(self, parties: Parties) -> Draft:
        world, caster = parties.world, parties.actor
        rows = choosing.powers(world, caster)
        name = self.value("power", rows, next(iter(rows)))
        row = rows[name]
        usual = choosing.targets(world, caster, row, parties.targets)
        on_self = bool(self.chosen.get("self")) if "self" in self.chosen else not usual
        movable = bool(parties.targets) and not (
            row.hostile or row.summons or row.range.word == "self"
        )
        targets = (() if on_self else parties.targets) if movable else usual
        cast = Cast(
            who=caster.id,
            power=name,
            targets=targets,
            cost=self._optional("cost"),
            rounds=self._optional("rounds"),
            short=self.number("short"),
        )
        has_both = name in arcane.devices(caster) and known_powers.printed(world, caster, name)
        cast = cast.but(device=bool(has_both and self.chosen.get("device")))
        menu = Call(self._power_entries, rows, name)
        lead: list[Piece] = [Picker(name, menu=menu, tip=row.summary)]
        cast = self._with_choices(world, cast, row, lead)

        # One modifier can open another, as Area does Selective.
        cast = cast.but(options=self.options(choosing.options(world, cast)))
        offered = choosing.options(world, cast)
        cast = cast.but(options=self.options(offered))
        chips: list[Part] = [self.switch("self", "On themself", on_self)] if movable else []
        chips += [self.switch("device", "From the device", cast.device)] if has_both else []
        chips += self.option_chips(
            offered,
            lambda each: each.common and not each.is_for_attacks,
            spells.with_usual(world, cast, row),
        )
        chips += [
            self.optional(name, title, labels)
            for name, (title, labels) in _FIGURES.items()
            if name != "short" or casting.can_short(world)
        ]
        chips.append(self.modifier_chip())
        several = row.area or "area" in cast.options
        if row.hostile and not targets and (row.damage or row.asks):
            return Draft(
                lead,
                note="Click everyone under the template." if several else NO_TARGET,
                several=several,
            )
        try:
            plan = casting.plan(world, cast.but(roll=self.modified(cast.roll)))
        except Refused as refusal:
            return Draft(lead, chips, note=str(refusal), targets=targets, several=several)
        ids = {each.id for each in offered}
        check = plan.check.but(
            toggles=tuple(each for each in plan.check.toggles if each.option not in ids),
        )
        filled_in = (e for e in check.modifiers if e.key not in cast.options)
        known = check.but(modifiers=(*filled_in, *choosing.against_target(world, plan)))
        return Draft(
            lead,
            [*parties.warnings(*plan.warnings, hostile=row.hostile), *self.chips(known), *chips],
            lambda roll: cast.but(roll=self.modified(roll, check)),
            self.roll_text(check),
            choosing.outline(world, plan.but(check=check.given(self.said(check)))),
            targets=targets or (() if row.hostile else (caster.id,)),
            several=several,
        )

    def _optional(self, name: str) -> int | None:
        return self.number(name) if self.chosen.get(name) else None

    def _power_entries(self, rows: Mapping[str, PowerRow], current: str) -> list[Entry]:
        return searchable(
            [
                Entry(name, Call(self.choose, "power", name), name == current, tip=row.summary)
                for name, row in rows.items()
            ]
        )

    def _with_choices(self, world: World, cast: Cast, row: PowerRow, lead: list[Piece]) -> Cast:
        """Whatever it asks for, and the skill. Adds their chips to `lead`."""
        caster = world.cast[cast.who]
        bearer = world.cast[cast.targets[0]] if cast.targets else caster
        if row.asks == "trait":
            trait, chip = self.trait("raises", trait_labels(world, bearer), "Fighting")
            cast = cast.but(trait=trait)
            lead.append(chip)
        elif labels := choosing.choices(world, caster, row, bearer):
            cast = cast.but(choice=self.value("choice", labels, next(iter(labels))))
            lead.append(self.picker("choice", labels, cast.choice))
        if device := spells.device_for(world, cast, row):
            skills = {name: name for name in (device.skill, "Shooting", "Athletics")}
            usual = spells.skill_for(world, cast, row, device)
            cast = cast.but(skill=self.value("skill", skills, usual))
            lead.append(self.picker("skill", skills, cast.skill))
        elif len(pools := arcane.pools(world, caster)) > 1:
            skills = trait_labels(world, caster, [each.skill for each in pools])
            skill, chip = self.trait("skill", skills, known_powers.skill(world, caster, row.name))
            cast = cast.but(skill=skill)
            lead.append(chip)
        return cast
