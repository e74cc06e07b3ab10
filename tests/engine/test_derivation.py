import pytest
from attrs import evolve

from hc_tui.engine.controls import Control
from hc_tui.engine.derivation import grammar_of
from hc_tui.engine.errors import UnreadableOrder
from hc_tui.engine.keys import Key
from hc_tui.engine.slots import word_slot
from tests.engine.counting import END, GAMBLE, NUMBER, TAKE, Pile, Take, umpire_of


def derived(*rules, words=None):
    controls = {word: Control(Key.ACTION, word.title()) for word in words or [rule.word for rule in rules]}
    return grammar_of(umpire_of(*rules), controls, lambda view: view)


def test_verbs_come_in_the_order_of_the_controls():
    assert derived(TAKE, GAMBLE, words=["gamble", "take"]).choices(Pile()).words == ("gamble", "take")


def test_a_verb_has_the_traits_of_its_rule_and_its_control():
    verb = derived(evolve(TAKE, expand=lambda *_: None, drastic=True)).verbs["take"]
    assert (verb.usage, verb.order, verb.key, verb.label) == ("take NUMBER", Take, Key.ACTION, "Take")
    assert (verb.by_staff, verb.drastic, verb.personal) == (True, True, False)


@pytest.mark.parametrize(
    ("pile", "verbs"),
    [
        (Pile(2, "day"), ("take", "gamble")),
        (Pile(2, "night"), ("gamble", "end")),
        (Pile(0, "day"), ()),
        (Pile(2, None), ()),
        (Pile(deciding=False), ()),
    ],
)
def test_a_verb_is_offered_only_to_the_deciding_side_in_its_phase_if_it_leads_to_a_legal_order(pile, verbs):
    assert derived(TAKE, GAMBLE, END).choices(pile).words == verbs


def test_a_verb_is_offered_only_when_its_rule_says():
    grammar = derived(evolve(GAMBLE, when=lambda pile: pile.size > 5))
    assert [grammar.choices(Pile(size)).words for size in (5, 6)] == [(), ("gamble",)]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (TAKE, ("1", "2")),
        (evolve(TAKE, check=None), ("1", "2")),
        (evolve(TAKE, slots=[evolve(NUMBER, exact=True)]), ("1", "2", "3")),
    ],
)
def test_the_last_word_is_sifted_by_the_rule_unless_its_slot_is_exact(rule, words):
    assert derived(rule).choices(Pile(2), ["take"]).words == words


def test_the_rule_that_is_due_says_what_may_be_read_and_what_is_offered():
    grammar = derived(TAKE, evolve(TAKE, phases=["night"], slots=[word_slot("number", lambda _: ["0"])]))
    assert grammar.choices(Pile(2, "night"), ["take"]).words == ("0",)
    assert grammar.read(Pile(2, "dusk"), ["take", "3"]) == Take("3")
    with pytest.raises(UnreadableOrder, match="no number '3'"):
        grammar.read(Pile(2, "night"), ["take", "3"])


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (evolve(GAMBLE, word="take"), "Take and Gamble are both 'take'"),
        (evolve(TAKE, phases=["night"], word="grab"), "rules for Take must have the same word"),
        (evolve(TAKE, phases=["night"], slots=[]), "slots of one kind"),
        (evolve(TAKE, phases=["night"], slots=[evolve(NUMBER, known=None)]), "slots of one kind"),
        (evolve(TAKE, phases=["night", "day"]), "two rules for 'take' in one phase"),
    ],
)
def test_a_rule_that_could_never_be_reached_or_read_is_named(other, message):
    with pytest.raises(LookupError, match=message):
        derived(TAKE, other, words=["take"])
