from hc_tui.rulesets.high_command.ruleset import RULESET
from tests.rulesets.high_command.umpire_table import table


def test_the_most_rewarding_target_for_aircraft_is_offered_first():
    # The guns save on a 6 and are worth two points. The Recon saves on a 5, and is worth one.
    case = table(axis=["hq 2,5"], allies=["recon 30,5", "88mm 30,9"], phase="movement")
    assert RULESET.grammar.choices(case.view(), ["strike"]).words == ("88mm", "recon")
