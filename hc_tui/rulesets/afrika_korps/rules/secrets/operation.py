"""The secrets of the operations map."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules.handover import to_operations
from hc_tui.rulesets.afrika_korps.rules.operations import marching
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign
from hc_tui.rulesets.afrika_korps.rules.state.operation import AREA, Force, Operation
from hc_tui.sides import Side

_LIKELY_HEXES = 7
"""A hidden force is in one of so many, the nearest to where it started."""


def view_of(operation: Operation, side: Side | None) -> Operation:
    reach = marching.sight(operation)

    def seen(force: Force) -> Force | None:
        if force.side is side:
            return force
        if side is None and not force.men:
            # It sees nothing, so its side cannot tell whether it is seen.
            return None
        if operation.deploying or not any(
            hexes.distance(force.at, eyes.at) <= reach for eyes in operation.army(force.side.enemy)
        ):
            return None
        return evolve(force, goal=None, mustered={}, captured={}, stragglers=0, supplied=True)

    forces = {force.id: force for force in filter(None, map(seen, operation.forces.values()))}
    return evolve(operation, forces=forces, engaged=tuple(name for name in operation.engaged if name in forces))


def sample(view: Operation, campaign: Campaign, dice: Dice) -> Operation:
    """The strategic map shows what each force brought. One that is out of sight is taken to have all of it still."""
    operation = view
    for brought in to_operations.opened(campaign).forces.values():
        if seen := view.forces.get(brought.id):
            force = evolve(seen, mustered=brought.mustered, supplied=brought.supplied)
        else:
            force = evolve(brought, at=dice.pick(_hiding_places(brought, operation)))
        operation = operation.with_forces(force)
    return operation


def _hiding_places(force: Force, operation: Operation) -> list[Cell]:
    eyes = operation.army(force.side.enemy)
    watched = {at for each in eyes for at in hexes.within(each.at, marching.sight(operation))}
    free = (at for at in AREA.cells() if operation.is_passable(at) and at not in operation.occupants)
    return sorted(free, key=lambda at: (at in watched, hexes.distance(at, force.at)))[:_LIKELY_HEXES]
