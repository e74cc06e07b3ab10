"""The other rule sets through a real connection."""

import re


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
