import os
import signal

import pytest

from tests.hosting import children, done, eventually, is_alive
from tests.terminal import DOWN, ENTER, HOME

pytestmark = pytest.mark.slow


def in_battle(server, name):
    """At Beda Fomm, with one base moved."""
    client = server.terminal(name)
    client.ask(HOME + DOWN + ENTER + DOWN * 2 + ENTER + ENTER, "Tenth Army")
    client.ask(f"{ENTER}e", "14 bases can move")
    client.ask(f"ml{ENTER}", "13 bases can move")
    return client


def is_resumed(server, name):
    client = server.terminal(name)
    client.expect("Continue +Beda Fomm, turn 1")
    return "z undo" in client.ask(ENTER, "13 bases can move(.|\n)*help")


def test_a_click_comes_over_the_link(server):
    ann = in_battle(server, "ann")
    column = ann.expect("z undo").splitlines()[-1].index("z undo")
    assert b"\x1b[?1000h" in ann.received
    ann.ask(f"\x1b[<0;{column + 1};24M", "14 bases can move")


def test_a_lost_connection_leaves_no_process_and_the_game_at_the_same_decision(server):
    in_battle(server, "ann").drop()
    eventually(lambda: server.visits == [])
    assert is_resumed(server, "ann")


def test_connecting_again_takes_over_and_tells_the_earlier_connection(server):
    earlier = in_battle(server, "ann")
    assert is_resumed(server, "ann")
    assert "connected from somewhere else" in earlier.last_words()


def test_connecting_again_takes_over_from_a_process_that_is_frozen(server):
    in_battle(server, "ann")
    (frozen,) = server.visits
    os.kill(frozen, signal.SIGSTOP)
    assert is_resumed(server, "ann")
    eventually(lambda: not is_alive(frozen))


def test_a_client_that_stops_reading_holds_up_nobody_and_can_be_taken_over(server):
    stalled = server.lines("ann")
    done(stalled.channel.pause_reading)
    stalled.type("help\n" * 20_000)
    in_battle(server, "bob")
    server.lines("ann").ask("saves", "no saved games")
    eventually(lambda: len(server.visits) == 2)


def test_a_process_that_is_killed_ends_its_own_connection_alone_with_the_terminal_put_right(server):
    ann = in_battle(server, "ann")
    (victim,) = server.visits
    bob = in_battle(server, "bob")
    os.kill(victim, signal.SIGKILL)
    last_words = ann.last_words()
    assert all(mode in last_words for mode in ("\x1b[?1049l", "\x1b[?1000l", "\x1b[?1006l"))
    bob.ask("z", "14 bases can move")


def test_stopping_the_host_suspends_everyone(serve):
    server = serve()
    clients, visits = [in_battle(server, "ann"), server.lines("bob")], server.visits
    server.process.terminate()
    assert all("host is stopping" in client.last_words() for client in clients)
    assert server.process.wait(60) == 0
    assert not any(map(is_alive, visits))
    assert is_resumed(serve(), "ann")


def test_a_host_that_is_killed_leaves_no_process_playing(serve):
    server = serve()
    in_battle(server, "ann")
    visits = server.visits
    server.process.kill()
    eventually(lambda: not any(map(is_alive, visits)))
    assert is_resumed(serve(), "ann")


def test_the_host_fails_if_it_can_start_no_more_players(server):
    os.kill(children(server.process.pid)[0], signal.SIGKILL)
    assert server.process.wait(60) == 1


def test_a_busy_database_holds_up_a_login_and_nobody_who_is_playing(server):
    ann = in_battle(server, "ann")
    with server.home.database(writing=True):
        newcomer = server.connect("bob")
        ann.ask("z", "14 bases can move")
        assert not newcomer.is_closed()


def test_the_end_of_a_scripts_input_comes_after_all_its_answers(server):
    connection = server.connect("ann")
    result = done(lambda: connection.run(input="play beda-fomm\nend\n"))
    assert (result.exit_status, "14 bases can move" in result.stdout) == (0, True)
