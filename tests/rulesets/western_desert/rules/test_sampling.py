"""A whole battle drawn from a view."""

from collections import Counter

import pytest

from hc_tui.engine.decisions import Outcome
from hc_tui.engine.dice import SeededDice
from hc_tui.engine.position import Position
from hc_tui.match.play import Play
from hc_tui.rulesets.western_desert.rules import knowledge, set_up
from hc_tui.rulesets.western_desert.rules.battle import Phase
from hc_tui.rulesets.western_desert.rules.notes import Notes
from hc_tui.rulesets.western_desert.ruleset import RULESET
from hc_tui.sides import Side
from tests.conformance.playing import SEED, play_game, spread
from tests.games import shipped_scenario
from tests.rulesets.western_desert.hex_table import Case, table

NAMES = ("nibeiwa", "halfaya-pass", "sidi-rezegh", "random-battle")
VIEWERS = (*Side, None)


def sampled(battle, side, seed=0):
    view = RULESET.view(battle, side)
    sample = RULESET.sample_state(view, SeededDice(seed, "sample"))
    RULESET.audit(sample, ())
    assert RULESET.view(sample, side) == view
    return sample


def samples(case, side):
    return [sampled(case.battle, side, seed) for seed in range(12)]


def opening(name, **options):
    return Case(Play.opening(shipped_scenario(f"western-desert/{name}"), options, 1).position.state)


def kinds(battle, side):
    return Counter(unit.kind.id for unit in battle.army(side))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.slow
def test_a_sample_gives_the_same_view_has_every_unit_and_hides_none_in_plain_sight(name):
    game = play_game(f"western-desert/{name}", SEED)
    for battle in (*(moment.state for moment in spread(game.moments, 8)), game.acts[-1].state):
        for side in VIEWERS:
            sample = sampled(battle, side)
            assert name == "random-battle" or all(kinds(sample, each) == kinds(battle, each) for each in Side)
            if side and battle.phase is not Phase.SET_UP and not battle.result:
                assert (
                    RULESET.view(knowledge.look(sample)[0], side).battle.units == knowledge.view_of(battle, side).units
                )


def test_a_sample_plays_on_to_the_end_with_the_hidden_units_in_it():
    sample = sampled(opening("halfaya-pass", turn_limit="3").play("end", "end").battle, Side.ALLIES)
    assert len(sample.on_map(Side.AXIS)) == 7
    play = Play(RULESET, 0, Position(sample, dict.fromkeys(Side, Notes())))
    while not isinstance(RULESET.decision(play.position.state), Outcome):
        play.advise("recruit")
    assert play.position.state.bound == 3


def test_it_depends_on_the_dice_and_not_on_the_true_secrets():
    one, other = (samples(table(["foot 0,4"], [f"matilda {at}"]), Side.AXIS) for at in ("14,0", "12,9"))
    assert one == other
    assert len({sample.units["a1"].at for sample in one}) > 6


def test_a_unit_that_cannot_have_moved_is_in_its_zone_and_reserves_wait_for_their_turn():
    for sample in samples(opening("sidi-rezegh").play("end", "end"), Side.AXIS):
        assert all(unit.at.x >= 13 for unit in sample.on_map(Side.ALLIES))
        assert sorted(unit.arrives for unit in sample.in_reserve(Side.ALLIES)) == [3, 3, 6, 6]
        assert sum(unit.hq for unit in sample.on_map(Side.ALLIES)) == 2


def test_reserves_that_are_due_may_have_entered_unseen():
    found = samples(opening("sidi-rezegh").play(*["end"] * 8), Side.AXIS)
    assert {len(sample.in_reserve(Side.ALLIES)) for sample in found} == {2, 3, 4}


def test_a_contact_is_a_unit_that_would_not_have_been_identified_there():
    case = table(["foot 2,4"], ["matilda 7,6", "foot 4,4 dug_in", "cruiser 14,10"])
    found = samples(case, Side.AXIS)
    assert {(each.occupants[4, 4].kind.id, each.occupants[4, 4].dug_in) for each in found} == {("foot", True)}
    assert {each.occupants[7, 6].kind.id for each in found} == {"matilda", "cruiser"}


def test_mines_that_are_still_being_laid_are_drawn_afresh():
    case = opening("random-battle", engagement="frontal")
    found = samples(case, case.battle.plan.attacker)
    assert {len(set_up.own_mines(sample)) for sample in found} == {4}
    assert len({sample.mines for sample in found}) > 6


def test_a_picked_force_and_its_flank_are_drawn_afresh_within_their_limits():
    case = opening("random-battle", engagement="flank").play("end", "end")
    attacker = case.battle.plan.attacker
    found = samples(case, attacker.enemy)
    assert not any(set_up.excess([unit.kind for unit in sample.army(attacker)]) for sample in found)
    assert any(kinds(sample, attacker) != kinds(case.battle, attacker) for sample in found)
    assert len({sample.in_reserve(attacker)[0].entry for sample in found}) == 3


@pytest.mark.parametrize("side", VIEWERS)
@pytest.mark.parametrize(("dice", "order"), [([2, 2], "retreat"), ([6, 6], "follow-up")])
def test_a_choice_that_is_pending_can_be_made(side, dice, order):
    case = table(["foot 4,4", "foot 4,3"], ["foot 5,4", "cruiser 14,10"])
    case = case.play("fire x1 a1", "fire x2 a1", "resolve", dice=dice)
    sample = Case(sampled(case.battle, side))
    assert sample.play(f"{order} {min(sample.words(order))}").battle.phase is not case.battle.phase
    if side is case.battle.decider:
        assert sample.words(order) == case.words(order)


@pytest.mark.parametrize("side", VIEWERS)
def test_a_battle_that_was_given_up_in_its_set_up_is_sampled_whole(side):
    battle = opening("halfaya-pass").play("concede").battle
    assert sampled(battle, side).units == battle.units
