import pytest
from attrs import evolve

from hc_tui.engine.dice import SeededDice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.serialization import structured
from hc_tui.rulesets.high_command.rules.career import effects, enemy, operations, quartermaster, signals, stops
from hc_tui.rulesets.high_command.rules.career.state import Portents, Stop
from hc_tui.rulesets.high_command.rules.war import Purchase, Signal
from tests.rulesets.high_command.rules.career.career_table import (
    FULL,
    Loaded,
    appointed,
    at_the_desk,
    at_the_set_piece,
    begun,
    casualties,
    choose,
    effect,
    fought,
    onward,
    ordered,
    preparing,
    with_division,
    with_war,
)


def refusal(career, words):
    with pytest.raises(Refusal) as refused:
        ordered(career, words)
    return refused.value


def worn(career, **missing):
    for key, count in missing.items():
        career = effects.applied(effect(loses=count), key, career)
    return career


def going(career):
    return [each.id for each in operations.going(career)]


def bases(operation):
    return sum(each.size for each in operation.enemy)


def offers(career, seeds=20):
    return [operations.offered(career, SeededDice(seed, "")) for seed in range(seeds)]


@pytest.mark.parametrize(("side", "command"), [("axis", "panzers"), ("allies", "rats")])
def test_a_career_opens_with_its_own_sides_commands(side, command):
    career = begun(side=side).career
    assert stops.choices(career) == [command]
    after = ordered(career, f"choose {command}")
    assert (after.stop, after.supply, after.confidence, after.sector.name) == (Stop.OPERATION, 4, 5, "Middle")


def test_three_operations_are_offered_one_his_own_attack_and_one_yours():
    for three in offers(appointed()):
        assert {each.place for each in three} == {"gazala", "bir-hacheim", "tobruk"}
        assert len({each.mission for each in three}) == 3
        assert ("raid", False) in [(each.mission, each.attacks) for each in three]
        assert any(each.attacks for each in three)
        assert [(each.stakes, each.reward) for each in three] == [(-1, "scraps"), (0, "gun"), (1, "division")]
        assert not any(each.enemy_cards for each in three)


def test_a_set_piece_is_one_of_two_in_which_he_holds_a_card_and_the_last_has_no_reward():
    for two in offers(at_the_set_piece()):
        assert sorted(each.mission for each in two) == ["assault", "breakout"]
        assert [(len(each.enemy_cards), each.reward) for each in two] == [(1, "")] * 2


def test_no_reward_is_offered_that_no_division_could_take():
    career = appointed()
    career = evolve(career, corps=tuple(evolve(each, establishment=FULL, bases=FULL) for each in career.corps))
    assert offers(career, 1)[0][1].reward == ""


def test_his_general_is_the_first_whose_months_fit():
    assert [enemy.general(each).name for each in (appointed(), at_the_set_piece())] == ["Early", "Late"]


@pytest.mark.parametrize(("front", "portent", "share"), [(1, 0, 100), (2, 0, 120), (0, 0, 80), (1, -10, 90)])
def test_the_enemy_is_drawn_to_a_budget(front, portent, share):
    # Every base has a might of 10, so an even fight is against 30.
    career = evolve(appointed(), front=front, portents=Portents(enemy=portent))
    breakouts = {
        each.stakes: bases(each) for three in offers(career, 40) for each in three if each.mission == "breakout"
    }
    assert breakouts == {stakes: 30 * (share + 10 * stakes) // 100 for stakes in (-1, 0, 1)}


def test_he_defends_with_less_where_the_attacker_needs_odds():
    attacks = [
        each for three in offers(appointed()) for each in three if (each.mission, each.attacks) == ("assault", True)
    ]
    assert {bases(each) for each in attacks if not each.stakes} == {15}


def test_the_budget_does_not_follow_the_corps():
    fresh, weary = (offers(each, 1)[0] for each in (appointed(), worn(appointed(), tanks=6, boots=6)))
    assert [each.enemy for each in fresh] == [each.enemy for each in weary]


def test_however_small_the_budget_he_brings_a_division_for_each_force():
    for three in offers(evolve(appointed(), portents=Portents(enemy=-500))):
        for each in three:
            forces = appointed().scenario.missions[each.mission].role(not each.attacks).forces
            assert [division.size for division in each.enemy] == [4] * len(forces)


def test_his_divisions_come_back_with_their_losses_and_traits():
    after = onward(fought(winner=None, red=casualties(["motorised"] * 5, kills=1)))
    red, white = enemy.drawn(300, 1, after, Loaded())
    assert (red.size, red.traits, white.size, white.traits) == (10, ("keen",), 15, ())


def test_a_division_of_his_serves_only_in_its_months():
    assert [[each.id for each in career.enemy][4:] for career in (appointed(), onward(fought()))] == [[], ["black"]]


def test_each_posting_adds_its_hardship_to_those_before():
    second, third = appointed(posting=2), appointed(posting=3)
    for career in (second, third):
        assert (career.confidence, career.most_confidence) == (3, 6)
        assert fought(preparing(career), None).supply == 4 + 4 - 1
    assert [len(career.operations[0].enemy_cards) for career in (second, third)] == [0, 1]
    assert [{len(each.traits) for each in career.enemy} for career in (second, third)] == [{0}, {2}]


def test_a_rest_is_for_a_corps_that_is_six_bases_short_and_whose_commander_can_bear_it():
    assert refusal(worn(appointed(), tanks=5), "choose rest").rule == "operations"
    assert "rest" in stops.choices(weary := worn(appointed(), tanks=3, spare=3))
    assert "rest" not in stops.choices(evolve(weary, confidence=1))


def test_it_makes_up_both_sides_once_before_a_battle_and_brings_no_second_signal():
    weary = onward(fought(winner=None, tanks=casualties(["german-tank"] * 6), red=casualties(["motorised"])))
    rested = choose(weary, "rest", 6)
    assert (rested.stop, rested.confidence, rested.battle) == (Stop.OPERATION, 4, 2)
    assert not any(each.missing for each in (*rested.corps, *rested.enemy))
    assert "rest" not in stops.choices(worn(rested, tanks=6))


def test_the_three_freshest_go_or_two_for_a_small_part():
    career = worn(appointed(), tanks=2, lorries=1)
    assert going(preparing(career)) == ["boots", "spare", "lorries"]
    assert going(preparing(career, mission="raid")) == ["boots", "spare"]


def test_a_division_is_sent_or_spared_in_place_of_another():
    assert going(ordered(preparing(), "send spare")) == ["spare", "tanks", "lorries"]
    assert going(ordered(preparing(), "spare tanks")) == ["lorries", "boots", "spare"]


@pytest.mark.parametrize(
    ("away", "words", "reason"),
    [
        (0, "send tanks", "It is going already."),
        (0, "spare spare", "It is resting already."),
        (1, "send spare", "Spare is away from the corps."),
        (1, "spare tanks", "No division can take its place."),
        (0, "send red", "There is no division"),
        (0, "buy pie", "That is not on offer."),
        (0, "buy refit", "That is not on offer."),
        (0, "break-off", "No battle is being fought. Here you send, spare or buy, and then end."),
    ],
)
def test_an_order_that_cannot_be_given_in_preparing_is_refused_with_its_cause(away, words, reason):
    assert reason in refusal(preparing(with_division(appointed(), "spare", away=away)), words).reason


@pytest.mark.parametrize("words", ["end", "buy battery", "send spare"])
def test_nothing_is_prepared_before_an_operation_is_chosen(words):
    assert refusal(appointed(), words).reason == "No battle is being fought. Here you choose."


def test_bases_that_are_bought_join_for_good_and_each_offer_is_taken_once():
    after = ordered(evolve(preparing(), supply=9), "buy battery")
    assert (after.supply, after.division("tanks").establishment["artillery"]) == (6, 1)
    assert fought(after).division("tanks").bases["artillery"] == 1
    assert "not on offer" in refusal(after, "buy battery").reason


def test_better_tanks_replace_those_that_are_missing_too():
    career = with_division(preparing(), "tanks", bases={"hq": 1, "recon": 3, "german-tank": 2})
    tanks = ordered(career, "buy tigers").division("tanks")
    assert (tanks.bases["tiger"], tanks.establishment) == (2, {"hq": 1, "recon": 3, "tiger": 6})


@pytest.mark.parametrize("dated", [{"side": "allies"}, {"first": "1942-02"}, {"last": "1941-12"}])
def test_a_purchase_is_offered_only_to_its_side_in_its_months(dated):
    purchase = structured({"name": "Pie", "price": 1, "effect": {"aircraft": 1}} | dated, Purchase)
    assert "pie" not in quartermaster.on_offer(preparing(with_war(appointed(), purchases={"pie": purchase})))


def test_help_for_one_battle_is_gone_after_it():
    career = ordered(preparing(), "buy zeal")
    assert career.portents == Portents(aircraft=1, traits=("keen",), enemy_traits=("tired",))
    assert fought(career).portents == Portents()


def test_the_most_worn_division_that_is_going_can_be_refitted():
    after = ordered(worn(preparing(), tanks=1, boots=4, spare=5), "buy refit")
    # A might of 40, at 15 for each supply.
    assert ([each.missing for each in after.corps], after.supply) == ([1, 0, 0, 5], 4 - 3)


def test_nothing_is_bought_on_credit():
    assert refusal(evolve(preparing(), supply=2), "buy battery").reason == "That costs 3 supply, and you have 2."


def test_no_division_grows_beyond_15():
    career = with_division(preparing(), "tanks", establishment=FULL)
    assert refusal(career, "buy battery").rule == "corps"
    assert effects.applied(effect(attaches=["foot"] * 12), "boots", career).division("boots").size == 15


@pytest.mark.parametrize("ware", ["guns", "pie"])
def test_a_fourth_staff_card_cannot_be_bought_in_any_guise(ware):
    pie = Purchase(name="Pie", price=2, effect=effect(staff_card="guns"))
    career = preparing(with_war(appointed(), purchases={"pie": pie}))
    assert ordered(career, f"buy {ware}").staff_cards == ("guns",)
    assert refusal(evolve(career, staff_cards=("planes",) * 3), f"buy {ware}").rule == "staff-cards"


def test_a_price_in_confidence_must_be_payable_too():
    pie = Purchase(name="Pie", price=0, effect=effect(confidence=-5, aircraft=1))
    assert refusal(preparing(with_war(appointed(), purchases={"pie": pie})), "buy pie").rule == "buying"


def signalled(roll=3):
    due = fought(winner=None)
    return choose(due, due.offered_traits[0], roll)


def test_a_signal_comes_after_two_battles_in_three():
    assert [signalled(roll).stop for roll in range(1, 7)] == [Stop.OPERATION] * 2 + [Stop.SIGNAL] * 4


def test_a_gamble_shows_its_odds_and_only_a_battle_takes_the_last_confidence():
    career = signalled()
    assert at_the_desk(career).preview("choose risk").throws["gamble"].needs == 4
    won, lost = choose(career, "risk", 4), choose(career, "risk", 3)
    assert (won.supply, won.confidence, won.replies[0].passed) == (8 - 1 + 5, 5, True)
    assert (lost.supply, lost.confidence, lost.stop) == (8 - 1, 1, Stop.OPERATION)


def test_a_signal_comes_once_at_most():
    answered = choose(signalled(), "risk", 6)
    assert not signals.drawn(answered, Loaded(6)).signal
    assert signals.drawn(evolve(answered, replies=()), Loaded(6)).signal == "toss"


def test_none_comes_with_an_answer_that_could_not_be_given():
    assert not signals.drawn(evolve(appointed(), supply=0), Loaded(6)).signal
    assert not signals.drawn(with_division(appointed(), "spare", away=1), Loaded(6)).signal


@pytest.mark.parametrize(
    ("fields", "concerned"),
    [
        ({"concerning": "strongest"}, "lorries"),
        ({"concerning": "weakest"}, "boots"),
        ({"concerning": "weakest", "arm": "tank"}, "tanks"),
        ({"arm": "gun"}, ""),
        ({"side": "allies"}, ""),
        ({"first": "1942-02"}, ""),
    ],
)
def test_a_signal_keeps_to_its_side_its_months_and_its_sort_of_division(fields, concerned):
    signal = structured({"name": "Word", "text": "So.", "answers": {"yes": {"label": "Yes"}}} | fields, Signal)
    career = with_division(worn(appointed(), boots=2), "lorries", traits=("keen",))
    assert signals.drawn(with_war(career, signals={"word": signal}), Loaded(6)).concerned == concerned
