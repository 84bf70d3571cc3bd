"""A vehicle's chips and menu, and the ways for someone to get on and off one."""

from swtracker.core.wording import listed, signed
from swtracker.games.savage.model.combatant import Combatant
from swtracker.games.savage.model.world import World
from swtracker.games.savage.rules.chase_tables import REPAIR_PLACES
from swtracker.games.savage.scenes.chase import commands, repair
from swtracker.games.savage.scenes.chase.repair import RepairVehicle, SetCriticalHit, VehicleMishap
from swtracker.games.savage.stats import crews, stats, vehicle_stats
from swtracker.ui.kit.handlers import Call
from swtracker.ui.kit.menu_button import in_groups
from swtracker.ui.kit.menus import Entry
from swtracker.ui.kit.pieces import Chip, Piece
from swtracker.ui.savage.selection import Selection

_PLACES = {
    "field": "In the field",
    "garage": "With ordinary tools",
    "workshop": "In a good workshop",
}


def _people(world: World) -> list[Combatant]:
    carriers = set(world.carrier_of.values())
    return [c for c in world.present if not (c.block.vehicle or c.out or c.id in carriers)]


def _crew_entries(world: World, craft: Combatant) -> list[Entry]:
    crew, driver = crews.aboard(world, craft.id), crews.driver(world, craft.id)
    drivers, riders = [], []
    for each in _people(world):
        on = commands.Embark(whom=(each.id,), crafts=(craft.id,))
        off = commands.Disembark(whom=(each.id,))
        drivers.append(Entry(each.name, on.but(drives=True), each.id == driver))
        riders.append(Entry(each.name, off if each.id in crew else on, each.id in crew))
    return [
        Entry("Driver", children=in_groups(drivers)),
        Entry("Aboard", children=in_groups(riders)),
    ]


def _damage_entries(world: World, craft: Combatant) -> list[Entry]:
    def mechanics(place: str) -> list[Entry]:
        skilled = sorted(_people(world), key=lambda each: not stats.trait(each, "Repair", world))
        job = RepairVehicle(craft=craft.id, mechanic="").but(place=place)
        return [
            Entry(
                f"{c.name}, {stats.trait(c, 'Repair', world) or 'unskilled'}",
                job.but(mechanic=c.id),
            )
            for c in skilled
        ]

    places = [
        Entry(f"{_PLACES[place]}, {signed(amount)}", children=in_groups(mechanics(place)))
        for place, amount in REPAIR_PLACES.items()
    ]
    parts = {word: result.name for word, result in repair.lasting_hits(world).items()}
    parts |= {each.name: each.name for each in craft.block.weapons}
    by_hand = [
        Entry(name, SetCriticalHit(craft=craft.id, what=what, on=True))
        for what, name in parts.items()
    ]
    mishaps = [
        Entry("Roll Out of Control", VehicleMishap(craft=craft.id, what="control")),
        Entry("Roll a Critical Hit", VehicleMishap(craft=craft.id, what="critical")),
        Entry("Wreck it", VehicleMishap(craft=craft.id, what="wreck")),
    ]
    return [Entry("Repair", children=places), Entry("Damage", children=[*mishaps, *by_hand])]


def vehicle_entries(world: World, each: Combatant) -> list[Entry]:
    if each.block.vehicle:
        return [*_crew_entries(world, each), *_damage_entries(world, each)]
    if crews.aboard(world, each.id):
        return _crew_entries(world, each)
    own = (each.id,)
    vehicles = [c for c in world.present if c.block.vehicle and not c.out]
    mounts = [
        Entry(c.name, commands.Embark(whom=own, crafts=(c.id,)))
        for c in world.present
        if not (
            c.block.vehicle or c.out or c is each or c.side == "hero" or c.id in world.carrier_of
        )
    ]
    ways = {
        "Drive": [
            Entry(c.name, commands.Embark(whom=own, crafts=(c.id,), drives=True)) for c in vehicles
        ],
        "Ride in": [Entry(c.name, commands.Embark(whom=own, crafts=(c.id,))) for c in vehicles],
        "Mount": mounts,
    }
    entries = [Entry(label, children=in_groups(found)) for label, found in ways.items() if found]
    if craft := world.carrier_of.get(each.id):
        entries.append(Entry(f"Get off {world.cast[craft].name}", commands.Disembark(whom=own)))
    return entries


def entries_now(selection: Selection, who: str) -> list[Entry]:
    return vehicle_entries(selection.world, selection.world.cast[who])


def speed_text(each: Combatant) -> str:
    gain, top = vehicle_stats.acceleration(each), vehicle_stats.top_speed_text(each)
    return top if gain is None else f"{top}, Acceleration {gain}″"


def vehicle_chips(world: World, each: Combatant, menu: Call) -> list[Piece]:
    """For a row of the initiative list. `menu` gives their `vehicle_entries`."""
    if craft := world.carrier_of.get(each.id):
        carrier = world.cast[craft]
        drives = carrier.block.vehicle and crews.driver(world, craft) == each.id
        verb = "Drives" if drives else "In" if carrier.block.vehicle else "Rides"
        whole = f"{verb} {carrier.name}"
        # Rows that share a card stand together, so the craft needs no naming.
        together = world.fight.lead_of(craft) is world.fight.lead_of(each.id)
        if together and verb == "In" and world.fight.row_of[each.id].leader:
            return []
        short = {"Drives": "Driver", "In": "Aboard", "Rides": "Rider"}[verb]
        return [Chip(short if together else whole, tip=whole, menu=menu)]
    if each.block.vehicle is None or each.out:
        return []
    handling = vehicle_stats.handling(each)
    tone = "bad" if handling < each.block.vehicle.handling else "plain"
    tip = f"Added to maneuvering rolls; each Wound is −1. Top Speed {speed_text(each)}"
    chips: list[Piece] = [Chip(f"Handling {signed(handling)}", tone, tip=tip, menu=menu)]
    if not crews.driver(world, each.id):
        aboard = listed(world.cast[who].name for who in crews.aboard(world, each.id))
        tip = f"An unnamed crew rolls for it. {f'Aboard: {aboard}' if aboard else ''}".strip()
        chips.append(Chip("No driver", caret=True, tip=tip, menu=menu))
    lasting, borne = (
        repair.lasting_hits(world),
        (*each.vehicle_state.hits, *each.vehicle_state.lost_weapons),
    )
    for what in dict.fromkeys(borne):
        result, times = lasting.get(what), f" ×{borne.count(what)}" if borne.count(what) > 1 else ""
        mend = [Entry("Mend it", SetCriticalHit(craft=each.id, what=what, on=False))]
        label = result.name + times if result else f"{what} lost"
        label = vehicle_stats.figure_hit(each, what) or label
        tip = f"{result.name}{times}: {result.text}" if result else ""
        chips.append(Chip(label, "warn", tip=tip, menu=mend))
    return chips
