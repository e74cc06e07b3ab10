import pytest
from attrs import evolve

from hc_tui.engine.decisions import Preview, Step
from hc_tui.engine.dice import ScriptedDice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import Sequel
from hc_tui.engine.orders import End
from tests.engine.counting import END, GAMBLE, NUMBER, ODDS, TAKE, Gamble, Pile, Take, check_take, umpire_of

UMPIRE = umpire_of(TAKE, GAMBLE, END)
NIGHT_TAKE = evolve(TAKE, phases=["night"], apply=lambda pile, *_: (evolve(pile, size=0), ()))


def test_an_order_is_carried_out_by_its_rule_with_the_dice_given():
    assert UMPIRE.apply(Pile(2), Gamble(), ScriptedDice([5])) == Step(Pile(7))


def test_a_refused_order_rolls_nothing():
    with pytest.raises(Refusal, match="nothing to stake"):
        UMPIRE.apply(Pile(0), Gamble(), dice := ScriptedDice([5]))
    assert dice.count == 0


@pytest.mark.parametrize("phase", ["day", None])
def test_an_order_is_refused_out_of_its_phase_however_it_is_asked_about(phase):
    pile = Pile(phase=phase)
    for ask in (
        lambda: UMPIRE.check(End(), pile),
        lambda: UMPIRE.check_start(End, [], pile),
        lambda: UMPIRE.preview(pile, End()),
        lambda: UMPIRE.apply(pile, End(), ScriptedDice()),
    ):
        with pytest.raises(Refusal, match="another phase"):
            ask()


def test_the_phase_chooses_among_the_rules_for_one_order():
    umpire = umpire_of(TAKE, NIGHT_TAKE, out_of_phase=lambda _, phases: Refusal(" or ".join(phases), "time"))
    assert [umpire.apply(Pile(2, phase), Take("1"), ScriptedDice()).state.size for phase in ("day", "night")] == [1, 0]
    with pytest.raises(Refusal, match="day or night"):
        umpire.check(Take("1"), Pile(phase="dusk"))


def test_a_rule_with_no_check_is_tried_as_far_as_its_first_roll():
    umpire = umpire_of(evolve(TAKE, check=None), rolling := evolve(GAMBLE, check=None, preview=None))
    assert umpire.check(Gamble(), Pile()) is rolling
    with pytest.raises(Refusal, match="only 2"):
        umpire.preview(Pile(2), Take("3"))


def test_a_preview_is_given_only_for_a_legal_order():
    assert (UMPIRE.preview(Pile(), Gamble()), UMPIRE.preview(Pile(), Take("1"))) == (ODDS, Preview())
    with pytest.raises(Refusal, match="nothing to stake"):
        UMPIRE.preview(Pile(0), Gamble())


def test_an_order_is_checked_against_what_is_known_and_applied_to_the_truth():
    umpire = umpire_of(TAKE, known=lambda pile: evolve(pile, size=2))
    assert umpire.apply(Pile(9), Take("2"), ScriptedDice()).state == Pile(7)
    with pytest.raises(Refusal, match="only 2"):
        umpire.apply(Pile(9), Take("3"), ScriptedDice())


def test_a_rule_is_given_its_part_of_the_state_and_what_follows_is_given_the_whole():
    rule = evolve(TAKE, sequel=Sequel.END_OF_PHASE, reveals=lambda _, before, after: before[0] != after[0])
    umpire = umpire_of(
        rule,
        phase=lambda _: "day",
        subject=lambda state: state[1],
        follow=lambda _, ruling, sequel, __: ((sequel, ruling[0]), ruling[1]),
    )
    step = umpire.apply((None, Pile(2)), Take("1"), ScriptedDice())
    assert step == Step((Sequel.END_OF_PHASE, Pile(1)), reveals=True)


def test_an_order_to_the_staff_cannot_be_applied():
    with pytest.raises(Refusal, match="for the staff"):
        umpire_of(evolve(TAKE, apply=None, expand=lambda *_: None)).apply(Pile(), Take("1"), ScriptedDice())


def test_the_start_of_an_order_is_refused_by_its_first_word_if_that_means_anything():
    slot = evolve(NUMBER, check=lambda word, pile: check_take(Take(word), pile))
    umpire = umpire_of(evolve(TAKE, slots=[slot]), GAMBLE)
    for words in ([], ["1"], ["lots"]):
        umpire.check_start(Take, words, Pile(2))
    with pytest.raises(Refusal, match="only 2"):
        umpire.check_start(Take, ["3"], Pile(2))
    with pytest.raises(Refusal, match="nothing to stake"):
        umpire.check_start(Gamble, [], Pile(0))


def test_adding_rules_leaves_the_first_umpire_alone_and_adds_none_twice():
    first = umpire_of(TAKE)
    assert list(first.by_order) == [Take]
    assert first.with_rules([TAKE, END]).by_order == {Take: [TAKE], End: [END]}
    assert list(first.by_order) == [Take]
