"""A private host's list of keys, in OpenSSH's format. Each line stands or falls alone."""

import re
import threading
from collections.abc import Callable
from pathlib import Path

import asyncssh
from attrs import frozen

from hc_tui.engine.errors import GameError

_NO_BREAK_SPACE = bytes.maketrans(b"\xa0", b" ")
_QUOTED = r'"(?:\\"|[^"])*+"'
_LINE = re.compile(rf'(?:(?P<options>(?:[^\s"]|{_QUOTED})+)\s+)??(?P<key>[\w@.-]+\s+AAAA\S*)')
_NEVER_GIVEN = ("agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc")
_HONOURED = {
    *("from", "expiry-time"),
    # These hold for every key.
    *("pty", "touch-required", "permitopen", "permitlisten", *(f"no-{each}" for each in _NEVER_GIVEN)),
}

_NOT_LISTED = "This host is private, and that key is not on its list. Send its owner your public key."
_NOT_NOW = "has expired, or is not allowed from"


@frozen
class _Line:
    number: int
    fingerprint: str
    conditions: asyncssh.SSHAuthorizedKeys | None
    fault: str
    """Why it lets nobody in, if it has no `conditions`."""


class AuthorizedKeys:
    """The file is read at each use, so that its owner can edit it while the host runs."""

    def __init__(self, path: Path, log: Callable[[str], None]) -> None:
        self._path, self._log = path, log
        self._lock = threading.Lock()
        self._text = ""
        self._lines: list[_Line] = []

    def check(self) -> None:
        """Refuse a file that would let nobody in."""
        lines = _parsed(self._read())
        if all(line.fault for line in lines):
            why = f"line {lines[0].number} {lines[0].fault}" if lines else "it has none"
            raise GameError(f"Cannot use the keys in {self._path}: {why}.")

    def refresh(self) -> list[_Line]:
        """Bad lines are logged once for each edit of the file."""
        with self._lock:
            if (text := self._read()) != self._text:
                self._text, self._lines = text, _parsed(text)
                for line in self._lines:
                    if line.fault:
                        self._log(f"{self._path}: line {line.number} {line.fault}, so it lets nobody in")
            return self._lines

    def objection(self, key: asyncssh.SSHKey, address: str) -> str:
        """What to tell the player, if the key may not come in."""
        fingerprint = key.get_fingerprint()
        if not (lines := [line for line in self.refresh() if line.fingerprint == fingerprint]):
            return _NOT_LISTED
        if any(line.conditions and line.conditions.validate(key, address, address) is not None for line in lines):
            return ""
        why = lines[0].fault or f"{_NOT_NOW} {address}"
        self._log(f"Refused {fingerprint} from {address}: line {lines[0].number} of {self._path} {why}")
        return f"That key is on this host's list, but its entry {why}. Please tell the host's owner."

    def _read(self) -> str:
        try:
            # Keys and options are ASCII. The rest is comments, in any mixture of encodings, and UTF-16's padding.
            return self._path.read_bytes().translate(_NO_BREAK_SPACE, delete=b"\0").decode("ascii", "ignore")
        except OSError as error:
            raise GameError(f"Cannot read {self._path}: {error.strerror}.") from None


def _parsed(text: str) -> list[_Line]:
    lines = (line.strip() for line in re.split(r"\r\n?|\n", text))
    return [_line(number, line) for number, line in enumerate(lines, 1) if line and not line.startswith("#")]


def _line(number: int, text: str) -> _Line:
    if not (found := _LINE.match(text)):
        return _Line(number, "", None, "is not a public key in OpenSSH's format")
    try:
        fingerprint = asyncssh.import_public_key(found["key"]).get_fingerprint()
    except ValueError:
        return _Line(number, "", None, "has a key that is cut short, mistyped or of an unknown type")
    if unhonoured := _unhonoured(found["options"] or ""):
        return _Line(number, fingerprint, None, f"has an option that hc-tui does not honour ({', '.join(unhonoured)})")
    try:
        # Without its comment, which asyncssh takes only in ASCII.
        return _Line(number, fingerprint, asyncssh.import_authorized_keys(found[0]), "")
    except ValueError as error:
        return _Line(number, fingerprint, None, f"has an option that cannot be read ({error})")


def _unhonoured(options: str) -> list[str]:
    names = [option.partition("=")[0] for option in re.sub(_QUOTED, "", options).lower().split(",") if option]
    # All that `restrict` takes from a player here is the terminal, which a later `pty` gives back.
    return [
        name for at, name in enumerate(names) if not (name in _HONOURED or (name == "restrict" and "pty" in names[at:]))
    ]
