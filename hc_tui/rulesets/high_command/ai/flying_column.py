"""A raider's flying column: a few quick, cheap bases that leave the army and go round the enemy to his rear."""

from collections.abc import Sequence

from hc_tui.geometry.grid import Cell, around
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.dumps import dumps_of
from hc_tui.rulesets.high_command.ai.paths import Travel, travel_to_any
from hc_tui.rulesets.high_command.ai.tasks import Task, is_on_a_journey
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.units import Arm
from hc_tui.sides import Side

_SLOWEST = 6
"""The least move, in inches, that is any use to it."""
_WIDE_BERTH = 7
"""Inches that it keeps from the enemy's troops, where it can."""
_TOLL = 3
"""The detour that it makes to avoid each step among mines or near the enemy."""
_CAUTION = 0.1
"""One that hangs back is caught before it has done anything."""
_SHARE = 8
"""It takes at most one base in so many."""


def members(side: Side, battle: Battle, doctrine: Doctrine) -> list[str]:
    """They are chosen from the whole army, lost or not, so that no more are sent after them."""
    if not doctrine.flying_column or is_on_a_journey(side, battle) or battle.army(side).stands_fast:
        return []
    if not any(base.kind.is_supply or base.kind.arm is Arm.ARTILLERY for base in battle.bases_of(side.enemy)):
        return []
    army = [base for base in battle.bases_of(side) if base.formation and not battle.formations[base.formation].posted]
    quick = (base for base in army if base.kind.move >= _SLOWEST and base.kind.arm in (Arm.RECON, Arm.INFANTRY))
    best = sorted(quick, key=lambda base: (-base.kind.move, base.kind.points))
    return [base.id for base in best[: min(doctrine.flying_column, len(army) // _SHARE)]]


def errands(division: Sequence[Base], battle: Battle, doctrine: Doctrine) -> dict[str, Task]:
    side = division[0].side
    column = members(side, battle, doctrine)
    sent = [base.id for base in division if base.id in column]
    if not (sent and (prey := _prey(side.enemy, battle))):
        return {}
    travel = battle.remembered(("way round", side), lambda: _way_round(prey, side, battle))
    return dict.fromkeys(
        sent, Task(travel=travel, pull=doctrine.haste, caution=_CAUTION, alone=True, fights=False, rushes_mines=True)
    )


def _prey(side: Side, battle: Battle) -> list[Cell]:
    """That side's Supply Bases, or with none its guns."""
    guns = (base for base in battle.troops(side) if base.kind.arm is Arm.ARTILLERY)
    return [base.at for base in dumps_of(side, battle) or guns]


def _way_round(prey: list[Cell], side: Side, battle: Battle) -> Travel:
    guards = (base for base in battle.troops(side.enemy) if base.at not in prey)
    watched = {at for base in guards for at in around(base.at, _WIDE_BERTH)}
    return travel_to_any(prey, side, battle, _TOLL, shunned=watched)
