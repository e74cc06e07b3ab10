"""The orders that say how standing orders are to be carried out: a division's intent, and a target for aircraft."""

from attrs import evolve, frozen

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Order
from hc_tui.engine.slots import word_slot
from hc_tui.rulesets.high_command.ai import gunnery
from hc_tui.rulesets.high_command.rules import air, lookup
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Intent, Notes, StaffAdvice
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.remarks import Harried, Intended
from hc_tui.rulesets.high_command.rules.slots import base_slot


@frozen
class Intend(Order):
    unit: str
    intent: str


def _in_a_division(base_id: str, battle: Battle) -> Base:
    base = lookup.own(base_id, battle)
    if not (base.on_table and base.division):
        raise Refusal(f"{base.name} is not with a formation on the table.", Rule.STANDING_ORDERS)
    return base


def _intend(view: View, notes: Notes, order: Intend, _dice: Dice) -> StaffAdvice:
    division, directives = _in_a_division(order.unit, view.battle).division, notes.directives_in(view.battles_fought)
    intents = directives.intents | {division: Intent(order.intent)}
    battle = view.battle
    remark = Intended(battle.mover, battle.formations[division].name, intents[division], battle.ids_in(division))
    return Advice((), evolve(notes, directives=evolve(directives, intents=intents)), remarks=(remark,))


INTEND = OrderRule[Intend, Battle](
    Intend,
    word="intent",
    phases=[Phase.MOVEMENT],
    slots=[
        base_slot("unit", lambda battle: battle.troops(battle.mover), _in_a_division),
        word_slot("intent", lambda _: [intent.value for intent in Intent], exact=True),
    ],
    expand=_intend,
)


@frozen
class Harry(Order):
    """Make a base's formation the standing target for aircraft, or if it is that already, call them off."""

    target: str


def _harried(base_id: str, battle: Battle) -> Base:
    if not battle.aircraft[battle.mover]:
        raise Refusal("You have no aircraft.", Rule.AIR_STRIKES)
    target = lookup.enemy(base_id, battle, Rule.AIR_STRIKES)
    if not target.division:
        raise Refusal("A standing target is a formation, and that is in none.", Rule.STANDING_ORDERS)
    return target


def _harry(view: View, notes: Notes, order: Harry, _dice: Dice) -> StaffAdvice:
    division, directives = _harried(order.target, view.battle).division, notes.directives_in(view.battles_fought)
    target = "" if division == directives.air_target else division
    name, targets = view.battle.formations[division].name, view.battle.ids_in(division)
    remark = Harried(view.battle.mover, name, called_off=not target, targets=targets)
    return Advice((), evolve(notes, directives=evolve(directives, air_target=target)), remarks=(remark,))


HARRY = OrderRule[Harry, Battle](
    Harry,
    word="harry",
    phases=[Phase.MOVEMENT],
    slots=[base_slot("target", lambda battle: battle.troops(battle.mover.enemy), _harried)],
    expand=_harry,
)


def standing_strikes(division_id: str, battle: Battle) -> list[air.Strike]:
    """A target in that formation for each free aircraft: the most rewarding bases, one each while there are enough."""
    bases = [base for base in battle.division(division_id) if base.side is not battle.mover]
    bases.sort(key=lambda base: (battle.strikes.count(base.id), -gunnery.strike_score(base, battle)))
    return [air.Strike(bases[n % len(bases)].id) for n in range(air.free_aircraft(battle) if bases else 0)]
