"""What a view leaves out."""

import pytest
from attrs import evolve, fields_dict

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import knowledge
from hc_tui.rulesets.desert_leader.rules.battle import Battle
from hc_tui.rulesets.desert_leader.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.desert_leader.platoon_table import table


def test_only_plots_answers_and_the_march_are_left_off_the_list_of_public_fields():
    assert set(fields_dict(Battle)) - set(knowledge._PUBLIC) == {"plots", "answers", "march"}


@pytest.mark.parametrize("side", [*Side, None])
def test_a_field_is_secret_until_it_is_listed(monkeypatch, side):
    battle = evolve(table(["pz2 8,4"], ["a13 16,4"]).battle, wrecks=(Cell(3, 3),))
    assert RULESET.view(evolve(battle), side).battle.wrecks
    monkeypatch.setattr(knowledge, "_PUBLIC", set(knowledge._PUBLIC) - {"wrecks"})
    assert RULESET.view(battle, side).battle.wrecks == ()


@pytest.mark.parametrize("side", [Side.ALLIES, None])
def test_where_a_unit_that_has_been_stopped_was_going_is_secret(side):
    case = table(["pz2 14,4"], ["2pdr 15,4"]).changed(answers={Side.ALLIES: "ask"}).until("axis", "vehicles")
    near, far = (case.play(f"move x1 {to}").battle for to in ("11,4", "10,4"))
    assert near.now == far.now == "opportunity"
    assert near.march != far.march
    assert RULESET.view(near, side) == RULESET.view(far, side)
