"""What is said of a career."""

import pytest
from attrs import evolve

from hc_tui.display.scene import Viewer
from hc_tui.engine.measures import in_units
from hc_tui.rulebook.book import open_book
from hc_tui.rulesets.high_command.presenter.career import desk
from hc_tui.rulesets.high_command.presenter.career.epilogues import epilogue, next_time
from hc_tui.rulesets.high_command.presenter.career.operations import orders_rows, table_for
from hc_tui.rulesets.high_command.presenter.career.record import service_record
from hc_tui.rulesets.high_command.presenter.trait_words import what_it_does, what_the_card_does
from hc_tui.rulesets.high_command.rules.career import stops
from hc_tui.rulesets.high_command.rules.career.operations import going
from hc_tui.rulesets.high_command.rules.career.state import Finish, Reply
from hc_tui.sides import Side
from tests.games import shipped_scenario
from tests.rulesets.high_command.rules.career.career_table import (
    appointed,
    at_the_set_piece,
    casualties,
    fought,
    onward,
    preparing,
    with_division,
)

SHIPPED = shipped_scenario("career").scenario


def told(rows):
    return "\n".join(row.text for row in rows).replace("\N{NO-BREAK SPACE}", " ")


def test_the_shipped_career_has_all_that_is_promised():
    war = SHIPPED.career
    assert sum(trait.earned for trait in SHIPPED.traits.values()) >= 24
    assert len(SHIPPED.staff_cards) >= 12
    assert len(war.signals) >= 20
    assert [len(length.battles) for length in war.lengths.values()] == [5, 12]
    assert sorted(command.side for command in war.commands.values()) == sorted([*Side] * 3)
    assert len(war.postings) == 5


def test_each_trait_card_and_signal_has_a_page_of_its_own_name():
    book = open_book("high-command")
    for key, thing in (SHIPPED.traits | SHIPPED.staff_cards | SHIPPED.career.signals).items():
        assert book.page(key).title == thing.name
        assert "{" not in book.page(key).text


def test_a_trait_is_told_from_its_figures():
    trait = evolve(SHIPPED.traits["sun-compass"], arms=("tank", "recon"), move=-2, hit=1, against=("gun",))
    assert in_units(what_it_does(trait)) == "Its tanks and Recon move 2 in less far and get +1 to hit guns."


def test_every_trait_and_card_does_something():
    assert not [key for key, trait in SHIPPED.traits.items() if "unchanged" in what_it_does(trait)]
    assert all(what_the_card_does(card, SHIPPED.traits) for card in SHIPPED.staff_cards.values())


def test_each_choice_has_a_card_that_gives_it():
    for career in (appointed(), fought()):
        assert [card.order for card in desk.cards(career)] == [("choose", word) for word in stops.choices(career)]


def test_the_desk_says_who_goes_and_what_cannot_be_afforded():
    career = evolve(with_division(preparing(), "boots", bases={"hq": 1, "foot": 5}), supply=1)
    cards = {card.title.partition(":")[0]: card for card in desk.cards(career)}
    assert (cards["Boots"].brief.text.split(), cards["Boots"].order) == (["6/10", "goes"], ("spare", "boots"))
    assert "5 of 9 Foot" in told(cards["Boots"].rows)
    assert cards["Spare"].order == ("send", "spare")
    assert (cards["A battery"].order, cards["A battery"].why_not) == ((), "That costs 3 supply, and you have 1.")


@pytest.mark.parametrize(("confidence", "warning"), [(3, "A defeat costs 2"), (2, "One more defeat ends")])
def test_the_desk_says_what_is_at_stake(confidence, warning):
    assert warning in desk.prompt(evolve(appointed(), confidence=confidence))


def test_the_record_tells_each_battle_and_each_division():
    career = onward(fought(tanks=casualties(kills=7), boots=casualties(destroyed=["foot"] * 2)))
    career = fought(evolve(preparing(career), confidence=2), winner="allies", lorries=casualties(overrun=True))
    record = service_record(career, Viewer(Side.AXIS, {Side.AXIS: "Ada"}))
    text = told(record.rows)
    assert record.title == "Service record: Ada, Panzers"
    assert text.startswith("Relieved of command, February 1942.\n1 of 2 battles won")
    assert "Against Early. The column broke out. Tanks knocked out 7; Boots lost 2 of its 10." in text
    assert "Lorries was overrun" in text
    assert "Tanks. In two battles it knocked out 7 and lost 0. Known for: Keen. Honours: Gazala 1942." in text


def test_every_ending_has_its_own_words():
    fronts = [evolve(appointed(side=side), front=front) for side in Side for front in (0, 2)]
    assert (
        len({epilogue(career, fate) for career in fronts for fate in (Finish.WON, Finish.HELD, Finish.RELIEVED)}) == 12
    )


@pytest.mark.parametrize(("front", "words"), [(0, "come a long way"), (1, "from Cairo"), (2, "from Cairo")])
def test_only_a_corps_that_gained_ground_has_come_a_long_way(front, words):
    assert words in epilogue(evolve(appointed(side="allies"), front=front), Finish.RELIEVED)


@pytest.mark.parametrize(
    ("last", "advice"),
    [({"supply": 9}, "with 9 supply unspent"), ({"supply": 0, "staff_cards": ("guns",)}, "1 staff card unplayed")],
)
def test_the_advice_follows_from_how_it_was_lost(last, advice):
    career = evolve(preparing(at_the_set_piece()), **last)
    assert advice in next_time(fought(career, "allies", staff_cards=career.staff_cards))


def test_one_who_is_relieved_after_a_lost_gamble_is_told_of_that():
    reply = Reply(battle=1, signal="toss", answer="risk", division="Tanks", passed=False)
    career = evolve(preparing(), confidence=1, replies=(reply,))
    assert next_time(fought(career, "allies")).startswith("The toss was a gamble, and cost 9 confidence.")


@pytest.mark.parametrize(("mission", "is_told"), [("relief", True), ("breakout", False)])
def test_an_operation_says_how_the_enemy_wins_unless_that_is_only_by_stopping_the_corps(mission, is_told):
    career = preparing(mission=mission)
    battle = table_for(career.operation, going(career), career)
    assert ("He must not take and hold" in told(orders_rows(battle, career))) is is_told
