"""A spectator sees what each side knows that the other has seen, and no more."""

import pytest
from attrs import evolve

from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.western_desert.rules.battle import Known, Trace
from hc_tui.rulesets.western_desert.ruleset import RULESET
from hc_tui.sides import Side
from tests.rulesets.western_desert.hex_table import table


def watched(case):
    return RULESET.view(case.battle, None).battle


def heard(case):
    told = filter(None, (RULESET.seen(event, None) for event in case.events))
    return [RULESET.presenter.describe_event(event, None).text for event in told]


@pytest.mark.parametrize(
    ("allied", "ground", "units"),
    [
        ("foot 5,4", {}, ["x1", "a1"]),
        ("foot 6,4", {}, ["contact-2-4", "contact-6-4"]),
        ("foot 5,4 dug_in", {}, ["x1", "contact-5-4"]),
        ("foot 6,4", {"town": "4,4"}, []),
        ("foot 11,4", {}, []),
    ],
)
def test_units_that_plainly_see_each_other(allied, ground, units):
    assert list(watched(table(["foot 2,4"], [allied], **ground)).units) == units


def test_a_side_does_not_learn_that_the_contact_facing_it_is_a_recon_unit():
    recon = next(name for name, kind in table(["foot 2,4"]).battle.scenario.units.items() if kind.recon)
    one, other = (table(["foot 2,4"], [f"{kind} 7,4"]) for kind in ("foot", recon))
    assert (one.unit("x1").known, other.unit("x1").known) == (Known.SEEN, Known.IDENTIFIED)
    assert watched(one).units == watched(other).units


def test_a_move_and_an_attack_in_the_open_are_told_in_full():
    assert heard(table(["foot 2,4"], ["foot 5,4"]).play("move x1 3,4"))[0].endswith("moves to 3,4.")
    case = table(["88mm 2,4"], ["matilda 5,4"]).play("fire x1 a1", "resolve", dice=[5, 5])
    (attack,) = (RULESET.seen(event, None) for event in case.events if event.kind == "attacked")
    assert (attack.firers[0].at, attack.target.at, attack.roll.score) == (Cell(2, 4), Cell(5, 4), 10)


def test_a_move_out_of_sight_is_not_told():
    assert heard(table(["foot 2,4"]).play("move x1 3,4")) == []


def test_an_objective_changes_hands_only_in_plain_sight():
    def holder(allied):
        return watched(table(["foot 2,4"], [allied], objectives="3,4").play("move x1 3,4")).holders

    assert (holder("foot 7,4"), holder("foot 14,10")) == ((Side.AXIS,), (Side.ALLIES,))


def test_a_side_does_not_learn_that_its_gap_in_the_mines_has_been_seen():
    noticed = table(["foot 2,4"]).battle
    unnoticed = evolve(noticed, unnoticed=(Trace(Cell(3, 4), Side.AXIS),))
    assert RULESET.view(noticed, None) == RULESET.view(unnoticed, None)
