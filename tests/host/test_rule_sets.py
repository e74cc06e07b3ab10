"""The other rule sets through a real connection."""

import re

import pytest

pytestmark = pytest.mark.slow


def test_two_players_and_a_spectator_of_a_hex_battle_are_each_told_only_what_they_can_see(server):
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("challenge bob nibeiwa axis", "Offered")
    bob.ask("open 1", "Waiting for ann")
    ann.ask("open 1\nend", "Waiting for bob")
    bob.expect("Orders:")
    bob.ask("end", "2 action points")
    bob.ask("units all", "Matilda")
    (cat := server.lines("cat")).ask("open 1\nunits all\nlook", "0 units in sight|unidentified")
    assert not re.search(rb"x[0-9]+: ", bob.received)
    assert not re.search(rb"[ax][0-9]+: ", cat.received)


def test_a_standing_answer_lets_a_platoon_move_while_the_other_player_is_away(server):
    (ann := server.lines("ann")).ask("challenge anyone el-agheila allies", "Offered")
    (bob := server.lines("bob")).ask("open 1", "Waiting for ann")
    ann.ask("open 1\nplace m13-1 16,5\nend", "Waiting for bob")
    ann.drop()
    bob.expect("Orders:")
    bob.ask("enter sdkfz-231-1 15,5", "Opportunity fire: enemy(.|\n)*11 arrivals must enter")


def test_a_convoy_is_loaded_over_the_wire_and_the_other_player_is_not_told_of_it(server):
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("challenge bob first-offensive axis", "Offered")
    bob.ask("open 1", "Waiting for ann")
    ann.ask("open 1\nload 1 empty\nend", "Sailed: 2 ships")
    ann.ask("end", "Waiting for bob")
    bob.expect("Orders:")
    assert b"Sailed" not in bob.received
