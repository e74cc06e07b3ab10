"""What each unit is for: leaving the map, reaching the ground that scores, closing with the enemy, or standing."""

from enum import StrEnum, auto
from typing import NamedTuple

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai.doctrine import POINT, Doctrine, turns_left
from hc_tui.rulesets.desert_leader.ai.travel import FAR, travel
from hc_tui.rulesets.desert_leader.rules import victory
from hc_tui.rulesets.desert_leader.rules.battle import MINEFIELDS, Battle, Ending, Status, Unit
from hc_tui.rulesets.desert_leader.rules.units import Role
from hc_tui.sides import Side


class Aim(StrEnum):
    EXIT = auto()
    GROUND = auto()
    BREACH = auto()
    CLOSE = auto()
    STAND = auto()


class Mission(NamedTuple):
    aim: Aim
    travel: dict[Cell, int]
    goals: tuple[Cell, ...] = ()
    prize: int = 0
    """For leaving the map."""
    slack: int = 0
    """Turns that it can spare, and still leave."""


_BREACHING_REACH = 4
_SALLY = 3
"""Hexes within which infantry that stands will go for an enemy."""


def pace(unit: Unit) -> int:
    """The factors that it can count on in a turn, since the last few seldom buy a hex."""
    return max(1, unit.chassis.move - 1 - unit.chassis.move // 8)


def is_attacker(side: Side, view: Battle) -> bool:
    return side is view.scenario.battle.first


def is_on_the_move(side: Side, view: Battle, doctrine: Doctrine) -> bool:
    """Whether it must go forward to win well."""
    points = view.points(side)
    if points.exit or points.ground:
        return is_attacker(side, view)
    return is_attacker(side, view) and victory.judged(view, Ending.TIME).margin * side.sign < doctrine.safe_lead


def is_outgunned(unit: Unit, view: Battle, doctrine: Doctrine) -> bool:
    """Whether going on would give the enemy more than it gained. It is no matter if he scores for those who stay."""
    side, wanted = unit.side, doctrine.odds_to_run
    if (
        not wanted
        or (unit.kind.is_armoured and not unit.load)
        or not is_attacker(side, view)
        or view.points(side.enemy).left
    ):
        return False
    return 100 * _firepower(side, view) < wanted * _firepower(side.enemy, view)


def is_matched_in_armour(side: Side, view: Battle) -> bool:
    return 5 * _firepower(side.enemy, view, armour_only=True) >= 4 * _firepower(side, view, armour_only=True)


def _firepower(side: Side, view: Battle, armour_only: bool = False) -> int:
    if (key := ("firepower", side, armour_only)) not in view.memo:
        kinds = (
            u.kind for u in view.units.values() if u.side is side and u.status not in (Status.ELIMINATED, Status.EXITED)
        )
        view.memo[key] = sum(min(kind.attack, 12) for kind in kinds if kind.is_armoured or not armour_only)
    found: int = view.memo[key]
    return found


def mission(unit: Unit, view: Battle, doctrine: Doctrine) -> Mission:
    if is_outgunned(unit, view, doctrine):
        return Mission(Aim.STAND, {})
    points, foes = view.points(unit.side), view.armies[unit.side.enemy]
    if mines := _mines_to_breach(unit, view):
        return Mission(Aim.BREACH, travel(unit, mines, view))
    if points.exit and unit.chassis.move:
        field = travel(unit, goals := tuple(points.exit.area.cells()), view)
        here = (
            field.get(unit.at, FAR)
            if unit.on_map
            else min(field.get(at, FAR) for at in (unit.entry or points.exit.area).cells())
        )
        slack = turns_left(unit.side, view) + 1 - turns_to_leave(here, unit)
        avoided = left.points if (left := view.points(unit.side.enemy).left) else 0
        # A defender that can leave fights for as long as it safely can.
        if slack >= 0 and (is_attacker(unit.side, view) or slack <= 1 or not (unit.kind.attack and foes)):
            return Mission(
                Aim.EXIT, field, goals, POINT * (points.exit.points + avoided) * (2 if unit.load else 1), slack
            )
    if points.ground:
        goals = tuple(max(points.ground, key=lambda award: award.points).area.cells())
        return Mission(Aim.GROUND, travel(unit, goals, view), goals)
    # A truck that is too late for the exit has no business near the enemy.
    armed = unit.kind.attack or (unit.load and is_attacker(unit.side, view) and not points.exit)
    is_near = any(hexes.distance(unit.at, foe.at) <= _SALLY for foe in foes) and not view.is_sheltered(unit.at)
    is_chasing = not unit.walks and bool(view.points(unit.side.enemy).exit or view.points(unit.side.enemy).ground)
    if points.left and view.points(unit.side.enemy).exit and not is_attacker(unit.side, view):
        # Whoever does not get away scores in any case, so it waits for him to come.
        is_chasing = is_chasing and any(hexes.distance(unit.at, foe.at) <= _SALLY for foe in foes)
    if armed and (
        is_on_the_move(unit.side, view, doctrine) or is_chasing or (is_near and unit.kind.is_foot) or not unit.on_map
    ):
        return Mission(Aim.CLOSE, travel(unit, {foe.at for foe in foes} or [view.ground.area.centre], view))
    return Mission(Aim.STAND, {})


def turns_to_leave(distance: int, unit: Unit) -> int:
    return -(-(distance + (1 if unit.walks else 2)) // pace(unit))


def _mines_to_breach(unit: Unit, view: Battle) -> list[Cell]:
    if unit.kind.role not in (Role.ENGINEER, Role.FLAIL) or not (unit.on_map and is_attacker(unit.side, view)):
        return []
    fields = (site.at for site in view.sites if site.work in MINEFIELDS and site.side is not unit.side)
    return [at for at in fields if hexes.distance(unit.at, at) <= _BREACHING_REACH and turns_left(unit.side, view) > 2]
