"""What a terminal can show: which characters, and how wide."""

import codecs
import locale
import os
import sys
import textwrap
from itertools import groupby

from rich.cells import cell_len, set_cell_size

from hc_tui.engine.text import is_printable


def locale_is_utf8() -> bool:
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        return False
    if os.name != "posix" or os.environ.get("PYTHONUTF8") == "1":
        return True
    # Python may write UTF-8 whatever the locale is, and from 3.15 it always does.
    return locale.getencoding().upper() == "UTF-8" and not _c_locale_was_coerced()


def _c_locale_was_coerced() -> bool:
    """Python quietly turns the C locale into UTF-8 through LC_CTYPE."""
    if sys.version_info < (3, 15):
        return bool(sys.flags.utf8_mode)
    if "LC_CTYPE" not in os.environ:
        return False
    # That flag is now always set, and only the C API still tells.
    import ctypes

    config = ctypes.pythonapi.PyConfig_Get
    config.restype = ctypes.py_object
    return bool(config(b"coerce_c_locale"))


def runnable(command: str, ascii_only: bool) -> str:
    """A command quoted by shlex, in which what cannot be shown is spelt as bytes, so that it names the same files."""

    def can_show(char: str) -> bool:
        return is_printable(char) and (char.isascii() or not ascii_only)

    runs = ((shown, "".join(run)) for shown, run in groupby(command, can_show))
    return "".join(run if shown else _as_bytes(run) for shown, run in runs)


def _as_bytes(text: str) -> str:
    """It steps out of the single quotes that shlex has put round it. Not every shell knows $'...'."""
    try:
        data = os.fsencode(text)
    except UnicodeEncodeError:
        # The name came in a save, from a machine with another locale.
        data = text.encode(errors="replace")
    escapes = "".join(f"\\{byte:03o}" for byte in data)
    return f"""'"$(printf '{escapes}')"'"""


def fitted(text: str, width: int) -> str:
    """Cut or padded to that many columns. A Chinese character takes two, and a combining mark none."""
    return set_cell_size(text, width)


def wrapped(text: str, width: int, indent: str = "") -> list[str]:
    """In lines of at most that many columns."""
    if cell_len(text) <= width:
        return [text]
    # textwrap counts characters, so wide ones need a narrower measure.
    attempts = (textwrap.wrap(text, measure, subsequent_indent=indent) for measure in range(width, 0, -1))
    return next(lines for lines in attempts if all(cell_len(line) <= width for line in lines))
