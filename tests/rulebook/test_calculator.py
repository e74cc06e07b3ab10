from itertools import product

from hc_tui.catalog.files import read_tables
from hc_tui.engine.serialization import read_kinds
from hc_tui.rulesets.high_command.presenter.calculator import REASONS, Calculator
from hc_tui.rulesets.high_command.rules.mines import GAP_THROW
from hc_tui.rulesets.high_command.rules.movement import CROSSING_THROW
from hc_tui.rulesets.high_command.rules.sequence import NIGHTFALL
from hc_tui.rulesets.high_command.rules.table import Terrain
from hc_tui.rulesets.high_command.rules.units import Kind

CALCULATOR = Calculator(read_kinds(read_tables("high-command"), Kind))


def test_aircraft_only_fire_and_supply_bases_are_only_fired_at():
    assert set(CALCULATOR.firers) - set(CALCULATOR.targets) == {"aircraft"}
    assert set(CALCULATOR.targets) - set(CALCULATOR.firers) == {"supply-base"}


def test_every_rule_that_bears_on_a_throw_has_a_reason():
    throws = [CROSSING_THROW, GAP_THROW, NIGHTFALL]
    for firer, target, dug_in, ground in product(CALCULATOR.firers, CALCULATOR.targets, (False, True), Terrain):
        odds = CALCULATOR.odds(firer, target, dug_in=dug_in, ground=ground)
        throws += [odds.hit, odds.save]
    assert {modifier.rule for throw in throws for modifier in throw.modifiers} == set(REASONS)


def test_reasons_fit_a_sidebar():
    assert max(map(len, REASONS.values())) <= 18
