"""A real `hc-tui serve` on a free loopback port, and SSH clients for it."""

import asyncio
import os
import queue
import re
import subprocess
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import asyncssh
import pyte

from hc_tui.host.guest import Guest
from hc_tui.host.home import Home
from tests.terminal import GAME, QUERIES

LOOPBACK = "127.0.0.1"
PATIENCE = 60


@cache
def key_of(_label):
    return asyncssh.generate_private_key("ssh-ed25519")


def public(label):
    return key_of(label).export_public_key().decode().strip()


@cache
def _loop():
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def done(start):
    """Run what `start` returns on the clients' loop, and wait for it."""

    async def run():
        begun = start()
        return await begun if hasattr(begun, "__await__") else begun

    return asyncio.run_coroutine_threadsafe(run(), _loop()).result(PATIENCE)


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)


def ssh_command(folder, user, port, *more):
    """For the OpenSSH client, with a key of its own in the folder."""
    if not (key := folder / "key").exists():
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "Jos\xe9", "-f", key], check=True)
    options = {"UserKnownHostsFile": folder / "known", "StrictHostKeyChecking": "no", "IdentityAgent": "none"}
    options |= {"IdentitiesOnly": "yes", "IdentityFile": key, "BatchMode": "yes"}
    flags = [f"-o{name}={value}" for name, value in options.items()]
    return ["ssh", "-F", "none", *more, *flags, "-p", str(port), f"{user}@{LOOPBACK}"]


def children(pid):
    return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


class Listener(asyncssh.SSHClient):
    def __init__(self, banners):
        self._banners = banners

    def auth_banner_received(self, msg, lang):
        self._banners.append(msg)


class Server:
    def __init__(self, folder, *flags, command=GAME, **process):
        self.home, self.banners, self._connections = Home(folder), [], []
        arguments = [*command, "serve", "--port", "0", "--data", str(folder), *map(str, flags)]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **process)
        self.greeting = self.process.stdout.readline() + self.process.stdout.readline()
        self.port = int(re.search(r"ssh -p (\d+)", self.greeting)[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for connection in self._connections:
            done(connection.abort)
        with self.process:
            self.process.terminate()

    def log(self):
        """Stops the host, and gives all that it has logged."""
        self.process.terminate()
        return self.process.stdout.read()

    @property
    def visits(self):
        """The ids of the players' processes."""
        return self._forked(in_own_session=True)

    @property
    def workers(self):
        return self._forked(in_own_session=False)

    def _forked(self, in_own_session):
        found = []
        for pid in (pid for fork_server in children(self.process.pid) for pid in children(fork_server)):
            with suppress(ProcessLookupError):
                found += [pid] if (os.getsid(pid) == pid) == in_own_session else []
        return found

    def guest(self, name):
        """A player's files, to look at from outside."""
        return Guest(self.home, name, 100)

    def connecting(self, name, keys, **options):
        return asyncssh.connect(
            LOOPBACK,
            self.port,
            username=name,
            client_keys=keys or None,
            client_factory=lambda: Listener(self.banners),
            **{"known_hosts": None, "agent_path": None, "config": None, "gss_host": None} | options,
        )

    def connect(self, name, key=None, **options):
        """By default with the key that goes with the name."""
        keys = [key_of(name.lower())] if key is None else key
        self._connections.append(done(lambda: self.connecting(name, keys, **options)))
        return self._connections[-1]

    def terminal(self, name, size=(80, 24), **environment):
        """A client with a terminal, once it has something on its screen."""
        client = Client(self.connect(name), size, term_type="xterm-256color", term_size=size, env=environment)
        client.expect("Quit|Please")
        return client

    def lines(self, name, key=None):
        """A client with no terminal, once it has been welcomed."""
        client = Client(self.connect(name, key))
        client.expect("Type 'help'.*\n")
        return client


class Client(asyncssh.SSHClientSession):
    def __init__(self, connection, size=None, **options):
        self.connection, self.received, self._arriving, self._heard = connection, b"", queue.Queue(), 0
        self._screen = size and pyte.Screen(*size)
        self._stream = size and pyte.ByteStream(self._screen)
        self.channel, _ = done(lambda: connection.create_session(lambda: self, encoding=None, **options))

    def data_received(self, data, datatype):
        self._arriving.put(data)

    def connection_lost(self, exc):
        self._arriving.put(None)

    @property
    def text(self):
        """The screen, or with no terminal, the lines since the last that were expected."""
        return "\n".join(self._screen.display) if self._screen else self.received[self._heard :].decode()

    def type(self, keys):
        done(lambda: self.channel.write(keys.encode()))

    def ask(self, line, pattern):
        self.type(line if self._screen else f"{line}\n")
        return self.expect(pattern)

    def expect(self, pattern):
        """Returns all the text up to the pattern."""
        while not (found := re.search(pattern, text := self.text)):
            assert self._listen(), f"{pattern!r} never appeared in:\n{text}"
        self._heard += found.end()
        return text if self._screen else text[: found.end()]

    def last_words(self):
        while self._listen():
            pass
        return self.received[-300:].decode(errors="replace")

    def drop(self):
        done(self.connection.abort)

    def _listen(self):
        try:
            data = self._arriving.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"nothing more came after:\n{self.text}") from None
        self.received += data or b""
        if data and self._stream:
            self._stream.feed(QUERIES.sub(b"", data))
        return data is not None


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def has_ended(pid):
    """For an orphan, which may wait a long time to be buried."""
    try:
        return "(zombie)" in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return True


def open_files(pid):
    return [str(link.readlink()) for link in Path(f"/proc/{pid}/fd").iterdir()]
