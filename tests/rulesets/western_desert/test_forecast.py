from hc_tui.engine.measures import percent
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.ruleset import RULESET
from tests.rulesets.western_desert.hex_table import table


def test_only_a_unit_that_is_dug_in_is_warned_of_moving():
    case = table(["foot 2,4 dug_in", "foot 2,6"])
    assert len(list(RULESET.presenter.cautions(case.view(), case.read("move x1 3,4")))) == 1
    assert not list(RULESET.presenter.cautions(case.view(), case.read("move x2 3,6")))


def test_a_move_forecasts_the_best_shot_and_the_reply():
    case = table(["88mm 2,4"], ["matilda 5,4"])
    shot = case.play("fire x1 a1")
    chance = percent(RULESET.preview(shot.view(), shot.read("resolve")).throws["destroyed"].chance)
    rows = [each.text for each in RULESET.presenter.focus(case.view(), ("move", "x1"), Cell(3, 4)).rows]
    assert f"You, on Matilda II  {chance}" in rows
    assert any(line.startswith("He, in reply") and not line.endswith(" 0%") for line in rows)
