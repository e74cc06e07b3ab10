"""What could shoot at a unit in each hex, and what it could shoot at from there."""

from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.ai.doctrine import CERTAIN, Doctrine, harm, turns_left, worth
from hc_tui.rulesets.desert_leader.rules import charts, odds, sight
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Unit, Way
from hc_tui.rulesets.desert_leader.rules.ground import COVER, Ground
from hc_tui.rulesets.desert_leader.rules.units import Weapon
from hc_tui.sides import Side

_FARTHEST = 12
"""Hexes. Only howitzers reach further, and they seldom fire so."""
_HELPERS = 2
"""A shot is reckoned as part of an attack this many times as strong."""


class Line(NamedTuple):
    foe: Unit
    distance: int
    shields_me: bool
    shields_foe: bool


class ThreatMap:
    """It depends only on the enemy and the ground, so it outlasts the side's own moves."""

    def __init__(self, view: Battle, side: Side, doctrine: Doctrine) -> None:
        self._view, self._doctrine, self._ground = view, doctrine, view.ground
        self.foes = view.armies[side.enemy]
        self.worths = {foe.id: worth(foe, view, doctrine) for foe in self.foes}
        self._stacks = [(at, stack) for at, stack in view.stacks.items() if stack[0].side is not side]
        self._lines: dict[Cell, list[Line]] = {}
        self._risks: dict[tuple[str, bool, Cell], int] = {}
        self._shots: dict[tuple[str, Cell], int] = {}

    def lines(self, at: Cell) -> list[Line]:
        if at not in self._lines:
            found, sheltering = self._lines.setdefault(at, []), self._doctrine.finds_shelter
            for there, stack in self._stacks:
                if line := _line(at, there, self._ground):
                    found += [Line(foe, line[0], line[1] and sheltering, line[2] and sheltering) for foe in stack]
        return self._lines[at]

    def risk(self, unit: Unit, at: Cell) -> int:
        """The harm to be expected there in the enemy's turn, out of CERTAIN."""
        key = (unit.kind.id + unit.chassis.id, unit.hull_down, at)
        if key not in self._risks:
            self._risks[key] = self._fire_risk(unit, at)
        return self._risks[key]

    def shot(self, unit: Unit, at: Cell) -> int:
        """What its fire from there would be worth."""
        if (key := (unit.kind.id, at)) not in self._shots:
            self._shots[key] = max(
                (self._shot(unit, line) for line in self.lines(at) if line.distance <= unit.kind.reach), default=0
            )
        return self._shots[key]

    def _fire_risk(self, unit: Unit, at: Cell) -> int:
        armoured, lies_low = unit.kind.is_armoured, sight.can_lie_low(unit)
        ready = (line for line in self.lines(at) if line.foe.is_ready)
        shots = ((odds.strength(foe, Way.DIRECT, apart, armoured), low) for foe, apart, low, _ in ready)
        if not (fire := [shot for shot in shots if shot[0]]):
            return 0
        there = evolve(unit, at=at, dispersed=False)
        everyone = [strength for strength, _ in fire]
        unshielded = [strength for strength, low in fire if not (low and lies_low)]
        in_the_open = self._harm(there, unshielded, False) if unshielded else 0
        return max(in_the_open, self._harm(there, everyone, True) if len(unshielded) < len(fire) else 0)

    def _harm(self, unit: Unit, fire: list[int], shielded: bool) -> int:
        strength = max(max(fire, default=0), sum(fire) * self._doctrine.share // 100)
        column = charts.column(strength, odds.defence([unit], self._view, shielded))
        drm = sum(change for _, change in odds.modifiers(unit, self._view, shielded))
        return harm(column, drm if self._doctrine.finds_shelter else 0, False, self._doctrine.dispersal)

    def _shot(self, unit: Unit, line: Line) -> int:
        foe, view = line.foe, self._view
        armoured = foe.kind.is_armoured
        strength = odds.strength(unit, Way.DIRECT, line.distance, armoured)
        rallied = evolve(foe, dispersed=False) if foe.dispersed else foe
        drm = sum(change for _, change in odds.modifiers(rallied, view, line.shields_foe))
        if line.distance == 1 and unit.kind.is_foot and unit.kind.weapon is Weapon.SMALL_ARMS:
            strength, drm = odds.strength(unit, Way.ASSAULT, 1, armoured) * 2, drm - 2
        elif line.distance > 1 and self._ground.terrain[foe.at] in COVER and not foe.spotted:
            strength //= 2
        column = charts.column(_HELPERS * strength, odds.defence([foe], view, line.shields_foe))
        return self.worths[foe.id] * harm(column, drm, False, self._doctrine.dispersal) // (CERTAIN * _HELPERS)


@lru_cache(maxsize=1 << 16)
def _line(at: Cell, there: Cell, ground: Ground) -> tuple[int, bool, bool] | None:
    if not (0 < (apart := hexes.distance(at, there)) <= _FARTHEST and sight.is_clear(at, there, ground)):
        return None
    return apart, sight.is_shielded(at, there, ground), sight.is_shielded(there, at, ground)


def threat_map(view: Battle, side: Side, doctrine: Doctrine) -> ThreatMap:
    foes = tuple(
        (foe.id, foe.chassis.id, foe.at, foe.dispersed, foe.spent, foe.spotted, foe.hull_down, foe.load)
        for foe in view.armies[side.enemy]
    )
    clock = (turns_left(side.enemy, view), view.printed_victory)
    held = _holder(view.scenario, side, doctrine, foes, view.sites, clock)
    if not held:
        held.append(ThreatMap(view, side, doctrine))
    return held[0]


@lru_cache(maxsize=4)
def _holder(*_depends_on: object) -> list[ThreatMap]:
    return []
