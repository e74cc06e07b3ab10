"""What a base could shoot from each position, and what could shoot it there."""

from collections import defaultdict
from functools import cache
from math import isqrt

from hc_tui.geometry.grid import Cell, Offset, disc, squared
from hc_tui.rulesets.high_command.ai.worth import loss_odds, shot_score, worth
from hc_tui.rulesets.high_command.rules import spotting
from hc_tui.rulesets.high_command.rules.battle import Base, Battle
from hc_tui.rulesets.high_command.rules.headquarters import in_command
from hc_tui.rulesets.high_command.rules.units import Arm, Kind
from hc_tui.sides import Side

_SHOT = 120
"""One whole shot, in the units of a threat."""
_CLOSING = 4
"""Friends within this many inches of an enemy's reach are expected to come up and share its fire."""
_SQUARE = 12
"""Inches along the side of the squares by which bases are filed, so that a huge table costs no more for each."""


class Neighbourhoods:
    """Finds the bases near a place without looking at them all."""

    def __init__(self, bases: list[Base]) -> None:
        self._filed: dict[Offset, list[Base]] = defaultdict(list)
        for base in bases:
            self._filed[base.at.x // _SQUARE, 2 * base.at.y // _SQUARE].append(base)

    def near(self, at: Cell, inches: int) -> list[Base]:
        (x, y), reach = at, inches * inches
        return [
            base
            for column in range((x - inches) // _SQUARE, (x + inches) // _SQUARE + 1)
            for row in range((2 * y - inches) // _SQUARE, (2 * y + inches) // _SQUARE + 1)
            for base in self._filed.get((column, row), ())
            if (x - base.at.x) ** 2 + 4 * (y - base.at.y) ** 2 <= reach
        ]


class ThreatMap:
    """One side's maps of opportunity and danger. The enemy stands still while it moves, so they are made once."""

    def __init__(self, side: Side, battle: Battle) -> None:
        self._battle = battle
        self._enemies = battle.on_table(side.enemy)
        self._concealed = {enemy.id for enemy in self._enemies if battle.in_cover(enemy)}
        self._in_range: dict[int, dict[Offset, list[tuple[int, Base]]]] = {}
        self._sightings: dict[tuple[int, Cell], list[Base]] = {}
        self._scores: dict[tuple[str, str], int] = {}
        self._dangers: dict[str, dict[Cell, int]] = defaultdict(dict)
        self._fire = self._map_fire(Neighbourhoods(battle.troops(side)))

    def shot(self, base: Base, at: Cell, sighted: dict[str, Base]) -> int:
        """The score of its shot from there, given the enemies that the rest of its division has spotted."""
        kind = base.kind
        if kind.arm is Arm.ARTILLERY:
            reach = kind.range * kind.range
            seen = [enemy for enemy in sighted.values() if squared(at, enemy.at) <= reach]
            return max((self._score(kind, enemy) for enemy in seen + self.sightings(base, at)), default=0)
        for apart, enemy in self._within(kind.range).get(at, ()):
            spotted = enemy.id in sighted or apart <= self._eyesight(base, at, enemy) ** 2
            if spotted and self._battle.table.clear_line(at, enemy.at):
                return self._score(kind, enemy)
        return 0

    def sightings(self, base: Base, at: Cell) -> list[Base]:
        """The enemies that it would spot from there."""
        reach = spotting.range_from(base, at, self._battle)
        if (reach, at) not in self._sightings:
            self._sightings[reach, at] = [
                enemy
                for apart, enemy in self._within(reach).get(at, ())
                if apart <= self._eyesight(base, at, enemy) ** 2 and self._battle.table.clear_line(at, enemy.at)
            ]
        return self._sightings[reach, at]

    def danger(self, kind: Kind, at: Cell) -> int:
        """The score that the enemy can expect from shooting at such a base there before it moves again."""
        known = self._dangers[kind.id]
        if at not in known:
            ground, in_trench = self._battle.table.terrain[at], at in self._battle.trench_owners
            odds = sum(
                shots * loss_odds(firer, kind, ground, in_trench)
                for firer, fire in self._fire
                if (shots := fire.get(at))
            )
            known[at] = odds * worth(kind, self._battle) // _SHOT
        return known[at]

    def threatened(self, at: Cell) -> bool:
        return any(at in fire for _, fire in self._fire)

    def nearest(self, at: Cell) -> Base | None:
        """The closest enemy, if any is near enough to come and shoot."""
        near = self._within(_SQUARE).get(at)
        return near[0][1] if near else None

    def _eyesight(self, base: Base, at: Cell, enemy: Base) -> int:
        concealment = spotting.CONCEALMENT if enemy.id in self._concealed else 0
        return max(0, spotting.range_from(base, at, self._battle) - concealment)

    def _within(self, inches: int) -> dict[Offset, list[tuple[int, Base]]]:
        """For each position, the enemies that near to it with their squared distances, nearest first."""
        if inches not in self._in_range:
            found = self._in_range[inches] = {}
            places = [(enemy, *enemy.at) for enemy in self._enemies]
            for dx, dy in disc(inches):
                apart = dx * dx + 4 * dy * dy
                for enemy, x, y in places:
                    found.setdefault((x + dx, y + dy), []).append((apart, enemy))
        return self._in_range[inches]

    def _score(self, kind: Kind, enemy: Base) -> int:
        key = (kind.id, enemy.id)
        if key not in self._scores:
            self._scores[key] = shot_score(kind, enemy, self._battle, not in_command(enemy, self._battle))
        return self._scores[key]

    def _map_fire(self, friends: Neighbourhoods) -> list[tuple[Kind, dict[Offset, int]]]:
        """The shots to be expected on each position, for each sort of weapon."""
        weapons: dict[object, tuple[Kind, dict[Offset, int]]] = {}
        for enemy in self._enemies:
            kind = enemy.kind
            if not kind.range or enemy.is_dispersed_hq:
                continue
            # Artillery outranges everything, so there is no keeping away from it: only from its own eyes.
            reach = kind.spot if kind.arm is Arm.ARTILLERY else kind.range
            sharing = max(1, len(friends.near(enemy.at, reach + kind.move + _CLOSING)))
            _, fire = weapons.setdefault((kind.no_save_for, kind.short_of_anti_tank), (kind, {}))
            x, y = enemy.at
            for dx, dy, shots in _shares(reach, kind.move, self._battle.is_dug_in(enemy), sharing):
                at = (x + dx, y + dy)
                fire[at] = fire.get(at, 0) + shots
        return list(weapons.values())


@cache
def _shares(reach: int, move: int, dug_in: bool, sharing: int) -> tuple[tuple[int, int, int], ...]:
    """The closest base draws the fire, so a share falls with distance. The dug-in fire twice, but are loath to move."""

    def share(inches: int) -> int:
        closeness = _SHOT * (2 * (reach + move) - inches) // max(1, reach + move)
        if dug_in:
            return (2 * closeness if inches <= reach else closeness // 4) // sharing
        return min(_SHOT, closeness // sharing)

    return tuple((dx, dy, share(isqrt(max(dx * dx + 4 * dy * dy - 1, 0)) + 1)) for dx, dy in disc(reach + move))
