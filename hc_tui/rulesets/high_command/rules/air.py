"""Air strikes: placed during movement, and rolled before the side's own fire."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.events import Event
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import within
from hc_tui.rulesets.high_command.rules import lookup
from hc_tui.rulesets.high_command.rules.battle import Base, Battle, Ruling
from hc_tui.rulesets.high_command.rules.events import StrikeCalled, StrikeWasted, Struck, Who
from hc_tui.rulesets.high_command.rules.headquarters import command_radius
from hc_tui.rulesets.high_command.rules.losses import strike_at
from hc_tui.rulesets.high_command.rules.orders import Strike
from hc_tui.rulesets.high_command.rules.pages import Rule

AIR_THROW = Throw.needing(5, because=Rule.AIR_STRIKES)
SHOT_DOWN_ON = 1


def free_aircraft(battle: Battle) -> int:
    arrived = battle.turn >= battle.army(battle.mover).aircraft_from
    return battle.aircraft[battle.mover] - len(battle.strikes) if arrived else 0


def under_flak(target: Base, battle: Battle) -> bool:
    """Whether any HQ of the target's side, in action, has it within its radius."""
    return any(
        hq.kind.is_hq and not hq.is_dispersed_hq and within(hq.at, target.at, command_radius(hq, battle))
        for hq in battle.on_table(target.side)
    )


def air_target(base_id: str, battle: Battle) -> Base:
    if not free_aircraft(battle):
        raise Refusal("You have no aircraft free.", Rule.AIR_STRIKES)
    target = lookup.enemy(base_id, battle, Rule.AIR_STRIKES)
    if target.kind.is_supply and not battle.house.air_on_supply:
        raise Refusal("Aircraft may not attack Supply Bases.", Rule.SUPPLY_BASES)
    return target


def air_targets(battle: Battle) -> list[Base]:
    return [base for base in battle.on_table(battle.mover.enemy) if allowed(air_target, base.id, battle)]


def call_strike(battle: Battle, order: Strike) -> Ruling:
    target = air_target(order.target, battle)
    return evolve(battle, strikes=(*battle.strikes, target.id)), (StrikeCalled(Who.of(target, battle)),)


def fly_strikes(battle: Battle, dice: Dice) -> Ruling:
    events: list[Event] = []
    for target_id in battle.strikes:
        target = battle.bases[target_id]
        if not target.on_table:
            events.append(StrikeWasted(Who.of(target, battle)))
            continue
        battle, blow, following = strike_at(target, AIR_THROW, None, battle, dice)
        shot_down = blow.hit.score == SHOT_DOWN_ON and under_flak(target, battle)
        if shot_down:
            battle = evolve(battle, aircraft=battle.aircraft | {battle.mover: battle.aircraft[battle.mover] - 1})
        events += [Struck(blow, shot_down), *following]
    return evolve(battle, strikes=()), tuple(events)
