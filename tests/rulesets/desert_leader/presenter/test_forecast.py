from hc_tui.engine.measures import percent
from hc_tui.geometry.grid import Cell
from tests.rulesets.desert_leader.platoon_table import RULESET, table


def test_a_move_forecasts_the_shots_that_the_rules_then_give():
    def chance(axis, allies):
        case = table([axis], [allies], phase="fire")
        return percent(RULESET.preview(case.view(), case.read("fire x1 a1")).throws["hit"].chance)

    case = table(["pz3j 1,4"], ["grant 4,4"], phase="vehicles")
    rows = [each.text for each in RULESET.presenter.focus(case.view(), ("move", "x1"), Cell(2, 4)).rows]
    assert f"You, on Grant  {chance('pz3j 2,4', 'grant 4,4')}" in rows
    assert f"He, in reply  {chance('grant 4,4', 'pz3j 2,4')}" in rows
