"""What a unit may do in place of moving: digging in, and clearing mines."""

from attrs import evolve

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Clear, Dig
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.western_desert.rules import action_points, knowledge, subjects
from hc_tui.rulesets.western_desert.rules.battle import Battle, Phase, Ruling, Trace, Unit
from hc_tui.rulesets.western_desert.rules.events import CLEARED, DugIn, Swept
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.units import Arm

CLEARING = Throw.needing(3, because=Rule.MINEFIELDS)


def digger(unit_id: str, view: Battle) -> Unit:
    unit = subjects.mover(unit_id, view)
    if not unit.kind.digs_in:
        raise Refusal("Only infantry, towed guns and artillery dig in.", Rule.DIGGING_IN)
    if unit.dug_in:
        raise Refusal("It is dug in already.", Rule.DIGGING_IN)
    action_points.check_point(view)
    return unit


def dig(battle: Battle, order: Dig, _: Dice) -> Ruling:
    unit = evolve(battle.units[order.unit], dug_in=True, moved=True)
    return action_points.spent(battle).with_units(unit), (DugIn(knowledge.who(unit, battle)),)


DIG = OrderRule(
    Dig,
    word="dig",
    phases=[Phase.ACTION],
    slots=[subjects.own_slot(digger)],
    check=lambda order, view: digger(order.unit, view),
    apply=dig,
)


def sweeper(unit_id: str, view: Battle) -> Unit:
    unit = subjects.mover(unit_id, view)
    if unit.kind.arm is not Arm.INFANTRY or unit.at not in view.mines:
        raise Refusal("Only infantry that stands in a minefield can clear it.", Rule.MINEFIELDS)
    action_points.check_point(view)
    return unit


def clear(battle: Battle, order: Clear, dice: Dice) -> Ruling:
    unit, roll = evolve(battle.units[order.unit], moved=True), CLEARING.roll(dice, by=battle.mover)
    after = action_points.spent(battle).with_units(unit)
    if roll.passed:
        mines = tuple(at for at in battle.mines if at != unit.at)
        after = evolve(after, mines=mines, unnoticed=(*battle.unnoticed, Trace(unit.at, unit.side)))
    return after, (Swept(knowledge.who(unit, battle), roll),)


CLEAR = OrderRule(
    Clear,
    word="clear",
    phases=[Phase.ACTION],
    slots=[subjects.own_slot(sweeper)],
    check=lambda order, view: sweeper(order.unit, view),
    apply=clear,
    preview=lambda *_: Preview({CLEARED: CLEARING}, {CLEARED: CLEARING.chance}),
)
