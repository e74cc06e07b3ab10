"""The exact odds of an order, from the throws that the rules would roll."""

from fractions import Fraction

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.orders import Clear, End, Fire, Group, Move, Order
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.high_command.rules import air, fire, mines, movement, orders, umpire
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.events import FLAK, GAP, HIT, LOSS, THROUGH
from hc_tui.rulesets.high_command.rules.losses import loss_chance, save_of
from hc_tui.rulesets.high_command.rules.routes import Obstacles

SAVE = "save"
ONE_FACE = Fraction(1, 6)


def blow_odds(hit: Throw, save: Throw) -> Preview:
    return Preview({HIT: hit, SAVE: save}, {HIT: hit.chance, LOSS: loss_chance(hit, save)})


def preview(battle: Battle, order: Order) -> Preview:
    """For an air strike, these are the odds that it will have when it is flown, if it is the first."""
    umpire.check_phase(battle, type(order))
    match order:
        case Fire():
            firer, target = fire.aim(battle, order)
            return blow_odds(fire.hit_throw(firer.kind, target.kind), save_of(target, firer.kind, battle))
        case orders.Strike():
            target = air.air_target(order.target, battle)
            odds = blow_odds(air.AIR_THROW, save_of(target, None, battle))
            return Preview(
                odds.throws, {**odds.chances, FLAK: ONE_FACE * air.under_flak(target, battle)}, deferred=True
            )
        case Move():
            base = movement.mover_named(order.unit, battle)
            if Obstacles.of(battle, base.side).route(base, order.to).halt:
                throw = movement.CROSSING_THROW
                return Preview({THROUGH: throw}, {THROUGH: throw.chance, LOSS: ONE_FACE})
        case Clear():
            mines.gap_site(order.unit, battle)
            return Preview({GAP: mines.GAP_THROW}, {GAP: mines.GAP_THROW.chance})
        case End():
            umpire.check_end(battle)
        case Group() | orders.Volley() | orders.StandingOrder():
            pass  # The staff judges these when it expands them.
        case _:
            # The rest roll nothing, so trying one is the way to hear its Refusal.
            umpire.rule_on(battle, order, ScriptedDice())
    return Preview()
