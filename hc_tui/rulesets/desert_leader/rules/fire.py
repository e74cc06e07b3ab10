"""Direct fire, and building any attack from several firers."""

from collections.abc import Sequence

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.measures import listed
from hc_tui.engine.orders import Fire, StandDown
from hc_tui.geometry import hexes
from hc_tui.rulesets.desert_leader.rules import losses, sight, subjects
from hc_tui.rulesets.desert_leader.rules.battle import Attack, Battle, Ruling, Status, Unit, Way
from hc_tui.rulesets.desert_leader.rules.events import WAY_RULES, Arranged
from hc_tui.rulesets.desert_leader.rules.odds import Odds, assess
from hc_tui.rulesets.desert_leader.rules.orders import Include, Stance
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.units import Role


def check_bears(firer: Unit, target: Unit, view: Battle) -> None:
    apart = hexes.distance(firer.at, target.at)
    if not firer.kind.attack:
        raise Refusal(f"{firer.name} is unarmed.", Rule.WEAPONS)
    if apart > firer.kind.reach:
        raise Refusal(f"That is {apart} hexes away, and {firer.name} reaches {firer.kind.reach}.", Rule.DIRECT_FIRE)
    if not sight.is_clear(firer.at, target.at, view.ground):
        raise Refusal("It has no line of sight.", Rule.LINE_OF_SIGHT)


def check_effective(attack: Attack, view: Battle) -> None:
    if useless := next((share for share in odds_of(attack, view).shares if not share.strength), None):
        raise Refusal(f"{useless.name} has nothing that can hurt armour.", Rule.WEAPONS)


def with_firer(way: Way, firer: Unit, targets: Sequence[Unit], view: Battle) -> Attack:
    """The attack in hand with one more firer, or a new one if that was on someone else."""
    attack = view.attack
    if not (attack and targets[0].id in attack.targets):
        return Attack(way, (firer.id,), tuple(unit.id for unit in targets))
    if firer.id in attack.firers:
        raise Refusal("It is in the attack already.", WAY_RULES[way])
    return evolve(attack, firers=(*attack.firers, firer.id))


def joined(order: Fire, view: Battle) -> Attack:
    firer, target = subjects.ready(order.unit, view), subjects.enemy(order.target, view)
    check_bears(firer, target, view)
    if sight.is_concealed(target, view):
        raise Refusal("It is not spotted: get a unit next to it, or wait for it to act.", Rule.SPOTTING)
    losses.check_fresh(target, Way.DIRECT)
    check_effective(attack := with_firer(Way.DIRECT, firer, [target], view), view)
    return attack


def included(order: Include, view: Battle) -> Attack:
    """The attack with another defender of its hex, or without one that it has."""
    attack, target = built(view), subjects.enemy(order.target, view)
    if attack.way not in (Way.DIRECT, Way.AIR) or target.at != view.units[attack.targets[0]].at:
        raise Refusal("Direct fire and aircraft choose among the units of one hex.", Rule.DIRECT_FIRE)
    if attack.targets == (target.id,):
        raise Refusal("That is the attack's only target.", Rule.DIRECT_FIRE)
    if target.id in attack.targets:
        targets = tuple(name for name in attack.targets if name != target.id)
    else:
        losses.check_fresh(target, attack.way)
        is_surprise = attack.way is Way.AIR and view.turn == 1 and view.force(view.mover).surprise
        if sight.is_concealed(target, view) and not is_surprise:
            raise Refusal("That one is not spotted.", Rule.SPOTTING)
        targets = (*attack.targets, target.id)
    check_effective(attack := evolve(attack, targets=targets), view)
    return attack


def without(order: StandDown, view: Battle) -> Attack | None:
    attack = built(view)
    if order.unit not in attack.firers:
        raise Refusal("That unit is not in the attack.", WAY_RULES[attack.way])
    firers, bombers = (tuple(name for name in each if name != order.unit) for each in (attack.firers, attack.bombers))
    return evolve(attack, firers=firers, bombers=bombers) if firers else None


def built(battle: Battle) -> Attack:
    if not battle.attack:
        raise Refusal("Give the attack a firer and a target first.", Rule.DIRECT_FIRE)
    return battle.attack


def odds_of(attack: Attack, battle: Battle) -> Odds:
    return assess(attack.way, battle.named(attack.firers), battle.named(attack.targets), battle, attack.bombers)


def check_odds(attack: Attack, view: Battle) -> None:
    if odds_of(attack, view).column is None:
        raise Refusal("There is no attack at less than 1-4. Add a firer.", Rule.RESULTS)


def aim(battle: Battle, attack: Attack | None) -> Ruling:
    text = "The attack is given up."
    if attack:
        firers, targets = (listed(unit.name for unit in battle.named(each)) for each in (attack.firers, attack.targets))
        text = f"Aiming: {firers} at {targets}."
    return evolve(battle, attack=attack), (
        Arranged(battle.decider, text, WAY_RULES[attack.way if attack else Way.DIRECT]),
    )


def resolve(attack: Attack, battle: Battle, dice: Dice) -> Ruling:
    """Direct fire, opportunity fire or a close assault."""
    firers, odds = battle.named(attack.firers), odds_of(attack, battle)
    done = (evolve(unit, spent=True, fired=unit.fired or attack.way is not Way.OPPORTUNITY) for unit in firers)
    battle = evolve(battle.with_units(*done), attack=None)
    return losses.strike(odds, firers, battle.named(attack.targets), firers[0].side, battle, dice)


def check_stance(order: Stance, view: Battle) -> None:
    if subjects.own(order.unit, view, Status.ON_MAP, Status.WAITING).kind.role is not Role.SPONSON:
        raise Refusal("Only a tank with a gun in its hull, such as the Grant, has a stance.", Rule.HULL_DOWN)
    if any(unit.fired for unit in view.armies[view.mover]):
        raise Refusal("A stance is set before your direct fire begins.", Rule.HULL_DOWN)


def stance(battle: Battle, order: Stance) -> Ruling:
    unit = evolve(battle.units[order.unit], hull_down=not battle.units[order.unit].hull_down)
    text = f"{unit.name} will {'lie hull-down, at half its attack' if unit.hull_down else 'use both its guns'}."
    return battle.with_units(unit), (Arranged(unit.side, text, Rule.HULL_DOWN),)
