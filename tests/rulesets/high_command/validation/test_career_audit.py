"""A stored career that play could not go on from is refused."""

import pytest
from attrs import evolve

from hc_tui.rulesets.high_command.rules.career import effects
from hc_tui.rulesets.high_command.rules.career.state import Finish, Portents, Stop
from hc_tui.rulesets.high_command.validation.audit import audit
from tests.rulesets.high_command.rules.career.career_table import (
    appointed,
    at_the_desk,
    effect,
    fought,
    give,
    preparing,
    with_division,
)


@pytest.mark.parametrize(
    ("stop", "changes", "subject"),
    [
        (appointed, {"front": 3}, "front"),
        (appointed, {"supply": -1}, "supply"),
        (appointed, {"confidence": 0}, "confidence"),
        (appointed, {"staff_cards": ("guns",) * 4}, "staff cards"),
        (appointed, {"portents": Portents(aircraft=999)}, "aircraft"),
        (appointed, {"portents": Portents(traits=("lost",))}, "traits"),
        (appointed, {"operations": ()}, "operations"),
        (appointed, {"stop": Stop.SIGNAL}, "signal"),
        (appointed, {"fate": Finish.WON}, "career"),
        (preparing, {"roster": ("tanks",)}, "roster"),
        (preparing, {"stop": None}, "battle"),
        (fought, {"offered_traits": ("tired",)}, "promotions"),
    ],
)
def test_a_forged_career_is_refused(stop, changes, subject):
    audit(at_the_desk(stop()).game, ())
    with pytest.raises(ValueError, match=f"wrong with the {subject}$"):
        audit(at_the_desk(evolve(stop(), **changes)).game, ())


@pytest.mark.parametrize("bases", [{"recon": 3, "german-tank": 6}, {"hq": 1, "recon": 4}, {"hq": 1, "recon": 2}])
def test_so_is_a_forged_division(bases):
    with pytest.raises(ValueError, match="the corps"):
        audit(at_the_desk(with_division(appointed(), "tanks", bases=bases)).game, ())


def test_so_is_a_diary_that_names_a_stranger():
    career = fought()
    with pytest.raises(ValueError, match="the war diary"):
        audit(at_the_desk(evolve(career, diary=(evolve(career.diary[0], rewarded="red"),))).game, ())


@pytest.mark.parametrize("most", [50, -50])
def test_the_largest_effects_that_a_file_may_give_leave_a_career_that_can_be_stored(most):
    career = preparing()
    for _ in range(4):
        career = effects.applied(effect(supply=most, confidence=most, aircraft=most, staff_card="guns"), "", career)
    state = give(at_the_desk(career), "end").game
    audit(state, ())
    assert bool(state.battle.aircraft[career.side]) == (most > 0)
