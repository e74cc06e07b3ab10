"""Weighing an attack: strengths, the column, and each defender's die modifiers."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from attrs import frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.throws import Modifier, Throw
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import charts, sight
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Errand, Unit, Way
from hc_tui.rulesets.desert_leader.rules.charts import WHOLE, Effect
from hc_tui.rulesets.desert_leader.rules.events import WAY_RULES, Fate
from hc_tui.rulesets.desert_leader.rules.ground import COVER, Terrain
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.scenario import Work
from hc_tui.rulesets.desert_leader.rules.units import Kind, Role, Weapon

TOWN_DEFENCE, FORT_DEFENCE = 5, 10
_SHELTER_DRM, _CLOSE_DRM = 2, -2

Modifiers = tuple[tuple[Rule, int], ...]


class Share(NamedTuple):
    """What one firer adds."""

    name: str
    printed: int
    strength: int
    """In sixteenths."""


@frozen
class Odds:
    way: Way
    shares: tuple[Share, ...]
    defence: int
    column: int | None
    modifiers: dict[str, Modifiers]
    """By defender."""

    @property
    def attack(self) -> int:
        return sum(share.strength for share in self.shares)

    def drm(self, target: Unit) -> int:
        return sum(change for _, change in self.modifiers[target.id])

    def throw(self, target: Unit) -> Throw:
        """The highest roll that does anything, once each rule has been counted."""
        if self.column is None:
            return Throw.at_most(0, because=Rule.RESULTS)
        steps = [Modifier(Rule.RESULTS, charts.last_effect(self.column))]
        for rule, change in self.modifiers[target.id]:
            steps.append(Modifier(rule, steps[-1].needs - change))
        return Throw(tuple(steps), low=True)

    def effect(self, target: Unit, face: int) -> Effect:
        return Effect.NONE if self.column is None else charts.effect(self.column, face + self.drm(target))

    def chances(self, target: Unit) -> dict[str, Fraction]:
        fates = [fate_of(self.effect(target, face), target.dispersed) for face in range(1, 7)]
        return {fate: Fraction(fates.count(fate), 6) for fate in Fate}

    def preview(self, target: Unit, deferred: bool = False) -> Preview:
        return Preview({"hit": self.throw(target)}, self.chances(target), deferred)


def fate_of(effect: Effect, dispersed: bool) -> Fate:
    if effect is Effect.X or (effect is Effect.DD and dispersed):
        return Fate.ELIMINATED
    return Fate.UNHARMED if effect is Effect.NONE or dispersed else Fate.DISPERSED


def strength(firer: Unit, way: Way, distance: int, armoured: bool) -> int:
    """Against one type of target, in sixteenths. 0 if the chart or the range forbids it."""
    kind = firer.kind
    whole = kind.attack * WHOLE // (1 + firer.hull_down)
    if way is Way.INDIRECT:
        return whole // (1 + armoured)
    if way is Way.OVERRUN:
        counts = kind.weapon is Weapon.ARMOUR_PIERCING or (kind.weapon is Weapon.SMALL_ARMS and not armoured)
        return whole if counts else 0
    if way is Way.ASSAULT:
        return whole if kind.weapon is Weapon.SMALL_ARMS else 0
    if distance > kind.range:
        if not kind.starred or distance > 2 * kind.range:
            return 0
        whole //= 2
    return whole * charts.direct(kind.weapon, armoured, distance) // 4


def air_strength(plane: Kind, bombs: bool, armoured: bool) -> int:
    attack, weapon = (plane.bombs, Weapon.HIGH_EXPLOSIVE) if bombs else (plane.attack, plane.weapon)
    return attack * WHOLE * charts.direct(weapon, armoured, 1) // 4


def types_of(targets: Sequence[Unit], way: Way) -> tuple[bool, ...]:
    """Whether a group counts as armoured. A tie gives both, and each firer takes its worse."""
    armoured = sum(unit.kind.is_armoured for unit in targets)
    if way is Way.OVERRUN:
        return (armoured > 0,)
    return (False, True) if 2 * armoured == len(targets) else (2 * armoured > len(targets),)


def assess(
    way: Way, firers: Sequence[Unit], targets: Sequence[Unit], battle: Battle, bombers: Collection[str] = ()
) -> Odds:
    at, types = targets[0].at, types_of(targets, way)
    victims = overrun_victims(battle) if way is Way.OPPORTUNITY else None

    def share(firer: Unit) -> Share:
        if way is Way.AIR:
            bombs = firer.id in bombers
            least = min(air_strength(firer.kind, bombs, armoured) for armoured in types)
            return Share(firer.name, firer.kind.bombs if bombs else firer.kind.attack, least)
        point_blank = firer.at == victims and firer.kind.weapon is Weapon.SMALL_ARMS
        distance = hexes.distance(firer.at, at)
        least = min(strength(firer, way, distance, armoured and not point_blank) for armoured in types)
        return Share(firer.name, firer.kind.attack, least)

    aimed = way in (Way.DIRECT, Way.OPPORTUNITY)
    shielded = aimed and any(sight.is_shielded(at, firer.at, battle.ground) for firer in firers if firer.at != victims)
    shares, exposed = tuple(map(share, firers)), victims is not None
    total = defence(targets, battle, shielded, exposed) // (1 + (way is Way.OPPORTUNITY and targets[0].marched))
    column = charts.column(sum(each.strength for each in shares), total)
    if way is Way.OVERRUN and column is not None:
        column = min(column + 1, charts.BEST)
    own: Modifiers = ()
    if way in (Way.OVERRUN, Way.ASSAULT):
        sapped = way is Way.ASSAULT and any(firer.kind.role is Role.ENGINEER for firer in firers)
        own = ((WAY_RULES[way], _CLOSE_DRM - sapped),)
    return Odds(way, shares, total, column, {u.id: modifiers(u, battle, shielded, exposed) + own for u in targets})


def fixed(way: Way, column: int, target: Unit) -> Odds:
    """An attack at set odds. Mines take no modifier, and only the undispersed march."""
    return Odds(way, (), 0, column, {target.id: ()})


def defence(targets: Sequence[Unit], battle: Battle, shielded: bool = False, exposed: bool = False) -> int:
    """`exposed` is for a unit that is caught as it overruns."""
    at = targets[0].at
    total = sum((unit.kind if shielded else unit.chassis).defence for unit in targets)
    total += FORT_DEFENCE * len(targets) if Work.FORT in battle.works.get(at, ()) else 0
    total += TOWN_DEFENCE if battle.ground.terrain[at] is Terrain.TOWN and not exposed else 0
    return WHOLE * total


def modifiers(target: Unit, battle: Battle, shielded: bool = False, exposed: bool = False) -> Modifiers:
    changes = (
        (Rule.MORALE, -target.dispersed),
        (Rule.TERRAIN, int(battle.ground.terrain[target.at] in COVER and not exposed)),
        (Rule.WORKS, _SHELTER_DRM if battle.is_sheltered(target.at) and not exposed else 0),
        (Rule.HULL_DOWN, target.kind.hull_down if shielded and sight.can_lie_low(target) else 0),
    )
    return tuple(change for change in changes if change[1])


def overrun_victims(battle: Battle) -> Cell | None:
    """Their hex, if the mover has just paid to overrun them."""
    march = battle.march
    return battle.units[march.subject].at if march and march.errand is Errand.OVERRUN and not march.ahead else None
