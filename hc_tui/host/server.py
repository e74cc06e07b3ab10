"""The SSH server: it listens, counts connections against the limits, and stops cleanly."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from select import select

import asyncssh

from hc_tui.engine.errors import GameError
from hc_tui.host.accounts import Accounts
from hc_tui.host.gate import Gate, read_authorized
from hc_tui.host.home import Home
from hc_tui.host.limits import Limits
from hc_tui.host.nursery import Nursery
from hc_tui.host.presence import GRACE_SECONDS
from hc_tui.host.session import Session
from hc_tui.match import disk

_POLITE_REFUSALS = 32
_KEEPALIVE_SECONDS = 20
"""A client that misses three is taken to be gone."""


class Host:
    def __init__(
        self, home: Home, nursery: Nursery, limits: Limits, authorized_keys: Path | None, say: Callable[[str], None]
    ) -> None:
        self.nursery, self.limits, self.authorized_keys = nursery, limits, authorized_keys
        self.accounts = Accounts(home)
        self._home, self._say = home, say
        self._admitted: set[Gate] = set()
        self._refused: set[Gate] = set()
        self._sessions: dict[Gate, Session] = {}

    async def serve(self, address: str, port: int) -> None:
        """Until a signal comes."""
        if self.authorized_keys:
            read_authorized(self.authorized_keys)
        key, stop, loop = _host_key(self._home), asyncio.Event(), asyncio.get_running_loop()
        for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(each, stop.set)
        listener = await self._listen(address, port, key)
        loop.add_reader(self.nursery.lifeline, stop.set)
        shown = "HOST" if address in ("", "0.0.0.0", "::") else address
        self._say(f"The host's files are in {self._home.path}, and its key is {key.get_fingerprint()}")
        self._say(f"Connect with: ssh -p {listener.get_port()} NAME@{shown}")
        await stop.wait()
        loop.remove_reader(self.nursery.lifeline)
        listener.close()
        await self._suspend_everyone()
        if select([self.nursery.lifeline], [], [], 0)[0]:
            raise GameError("The process that starts players' games has died, so the host has stopped.")
        self.log("The host has stopped")

    def log(self, text: str) -> None:
        # Nobody may be reading, and play must go on.
        with suppress(OSError, ValueError):
            if select([], [sys.stdout], [], 0)[1]:
                self._say(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {text}")

    def admit(self, gate: Gate) -> str:
        """Why a connection is one too many, if it is."""
        limits, why = self.limits, ""
        if len(self._admitted) >= limits.connections:
            why = f"This host is full, at its limit of {limits.connections} connections. Please try again later."
        elif sum(other.address == gate.address for other in self._admitted) >= limits.per_address:
            why = f"Your address has this host's limit of {limits.per_address} connections. Please close one."
        (self._refused if why else self._admitted).add(gate)
        # Saying why takes a key exchange, which a flood does not get.
        if why and len(self._refused) > _POLITE_REFUSALS:
            asyncio.get_running_loop().call_soon(gate.connection.abort)
        return why

    def seat(self, session: Session, gate: Gate) -> None:
        for earlier in self._sessions.values():
            if earlier.name == session.name:
                earlier.end("You have connected from somewhere else, and your games go on there.")
        self._sessions[gate] = session
        self.log(f"{session.name} has connected from {gate.address}")

    def forget(self, gate: Gate) -> None:
        self._admitted.discard(gate)
        self._refused.discard(gate)
        if session := self._sessions.pop(gate, None):
            self.log(f"{session.name} has left")

    async def _listen(self, address: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                address,
                port,
                server_factory=lambda: Gate(self),
                server_host_keys=[key],
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                gss_host=None,
                # Each Gate keeps the time itself, so that it can say why.
                login_timeout=0,
                keepalive_interval=_KEEPALIVE_SECONDS,
                backlog=self.limits.connections,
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
        for gate in (*self._admitted, *self._refused):
            gate.connection.close()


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
