"""Drawing a whole game from what one side knows."""

import pytest

from hc_tui.engine.dice import ScriptedDice, SeededDice
from hc_tui.rulesets.high_command.rules.battle import Phase
from hc_tui.rulesets.high_command.rules.knowledge import sample_state, view
from hc_tui.rulesets.high_command.validation.audit import audit
from hc_tui.sides import Side
from tests.rulesets.high_command.ai.veteran_table import at_the_end, handed_over
from tests.rulesets.high_command.umpire_table import Case, opening, play, set_up

VIEWERS = [*Side, None]


def sampled(case, side, seed=1):
    return sample_state(view(case.game, side), SeededDice(seed, "sample"))


def after_choosing(*cards, scenario="card-battle", **options):
    return play(opening(scenario, **options), *(f"choose {card}" for card in cards), seed=1)


@pytest.mark.parametrize("side", VIEWERS)
@pytest.mark.parametrize("scenario", ["card-battle", "italian-offensive"])
def test_at_each_choice_of_a_card_a_sample_is_sound_and_gives_the_same_view(scenario, side):
    case = opening(scenario, novice="on")
    for _ in range(4):
        assert case.battle.phase is Phase.CARDS
        sample = sampled(case, side)
        audit(sample, ())
        assert view(sample, side) == view(case.game, side)
        case = play(case, f"choose {min(case.offered('choose'))}", seed=1)


@pytest.mark.parametrize("side", [Side.ALLIES, None])
def test_a_sample_does_not_depend_on_the_card_that_was_really_chosen(side):
    assert sampled(after_choosing("pavia"), side) == sampled(after_choosing("ariete"), side)


def test_any_card_of_the_axis_pack_may_be_drawn():
    case, pack = after_choosing("pavia"), opening("card-battle").offered("choose")
    assert {sampled(case, Side.ALLIES, seed).battle.chosen[Side.AXIS] for seed in range(60)} == {(c,) for c in pack}


def test_a_novice_is_given_two_cards():
    case = after_choosing("pavia", "ariete", novice="axis")
    assert len(set(sampled(case, Side.ALLIES).battle.chosen[Side.AXIS])) == 2


def test_a_resting_card_is_never_drawn():
    resting = tuple(opening("card-battle").offered("choose") - {"pavia"})
    case = after_choosing("pavia").changed(resting=resting)
    assert {sampled(case, Side.ALLIES, seed).battle.chosen[Side.AXIS] for seed in range(5)} == {("pavia",)}


@pytest.mark.parametrize("side", VIEWERS)
def test_once_the_hands_are_dealt_there_is_nothing_to_draw(side):
    case = set_up(opening("card-battle"))
    assert sample_state(view(case.game, side), ScriptedDice()) == case.game


def test_a_sample_plays_on_to_the_end_with_the_card_that_was_drawn():
    sample = sampled(after_choosing("pavia", hand="quick", turn_limit=1), Side.ALLIES)
    (card,) = sample.battle.chosen[Side.AXIS]
    ended = handed_over(Case(sample), until=at_the_end)
    assert ended.result
    assert card in ended.battle.formations
