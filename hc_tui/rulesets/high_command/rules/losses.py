"""Saving throws, and what becomes of a base that fails one."""

from collections.abc import Iterable
from fractions import Fraction

from attrs import evolve

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Ruling
from hc_tui.rulesets.high_command.rules.events import HIT, LOSS, SAVE, Blow, Fate, Who
from hc_tui.rulesets.high_command.rules.headquarters import disperse_hq, in_command
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.table import COVER, Terrain
from hc_tui.rulesets.high_command.rules.traits import WORST_HIT, Knack, Trait, When, bent, traits_of
from hc_tui.rulesets.high_command.rules.units import Arm, Kind

DUG_IN_SAVE = 4
ONE_FACE = Fraction(1, 6)
_SHELTER = (*COVER, Terrain.WADI)
_NO_SAVE = 7


def evaded(hit: Throw, target: Kind, aimed: Iterable[tuple[Trait, int]] = ()) -> Throw:
    """`aimed` is what the firer's traits add."""
    return bent(hit, (*aimed, *((trait, -trait.evades) for trait in traits_of(target))), WORST_HIT)


def saving_throw(firer: Kind | None, target: Kind, ground: Terrain, in_trench: bool) -> Throw:
    """What the target must throw to shrug off a hit. No firer means an aircraft or a barrage."""
    if firer and firer.pierces(target):
        return Throw.impossible(because=Rule.NO_SAVE)
    if piercing := next((trait for trait in traits_of(firer) if target.arm in trait.pierces), None):
        return Throw.impossible(because=piercing.id)
    throw = _with_traits(_printed_save(target, ground, in_trench), firer, target, in_trench or ground in _SHELTER)
    if storming := next((trait for trait in traits_of(firer) if Knack.STORMS in trait.knacks), None):
        in_the_open = _with_traits(_printed_save(target, Terrain.DESERT, False), firer, target, is_sheltered=False)
        throw = throw.instead(in_the_open.needs, because=storming.id)
    return throw


def _printed_save(target: Kind, ground: Terrain, in_trench: bool) -> Throw:
    throw = Throw.needing(target.save, because=Rule.SAVING_THROW)
    if in_trench and target.digs_in:
        throw = throw.at_worst(DUG_IN_SAVE, because=Rule.DUG_IN)
    if ground in COVER and not target.is_tank and not target.is_supply:
        throw = throw.easier(1, because=Rule.COVER)
    if ground is Terrain.WADI and target.digs_in:
        throw = throw.easier(1, because=Rule.WADI)
    return throw


def _with_traits(throw: Throw, firer: Kind | None, target: Kind, is_sheltered: bool) -> Throw:
    holds = {When.ALWAYS: True, When.SHELTERED: is_sheltered, When.SHELLED: not firer or firer.arm is Arm.ARTILLERY}
    return bent(throw, ((trait, trait.save) for trait in traits_of(target) if holds[trait.when]), _NO_SAVE)


def save_of(target: Base, firer: Kind | None, battle: Battle) -> Throw:
    return saving_throw(firer, target.kind, battle.ground(target), target.at in battle.trench_owners)


def loss_chance(hit: Throw, save: Throw) -> Fraction:
    return hit.chance * (1 - save.chance)


def blow_odds(hit: Throw, save: Throw) -> Preview:
    return Preview({HIT: hit, SAVE: save}, {HIT: hit.chance, LOSS: loss_chance(hit, save)})


def fate_of(base: Base, battle: Battle) -> Fate:
    """What a failed save would do to it, with its HQ where that now stands."""
    if base.kind.is_hq:
        return Fate.FALLS_BACK
    if base.kind.is_supply:
        return Fate.DESTROYED
    return Fate.DISPERSED if in_command(base, battle) else Fate.DESTROYED


def suffer(base: Base, fate: Fate, battle: Battle) -> Ruling:
    if fate is Fate.FALLS_BACK:
        return disperse_hq(base, battle)
    return battle.with_bases(evolve(base, status=Status(fate))), ()


def strike_at(
    target: Base, to_hit: Throw, firer: Kind | None, battle: Battle, dice: Dice
) -> tuple[Battle, Blow, tuple[Event, ...]]:
    """Roll to hit, then to save. The events are whatever follows from the blow."""
    who = Who.of(target, battle)
    hit = to_hit.roll(dice, by=target.side.enemy)
    if not hit.passed:
        return battle, Blow(who, hit), ()
    throw = save_of(target, firer, battle)
    save = throw.roll(dice, by=target.side) if throw.possible else None
    if save and save.passed:
        return battle, Blow(who, hit, save), ()
    fate = fate_of(target, battle)
    battle, events = suffer(target, fate, battle)
    return battle, Blow(who, hit, save, fate), events
