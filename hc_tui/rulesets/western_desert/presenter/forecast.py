"""A unit's best shot from a hex, and the enemy's best reply, as far as he has been identified."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve

from hc_tui.display.rows import Row
from hc_tui.engine.errors import allowed
from hc_tui.engine.exchange import exchange_rows
from hc_tui.geometry.grid import Cell
from hc_tui.geometry.hexes import Direction
from hc_tui.rulesets.western_desert.rules import artillery, combat, throws
from hc_tui.rulesets.western_desert.rules.battle import Battle, Known, Unit
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.sight import Sight
from hc_tui.rulesets.western_desert.rules.units import Arm


def forecast_rows(unit: Unit, at: Cell, battle: Battle) -> Iterator[Row]:
    """A unit wheels for nothing as it ends its move, so each figure is for the facing that suits it."""
    moved = evolve(unit, at=at, arrives=0, dug_in=False, moving=True)
    after, facings = battle.with_units(moved), [evolve(moved, facing=facing) for facing in Direction]
    sight, his_turn = Sight(after), evolve(after, mover=unit.side.enemy)
    foes = [foe for foe in after.on_map(unit.side.enemy) if foe.known is Known.IDENTIFIED]
    shots = [
        (_chance([moved], foe, sight, after), foe.kind.name)
        for foe in foes
        if any(allowed(combat.check_bears, each, foe, sight, after) for each in facings)
    ]
    bearing = [foe for foe in foes if allowed(combat.check_bears, foe, moved, sight, after)]
    # Artillery and infantry cannot join in one attack.
    parties = [[foe for foe in bearing if foe.kind.arm is not arm] for arm in (Arm.ARTILLERY, Arm.INFANTRY)]
    reply = min(max(_chance(party, each, sight, his_turn) for party in parties) for each in facings)
    return exchange_rows([shot for shot in shots if shot[0]], reply, "destroy", Rule.COMBAT)


def _chance(firers: Sequence[Unit], target: Unit, sight: Sight, battle: Battle) -> Fraction:
    if not (firers and allowed(artillery.check_support, firers, target, sight, battle)):
        return Fraction(0)
    return throws.attack_throw(firers, target, battle).chance
