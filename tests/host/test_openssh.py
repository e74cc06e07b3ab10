"""With the OpenSSH client, and as the command that an OpenSSH server would force."""

import shutil
import subprocess

import pytest

from tests.hosting import LOOPBACK, eventually
from tests.terminal import DOWN, ENTER, GAME, Terminal

needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="the OpenSSH client is not installed")


@pytest.fixture
def ssh(server, tmp_path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / "key"], check=True)
    options = {"UserKnownHostsFile": tmp_path / "known", "StrictHostKeyChecking": "no", "IdentityAgent": "none"}
    options |= {"IdentitiesOnly": "yes", "IdentityFile": tmp_path / "key", "BatchMode": "yes"}
    flags = [f"-o{name}={value}" for name, value in options.items()]
    return lambda *more: ["ssh", "-F", "none", *flags, *more, "-p", str(server.port), f"ann@{LOOPBACK}"]


def begin_and_move(terminal):
    terminal.expect("hc-tui: ann")
    terminal.type(ENTER + DOWN + ENTER + ENTER)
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
