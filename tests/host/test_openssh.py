"""With the OpenSSH client, and as the command that an OpenSSH server would force."""

import shutil
import subprocess
import time

import pytest

from tests.hosting import eventually, key_of, ssh_command
from tests.terminal import DOWN, ENTER, GAME, HOME, Terminal

pytestmark = pytest.mark.slow
needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is not installed")


@pytest.fixture
def ssh(server, tmp_path):
    return lambda *more: ssh_command(tmp_path, "ann", server.port, *more)


def begin_and_move(terminal):
    terminal.expect("hc-tui: ann")
    terminal.type(HOME + DOWN + ENTER + DOWN * 2 + ENTER + ENTER)
    terminal.expect("Tenth Army")
    terminal.type(f"{ENTER}eml{ENTER}")
    terminal.expect("13 bases can move")


def go_on_and_leave(terminal):
    terminal.expect("Continue")
    terminal.type(ENTER)
    terminal.expect("13 bases can move")
    terminal.type("S")
    assert terminal.exit_status() == 0
    assert b"Saved. Connect again to go on." in terminal.received


@needs_ssh
def test_a_player_connects_plays_is_cut_off_and_goes_on(server, ssh):
    with Terminal(*ssh()) as terminal:
        begin_and_move(terminal)
    eventually(lambda: server.visits == [])
    with Terminal(*ssh()) as terminal:
        go_on_and_leave(terminal)


@needs_ssh
def test_with_no_terminal_it_is_text_with_a_command_a_refusal_and_with_no_key_advice(ssh):
    def run(command, lines=""):
        return subprocess.run(command, input=lines, capture_output=True, text=True, timeout=60)

    assert "Axis deployment" in run(ssh("-T"), "play beda-fomm\n").stdout
    assert "the game and nothing else" in run([*ssh(), "id"]).stderr
    assert "ssh-keygen -t ed25519" in run(ssh("-oPubkeyAuthentication=no")).stderr


@needs_ssh
def test_a_player_whose_key_is_the_seventh_offered_gets_in(serve, tmp_path):
    others = [tmp_path / f"other{number}" for number in range(6)]
    for number, path in enumerate(others):
        path.touch(0o600)
        path.write_bytes(key_of(number).export_private_key())
    ssh_command(tmp_path, "ann", 0)
    server = serve("--authorized-keys", tmp_path / "key.pub")
    command = ssh_command(tmp_path, "ann", server.port, *(f"-i{path}" for path in others), "-T")
    assert "Welcome to hc-tui, ann" in subprocess.run(command, input="", capture_output=True, text=True).stdout


@needs_ssh
def test_each_of_a_crowd_at_a_full_host_is_told_why(serve, tmp_path):
    server = serve("--max-connections", 1)
    server.lines("bob")
    command = ssh_command(tmp_path, "ann", server.port, "-T")
    crowd = [subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) for _ in range(60)]
    assert [said for each in crowd if "is full, at its limit of 1" not in (said := each.communicate()[1])] == []


def test_a_forced_command_counts_idle_time_from_the_last_key(tmp_path):
    visit = (*GAME, "visit", "ann", "--data", str(tmp_path / "host"), "--idle-seconds", "3")
    with Terminal(*visit) as terminal:
        terminal.expect("hc-tui: ann")
        # For longer than the limit and the terminal's tick together.
        for _ in range(24):
            terminal.type(DOWN)
            terminal.drain(0.5)
        assert terminal.process.poll() is None
        assert terminal.exit_status() == 0
        assert b"idle for 3 seconds" in terminal.received
    with subprocess.Popen(visit, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as lines:
        for _ in range(10):
            lines.stdin.write("saves\n")
            time.sleep(0.5)
        said = lines.stdout.read()
    assert (said.count("no saved games"), "idle for 3 seconds" in said) == (10, True)


def test_a_forced_command_plays_and_takes_over_as_the_server_does(tmp_path):
    visit = (*GAME, "visit", "Ann", "--data", str(tmp_path / "host"))
    with Terminal(*visit) as earlier:
        begin_and_move(earlier)
        with Terminal(*visit) as later:
            assert earlier.exit_status() == 0
            go_on_and_leave(later)


@pytest.mark.parametrize("command", ["id", "internal-sftp", ""])
def test_a_forced_command_refuses_whatever_the_client_asked_for(run, monkeypatch, tmp_path, command):
    monkeypatch.setenv("SSH_ORIGINAL_COMMAND", command)
    status, _, error = run(f"visit ann --data {tmp_path / 'host'}")
    assert (status, "nothing else" in error) == (1, True)
