"""The staff between the battles of a career. In the small career every base has a might of 10."""

import pytest
from attrs import evolve

from hc_tui.engine.orders import End
from hc_tui.rulesets.high_command.ai.career import forecast, retreat
from hc_tui.rulesets.high_command.ai.career.counsel import at_a_stop
from hc_tui.rulesets.high_command.ai.career.outlook import outlook
from hc_tui.rulesets.high_command.rules.career import operations
from hc_tui.rulesets.high_command.rules.career.orders import Buy
from hc_tui.rulesets.high_command.rules.career.state import Offer, Stop, Ware
from hc_tui.rulesets.high_command.rules.forces import Choose
from hc_tui.sides import Side
from tests.rulesets.high_command.rules.career.career_table import (
    appointed,
    at_the_desk,
    at_the_set_piece,
    fought,
    give,
    preparing,
    with_division,
)

CADRE = {"hq": 1, "foot": 3}


def prepared(career):
    """As the staff would send it into battle."""
    while (order := at_a_stop(career)) != End():
        words = f"buy {order.offer}" if isinstance(order, Buy) else f"send {order.division}"
        career = give(at_the_desk(career), words).game.career
    return career


def test_a_trait_adds_its_worth_to_the_bases_that_have_it():
    career = appointed()
    bases = career.division("tanks").bases
    assert [forecast.might(bases, traits, career) for traits in ([], ["keen"], ["plated"])] == [100, 115, 109]


@pytest.mark.parametrize(("ours", "logistic"), [(100, 0.5), (125, 0.753), (80, 0.247), (200, 0.97)])
def test_the_odds_follow_the_logistic_curve_that_was_fitted(ours, logistic):
    assert forecast.chance_against(ours, 100, steepness=50) == pytest.approx(logistic, abs=0.025)


def test_an_attack_that_needs_two_to_one_is_even_at_two_to_one():
    career = preparing(mission="assault")
    garrison = evolve(career.operation.enemy[0], bases={"hq": 1, "motorised": 14})
    operation = evolve(career.operation, enemy=(garrison,))
    assert forecast.chance(operation, operations.going(career), career) == 0.5


@pytest.mark.parametrize("better", [{"confidence": 6}, {"supply": 9}, {"staff_cards": ("guns",)}])
def test_more_of_anything_improves_the_outlook(better):
    career = evolve(appointed(), confidence=3)
    assert outlook(evolve(career, **better)) > outlook(career)


def test_it_leaves_out_the_mauled_division():
    career = with_division(preparing(), "boots", bases=CADRE)
    assert "boots" in career.roster[:3]
    assert {each.id for each in operations.going(prepared(evolve(career, supply=0)))} == {"tanks", "lorries", "spare"}


def test_it_keeps_nothing_back_from_the_last_battle():
    offers = (Offer(Ware.STAFF_CARD, "guns"), Offer(Ware.STAFF_CARD, "planes"))
    career = prepared(evolve(preparing(at_the_set_piece()), supply=4, offers=offers))
    assert (career.supply, sorted(career.staff_cards)) == (0, ["guns", "planes"])


def test_it_takes_the_trait_that_more_bases_gain_from():
    career = evolve(fought(), promotions=("tanks",), offered_traits=("plated", "keen"))
    assert (career.stop, at_a_stop(career)) == (Stop.PROMOTION, Choose("keen"))


def test_on_its_last_confidence_it_takes_the_weaker_enemy():
    career = evolve(appointed(), confidence=1)
    usual = evolve(career.operations[0], mission="breakout", reward="")
    weak, strong = (
        evolve(usual, place=place, enemy=career.enemy[:count]) for place, count in (("gazala", 1), ("tobruk", 3))
    )
    assert at_a_stop(evolve(career, operations=(evolve(strong, reward="division"), weak))) == Choose("gazala")


def test_it_rests_a_corps_that_is_worn_out():
    career = evolve(appointed(), confidence=8)
    for division in ("boots", "spare"):
        career = with_division(career, division, bases=CADRE)
    assert at_a_stop(with_division(career, "lorries", bases={"hq": 1, "motorised": 3})) == Choose("rest")


@pytest.mark.parametrize(("confidence", "would"), [(6, True), (5, False)])
def test_it_breaks_off_only_with_confidence_left_for_another_defeat(confidence, would):
    career = evolve(preparing(), confidence=confidence)
    assert (retreat.would_consider_it(Side.AXIS, career), retreat.would_consider_it(Side.ALLIES, career)) == (
        would,
        True,
    )


def test_nobody_breaks_off_the_last_battle():
    career = evolve(preparing(at_the_set_piece()), confidence=8)
    assert not any(retreat.would_consider_it(side, career) for side in Side)
