"""The umpire of one battle: the rules that take orders, and what follows each order."""

from collections.abc import Collection
from functools import partial

from hc_tui.engine.dice import Dice, ScriptedDice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import Sequel, rules_in
from hc_tui.engine.orders import Order
from hc_tui.engine.umpire import Umpire
from hc_tui.rulesets.high_command.rules import (
    air,
    deployment,
    fire,
    forces,
    headquarters,
    mines,
    movement,
    sequence,
    staff_cards,
    victory,
)
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase, Ruling, in_turn
from hc_tui.rulesets.high_command.rules.pages import Rule


def _out_of_phase(battle: Battle, phases: Collection[Phase]) -> Refusal:
    if battle.result:
        return Refusal("The battle is over.", Rule.VICTORY)
    *_, due = phases
    when = "Choose a card first" if battle.phase is Phase.CARDS else f"That is for the {due.label} phase"
    return Refusal(f"{when}: this is the {battle.phase.label} phase.", Rule.TURN_SEQUENCE)


def _follow(_before: Battle, ruling: Ruling, sequel: Sequel, dice: Dice) -> Ruling:
    battle, events = ruling
    steps = [sequence.end_phase, sequence.carry_on] if sequel is Sequel.END_OF_PHASE else [sequence.carry_on]
    battle, following = in_turn(battle, *(partial(step, dice=dice) for step in steps))
    return battle, events + following


UMPIRE = Umpire[Battle](
    rules=rules_in(forces, mines, deployment, headquarters, movement, air, staff_cards, fire, sequence, victory),
    phase=lambda battle: None if battle.result else battle.phase,
    out_of_phase=_out_of_phase,
    follow=_follow,
)


def foresee(battle: Battle, order: Order) -> Battle:
    """The battle after an order that rolls nothing, with no phase passed. It is for planning the next order."""
    rule = UMPIRE.rule_for(type(order), battle)
    assert rule.apply, "Only the staff's orders have none."
    after: Battle = rule.apply(battle, order, ScriptedDice())[0]
    return after
