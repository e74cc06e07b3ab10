"""Loading and unloading."""

from collections.abc import Iterable

from hc_tui.geometry import grid
from hc_tui.rulesets.afrika_korps.rules.kinds import Arm
from hc_tui.rulesets.afrika_korps.rules.state.table import Stand, Status, Table, Task
from hc_tui.rulesets.afrika_korps.rules.table import formation, movement
from hc_tui.rulesets.afrika_korps.rules.table.mutable_table import MutableTable
from hc_tui.sides import Side

_BOARDING = 3
"""Inches."""


def has_room(vehicle: Stand, rider: Stand, table: Table) -> bool:
    """A gun is towed, by a truck that carries nothing else."""
    aboard = table.passengers(vehicle)
    if rider.kind.arm is Arm.GUN:
        return vehicle.kind.tows and not aboard
    return len(aboard) < vehicle.kind.carries and all(each.kind.arm is Arm.FOOT for each in aboard)


def lift_for(rider: Stand, table: Table) -> Stand | None:
    near = filter(None, (table.occupants.get(at) for at in grid.around(rider.at, _BOARDING)))
    return next(
        (each for each in near if each.side is rider.side and not each.is_shaken and has_room(each, rider, table)), None
    )


def mount(live: MutableTable, side: Side) -> list[str]:
    """Before the vehicles move. Returns those that have spent half of their move."""
    used = []
    for rider in (stand for stand in live.table.armies[side] if stand.task is Task.MOUNT):
        table = live.table
        is_free = movement.pace(rider, table) and not movement.touches_enemy(rider, rider.at, table.occupants)
        if is_free and (vehicle := lift_for(rider, table)):
            live.put(rider.id, status=Status.ABOARD, carrier=vehicle.id, goal=None, observer="", target="")
            used.append(vehicle.id)
        live.put(rider.id, task=None)
    return used


def unloading(side: Side, table: Table) -> list[str]:
    return [stand.id for stand in table.armies[side] if stand.task is Task.DISMOUNT]


def dismount(live: MutableTable, names: Iterable[str]) -> None:
    """After the vehicles have moved."""
    for vehicle in (live.stands[name] for name in names):
        if not (vehicle.on_table and movement.pace(vehicle, live.ground)):
            continue
        for rider in live.table.passengers(vehicle):
            if at := formation.free_near(vehicle.at, rider, live.table):
                live.put(rider.id, status=Status.ON_TABLE, carrier="", at=at, facing=vehicle.facing)
                # Any shot of its own was before it got in, and no longer shows where it is.
                live.put(rider.id, spotted=vehicle.spotted, flashed=False)
        live.put(vehicle.id, task=None)
