"""What a strategic move would cost."""

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.ruleset import RULESET
from tests.rulesets.afrika_korps.strategic_table import table


def test_the_odds_are_shown_before_stepping_next_to_the_enemy():
    case = table(["21pz-104 18,20", "supply 18,20"], ["polish 21,20"], phase="movement")

    def odds(rows):
        return [each.text for each in rows if each.text.startswith("Odds") or each.text.endswith("%")]

    foreseen = RULESET.presenter.focus(case.view(), ("move", "21pz-104"), Cell(20, 20)).rows
    there = case.play("move 21pz-104 20,20", "end")
    assert odds(foreseen)
    assert odds(foreseen) == odds(RULESET.presenter.focus(there.view(), ("volley",), Cell(21, 20)).rows)
    assert not odds(RULESET.presenter.focus(case.view(), ("move", "21pz-104"), Cell(19, 20)).rows)


def test_only_an_unguarded_dump_is_warned_of():
    def warned(*axis):
        case = table(list(axis), ["polish 21,20"], phase="movement")
        return [each.text for each in RULESET.presenter.cautions(case.view(), case.read("end"))]

    assert warned("21pz-104 12,20", "supply 19,20") == ["The enemy can reach your unguarded supply at 19,20 next turn."]
    assert not warned("21pz-104 19,20", "supply 19,20")
