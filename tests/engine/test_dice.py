"""Dice must give the same rolls on every machine, or saved games would play on differently."""

from collections import Counter

import pytest

from hc_tui.engine.dice import SEED_LIMIT, OutOfDice, ScriptedDice, SeededDice

# From OpenSSL, not Python, for N from 0 to 5:
#   printf table:N | openssl mac -macopt hexkey:0000000000000000000000000000002a -macopt size:16 BLAKE2BMAC
SEED_42_DRAWS = [
    0xB4F763A2D2F78E453C35E159F6F4BE79,
    0xE934B0E255E643E1FA238F5BE74C0884,
    0xFC04212844BE1173A48DF95A5BD357F2,
    0xAC65ECC51710E197767DBE684B54E963,
    0xDA6157061C876134787FA9120566AC03,
    0x2F7F8A50D9E649921EE907351DA04F31,
]


def rolls(dice, count=20):
    return [dice.roll() for _ in range(count)]


@pytest.mark.parametrize("sides", [6, 10, 1_000_003])
def test_each_roll_is_the_keyed_hash_of_its_stream_and_count(sides):
    dice = SeededDice(42, "table")
    assert [dice.roll(sides) for _ in SEED_42_DRAWS] == [drawn % sides + 1 for drawn in SEED_42_DRAWS]


def test_dice_resume_from_their_count_alone():
    assert rolls(SeededDice(7, "table", count=12), 8) == rolls(SeededDice(7, "table"))[12:]


def test_other_seeds_and_other_streams_roll_differently():
    sources = [(0, "table"), (1, "table"), (SEED_LIMIT - 1, "table"), (1, "axis"), (1, "allies")]
    assert len({tuple(rolls(SeededDice(*source))) for source in sources}) == len(sources)


def test_the_six_faces_come_up_equally_often():
    seen = Counter(rolls(SeededDice(3, "table"), 6000))
    chi_squared = sum((seen[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    # Fair dice exceed this once in a thousand seeds.
    assert chi_squared < 20.5


def test_a_deal_draws_without_replacement_and_takes_what_is_left():
    assert ScriptedDice([2, 2, 1]).deal("abcd", 3) == ["b", "c", "a"]
    assert sorted(SeededDice(1, "table").deal("abc", 5)) == ["a", "b", "c"]


def test_a_script_gives_its_rolls_and_then_says_which_die_it_lacks():
    dice = ScriptedDice([6, 1])
    assert rolls(dice, 2) == [6, 1]
    with pytest.raises(OutOfDice) as raised:
        dice.roll(10)
    assert (raised.value.sides, dice.count) == (10, 2)


@pytest.mark.parametrize("roll", [0, 7])
def test_a_script_cannot_roll_a_face_that_the_die_lacks(roll):
    with pytest.raises(ValueError, match="cannot roll"):
        ScriptedDice([roll]).roll()
