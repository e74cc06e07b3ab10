"""Lines of input, as words."""

from typing import BinaryIO

from hc_tui.engine.errors import UnreadableOrder
from hc_tui.engine.text import is_printable

LONGEST = 1000
"""Bytes in a line. No order comes near it."""


def read_words(source: BinaryIO) -> list[str]:
    return [word.lower() for word in read_line(source)]


def read_line(source: BinaryIO) -> list[str]:
    """The next line's words, or EOFError. A refused line is still used up, so it gets one answer."""
    line = source.readline(LONGEST + 1)
    if not line:
        raise EOFError
    if len(line.removesuffix(b"\n")) > LONGEST:
        while line and not line.endswith(b"\n"):
            line = source.readline(LONGEST)
        raise UnreadableOrder(f"That line is too long: the limit is {LONGEST} bytes.")
    try:
        # Some editors and shells start a file with a byte order mark.
        words = line.decode("utf-8-sig").split()
    except UnicodeDecodeError:
        raise UnreadableOrder("That line is not UTF-8 text.") from None
    if not all(map(is_printable, words)):
        raise UnreadableOrder("That line has a control character in it, perhaps from an arrow key.")
    return words
