"""Who gets in. asyncssh refuses whatever is not overridden here: passwords, certificates and all forwarding."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import asyncssh

from hc_tui.engine.errors import BadInput, GameError
from hc_tui.host.accounts import canonical
from hc_tui.host.session import Session

if TYPE_CHECKING:
    from hc_tui.host.server import Host

WELCOME = "hc-tui knows you by your SSH key. If you have none, run: ssh-keygen -t ed25519"


def read_authorized(path: Path) -> asyncssh.SSHAuthorizedKeys:
    try:
        return asyncssh.read_authorized_keys(str(path))
    except (OSError, ValueError) as error:
        raise GameError(f"Cannot use the keys in {path}: {getattr(error, 'strerror', error)}.") from None


class Gate(asyncssh.SSHServer):
    """One for each connection."""

    def __init__(self, host: "Host") -> None:
        self._host = host
        self._refusal = ""
        self._told: set[str] = set()
        self._candidate: tuple[str, str] | None = None
        """The name and key last found acceptable. A signature is checked straight after this is set."""
        self._name = ""
        self._has_session = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self.address = conn, conn.get_extra_info("peername", ("",))[0]
        self._refusal = self._host.admit(self)
        seconds = self._host.limits.login_seconds
        too_slow = f"You took longer than this host's limit of {seconds} seconds to log in."
        self._timer = asyncio.get_running_loop().call_later(seconds, self.turn_away, too_slow)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._host.forget(self)

    def begin_auth(self, username: str) -> bool:
        if self._refusal:
            self.turn_away(self._refusal)
        else:
            self._tell(WELCOME)
            self._unless_refused(lambda: canonical(username))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This is also asked of a key that is only offered, so it binds nothing."""
        self._candidate = None
        return not self._refusal and bool(self._unless_refused(lambda: self._weigh(canonical(username), key)))

    def auth_completed(self) -> None:
        def bind() -> None:
            name = canonical(self.connection.get_extra_info("username"))
            if not (self._candidate and self._candidate[0] == name and self._host.accounts.bind(*self._candidate)):
                raise BadInput(f"Someone else has just taken the name '{name}'. Choose another.")
            self._name = name

        self._unless_refused(bind)

    def session_requested(self) -> Session | bool:
        if self._has_session or not self._name:
            return False
        self._has_session = True
        return Session(self._name, self._host.nursery, self._host.limits.idle_seconds, self._began)

    def turn_away(self, why: str) -> None:
        self._refusal = why
        self.connection.disconnect(asyncssh.DISC_BY_APPLICATION, why)

    def _began(self, session: Session) -> None:
        self._timer.cancel()
        self._host.seat(session, self)

    def _weigh(self, name: str, key: asyncssh.SSHKey) -> bool:
        # The file is read afresh, so that its owner can edit it while the host runs.
        if (path := self._host.authorized_keys) and read_authorized(path).validate(
            key, self.address, self.address
        ) is None:
            self._tell("This host is private, and that key is not on its list. Send its owner your public key.")
        elif (keys := self._host.accounts.fingerprints(name)) and key.get_fingerprint() not in keys:
            self._tell(f"That key is not one of {name}'s. If the name is not yours, connect as another: ssh NAME@HOST")
        else:
            self._candidate = name, key.get_fingerprint()
        return self._candidate is not None

    def _unless_refused(self, act: Callable[[], object]) -> object:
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
