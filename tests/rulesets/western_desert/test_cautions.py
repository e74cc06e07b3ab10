from hc_tui.rulesets.western_desert.ruleset import RULESET
from tests.rulesets.western_desert.hex_table import table


def test_only_a_unit_that_is_dug_in_is_warned_of_moving():
    case = table(["foot 2,4 dug_in", "foot 2,6"])
    assert len(list(RULESET.presenter.cautions(case.view(), case.read("move x1 3,4")))) == 1
    assert not list(RULESET.presenter.cautions(case.view(), case.read("move x2 3,6")))
