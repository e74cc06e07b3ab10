"""What a base could shoot from each position, and what could shoot it there."""

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple

from attrs import evolve

from hc_tui.geometry.grid import ROW_INCHES, Area, Cell, squared, within
from hc_tui.rulesets.high_command import spotting
from hc_tui.rulesets.high_command.battle import Base, Battle
from hc_tui.rulesets.high_command.headquarters import in_command
from hc_tui.rulesets.high_command.staff.worth import loss_odds, shot_score, worth
from hc_tui.rulesets.high_command.units import Arm

_SHOT = 120
"""One whole shot, in the units of a threat."""
_CLOSING = 4
"""Friends within this many inches of an enemy's reach are expected to come up and share its fire."""
_HORIZON = 26
"""No base further than this from a division's bases bears on their moves."""


class _Mark(NamedTuple):
    """An enemy within range and line of fire."""

    enemy: str
    score: int
    spotted: bool
    """By the firer itself."""


class _Threat(NamedTuple):
    at: Cell
    kind: str
    shots: tuple[int, ...]
    """By squared distance, the share of its fire that one base there can expect."""


class Prospects:
    """One division's maps of opportunity and danger. The enemy stands still while it moves, so they are kept."""

    def __init__(self, division: Sequence[Base], battle: Battle) -> None:
        self._battle = battle
        side = division[0].side
        columns, rows = [base.at.x for base in division], [base.at.y for base in division]
        horizon = Area(min(columns), min(rows), max(columns), max(rows)).grown(_HORIZON, _HORIZON // ROW_INCHES)
        self._enemies = [enemy for enemy in battle.on_table(side.enemy) if horizon.holds(enemy.at)]
        friends = [base.at for base in battle.troops(side) if horizon.holds(base.at)]
        self._threats = [_threat(enemy, friends, battle) for enemy in self._enemies if enemy.kind.range]
        self._nearest: dict[Cell, list[tuple[int, int]]] = {}
        self._marks: dict[tuple[str, Cell], list[_Mark]] = {}
        self._scores: dict[tuple[str, str], int] = {}
        self._sightings: dict[tuple[str, Cell], frozenset[str]] = {}
        self._fire: dict[Cell, dict[str, int]] = {}
        self._dangers: dict[tuple[str, Cell], int] = {}

    def shot(self, base: Base, at: Cell, sighted: frozenset[str]) -> int:
        """The score of its shot from there, given the enemies that the rest of its division has spotted."""
        key = (base.kind.id, at)
        if key not in self._marks:
            self._marks[key] = self._marks_from(base, at)
        scores = (mark.score for mark in self._marks[key] if mark.spotted or mark.enemy in sighted)
        return max(scores, default=0) if base.kind.arm is Arm.ARTILLERY else next(scores, 0)

    def sightings(self, base: Base, at: Cell) -> frozenset[str]:
        """The enemies that it would spot from there."""
        key = (base.kind.id, at)
        if key not in self._sightings:
            near = self._within(at, base.kind.spot + spotting.VANTAGE)
            spotter = evolve(base, at=at) if near else base
            self._sightings[key] = frozenset(foe.id for foe in near if spotting.spots(spotter, foe, self._battle))
        return self._sightings[key]

    def danger(self, base: Base, at: Cell) -> int:
        """The score that the enemy can expect from shooting at it there before it moves again."""
        key = (base.kind.id, at)
        if key not in self._dangers:
            battle = self._battle
            ground, in_trench = battle.table.terrain[at], at in battle.trench_owners
            odds = sum(
                shots * loss_odds(battle.scenario.units[kind], base.kind, ground, in_trench)
                for kind, shots in self._fire_on(at).items()
            )
            self._dangers[key] = odds * worth(base.kind, battle) // _SHOT
        return self._dangers[key]

    def threatened(self, at: Cell) -> bool:
        return bool(self._fire_on(at))

    def _fire_on(self, at: Cell) -> dict[str, int]:
        """The shots expected on a position, by the kind of firer."""
        if at not in self._fire:
            fire = self._fire[at] = {}
            x, y = at
            for (from_x, from_y), kind, shots in self._threats:
                if (apart := (x - from_x) ** 2 + 4 * (y - from_y) ** 2) < len(shots):
                    fire[kind] = fire.get(kind, 0) + shots[apart]
        return self._fire[at]

    def _within(self, at: Cell, inches: int) -> list[Base]:
        """Nearest first."""
        if at not in self._nearest:
            self._nearest[at] = sorted((squared(at, enemy.at), n) for n, enemy in enumerate(self._enemies))
        return [self._enemies[n] for _, n in self._nearest[at][: bisect(self._nearest[at], (inches * inches + 1, -1))]]

    def _marks_from(self, base: Base, at: Cell) -> list[_Mark]:
        marks = []
        indirect = base.kind.arm is Arm.ARTILLERY
        near = self._within(at, base.kind.range)
        firer = evolve(base, at=at) if near else base
        for enemy in near:
            spotted = spotting.spots(firer, enemy, self._battle)
            if spotted or indirect or self._battle.table.clear_line(at, enemy.at):
                marks.append(_Mark(enemy.id, self._score(base, enemy), spotted))
            if spotted and not indirect:
                break
        return marks

    def _score(self, base: Base, enemy: Base) -> int:
        key = (base.kind.id, enemy.id)
        if key not in self._scores:
            self._scores[key] = shot_score(base.kind, enemy, self._battle, not in_command(enemy, self._battle))
        return self._scores[key]


def _threat(enemy: Base, friends: Sequence[Cell], battle: Battle) -> _Threat:
    kind = enemy.kind
    # Artillery outranges everything, so there is no keeping away from it: only from its own eyes.
    reach = kind.spot if kind.arm is Arm.ARTILLERY else kind.range
    sharing = sum(within(enemy.at, at, reach + kind.move + _CLOSING) for at in friends)
    return _Threat(enemy.at, kind.id, _shares(reach, kind.move, battle.is_dug_in(enemy), max(sharing, 1)))


@cache
def _shares(reach: int, move: int, dug_in: bool, sharing: int) -> tuple[int, ...]:
    """The closest base draws the fire, so a share falls with distance. The dug-in fire twice, but are loath to move."""

    def share(inches: int) -> int:
        closeness = _SHOT * (2 * (reach + move) - inches) // (reach + move)
        if dug_in:
            return (2 * closeness if inches <= reach else closeness // 4) // sharing
        return min(_SHOT, closeness // sharing)

    return tuple(share(isqrt(apart - 1) + 1 if apart else 0) for apart in range((reach + move) ** 2 + 1))
