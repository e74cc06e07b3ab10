"""A public key, as a player pastes it or a .pub file holds it."""

import re
from contextlib import suppress
from itertools import accumulate

from hc_tui.engine.errors import BadInput

_BEGIN, _END = "---- BEGIN SSH2 PUBLIC KEY ----", "---- END SSH2 PUBLIC KEY ----"
_PASTED = re.compile(rf"(?:{_BEGIN}.*?|[\w@.-]+)\s+(AAAA[A-Za-z0-9+/=\s]+)", re.DOTALL)
_MOST_PIECES = 100


def fingerprint_of(text: str) -> str:
    # Imported late: most players never add a key, and each process that does pays for it in memory.
    import asyncssh

    if "PRIVATE KEY" in text or "PuTTY-User-Key-File" in text:
        raise BadInput("That is a private key: keep it secret. The public one is in the file that ends in .pub.")
    text = text.replace("\ufeff", "").strip()
    # Mail wraps a key and a paste turns line breaks into spaces, so only the key itself knows where it ends.
    pieces = found[1].split()[:_MOST_PIECES] if (found := _PASTED.match(text)) else []
    for form in (text, *(f"{_BEGIN}\n{body}\n{_END}\n" for body in accumulate(pieces))):
        with suppress(ValueError):
            return asyncssh.import_public_key(form.encode()).get_fingerprint()
    raise BadInput("That is not a public key. It is one line, which starts like 'ssh-ed25519 AAAA'.")
