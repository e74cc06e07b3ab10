"""Finding the unit that an order names."""

from hc_tui.engine.battles import named
from hc_tui.engine.errors import Refusal
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Status, Unit
from hc_tui.rulesets.desert_leader.rules.pages import Rule


def own(unit_id: str, view: Battle, *statuses: Status) -> Unit:
    """With no status given, one on the map."""
    unit = named(unit_id, view.units)
    if unit.side is not view.decider:
        raise Refusal("That unit is the enemy's.", Rule.ORDERS)
    if unit.status not in (statuses or (Status.ON_MAP,)):
        raise Refusal(f"{unit.name} cannot do that: it is {unit.status.replace('-', ' ')}.", Rule.ORDERS)
    return unit


def enemy(unit_id: str, view: Battle) -> Unit:
    unit = named(unit_id, view.units)
    if unit.side is view.decider or not unit.on_map:
        raise Refusal("That is not an enemy on the map.", Rule.ORDERS)
    return unit


def check_free(unit: Unit, view: Battle) -> None:
    if unit.dispersed:
        raise Refusal(f"{unit.name} is dispersed.", Rule.MORALE)
    if view.has_plotted(unit):
        raise Refusal(f"{unit.name} has a target plotted, and does nothing else.", Rule.INDIRECT_FIRE)


def check_ready(unit: Unit, view: Battle) -> None:
    check_free(unit, view)
    if unit.spent:
        raise Refusal(f"{unit.name} is spent until the end of its Movement phase.", Rule.SEQUENCE)


def ready(unit_id: str, view: Battle) -> Unit:
    check_ready(unit := own(unit_id, view), view)
    return unit
