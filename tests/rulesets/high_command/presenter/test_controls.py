"""Spelling and reading High Command's orders."""

import pytest

from hc_tui.engine.errors import Refusal, UnreadableOrder
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.ruleset import RULESET
from hc_tui.rulesets.high_command.staff.targeting import Volley
from tests.rulesets.high_command.umpire_table import opening, play, refusal, set_up, table

GRAMMAR = RULESET.grammar
ONE_OF_EACH = (
    *("choose pavia", "mine 24,0 24,11", "block 24,3", "lift 24,3", "place foot 10,5", "dig foot", "attach foot hq"),
    *("exchange foot", "replace foot", "move foot 24,9", "group foot 24,9", "clear foot", "withdraw foot", "exit foot"),
    *("strike recon", "fire foot recon", "volley", "claim", "end", "concede"),
    *("advance foot 20,5", "attack foot recon", "breach foot 24,5", "hold foot", "fall-back foot", "leave foot"),
    *("intent foot tanks-lead", "harry recon"),
    *("play barrage all", "break-off", "send pavia", "spare pavia", "buy refit"),
)
STANDING = ("advance", "attack", "hold", "fall-back", "leave", "intent", "harry")


def skirmish(**details):
    return table(["hq 2,5", "foot 20,5"], ["recon 24,5"], **details)


def phases_of(verb):
    return {phase for rule in RULESET.umpire.by_order[verb.order] for phase in rule.phases}


@pytest.mark.parametrize("words", ONE_OF_EACH)
def test_an_order_has_one_spelling_and_is_read_in_any_case(words):
    assert GRAMMAR.spell(skirmish().order(words.upper())) == words


def test_every_order_has_a_verb_and_a_phase():
    kinds = {type(skirmish().order(words)) for words in ONE_OF_EACH}
    assert (
        kinds
        == {rule.order for rule in RULESET.umpire.rules if rule.phases}
        == {verb.order for verb in GRAMMAR.verbs.values()}
    )


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("mvoe tenth-t1 5,5", "Did you mean 'move'?"),
        ("move tenth-hw 5,5", "Did you mean 'tenth-hq'?"),
        ("fire tenth-t1 comb-r1", "Did you mean 'combe-r1'?"),
        ("move tenth-t1 north", "such as 24,9"),
        ("move tenth-t1 -1,4", "such as 24,9"),
        ("move tenth-t1", "move UNIT PLACE"),
        ("end now", "too many words"),
        ("", "starts with a verb"),
    ],
)
def test_words_that_spell_no_order_are_refused_with_the_nearest_that_would(words, says):
    refused = refusal(set_up(opening("beda-fomm")), words)
    assert isinstance(refused, UnreadableOrder)
    assert refused.rule == Rule.ORDERS
    assert says in refused.reason


def test_an_unknown_card_names_the_nearest():
    assert "Did you mean 'ariete'?" in refusal(opening("card-battle"), "choose areite").reason


@pytest.mark.parametrize(
    ("phase", "verbs"),
    [
        ("movement", {"move", "group", "strike", "end", "concede", *STANDING}),
        ("fire", {"fire", "volley", "end", "concede"}),
    ],
)
def test_only_the_verbs_that_can_be_used_now_are_offered(phase, verbs):
    assert skirmish(phase=phase).offered() == verbs


def test_the_side_that_is_not_deciding_is_offered_nothing():
    assert GRAMMAR.choices(skirmish().view("allies")).words == ()


def test_no_two_verbs_that_can_be_offered_together_share_a_key_without_a_menu():
    alternatives = {frozenset({"mine", "block"})}
    for first in GRAMMAR.verbs.values():
        for second in GRAMMAR.verbs.values():
            together = phases_of(first) & phases_of(second)
            if (
                first is not second
                and together
                and first.key
                and frozenset({first.word, second.word}) not in alternatives
            ):
                assert first.key != second.key or first.group == second.group != "", (first.word, second.word)


def test_the_umpire_leaves_staff_orders_to_the_staff():
    assert skirmish().order("volley") == Volley()
    with pytest.raises(Refusal, match="staff"):
        play(skirmish(), "volley")
