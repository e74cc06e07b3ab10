from types import SimpleNamespace

from attrs import evolve

from hc_tui.engine.order_rule import rules_in
from tests.engine import counting
from tests.engine.counting import END, GAMBLE, TAKE


def test_a_module_s_rules_are_found_in_the_order_written():
    assert rules_in(counting) == (TAKE, GAMBLE, END)


def test_a_rule_that_another_module_imports_is_found_once():
    assert rules_in(SimpleNamespace(END=END), counting) == (END, TAKE, GAMBLE)


def test_rules_that_look_alike_are_still_two_rules():
    assert len(rules_in(SimpleNamespace(ONE=END, OTHER=evolve(END)))) == 2
