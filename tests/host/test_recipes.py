"""The recipes of docs/hosting.md, run from its own text, with a throwaway user and their paths in a scratch folder."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.host.test_openssh import begin_and_move, go_on_and_leave
from tests.host.test_privacy import open_to_others
from tests.hosting import LOOPBACK, Server, eventually, key_of, ssh_command
from tests.terminal import Terminal

CHECKOUT = Path(__file__).parents[2]
SSHD = "/usr/sbin/sshd"

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.geteuid() != 0, reason="the recipes are run as root")]


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {missing}")


class Machine:
    def __init__(self, root):
        self.root, self.user = root, f"hc-test-{os.getpid()}"
        self.data, self.program = root / "var/lib/hc-tui", root / "opt/hc-tui/bin/hc-tui"

    def recipe(self, start):
        blocks = re.findall(r"```\w*\n(.*?)```", (CHECKOUT / "docs/hosting.md").read_text(), re.DOTALL)
        (block,) = (block for block in blocks if block.startswith(start))
        block = re.sub(r"(?<=[ =])/(?=var/|opt/|etc/|backup/)", f"{self.root}/", block)
        return re.sub(r"(?<=User[ =])hc-tui|(?<= )hc-tui(?=:| -| /|$)", self.user, block, flags=re.MULTILINE)

    def run(self, start):
        subprocess.run(["sh", "-e", "-c", self.recipe(start)], check=True, umask=0o022)

    def write(self, name, *changes):
        text = self.recipe(f"# {name}\n")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        (path := self.root / name.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def install(self):
        """The tests' own Python may be in a folder that only root can enter."""
        self.program.parent.mkdir(parents=True)
        libraries = shlex.quote(f"{CHECKOUT}:{sysconfig.get_path('purelib')}")
        for python in (sys.executable, "/usr/bin/python3"):
            self.program.write_text(f'#!/bin/sh\nPYTHONPATH={libraries} exec {python} -P -m hc_tui "$@"\n')
            self.program.chmod(0o755)
            if not subprocess.run([self.program, "serve", "--help"], capture_output=True, **self.as_user).returncode:
                return
        pytest.skip("no other user can run this copy of the game")

    @property
    def as_user(self):
        return {"user": self.user, "group": self.user, "extra_groups": [], "env": {"HOME": str(self.data)}, "cwd": "/"}

    def service(self):
        """What the unit would start, on loopback."""
        command = re.search("ExecStart=(.*)", self.recipe("# /etc/systemd"))[1]
        assert command == f"{self.program} serve --host 0.0.0.0 --data {self.data}"
        return Server(self.data, command=[self.program], **self.as_user)


@pytest.fixture
def machine():
    # sshd will not take keys from under a folder that all can write to, such as /tmp.
    with tempfile.TemporaryDirectory(prefix="hc-tui-test-", dir="/var/lib") as folder:
        (machine := Machine(Path(folder))).root.chmod(0o755)
        try:
            machine.run("useradd")
            machine.install()
            yield machine
        finally:
            subprocess.run(["userdel", "--force", machine.user], capture_output=True)


@needs("useradd", "systemd-analyze")
def test_systemd_finds_no_fault_in_the_unit(machine):
    unit = machine.write("/etc/systemd/system/hc-tui.service")
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, "hc-tui" in checked.stderr) == (0, False)


@needs("useradd", "rsync", "sqlite3")
@pytest.mark.parametrize("lost", [False, True], ids=["over later play", "after the folder is lost"])
def test_a_backup_of_a_running_host_is_private_and_restores_one_that_can_be_played(machine, lost):
    machine.data.chmod(0o755)
    with machine.service() as server:
        key = server.connect("online").get_server_host_key()
        (player := server.lines("online")).ask("play beda-fomm\nquit", "out of the game")
        for _ in range(2):
            machine.run("mkdir -p /backup")
        player.ask("play tutorial", "Orders:")
    assert list(open_to_others(machine.root / "backup")) == []
    if lost:
        shutil.rmtree(machine.data)
    machine.run("rsync -a --checksum --delete /backup")
    with machine.service() as server:
        assert server.connect("newcomer").get_server_host_key() == key
        server.lines("newcomer")
        player = server.lines("online")
        assert "tutorial" not in player.ask("saves\nresume\nend", "14 bases can move")
        player.ask("concede", "Game over")
        assert len(server.guest("online").records()) == 1


@contextmanager
def sshd(machine, folder, pam, *changes):
    ssh_command(folder, machine.user, 0)
    machine.write("/etc/hc-tui/keys", ("ssh-ed25519 AAAA...", (folder / "key.pub").read_text()))
    recipe = machine.write("/etc/ssh/sshd_config.d/hc-tui.conf", *changes)
    (host_key := folder / "host_key").touch(0o600)
    host_key.write_bytes(key_of("sshd").export_private_key())
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    # In the order of Debian's own file.
    lines = [f"Include {recipe}", f"ListenAddress {LOOPBACK}:{port}", f"HostKey {host_key}", "PidFile none"]
    lines += [f"UsePAM {pam}", "AcceptEnv LANG LC_*", "Subsystem sftp internal-sftp"]
    (config := folder / "sshd_config").write_text("\n".join(lines) + "\n")
    Path("/run/sshd").mkdir(exist_ok=True)

    def is_listening():
        assert process.poll() is None
        with suppress(ConnectionRefusedError), socket.create_connection((LOOPBACK, port)):
            return True

    with subprocess.Popen([SSHD, "-D", "-e", "-f", config]) as process:
        try:
            eventually(is_listening)
            yield lambda *more: ssh_command(folder, machine.user, port, *more)
        finally:
            process.terminate()


@needs("useradd", "ssh", SSHD)
@pytest.mark.parametrize("pam", ["no", "yes"])
def test_under_openssh_a_player_gets_the_game_and_nothing_else(machine, tmp_path, pam):
    with sshd(machine, tmp_path, pam) as ssh:
        with Terminal(*ssh()) as terminal:
            begin_and_move(terminal)
        with Terminal(*ssh()) as terminal:
            go_on_and_leave(terminal)
        assert "the game and nothing else" in subprocess.run([*ssh(), "id"], capture_output=True, text=True).stderr
        for number in range(6):
            (tmp_path / f"other{number}").touch(0o600)
            (tmp_path / f"other{number}").write_bytes(key_of(number).export_private_key())
        seventh = ssh("-T", *(f"-i{path}" for path in tmp_path.glob("other*")))
        assert "Beda Fomm" in subprocess.run(seventh, input="saves\n", capture_output=True, text=True).stdout


@needs("useradd", "ssh", SSHD)
def test_under_openssh_an_idle_player_is_told_and_disconnected(machine, tmp_path):
    with sshd(machine, tmp_path, "no", ("--idle-seconds 1800", "--idle-seconds 2")) as ssh:
        for flag in ("-t", "-T"):
            with Terminal(*ssh(flag)) as terminal:
                assert terminal.exit_status() == 0
                assert b"idle for 2 seconds" in terminal.received
