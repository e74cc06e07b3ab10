import pytest
from attrs import evolve

from hc_tui.rulesets.high_command.rules import game
from hc_tui.rulesets.high_command.rules.career import aftermath, operations
from hc_tui.rulesets.high_command.rules.career.state import Finish, Stop
from hc_tui.rulesets.high_command.rules.war import Reward
from hc_tui.sides import Side
from tests.rulesets.high_command.rules.career.career_table import (
    FULL,
    appointed,
    at_the_desk,
    at_the_set_piece,
    casualties,
    choose,
    effect,
    fought,
    give,
    onward,
    ordered,
    preparing,
    with_division,
    with_war,
)

MAULED = casualties(destroyed=["recon"], boxed=["german-tank"] * 3)
VETERAN = ("keen", "wary", "quick")


def test_destroyed_bases_are_lost_and_those_in_the_box_come_back_on_3():
    after = fought(tanks=MAULED, rolls=[3, 2, 6])
    assert after.division("tanks").bases == {"hq": 1, "recon": 2, "german-tank": 5}
    assert [(toll.lost, toll.saved) for toll in after.diary[0].tolls] == [(2, 2), (0, 0), (0, 0)]


@pytest.mark.parametrize(
    ("winner", "ending", "roll", "tanks"),
    [
        ("allies", "broken_off", 1, 6),
        ("axis", "broken_off", 1, 3),
        ("allies", "conceded", 6, 3),
        ("axis", "conceded", 6, 6),
    ],
)
def test_he_who_breaks_off_saves_his_box_and_he_who_concedes_loses_it(winner, ending, roll, tanks):
    after = fought(winner=winner, ending=ending, tanks=MAULED, rolls=[roll] * 3)
    assert after.division("tanks").bases["german-tank"] == tanks


@pytest.mark.parametrize("ending", ["time", "broken_off"])
def test_a_division_that_is_overrun_loses_its_newest_trait_and_breaking_off_does_not_save_it(ending):
    career = with_division(preparing(), "tanks", traits=("keen", "wary"))
    tanks = fought(career, "allies", ending, tanks=evolve(MAULED, overrun=True), rolls=[6, 6, 2]).division("tanks")
    assert (tanks.size, tanks.traits, tanks.rebuilt) == (8, ("keen",), 1)


def test_a_division_keeps_its_hq_and_three_bases():
    after = fought(lorries=casualties(["motorised"] * 9, overrun=True))
    assert after.division("lorries").bases == {"hq": 1, "motorised": 3}


def test_foot_that_a_mission_put_in_lorries_is_lost_as_foot():
    assert fought(boots=casualties(["motorised"] * 2)).division("boots").bases == {"hq": 1, "foot": 7}


def test_losses_last_until_the_division_is_left_out():
    worn = onward(fought(tanks=casualties(["recon"] * 2)))
    sent_again = evolve(preparing(worn), roster=("tanks", "lorries", "boots", "spare"))
    assert fought(sent_again).division("tanks").missing == 2
    assert fought(preparing(worn)).division("tanks").missing == 0


def test_one_that_is_away_misses_so_many_battles_and_is_made_up():
    career = preparing(with_division(appointed(), "tanks", away=2, bases={"hq": 1, "recon": 3}))
    second = preparing(onward(fought(career)))
    assert ("tanks" in career.roster, "tanks" in second.roster, second.division("tanks").missing) == (False, False, 0)
    assert "tanks" in preparing(onward(fought(second))).roster


@pytest.mark.parametrize(("winner", "honours"), [("axis", [(), ("Gazala 1942",), (), ()]), ("allies", [()] * 4)])
def test_a_victory_is_an_honour_for_the_division_that_knocked_out_most(winner, honours):
    after = fought(winner=winner, tanks=casualties(kills=2), lorries=casualties(kills=3))
    assert [each.honours for each in after.corps] == honours


def test_a_set_piece_is_one_for_all_that_fought():
    assert [len(each.honours) for each in fought(preparing(at_the_set_piece())).corps] == [1, 1, 1, 0]


@pytest.mark.parametrize("winner", ["axis", "allies"])
def test_the_division_that_knocked_out_most_chooses_one_of_three_traits(winner):
    due = fought(winner=winner, lorries=casualties(kills=1))
    assert (due.stop, len(due.offered_traits)) == (Stop.PROMOTION, 3)
    after = choose(due, due.offered_traits[1])
    assert [each.traits for each in after.corps] == [(), (due.offered_traits[1],), (), ()]
    assert after.stop is Stop.OPERATION


def test_it_is_offered_none_that_it_has_or_has_no_bases_for_or_that_is_never_earned():
    career = with_division(preparing(), "lorries", traits=("keen",))
    career = with_war(career, commands={"panzers": evolve(career.appointment, trait="wary")})
    assert fought(career, lorries=casualties(kills=1)).offered_traits == ("quick", "sharp")


@pytest.mark.parametrize(("traits", "overrun"), [(VETERAN, False), ((), True)])
def test_the_next_best_earns_it_if_the_best_has_three_or_was_overrun(traits, overrun):
    career = with_division(preparing(), "tanks", traits=traits)
    after = fought(career, tanks=casualties(kills=5, overrun=overrun), boots=casualties(kills=1))
    assert after.promotions == ("boots",)


@pytest.mark.parametrize(
    ("traits", "overrun", "gains"), [((), False, [1, 0]), (VETERAN, False, [0, 1]), ((), True, [0, 1])]
)
def test_the_enemys_divisions_earn_traits_in_the_same_way(traits, overrun, gains):
    career = preparing()
    career = evolve(career, enemy=(evolve(career.enemy[0], traits=traits), *career.enemy[1:]))
    red, white, *_ = fought(career, red=casualties(kills=5, overrun=overrun), white=casualties(kills=1)).enemy
    assert [len(red.traits) - len(traits), len(white.traits)] == gains


@pytest.mark.parametrize(
    ("winner", "ending", "bonus", "change"),
    [
        ("axis", "time", False, 1),
        ("axis", "time", True, 3),
        (None, "time", False, 0),
        ("allies", "time", True, -2),
        ("allies", "broken_off", False, -3),
        ("allies", "conceded", True, -3),
    ],
)
def test_confidence_follows_the_result(winner, ending, bonus, change):
    assert fought(winner=winner, ending=ending, bonus=bonus).confidence == 5 + change


def test_it_is_never_above_its_limit():
    assert fought(evolve(preparing(), confidence=7), bonus=True).confidence == 8


@pytest.mark.parametrize(("winner", "sector", "supply"), [("axis", "East", 2), (None, "Middle", 4)])
def test_the_front_moves_and_less_supply_arrives_further_from_the_port(winner, sector, supply):
    after = fought(winner=winner)
    assert (after.sector.name, after.supply) == (sector, 4 + supply)


def test_the_front_stops_at_the_last_sector():
    assert fought(preparing(onward(fought()))).sector.name == "East"


def test_it_enters_a_sector_only_for_a_battle_in_that_sectors_months_and_this_can_be_foretold():
    first = preparing()
    second = preparing(onward(fought(first, "allies")))
    assert [aftermath.pushed(each, Side.ALLIES) for each in (first, second)] == [1, 0]
    assert [fought(each, "allies").front for each in (first, second)] == [1, 0]


def test_the_allies_push_it_the_other_way():
    career = preparing(appointed(side="allies"))
    assert (fought(career, "axis").sector.name, fought(career, "axis").supply) == ("East", 4 + 6)


@pytest.mark.parametrize(("winner", "supply"), [("axis", 4 + 2 - 1 + 6), (None, 4 + 4 - 1)])
def test_a_doctrine_acts_after_each_battle_and_each_victory(winner, supply):
    career = preparing()
    doctrine = evolve(career.appointment, each_battle=effect(supply=-1), each_victory=effect(supply=6))
    assert fought(with_war(career, commands={"panzers": doctrine}), winner).supply == supply


def test_a_reward_needs_a_victory():
    career = preparing(reward="scraps")
    assert [fought(career, winner).supply for winner in ("axis", None)] == [4 + 2 + 1, 4 + 4]
    assert fought(career).diary[0].rewarded == ""


def test_one_for_a_division_goes_to_the_best_that_has_room():
    career = with_division(preparing(reward="gun"), "tanks", establishment=FULL, bases=FULL)
    after = fought(career, tanks=casualties(kills=5), boots=casualties(kills=1))
    assert [each.id for each in after.corps if "artillery" in each.bases] == ["boots"] == [after.diary[0].rewarded]


def test_a_corps_gains_a_fifth_division_and_no_sixth():
    after = onward(fought(preparing(reward="division")))
    assert [each.id for each in after.corps][4:] == ["fifth"]
    assert [each.reward for each in after.operations] == ["scraps", "gun", ""]


def test_a_reward_may_be_a_second_promotion():
    career = with_war(
        preparing(reward="gun"), rewards={"gun": Reward(name="Fame", stakes=0, effect=effect(promotes=True))}
    )
    assert onward(fought(career, tanks=casualties(kills=1))).division("tanks").traits == ("keen", "wary")


def test_cards_that_were_not_played_are_kept_and_a_fourth_takes_the_place_of_the_oldest():
    reward = Reward(name="Card", stakes=0, effect=effect(staff_card="planes"))
    career = with_war(preparing(reward="gun"), rewards={"gun": reward})
    assert fought(career, None, staff_cards=("guns",)).staff_cards == ("guns",)
    assert fought(career, staff_cards=("guns", "planes", "guns")).staff_cards == ("planes", "guns", "planes")


@pytest.mark.parametrize(
    ("winner", "confidence", "fate", "left"),
    [
        ("axis", 1, Finish.WON, 2),
        ("allies", 4, Finish.HELD, 1),
        (None, 1, Finish.HELD, 1),
        ("allies", 3, Finish.RELIEVED, 0),
    ],
)
def test_the_last_battle_settles_the_career(winner, confidence, fate, left):
    over = fought(preparing(evolve(at_the_set_piece(), confidence=confidence)), winner)
    assert (over.fate, over.stop, over.confidence) == (fate, None, left)
    assert game.decision(at_the_desk(over).game).winner is (Side.AXIS if fate is Finish.WON else Side.ALLIES)


def test_with_no_confidence_left_he_is_relieved_at_once():
    assert fought(evolve(preparing(), confidence=1), "allies").fate is Finish.RELIEVED


@pytest.mark.parametrize("stop", [appointed, preparing, fought])
def test_to_concede_between_battles_is_to_resign(stop):
    assert ordered(stop(), "concede").fate is Finish.RESIGNED


def test_to_concede_a_battle_is_only_a_defeat():
    after = give(at_the_desk(preparing(attacks=False)), "end")
    assert after.decision.side is Side.AXIS
    career = give(after, "concede").game.career
    assert (career.fate, career.confidence, len(career.diary)) == (None, 5 - 3, 1)


def test_no_more_than_twelve_supply_is_kept():
    assert fought(evolve(preparing(), supply=11)).supply == 12


def test_a_set_piece_does_not_wait_for_a_rest():
    worn = {"bases": {"hq": 1, "foot": 3}}
    assert operations.may_rest(with_division(onward(fought()), "boots", **worn))
    assert not operations.may_rest(with_division(at_the_set_piece(), "boots", **worn))


def test_the_enemy_has_the_traits_that_the_date_gives_him():
    career = preparing()
    first, second, last = career.fixtures
    length = evolve(career.war.lengths["three"], battles=(first, evolve(second, seasoning=2), last))
    later = onward(fought(with_war(career, lengths={"three": length})))
    assert {len(each.traits) for each in later.enemy} == {2}


def test_a_reward_of_a_trait_goes_to_a_division_that_has_room_for_it():
    fame = Reward(name="Fame", stakes=0, effect=effect(promotes=True))
    career = with_division(preparing(reward="gun"), "tanks", traits=VETERAN[:2])
    after = fought(with_war(career, rewards={"gun": fame}), tanks=casualties(kills=9), boots=casualties(kills=5))
    assert after.promotions == ("tanks", "boots")
