"""Air strikes: placed during movement, and rolled before the side's own fire."""

from fractions import Fraction

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.events import Event
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import within
from hc_tui.rulesets.high_command.rules import lookup
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase, Ruling
from hc_tui.rulesets.high_command.rules.events import FLAK, StrikeCalled, StrikeWasted, Struck, Who
from hc_tui.rulesets.high_command.rules.headquarters import command_radius
from hc_tui.rulesets.high_command.rules.losses import ONE_FACE, blow_odds, evaded, save_of, strike_at
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.slots import base_slot

AIR_THROW = Throw.needing(5, because=Rule.AIR_STRIKES)
SHOT_DOWN_ON = 1


def free_aircraft(battle: Battle) -> int:
    arrived = battle.turn >= battle.army(battle.mover).aircraft_from
    return battle.aircraft[battle.mover] - len(battle.strikes) if arrived else 0


def can_strike(battle: Battle) -> bool:
    """Whether an aircraft is free, and anything is left for it to attack."""
    has_target = bool(battle.troops(battle.mover.enemy)) or battle.house.air_on_supply
    return battle.phase is Phase.MOVEMENT and free_aircraft(battle) > 0 and has_target


def under_flak(target: Base, battle: Battle) -> bool:
    """Whether any HQ of the target's side, in action, has it within its radius."""
    hqs = battle.deployed(target.side).hqs
    return any(not hq.is_dispersed_hq and within(hq.at, target.at, command_radius(hq, battle)) for hq in hqs)


def air_target(base_id: str, battle: Battle) -> Base:
    if not free_aircraft(battle):
        raise Refusal("You have no aircraft free.", Rule.AIR_STRIKES)
    target = lookup.enemy(base_id, battle, Rule.AIR_STRIKES)
    if target.kind.is_supply and not battle.house.air_on_supply:
        raise Refusal("Aircraft may not attack Supply Bases.", Rule.SUPPLY_BASES)
    return target


def air_targets(battle: Battle) -> list[Base]:
    return [base for base in battle.on_table(battle.mover.enemy) if allowed(air_target, base.id, battle)]


@frozen
class Strike(Order):
    target: str


def call_strike(battle: Battle, order: Strike, _dice: Dice) -> Ruling:
    target = air_target(order.target, battle)
    return evolve(battle, strikes=(*battle.strikes, target.id)), (StrikeCalled(Who.of(target, battle)),)


def strike_odds(order: Strike, battle: Battle) -> Preview:
    """The odds that it will have when it is flown, if it is the first."""
    target = air_target(order.target, battle)
    odds = blow_odds(evaded(AIR_THROW, target.kind), save_of(target, None, battle))
    flak = ONE_FACE if under_flak(target, battle) else Fraction(0)
    return Preview(odds.throws, {**odds.chances, FLAK: flak}, deferred=True)


STRIKE = OrderRule(
    Strike,
    word="strike",
    phases=[Phase.MOVEMENT],
    slots=[base_slot("target", air_targets, air_target)],
    apply=call_strike,
    preview=strike_odds,
)


def fly_strikes(battle: Battle, dice: Dice) -> Ruling:
    events: list[Event] = []
    for target_id in battle.strikes:
        target = battle.bases[target_id]
        if not target.on_table:
            events.append(StrikeWasted(Who.of(target, battle)))
            continue
        battle, blow, following = strike_at(target, evaded(AIR_THROW, target.kind), None, battle, dice)
        shot_down = blow.hit.score == SHOT_DOWN_ON and under_flak(target, battle)
        if shot_down:
            battle = evolve(battle, aircraft=battle.aircraft | {battle.mover: battle.aircraft[battle.mover] - 1})
        events += [Struck(blow, shot_down), *following]
    return evolve(battle, strikes=()), tuple(events)
