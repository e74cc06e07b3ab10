import pytest
from attrs import evolve

from hc_tui.rulesets.high_command.rules.bases import Status
from hc_tui.rulesets.high_command.rules.events import HIT, Shelled
from hc_tui.sides import Side
from tests.rulesets.high_command.rules.trait_table import card, drilled, grounded, holding, replanned, trait
from tests.rulesets.high_command.umpire_table import allowed, play, refusal, refused, table, until

OURS = ["hq 4,5", "foot 10,5", "german-tank 10,7", "recon 10,9 in other"]
THEIRS = ["hq 34,5", "motorised 30,5 as far", "motorised 26,5 as near", "motorised 28,5 as next"]
HASTE = trait("haste", move=3)


def moving(*cards, axis=OURS, allies=THEIRS, lending=(HASTE,), **position):
    return holding(table(axis, allies, phase="movement", **position), *cards, lending=lending)


def moves(case, *base_ids):
    return [case.base(each).kind.move for each in base_ids]


def test_a_card_is_played_once_and_a_second_copy_stays_in_the_hand():
    once = play(moving(card(aircraft=1), card(aircraft=1)), "play ruse all")
    assert once.battle.staff_cards[Side.AXIS] == ("ruse",)
    assert refusal(play(once, "play ruse all"), "play ruse all").reason == "You hold no staff card."


def test_it_is_played_only_in_its_owners_movement_phase():
    case = moving(card(aircraft=1), allies=["motorised 14,5"])
    assert not allowed(play(case, "end"), "play ruse all")
    assert not allowed(until(case, 1, "allies", "movement"), "play ruse all")


def test_both_hands_are_open():
    assert moving(card(aircraft=1)).view("allies").battle.staff_cards == {Side.AXIS: ("ruse",)}


@pytest.mark.parametrize(("upon", "targets"), [("army", {"all"}), ("own", {"axis", "other"}), ("enemy", {"allies"})])
def test_it_is_played_on_the_army_or_on_a_division_of_one_side(upon, targets):
    case = moving(card(upon=upon, trait="haste"))
    assert {each for each in ("all", "axis", "other", "allies") if allowed(case, f"play ruse {each}")} == targets


@pytest.mark.parametrize(("upon", "target", "expected"), [("army", "all", [6, 12]), ("own", "other", [3, 12])])
def test_a_trait_is_lent_to_those_that_it_is_played_on(upon, target, expected):
    assert moves(play(moving(card(upon=upon, trait="haste")), f"play ruse {target}"), "foot", "recon") == expected


@pytest.mark.parametrize("mover", ["axis", "allies"])
@pytest.mark.parametrize("target", ["axis", "allies"])
def test_a_loan_lasts_until_its_players_next_turn(mover, target):
    upon, other = "own" if target == mover else "enemy", Side(mover).enemy.value
    case = moving(
        card(upon=upon, trait="haste"), axis=["foot 4,5 as axis"], allies=["foot 44,5 as allies"], mover=mover
    )
    lent = play(play(case, f"play ruse {target}"), "end")
    assert (lent.stage[1], moves(lent, target)) == (other, [6])
    assert moves(play(lent, "end"), target) == [3]


def test_a_formation_keeps_its_own_traits_when_a_loan_ends_even_in_the_box():
    case = drilled(moving(card(trait="haste")), trait(move=1))
    lent = play(case, "play ruse all")
    assert moves(lent, "foot") == [7]
    after = until(lent.with_status(Status.DISPERSED, "foot"), 2, "axis", "replacement")
    assert after.base("foot").kind == case.base("foot").kind


def test_an_attached_formation_shares_its_divisions_loan():
    case = moving(card(upon="own", trait="haste"), axis=["hq 4,5", "recon 6,5", "foot 10,5 in guests under axis"])
    assert moves(play(case, "play ruse axis"), "foot") == [6]


def test_a_card_that_slows_its_own_bases_is_not_played_after_they_have_moved():
    case = moving(card(upon="own", trait="halt"), lending=[trait("halt", move=-24, save=2)])
    assert play(case, "play ruse axis").offered("move") == {"recon"}
    moved = play(case, "move foot 11,5")
    assert refused(moved, "play ruse axis") == "staff-cards"
    assert allowed(moved, "play ruse other")


def test_a_barrage_hits_the_nearest_bases_on_4():
    after = play(moving(card(upon="enemy", shells=2)), "play ruse allies", dice=[4, 5, 3])
    assert [after.status(each) for each in ("near", "next", "far")] == [Status.DISPERSED, *[Status.ON_TABLE] * 2]
    assert len(after.told(Shelled)) == 2


def test_a_base_that_evades_is_harder_for_a_barrage_to_hit():
    case = drilled(moving(card(upon="enemy", shells=1)), trait(evades=1), formation="allies")
    assert case.preview("play ruse allies").throws[HIT].needs == 5
    assert play(case, "play ruse allies", dice=[4]).status("near") is Status.ON_TABLE


def test_a_barrage_that_takes_the_last_base_ends_the_battle():
    case = moving(card(upon="enemy", shells=3), allies=["motorised 26,5"])
    assert play(case, "play ruse allies", dice=[4, 1]).result.winner is Side.AXIS


def test_scattering_disperses_the_hq_before_any_shell_falls():
    case = moving(card(upon="enemy", scatters=True, shells=1))
    after = play(case, "play ruse allies", dice=[4, 1])
    assert (after.base("hq-2").is_dispersed_hq, after.at("hq-2")) == (True, "40,5")
    assert after.status("near") is Status.DESTROYED


def test_rallying_brings_back_the_dearest_of_that_division():
    boxed = ["foot 0,0 dispersed as cheap", "tiger 0,0 dispersed", "german-tank 0,0 dispersed as dear"]
    after = play(moving(card(upon="own", rallies=2), axis=[*OURS, *boxed]), "play ruse axis")
    assert [after.base(each).on_table for each in ("cheap", "tiger", "dear")] == [False, True, True]


def test_digging_entrenches_infantry_guns_and_hq_where_they_stand():
    after = play(moving(card(upon="own", digs=True)), "play ruse axis")
    assert {str(trench.at) for trench in after.battle.trenches} == {"4,5", "10,5"}


def test_aircraft_are_gained_at_once_and_the_enemy_loses_no_more_than_he_has():
    case = moving(card(aircraft=1, grounds=3)).changed(aircraft={Side.AXIS: 0, Side.ALLIES: 2})
    after = play(case, "play ruse all")
    assert after.battle.aircraft == {Side.AXIS: 1, Side.ALLIES: 0}
    assert allowed(after, "strike near")


@pytest.mark.parametrize(
    ("figures", "target"),
    [
        ({"upon": "own", "rallies": 1}, "axis"),
        ({"upon": "own", "digs": True}, "other"),
        ({"upon": "enemy", "scatters": True}, "allies"),
        ({"grounds": 1}, "all"),
        ({"trait": "limbers"}, "all"),
    ],
)
def test_a_card_is_not_thrown_away_where_it_would_do_nothing(figures, target):
    case = moving(card(**figures), allies=["motorised 30,5"], lending=[trait("limbers", arms=["artillery"], hit=1)])
    assert refusal(grounded(case), f"play ruse {target}").reason == "Ruse would do nothing there now."


def test_an_army_that_stands_fast_still_has_a_phase_in_which_to_play():
    case = grounded(moving(card(aircraft=1), mover="allies")).changed(mover=Side.AXIS)
    case = replanned(case, allies=evolve(case.battle.plan.allies, stands_fast=True))
    assert allowed(until(case, 1, "allies", "movement"), "play ruse all")
