"""A unit's best direct fire from a hex, and the enemy's reply with all that bears on it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve

from hc_tui.display.rows import Row
from hc_tui.engine.errors import allowed
from hc_tui.engine.exchange import exchange_rows
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import fire, odds, sight
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Status, Unit, Way
from hc_tui.rulesets.desert_leader.rules.pages import Rule


def forecast_rows(unit: Unit, at: Cell, battle: Battle) -> Iterator[Row]:
    """A move that the enemy can see betrays a unit, so cover does not hide it from the reply."""
    moved = evolve(unit, at=at, status=Status.ON_MAP)
    after = battle.with_units(moved)
    foes = after.armies[unit.side.enemy]
    targets = (foe for foe in foes if _bears(moved, foe, after) and not sight.is_concealed(foe, after))
    shots = [(chance, foe.name) for foe in targets if (chance := _chance([moved], foe, after))]
    bearing = [foe for foe in foes if not foe.dispersed and _bears(foe, moved, after)]
    return exchange_rows(shots, _chance(bearing, moved, after) if bearing else Fraction(0), "hit", Rule.DIRECT_FIRE)


def _bears(firer: Unit, target: Unit, battle: Battle) -> bool:
    strength = odds.strength(firer, Way.DIRECT, hexes.distance(firer.at, target.at), target.kind.is_armoured)
    return strength > 0 and allowed(fire.check_bears, firer, target, battle)


def _chance(firers: Sequence[Unit], target: Unit, battle: Battle) -> Fraction:
    return odds.assess(Way.DIRECT, firers, [target], battle).throw(target).chance
