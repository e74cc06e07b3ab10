"""Two players, spectators, and the host's records."""

import re

import pytest

from hc_tui.engine.errors import Refusal
from hc_tui.match.shared_seat import SharedSeat
from hc_tui.player import daily
from hc_tui.sides import Side
from hc_tui.storage.snapshot import SaveSnapshot
from tests.games import a_move
from tests.hosting import key_of
from tests.terminal import DOWN, ENTER, ESCAPE, HOME, UP

pytestmark = pytest.mark.slow


@pytest.fixture
def pair(server):
    """Ann, the Axis, has challenged Bob to a card battle, and both have it open."""
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("challenge Bob card-battle axis deck=3", "Offered")
    bob.ask("games", "1: Card battle, ann v. bob: challenges you. Options: deck=3")
    bob.ask("open 1", "Waiting for ann")
    ann.ask("open 1", "Orders:")
    return ann, bob


def test_two_players_meet_by_the_menus_and_play_live(server):
    ann, bob = server.terminal("ann"), server.terminal("bob")
    bob.expect("Other players")
    ann.ask(HOME + DOWN * 4 + ENTER, "Also connected: bob")
    ann.ask(ENTER + DOWN * 2 + ENTER + "bob" + ENTER, "ann v. bob +you offered")
    bob.expect("1 challenge")
    bob.ask(HOME + DOWN * 4 + ENTER + ENTER, "You command the Allies")
    ann.ask(ESCAPE, "New game")
    bob.ask(f"{ENTER}e", "Waiting for ann")
    ann.expect("Your move +ann v. bob, Beda Fomm")
    ann.ask(UP * 5 + ENTER + "e", "14 bases can move")
    ann.ask(f"ml{ENTER}", "13 bases can move")
    bob.expect("moves 1 in east(.|\n)*Waiting for ann")
    bob.ask("e", "not your turn")
    bob.ask(ENTER + UP + ENTER + DOWN + ENTER, "AXIS VICTORY")
    ann.expect("commander has conceded")
    assert b"Seed" not in ann.received + bob.received


def test_an_open_game_is_played_by_correspondence_and_only_one_can_take_it(server):
    (ann := server.lines("ann")).ask("challenge anyone beda-fomm axis", "Offered")
    ann.drop()
    (bob := server.lines("bob")).ask("open 1\nend", "Waiting for ann, who is not connected")
    bob.drop()
    server.lines("cat").ask("open 1\nend", "only watching")
    ann = server.lines("ann")
    assert b"'open 1': Beda Fomm, ann v. bob: your move" in ann.received
    ann.ask("open 1\nend\nend", "Waiting for bob")
    assert b"your move" in server.lines("bob").received
    assert [path.name for path in server.home.path.rglob("*.hcsave")] == ["1.hcsave"]


def test_a_challenge_is_for_its_player_alone_who_may_decline(server):
    ann, bob, cat = map(server.lines, ("ann", "bob", "cat"))
    ann.ask("challenge bobb tunisia", "Did you mean 'bob'")
    ann.ask("challenge ann tunisia", "yourself")
    ann.ask("challenge bob tunisia", "Offered")
    cat.ask("games", "no games or offers")
    cat.ask("open 1", "Someone else")
    cat.ask("dismiss 1", "not yours")
    bob.ask("dismiss 1", "Done")
    ann.ask("games", "no games or offers")


def test_neither_the_opponent_nor_a_spectator_learns_a_secret_and_nobody_the_seed(server, pair):
    ann, bob = pair
    (cat := server.lines("cat")).ask("open 1", "Watching: ann is to play")
    ann.ask("choose ariete", "chooses Ariete")
    assert "Ariete" not in bob.expect("chooses a card(.|\n)*Orders:") + cat.expect(
        "chooses a card(.|\n)*bob is to play"
    )
    bob.ask("staff\nend", "Waiting for ann")
    ann.expect("Axis mines")
    ann.type("end\n")
    bob.expect("Allied deployment")
    bob.type("end\n")
    ann.expect("Italian deployment")
    if "German deployment" in ann.ask("end", "German deployment|Axis movement"):
        ann.type("end\n")
    ann.ask("hold ariete-hq", "Ariete will hold")
    bob.ask("resign\nresign", "Game over: Decisive Axis victory")
    ann.expect("Game over")
    cat.expect("Game over")
    assert b"will hold" not in bob.received + cat.received
    seed = SaveSnapshot.read(server.home.save_of(1)).setup.seed
    assert seed.encode() not in ann.received + bob.received + cat.received
    assert [(record.players, record.seed) for record in server.guest("cat").records()] == [(("ann", "bob"), "")]


def test_an_order_sent_twice_or_against_a_stale_state_is_refused(server):
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("challenge bob beda-fomm axis", "Offered")
    bob.ask("open 1\nend", "Waiting for ann")
    ann.ask("open 1\nend", "Axis movement")
    twin = SharedSeat(server.home.save_of(1), Side.AXIS)
    order = a_move(twin)
    assert ann.ask(f"{order}\n{order}", "Refused: .* already moved").count(" moves ") == 1
    with pytest.raises(Refusal, match="moved on"):
        twin.submit(["end"], twin.revision)


def test_two_staffs_play_a_campaign_from_one_battle_into_the_next(server):
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("challenge bob tunisia hand=quick turn_limit=2", "Offered")
    bob.ask("open 1", "Waiting for ann")
    ann.ask("open 1\nstaff battle", "Your staff is in command")
    bob.expect("Orders:")
    bob.type("staff battle\n")
    assert all("Turn 2: Allies" in client.expect("Battle 2") for client in (ann, bob))


def test_the_daily_battle_cannot_be_rehearsed_under_another_save_name_or_player_name(server):
    (ann := server.lines("ann")).ask("daily\nquit", "out of the game")
    saves = server.guest("ann").saves
    saves.rename(saves.listings()[0].path, "mine")
    ann.ask("daily\nquit", "out of the game")
    assert [listing.name for listing in saves.listings()] == ["mine"]
    server.lines("ann2", [key_of("ann")]).ask("daily", "begun today's battle as ann")


def test_either_player_can_forbid_spectators_even_one_who_is_watching(server, pair):
    ann, bob = pair
    (cat := server.lines("cat")).ask("open 1", "Watching")
    bob.ask("quit\nwatching off 1", "Done")
    ann.ask("choose ariete", "Waiting for bob")
    assert "chooses" not in cat.expect("closed to spectators")
    assert "Card battle" not in cat.ask("quit\ngames", "Also connected")
    cat.ask("open 1", "closed to spectators")


def test_a_game_against_the_computer_is_watched_on_the_map_unless_it_is_forbidden(server):
    (ann := server.lines("ann")).ask("play beda-fomm", "Orders:")
    cat = server.terminal("cat")
    cat.ask(HOME + DOWN * 4 + ENTER, "ann v. computer +you may watch")
    cat.ask(ENTER, "Watching: ann is to play")
    ann.ask("end\nend", "Turn 2")
    cat.expect("Turn 2 of 24(.|\n)*Watching: ann")
    cat.ask(",", "REPLAY")
    ann.ask("quit\nwatching off", "Done")
    server.lines("bob").ask("open ann", "closed to spectators")


def test_the_daily_battle_has_a_salted_seed_that_nobody_sees_and_one_table(server):
    ann, bob = server.lines("ann"), server.lines("bob")
    ann.ask("daily", "Orders:")
    bob.ask("open ann", "nothing that can be watched")
    ann.ask("concede", "lost -30, par ")
    ann.ask("daily\nconcede", ", practice")
    bob.ask("daily\nconcede", "lost -30, par ")
    table = bob.ask("table\nsaves", "daily-")
    assert sorted(re.findall(r"^\d\. (\w+):", table, re.MULTILINE)) == ["ann", "bob"]
    (seed,) = {SaveSnapshot.read(path).setup.seed for path in server.home.path.rglob("daily*.hcsave")}
    assert seed != daily.battle(daily.today(), retry=False)[1].seed
    cat = server.terminal("cat")
    assert "bob" in cat.ask(HOME + DOWN * 4 + ENTER + DOWN + ENTER, "host's secret")
    cat.ask(ENTER, "another player's")
    assert seed.encode() not in ann.received + bob.received + cat.received
