"""Who can see whom. Every base is shown to both players: spotting only limits fire."""

from hc_tui.geometry.grid import Cell, within
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.table import Terrain
from hc_tui.rulesets.high_command.rules.traits import Knack, has

VANTAGE = 3
"""Inches further that a base spots from a hill or its own side's trench."""
CONCEALMENT = 3
"""Inches closer that a spotter must come to a base in cover."""


def spotting_range(spotter: Base, battle: Battle) -> int:
    return range_from(spotter, spotter.at, battle)


def range_from(spotter: Base, at: Cell, battle: Battle) -> int:
    """How far it would spot from there."""
    in_own_trench = battle.trench_owners.get(at) is spotter.side and spotter.kind.digs_in
    if in_own_trench or battle.table.terrain[at] is Terrain.HILL:
        return spotter.kind.spot + VANTAGE
    return spotter.kind.spot


def spots(spotter: Base, target: Base, battle: Battle) -> bool:
    if not within(spotter.at, target.at, spotter.kind.spot + VANTAGE):
        return False
    reach = spotting_range(spotter, battle) - (
        CONCEALMENT if battle.in_cover(target) or has(target.kind, Knack.HIDES) else 0
    )
    return within(spotter.at, target.at, max(reach, 0)) and battle.table.clear_line(spotter.at, target.at)


def spotted_for(firer: Base, target: Base, battle: Battle) -> bool:
    """What one base sees, its whole division sees, and no other."""
    return spots(firer, target, battle) or any(
        spots(spotter, target, battle) for spotter in spotters_for(firer, battle) if spotter.id != firer.id
    )


def spotters_for(firer: Base, battle: Battle) -> list[Base]:
    return battle.troops(firer.side) if has(firer.kind, Knack.SHARES_SPOTTING) else battle.division(firer.division)
