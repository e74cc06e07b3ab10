"""The workers that a host's players share."""

import os
import resource
import signal
import sys
from pathlib import Path

import pytest

from hc_tui.host.guest import Guest
from hc_tui.host.home import Home
from hc_tui.host.limits import MOST_MEMORY
from tests.games import catch_up, new_game
from tests.hosting import children, eventually, has_ended, open_files
from tests.terminal import DOWN, ENTER, GAME, Terminal

pytestmark = pytest.mark.slow

TAMPERED = """
import os, time
from hc_tui.cli import main
from hc_tui.host import limits
from hc_tui.match.play import Play
limits.MOST_WORKERS, limits.THOUGHT_SECONDS = 1, {seconds}
advise = Play.advise
def tampered(play, level):
    in_worker = os.getsid(0) != os.getpid()
    with open({log!r}, "a") as log:
        print("worker" if in_worker else "player", level, file=log)
    {tampering}
    advise(play, level)
Play.advise = tampered
main()
"""


@pytest.fixture
def log(tmp_path):
    """Who has thought, and at what level."""
    (log := tmp_path / "thoughts").touch()
    return log


@pytest.fixture
def tampered(serve, log):
    """A host with one worker."""
    return lambda tampering="pass", seconds=60: serve(
        command=(sys.executable, "-c", TAMPERED.format(log=str(log), tampering=tampering, seconds=seconds))
    )


def short_game(profile, level="veteran"):
    seat = new_game(profile, name="game", level=level, turn_limit=2)
    seat.close()
    return seat


def left_to_the_staff(server, name, level="veteran"):
    short_game(server.guest(name), level)
    (client := server.lines(name)).ask("resume game", "Orders:")
    client.type("staff battle\n")
    return client


def ends_as_it_would_locally(server, name, profile):
    seat = new_game(profile, commander=name, turn_limit=2)
    seat.delegate(whole_battle=True)
    catch_up(seat)
    eventually(lambda: server.guest(name).saves.listings()[0].summary.result)
    return server.guest(name).saves.listings()[0].summary.digest == seat.digest


def test_the_workers_think_for_both_kinds_of_player_who_have_no_process_of_their_own(tampered, log, profile):
    server = tampered()
    left_to_the_staff(server, "ann")
    assert ends_as_it_would_locally(server, "ann", profile)
    short_game(server.guest("bob"))
    (bob := server.terminal("bob")).ask(ENTER, "Turn 1")
    bob.type(f"D{DOWN}{ENTER}")
    assert ends_as_it_would_locally(server, "bob", profile)
    assert set(log.read_text().splitlines()) == {"worker veteran"}
    assert [children(pid) for pid in server.visits] == [[], []]


def test_a_worker_is_confined_and_holds_only_a_socket_with_no_address(tampered, profile):
    server = tampered()
    left_to_the_staff(server, "ann")
    assert ends_as_it_would_locally(server, "ann", profile)
    (worker,) = server.workers
    assert os.getpriority(os.PRIO_PROCESS, worker) == min(os.nice(0) + 10, 19)
    assert resource.prlimit(worker, resource.RLIMIT_DATA) == (MOST_MEMORY, MOST_MEMORY)
    (queue,) = (name for name in open_files(worker) if name != os.devnull)
    sockets = [line.split() for line in Path("/proc/net/unix").read_text().splitlines()]
    assert [fields[7:] for fields in sockets if queue == f"socket:[{fields[6]}]"] == [[]]


def test_a_long_thought_takes_turns_and_its_player_may_drop_out(tampered, log, profile):
    server = tampered('if level == "marshal": return time.sleep(0.01)')
    ann = left_to_the_staff(server, "ann", "marshal")
    eventually(lambda: "worker marshal" in log.read_text())
    workers = server.workers
    left_to_the_staff(server, "bob")
    assert ends_as_it_would_locally(server, "bob", profile)
    ann.drop()
    eventually(lambda: len(server.visits) == 1)
    left_to_the_staff(server, "cat")
    assert ends_as_it_would_locally(server, "cat", profile)
    assert (server.workers, "player" in log.read_text()) == (workers, False)


def test_a_step_that_never_ends_is_left_to_its_own_player(tampered, log, profile):
    server = tampered('while level == "marshal": in_worker or time.sleep(1)', seconds=2)
    left_to_the_staff(server, "ann", "marshal")
    eventually(lambda: "worker marshal" in log.read_text())
    left_to_the_staff(server, "bob")
    assert ends_as_it_would_locally(server, "bob", profile)
    assert "player marshal" in log.read_text()
    assert "player veteran" not in log.read_text()


def test_a_fault_in_a_worker_is_logged_and_the_player_sees_one_line(tampered):
    server = tampered("1 / 0")
    assert "Something went wrong" in left_to_the_staff(server, "ann").last_words()
    assert "ZeroDivisionError" in next(server.home.logs.iterdir()).read_text()


@pytest.mark.parametrize("death", [signal.SIGTERM, signal.SIGKILL])
def test_workers_are_replaced_when_they_die_and_end_with_the_host(server, death):
    server.lines("ann")
    victim, *others = server.workers
    os.kill(victim, signal.SIGKILL)
    eventually(lambda: len(set(server.workers) - {victim}) == len(others) + 1)
    workers = server.workers
    server.process.send_signal(death)
    eventually(lambda: all(map(has_ended, workers)))


def test_under_a_forced_command_the_player_has_no_second_process(tmp_path):
    short_game(guest := Guest(Home(tmp_path / "host").set_up(), "ann", 9))
    with Terminal(*GAME, "visit", "ann", "--data", tmp_path / "host") as terminal:
        terminal.expect("Continue")
        terminal.type(ENTER)
        terminal.expect("Turn 1")
        terminal.type(f"D{DOWN}{ENTER}")
        eventually(lambda: not terminal.listen(0) and guest.saves.listings()[0].summary.result)
        assert children(terminal.process.pid) == []


WATCHED_DEBRIEF = """
import os
from hc_tui.cli import main
from hc_tui.rulesets.high_command.debrief.debriefer import HighCommandDebriefer as Debriefer
answer = Debriefer.answer
def watched(*given):
    with open({log!r}, "a") as log:
        print("worker" if os.getsid(0) != os.getpid() else "player", file=log)
    return answer(*given)
Debriefer.answer = watched
main()
"""


def test_the_workers_answer_a_debrief_a_question_at_a_time(serve, log):
    server = serve(command=(sys.executable, "-c", WATCHED_DEBRIEF.format(log=str(log))))
    seat = new_game(server.guest("ann"), name="game", turn_limit=2)
    seat.delegate(whole_battle=True)
    catch_up(seat)
    seat.close()
    server.lines("ann").ask("debrief game", "The decisions: ")
    answers = log.read_text().split()
    assert (set(answers), len(answers) > 3) == ({"worker"}, True)
