"""The SSH server: it listens, counts connections against the limits, and stops cleanly."""

import asyncio
import os
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from select import select

import asyncssh

from hc_tui.engine.errors import GameError
from hc_tui.host.accounts import Accounts
from hc_tui.host.auth import Authenticator
from hc_tui.host.authorized_keys import AuthorizedKeys
from hc_tui.host.fork_server import ForkServer
from hc_tui.host.home import Home
from hc_tui.host.limits import KEEPALIVE_SECONDS, KEEPALIVES_MISSED, Limits
from hc_tui.host.presence import GRACE_SECONDS
from hc_tui.host.session import Session
from hc_tui.storage import disk

_MOST_LINGERING = 256
_FILES_FOR_A_PLAYER, _SPARE_FILES = 2, _MOST_LINGERING + 128


class Host:
    def __init__(
        self,
        home: Home,
        fork_server: ForkServer,
        limits: Limits,
        authorized_keys: Path | None,
        say: Callable[[str], None],
    ) -> None:
        self.fork_server, self.limits = fork_server, limits
        self.authorized_keys = AuthorizedKeys(authorized_keys, self.log) if authorized_keys else None
        self.accounts = Accounts(home)
        self._home, self._say = home, say
        self._admitted: set[Authenticator] = set()
        self._lingering: set[socket.socket] = set()
        self._sessions: dict[Authenticator, Session] = {}

    async def serve(self, address: str, port: int) -> None:
        """Until a signal comes."""
        if self.authorized_keys:
            self.authorized_keys.check()
        _allow_files_for(self.limits.connections)
        key, stop, loop = _host_key(self._home), asyncio.Event(), asyncio.get_running_loop()
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(each, stop.set)
        listener = await self._listen(address, port, key)
        loop.add_reader(self.fork_server.lifeline, stop.set)
        shown = "HOST" if address in ("", "0.0.0.0", "::") else address
        self._say(f"The host's files are in {self._home.path}, and its key is {key.get_fingerprint()}")
        self._say(f"Connect with: ssh -p {listener.get_port()} NAME@{shown}")
        if self.authorized_keys:
            self.authorized_keys.refresh()
        await stop.wait()
        loop.remove_reader(self.fork_server.lifeline)
        listener.close()
        await self._suspend_everyone()
        if select([self.fork_server.lifeline], [], [], 0)[0]:
            raise GameError("The process that starts players' games has died, so the host has stopped.")
        self.log("The host has stopped")

    def log(self, text: str) -> None:
        # Nobody may be reading, and play must go on.
        with suppress(OSError, ValueError):
            if select([], [sys.stdout], [], 0)[1]:
                self._say(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}")

    def admit(self, auth: Authenticator) -> str:
        """Why a connection is one too many, if it is."""
        limits = self.limits
        if len(self._admitted) >= limits.connections:
            return f"This host is full, at its limit of {limits.connections} connections. Please try again later."
        if sum(other.address == auth.address for other in self._admitted) >= limits.per_address:
            return f"Your address has this host's limit of {limits.per_address} connections. Please close one."
        self._admitted.add(auth)
        return ""

    def linger(self, connection: asyncssh.SSHServerConnection) -> None:
        """Keep its socket open for a moment. A client that writes to a closed one gives up before it has read why."""

        def let_go() -> None:
            self._lingering.remove(held)
            held.close()

        if len(self._lingering) < _MOST_LINGERING and (original := connection.get_extra_info("socket")):
            with suppress(OSError):
                self._lingering.add(held := original.dup())
                asyncio.get_running_loop().call_later(GRACE_SECONDS, let_go)

    def seat(self, session: Session, auth: Authenticator) -> None:
        for earlier in self._sessions.values():
            if earlier.name == session.name:
                earlier.end("You have connected from somewhere else, and your games go on there.")
        self._sessions[auth] = session
        self.log(f"{session.name} has connected from {auth.address}")

    def forget(self, auth: Authenticator) -> None:
        self._admitted.discard(auth)
        if session := self._sessions.pop(auth, None):
            self.log(f"{session.name} has left")

    async def _listen(self, address: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                address,
                port,
                server_factory=lambda: Authenticator(self),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                gss_host=None,
                # asyncssh would enforce these without saying why. `admit` and each Authenticator keep the host's own.
                login_timeout=0,
                max_startups=None,
                per_source_max_startups=None,
                max_auth_tries=None,
                max_sessions=None,
                keepalive_interval=KEEPALIVE_SECONDS,
                keepalive_count_max=KEEPALIVES_MISSED,
                backlog=max(self.limits.connections, _MOST_LINGERING),
            )
        except (OSError, UnicodeError) as error:
            why = os.strerror(code) if (code := getattr(error, "errno", None) or 0) > 0 else error
            raise GameError(f"Cannot listen on {address}:{port}: {why}.") from None

    async def _suspend_everyone(self) -> None:
        sessions = list(self._sessions.values())
        for session in sessions:
            session.end("The host is stopping. Your games are saved, and will be here when it is back.")
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*(each.done.wait() for each in sessions)), GRACE_SECONDS + 1)
        for auth in list(self._admitted):
            auth.connection.close()


def _allow_files_for(connections: int) -> None:
    """A service starts with 1,024, which would be a lower limit on connections than the one that was asked for."""
    needed = connections * _FILES_FOR_A_PLAYER + _SPARE_FILES
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed != resource.RLIM_INFINITY and allowed < needed:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, most))
        except (ValueError, OSError, OverflowError):
            raise GameError(
                f"{connections:,} connections need {needed:,} open files, which is more than this system allows. "
                "Lower --max-connections, or raise the limit that 'ulimit -Hn' shows."
            ) from None


def _host_key(home: Home) -> asyncssh.SSHKey:
    path = home.key_path
    try:
        if not path.exists():
            scratch = disk.scratch_for(path)
            scratch.touch(0o600)
            scratch.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
            scratch.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise GameError(
            f"Cannot use the host's key, {path}: {why}. Restore it, or delete it to have a new one."
        ) from None
