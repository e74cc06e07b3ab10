"""The game and nothing else, within the host's limits."""

import os
import re
import socket
import sys
import time
from pathlib import Path

import asyncssh
import pytest

from hc_tui.catalog import index
from hc_tui.host.limits import LARGEST_TERMINAL
from tests.hosting import LOOPBACK, Client, done, eventually
from tests.terminal import DOWN, ENTER, ESCAPE, HOME, UP

pytestmark = pytest.mark.slow


def resident_mib(pid):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


def test_no_command_or_file_transfer_is_run(server, tmp_path):
    connection = server.connect("ann")
    result = done(lambda: connection.run(f"touch {tmp_path / 'ran'}"))
    assert (result.exit_status, "nothing else" in result.stderr) == (1, True)
    assert not (tmp_path / "ran").exists()
    with pytest.raises(asyncssh.ChannelOpenError):
        done(server.connect("ann").start_sftp_client)
    assert server.visits == []


def test_nothing_is_forwarded_either_way(server, tmp_path):
    connection = server.connect("ann")
    with socket.create_server((LOOPBACK, 0)) as ours, socket.socket(socket.AF_UNIX) as local:
        local.bind(path := f"\0hc-tui-test-{os.getpid()}")
        local.listen()
        with pytest.raises(asyncssh.ChannelOpenError):
            done(lambda: connection.open_connection(*ours.getsockname()))
        with pytest.raises(asyncssh.ChannelOpenError):
            done(lambda: connection.open_unix_connection(path))
    with pytest.raises(asyncssh.ChannelListenError):
        done(lambda: connection.start_server(lambda *_: None, LOOPBACK, 0))
    with pytest.raises(asyncssh.ChannelListenError):
        done(lambda: connection.start_unix_server(lambda *_: None, str(tmp_path / "socket")))


def test_an_agent_is_not_forwarded_and_a_connection_has_one_session(server):
    client = server.lines("ann")
    assert not done(lambda: client.channel._make_request(b"auth-agent-req@openssh.com"))
    with pytest.raises(asyncssh.ChannelOpenError, match="limit is one session"):
        Client(client.connection)


def test_no_word_is_taken_as_a_path_and_no_other_players_game_is_in_reach(server):
    server.lines("bob").ask("play beda-fomm", "Orders:")
    ann, save = server.lines("ann"), server.guest("bob").saves.listings()[0].path
    for path in (save, "players/bob/saves/beda-fomm.hcsave", "../../bob/saves/beda-fomm", "beda-fomm"):
        ann.ask(f"resume {path}", "no such game")
        ann.ask(f"delete {path}", "no such game")
    ann.ask(f"play {index.find('tunisia').path}", "no scenario")
    ann.ask("open ../players/bob", "not here")


def test_each_player_has_their_own_settings_and_sees_no_folder_of_the_host(server):
    ann = server.terminal("ann")
    ann.expect("Settings")
    ann.ask(HOME + UP + UP + ENTER + DOWN + DOWN + "l", "centimetres")
    assert "inches" in server.terminal("bob").ask(HOME + UP + UP + ENTER, "Distances.*(inches|centi)")
    assert str(server.home.path).encode() not in ann.received


def test_the_clients_terminal_decides_the_look(server):
    def output(name, **environment):
        (client := server.terminal(name, **environment)).ask("/", "Esc")
        return client.received

    assert re.search(rb"38;5;\d+", plain := output("ann"))
    assert not plain.isascii()
    assert not re.search(rb"38;5;\d+", output("bob", NO_COLOR="1"))
    assert output("cat", LANG="C").isascii()


def test_a_terminal_is_resized_with_the_clients_up_to_the_limit(server):
    client = server.terminal("ann", (60, 20))
    client.expect("it is 60x20")
    done(lambda: client.channel.change_terminal_size(70, 100_000))
    eventually(lambda: client._listen() and f"70x{LARGEST_TERMINAL[1]}".encode() in client.received)


@pytest.mark.parametrize(("flag", "says"), [("--max-connections", "is full"), ("--max-per-address", "Your address")])
def test_a_connection_too_many_is_refused_politely_until_one_goes(serve, flag, says):
    server = serve(flag, 2)
    ann, _ = server.lines("ann"), server.lines("bob")
    with pytest.raises(asyncssh.DisconnectError, match=f"{says}.*limit of 2"):
        server.connect("cat")
    ann.drop()
    eventually(lambda: len(server.visits) == 1)
    server.lines("cat")


def test_a_connection_gives_up_its_place_when_its_session_ends(server):
    (client := server.lines("ann")).type("quit\n")
    eventually(client.connection.is_closed)


def test_a_flood_of_keys_waits_its_turn_and_takes_no_memory(server):
    client = server.terminal("ann")
    (visit,) = server.visits
    before = resident_mib(visit)
    client.type("j" * 300_000)
    # Time enough for a queue with no bound to grow by a hundred megabytes.
    time.sleep(3)
    assert resident_mib(visit) - before < 40


def test_a_client_that_never_logs_in_or_is_idle_is_let_go(serve):
    server = serve("--login-seconds", 2, "--idle-seconds", 2)
    with socket.create_connection((LOOPBACK, server.port), timeout=60) as silent:
        client = server.terminal("ann")
        assert b"limit of 2 seconds to log in" in silent.makefile("rb").read()
    assert "idle for 2 seconds" in client.last_words()


def test_a_player_may_keep_only_so_many_games(serve):
    client = serve("--max-saves", 2).lines("ann")
    client.ask("challenge anyone beda-fomm", "Offered")
    client.ask("play tutorial\nquit", "out of the game")
    for command in ("play beda-fomm", "daily", "challenge anyone tunisia"):
        client.ask(command, "limit of 2 games")
    client.ask("delete tutorial\nyes\nplay beda-fomm", "Orders:")


BROKEN = """
from hc_tui.cli import main
from hc_tui.ui.screens import records
records.RecordsScreen.press = lambda *_: 1 / 0
main()
"""


def test_a_crash_shows_one_line_is_logged_and_touches_nobody_else(serve):
    server = serve(command=(sys.executable, "-c", BROKEN))
    ann, bob = server.terminal("ann"), server.terminal("bob")
    ann.ask(HOME + UP * 3 + ENTER, "No battle has been finished")
    ann.type(ESCAPE)
    assert "Something went wrong" in ann.last_words()
    assert not re.search(rb"Traceback|ZeroDivision|\.py", ann.received)
    assert "ZeroDivisionError" in next(server.home.logs.iterdir()).read_text()
    bob.ask(HOME + DOWN + ENTER, "Beda Fomm")


def test_a_player_who_meets_the_limit_on_memory_is_told(serve):
    server = serve(command=(sys.executable, "-c", BROKEN.replace("1 / 0", "bytearray(600 << 20)")))
    (ann := server.terminal("ann")).ask(HOME + UP * 3 + ENTER, "No battle has been finished")
    ann.type(ESCAPE)
    assert "limit of 512 MiB" in ann.last_words()


NO_FORKS = """
import os
from hc_tui.cli import main
fork, forks = os.fork, iter([True])
def only_once():
    if not next(forks, False):
        raise BlockingIOError
    return fork()
os.fork = only_once
main()
"""


def test_a_player_for_whom_the_system_has_no_process_is_told(serve):
    server = serve(command=(sys.executable, "-c", NO_FORKS))
    assert "no room for another player" in Client(server.connect("ann")).last_words()


@pytest.mark.parametrize("missing", ["fork", "login_tty"])
def test_without_fork_or_terminals_serve_says_why_and_local_play_works(run, monkeypatch, missing):
    monkeypatch.delattr(os, missing)
    status, _, error = run("serve --port 0")
    assert (status, "this system lacks" in error) == (1, True)
    assert run("simulate beda-fomm --option turn_limit=1 --jobs 1")[0] == 0


def test_ctrl_z_says_what_to_press(server):
    (ann := server.terminal("ann")).expect("Quit")
    assert ann.ask("\x1a", "There is no shell to go to. Press S to leave")
