"""The score that two dice need to destroy a unit, and what a roll of them does."""

from collections.abc import Sequence
from fractions import Fraction

from attrs import evolve

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.throws import Modifier, Roll, Throw
from hc_tui.geometry import hexes
from hc_tui.rulesets.western_desert.rules.battle import Battle, Known, Shaken, Trace, Unit
from hc_tui.rulesets.western_desert.rules.clock import Light
from hc_tui.rulesets.western_desert.rules.events import Fate
from hc_tui.rulesets.western_desert.rules.ground import COVER, Terrain
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.units import Arm, Kind
from hc_tui.sides import Side

MOST_QUANTITY, THICK_ARMOUR, MOST_FOR_NIGHT = 4, 10, 3
MINE_QUANTITY = 2
_ALWAYS_FAILS = 2


def quantity(firers: Sequence[Kind], target: Kind) -> int:
    """The Attack Quantity."""
    if not target.is_hard:
        return min(MOST_QUANTITY, sum(kind.against_soft for kind in firers))
    direct = (kind for kind in firers if kind.arm is not Arm.ARTILLERY)
    piercing = sum(kind.against_hard for kind in direct if not (kind.light and target.defence >= THICK_ARMOUR))
    return min(MOST_QUANTITY, piercing + any(kind.arm is Arm.ARTILLERY for kind in firers))


def throw_against(
    target: Kind,
    terrain: Terrain,
    attack_quantity: int,
    *,
    dug_in: bool = False,
    by_infantry: bool = False,
    flanked: bool = False,
    night_range: int = 1,
) -> Throw:
    """Each modifier is the score needed once its rule has been counted."""
    cover = (target.defence_in_cover or target.defence) - target.defence if dug_in or terrain in COVER else 0
    sheltered = (terrain is Terrain.RIDGE and target.is_hard) or (terrain is Terrain.TOWN and not by_infantry)
    changes = (
        (Rule.DIGGING_IN if dug_in else Rule.TERRAIN, cover),
        (Rule.TERRAIN, 1 if sheltered else 0),
        (Rule.TIME, min(night_range - 1, MOST_FOR_NIGHT)),
        (Rule.COMBAT, -attack_quantity),
        (Rule.FACING, -1 if flanked else 0),
    )
    modifiers = [Modifier(Rule.UNITS, target.defence)]
    for rule, change in changes:
        if change:
            modifiers.append(Modifier(rule, modifiers[-1].needs + change))
    return Throw(tuple(modifiers), dice=2)


def attack_throw(firers: Sequence[Unit], target: Unit, battle: Battle) -> Throw:
    longest = max(hexes.distance(firer.at, target.at) for firer in firers)
    return throw_against(
        target.kind,
        battle.terrain(target),
        quantity([firer.kind for firer in firers], target.kind),
        dug_in=target.dug_in,
        by_infantry=any(firer.kind.arm is Arm.INFANTRY for firer in firers),
        flanked=not all(hexes.is_ahead(target.at, target.facing, firer.at) for firer in firers),
        night_range=longest if battle.light is Light.NIGHT else 1,
    )


def air_throw(attack_quantity: int, target: Unit, battle: Battle) -> Throw:
    return throw_against(target.kind, battle.terrain(target), attack_quantity, dug_in=target.dug_in)


def mine_throw(target: Kind) -> Throw:
    return throw_against(target, Terrain.DESERT, MINE_QUANTITY)


def fate_at(score: int, throw: Throw, falls_back: bool) -> Fate:
    if score >= throw.needs:
        return Fate.DESTROYED
    one_short = score == throw.modifiers[-1].needs - 1 and score != _ALWAYS_FAILS
    return Fate.SHAKEN if one_short and falls_back else Fate.UNHARMED


def odds(throw: Throw, falls_back: bool, deferred: bool = False) -> Preview:
    chances: dict[str, Fraction] = dict.fromkeys(Fate, Fraction(0))
    for score in range(2, 13):
        chances[fate_at(score, throw, falls_back)] += Fraction(6 - abs(score - 7), 36)
    return Preview({Fate.DESTROYED: throw}, chances, deferred)


def rolled(throw: Throw, target: Unit, by: Side, dice: Dice, falls_back: bool = True) -> tuple[Roll, Fate]:
    roll = throw.roll(dice, by)
    return roll, fate_at(roll.score, throw, falls_back and not target.dug_in)


def wrecked(unit: Unit) -> Unit:
    """A loss is no secret, since it scores. An HQ marker goes with it."""
    return evolve(unit, destroyed=True, hq=False, known=Known.IDENTIFIED)


def destroyed(unit: Unit, battle: Battle) -> Battle:
    burning = (Trace(unit.at, battle.mover),) if unit.kind.is_hard else ()
    return evolve(battle.with_units(wrecked(unit)), dust=battle.dust + burning)


def suffered(unit: Unit, fate: Fate, shaken: Shaken, battle: Battle) -> Battle:
    if fate is Fate.SHAKEN:
        return evolve(battle, shaken=(*battle.shaken, shaken))
    return destroyed(unit, battle) if fate is Fate.DESTROYED else battle
