import pytest

from hc_tui.engine.position import Position
from hc_tui.match.play import Play
from hc_tui.rulesets.high_command.rules.battle import Ending
from hc_tui.rulesets.high_command.rules.events import Exited
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.rules.remarks import Halted
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.high_command.mission_table import goal, mission, on
from tests.rulesets.high_command.staff.test_standing_orders import FAR_OFF, Field


def field_for(aim, axis):
    field = Field()
    field.play = Play(RULESET, 1, Position(on(mission([aim]), axis, FAR_OFF).game, dict.fromkeys(Side, Notes())))
    return field


def test_a_division_sent_to_the_exit_waits_there_and_leaves_when_it_may():
    field = field_for(goal("exit", 2, after=3), ["hq 36,4", "us-tank 39,3", "us-tank 39,5"]).give("advance hq 46,4")
    for _ in range(3):
        field.next_turn()
    assert not field.told(Exited)
    assert not field.told(Halted)
    assert field.give("end").battle.result.ending is Ending.ACHIEVED


def test_a_division_sent_elsewhere_does_not_leave():
    field = field_for(goal("exit"), ["us-tank 44,3"]).give("advance us-tank 38,3")
    assert not field.told(Exited)


@pytest.mark.parametrize("order", ["advance us-tank 23,11", "group us-tank 20,10"])
def test_the_staff_stops_at_the_move_that_wins(order):
    field = field_for(goal("reach"), ["us-tank 15,10", "us-tank 15,11", "us-tank 15,12"])
    assert field.give(order).battle.result.ending is Ending.ACHIEVED
