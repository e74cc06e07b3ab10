"""A first career teaches itself: a line for each new thing, as it comes up."""

from hc_tui.display.rows import Ink, Row, Span
from hc_tui.engine.text import keyed
from hc_tui.rulesets.high_command.rules import victory
from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase
from hc_tui.rulesets.high_command.rules.career import operations
from hc_tui.rulesets.high_command.rules.career.state import Career, Stop

_AT_FIRST = {
    Stop.COMMAND: "You keep this corps to the end. {staff} leaves any choice to your staff.",
    Stop.OPERATION: "The odds are your staff's guess. The last of the three pays best.",
    Stop.PREPARATION: "Bases that you buy stay for good. You can keep supply for a later battle.",
}
_AT_SECOND = {
    Stop.PROMOTION: "The division that did best earns a trait, up to three. {this_rule} opens its rule.",
    Stop.OPERATION: "Each victory takes you further from your port, and brings less supply.",
    Stop.PREPARATION: "Losses last until a division is left out. One that rests is made up free.",
}
_FULL_BOX = 3


def lesson(career: Career, battle: Battle) -> tuple[Row, ...]:
    text = (_at_a_stop(career) if career.stop else _in_battle(career, battle)) if career.teaches else ""
    return (Row((Span(keyed(text), Ink.GOOD),)),) if text else ()


def _at_a_stop(career: Career) -> str:
    assert career.stop
    if career.stop is Stop.SIGNAL:
        return "" if career.replies else "Either answer has a price. With no confidence left, you are relieved."
    if career.stop is Stop.OPERATION and career.battle == 3 and operations.may_rest(career):
        return "A rest makes up the whole corps, but gives the enemy time."
    return {1: _AT_FIRST, 2: _AT_SECOND}.get(career.battle, {}).get(career.stop, "")


def _in_battle(career: Career, battle: Battle) -> str:
    if battle.phase is not Phase.MOVEMENT:
        return ""
    has_a_card = battle.staff_cards.get(career.side) == career.staff_cards != ()
    if has_a_card and battle.turn == 2 and career.battle <= 3:
        return "{play} plays a staff card, best before you move. One that you keep is not lost."
    if career.battle > 1:
        return ""
    if battle.turn == 1:
        return "{advance} gives a division an order that it keeps. {staff} leaves a phase to your staff."
    if battle.turn == battle.plan.break_off and victory.may_break_off(battle):
        return "From now, {break-off} can break off: a defeat, but all that is in the box is saved."
    is_filling = sum(base.status is Status.DISPERSED for base in battle.bases_of(career.side)) >= _FULL_BOX
    return "A third of the bases still in the box at the end are lost to the corps." if is_filling else ""
