"""Reading, spelling and offering orders, in a game too small to have rules."""

import pytest
from attrs import frozen

from hc_tui.engine.dice import SeededDice
from hc_tui.engine.errors import UnreadableOrder
from hc_tui.engine.grammar import Choices, Grammar, Pick, Slot, Verb
from hc_tui.engine.random_player import random_order
from hc_tui.geometry.grid import Cell


@frozen
class Ride:
    camel: str
    to: Cell


@frozen
class Rest:
    pass


@frozen
class Resign:
    pass


# A view is the places to which each camel can go.
HERD = {"abla": [Cell(1, 2), Cell(3, 4)], "badr": []}
CAMEL = Slot("camel", Pick.UNIT, offers=lambda view: view, known=lambda view: view)
PLACE = Slot("place", Pick.CELL, offers=lambda view, camel: view[camel])
GRAMMAR = Grammar(
    Verb("ride", Ride, "r", "Ride", lambda view: True, (CAMEL, PLACE)),
    Verb("rest", Rest, "e", "Rest", lambda view: bool(view)),
    Verb("resign", Resign, "R", "Resign", lambda view: True, drastic=True),
)


def test_an_order_is_read_in_any_case_even_if_illegal_and_has_one_spelling():
    order = GRAMMAR.read(HERD, ["Ride", "BADR", "09,9"])
    assert order == Ride("badr", Cell(9, 9))
    assert GRAMMAR.spell(order) == "ride badr 9,9"


@pytest.mark.parametrize(
    ("partial", "choices"),
    [
        ("", Choices(Pick.VERB, ("ride", "rest", "resign"))),
        ("ride", Choices(Pick.UNIT, ("abla",))),
        ("ride abla", Choices(Pick.CELL, ("1,2", "3,4"))),
        ("ride badr", Choices(Pick.CELL, ())),
        ("ride abla 1,2", Choices(Pick.OPTION, complete=True)),
        ("ride abla 9,9", Choices(Pick.OPTION, complete=False)),
        ("rest", Choices(Pick.OPTION, complete=True)),
    ],
)
def test_only_words_that_lead_to_a_legal_order_are_offered(partial, choices):
    assert GRAMMAR.choices(HERD, partial.split()) == choices


def test_a_verb_is_not_offered_when_it_does_not_apply_or_has_no_subject():
    assert GRAMMAR.choices({}).words == ("resign",)
    assert not GRAMMAR.choices({}, ["rest"]).complete


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("", "starts with a verb"),
        ("rdie", "There is no order 'rdie'. Did you mean 'ride'?"),
        ("ride abba 1,2", "There is no camel 'abba'. Did you mean 'abla'?"),
        ("ride abla", "not complete: write 'ride CAMEL PLACE'"),
        ("ride abla 1,2 fast", "too many words: write 'ride CAMEL PLACE'"),
        ("ride abla home", "'home' is not a place"),
    ],
)
def test_words_that_spell_no_order_say_what_would(words, says):
    with pytest.raises(UnreadableOrder) as raised:
        GRAMMAR.read(HERD, words.split())
    assert says in raised.value.reason


def test_an_unknown_word_is_echoed_short_and_without_control_characters():
    with pytest.raises(UnreadableOrder) as raised:
        GRAMMAR.read(HERD, ["\x1b[2j" + "x" * 500])
    assert raised.value.reason.isprintable()
    assert len(raised.value.reason) < 120


def test_the_random_player_gives_every_legal_order_but_a_drastic_one():
    dice = SeededDice(1, "axis")
    given = {random_order(GRAMMAR, HERD, dice) for _ in range(50)}
    assert given == {Ride("abla", Cell(1, 2)), Ride("abla", Cell(3, 4)), Rest()}
