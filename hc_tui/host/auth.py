"""Who gets in. asyncssh refuses whatever is not overridden here: passwords, certificates and all forwarding."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol, TypeVar

import asyncssh

from hc_tui.engine.errors import BadInput, GameError
from hc_tui.host.accounts import Accounts, canonical
from hc_tui.host.authorized_keys import AuthorizedKeys
from hc_tui.host.fork_server import ForkServer
from hc_tui.host.limits import MOST_KEYS_OFFERED, Limits
from hc_tui.host.session import Session

T = TypeVar("T")
Claim = tuple[str, asyncssh.SSHKey]
"""A name, and the key that wants it."""

WELCOME = "Welcome to hc-tui. Log in with an SSH key (ssh-keygen -t ed25519 makes one)."
_ONE_SESSION = "This host's limit is one session for each connection."


class Host(Protocol):
    """What a connection needs of the server."""

    accounts: Accounts
    authorized_keys: AuthorizedKeys | None
    fork_server: ForkServer
    limits: Limits

    def log(self, text: str) -> None: ...

    def admit(self, auth: "Authenticator") -> str: ...

    def seat(self, session: Session, auth: "Authenticator") -> None: ...

    def forget(self, auth: "Authenticator") -> None: ...

    def linger(self, connection: asyncssh.SSHServerConnection) -> None: ...


class Authenticator(asyncssh.SSHServer):
    """One for each connection."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._refusal = ""
        self._told: set[str] = set()
        self._candidate: Claim | None = None
        """The name and key last found acceptable. A signature is checked straight after this is set."""
        self._has_session = False
        self._keys_refused = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, conn.get_extra_info("peername", ("",))[0]
        seconds = self._host.limits.login_seconds
        too_slow = f"You took longer than this host's limit of {seconds} seconds to log in."
        self._timer = asyncio.get_running_loop().call_later(seconds, self.turn_away, too_slow)
        if why := self._host.admit(self):
            # Straight after the greeting, so that a flood costs no key exchange.
            asyncio.get_running_loop().call_soon(self.turn_away, why)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._host.forget(self)

    def begin_auth(self, username: str) -> bool:
        self._tell(WELCOME)
        self._unless_refused(lambda: canonical(username))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is also asked of a key that is only offered, so it binds nothing."""
        self._candidate = None
        if self._refusal or not (name := self._unless_refused(lambda: canonical(username))):
            return False
        if self._keys_refused >= MOST_KEYS_OFFERED:
            self.turn_away(f"You have offered this host's limit of {MOST_KEYS_OFFERED} keys. Name yours with ssh -i.")
        elif objection := await self._asked(lambda: self._objection(name, key)):
            self._keys_refused += 1
            self._tell(objection)
        elif objection is not None:
            self._candidate = name, key
        return self._candidate is not None

    def auth_completed(self) -> None:
        self._binding = asyncio.ensure_future(self._asked(partial(self._bind, self._candidate)))

    def session_requested(self) -> Awaitable[Session]:
        if self._has_session:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, _ONE_SESSION)
        self._has_session = True
        return self._session()

    async def _session(self) -> Session:
        proved = await self._binding
        # The key may have been reset, or its player removed, since it logged in.
        if not proved or not await self._asked(
            lambda: proved[1].get_fingerprint() in self._host.accounts.fingerprints(proved[0])
        ):
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "That key is not this name's.")
        return Session(proved[0], self._host.fork_server, self._host.limits.idle_seconds, self._began)

    def turn_away(self, why: str) -> None:
        self._refusal = why
        self._host.linger(self.connection)
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def _began(self, session: Session) -> None:
        self._timer.cancel()
        self._host.seat(session, self)

    def _objection(self, name: str, key: asyncssh.SSHKey) -> str:
        if (listed := self._host.authorized_keys) and (objection := listed.objection(key, self.address)):
            return objection
        if (keys := self._host.accounts.fingerprints(name)) and key.get_fingerprint() not in keys:
            return f"That key is not one of {name}'s. If the name is not yours, connect as another: ssh NAME@HOST"
        return ""

    def _bind(self, proved: Claim | None) -> Claim:
        name = canonical(self.connection.get_extra_info("username"))
        if not (proved and proved[0] == name and self._host.accounts.bind(name, proved[1].get_fingerprint())):
            raise BadInput(f"Someone else has just taken the name '{name}'. Choose another.")
        return proved

    async def _asked(self, question: Callable[[], T]) -> T | None:
        """In a thread, since every player's keys pass through the loop and the database may be busy."""
        answer = asyncio.ensure_future(asyncio.to_thread(question))
        await asyncio.wait([answer])
        return self._unless_refused(answer.result)

    def _unless_refused(self, act: Callable[[], T]) -> T | None:
        try:
            return act()
        except BadInput as error:
            self.turn_away(str(error))
        except GameError as error:
            self._host.log(str(error))
            self.turn_away("This host cannot let anyone in just now. Please tell its owner.")
        return None

    def _tell(self, text: str) -> None:
        if text not in self._told:
            self._told.add(text)
            self.connection.send_auth_banner(f"{text}\n")
