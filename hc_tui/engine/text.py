"""Text from files and players. It is checked as it comes in, so that it is never anything but text."""

import re
import unicodedata
from typing import Annotated

LONGEST_NAME, LONGEST_LINE, LONGEST_PROSE = 60, 500, 10_000

# Our own marks are private-use characters, which no file can bring in.
INCH_MARK, _KEY_MARK = "\ue000", "\ue001"
KEY = re.compile(f"{_KEY_MARK}([^{_KEY_MARK}]+){_KEY_MARK}")
"""Where a screen shows the key of a verb or an action."""

_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_NEAREST = str.maketrans(
    dict(zip("\u2013\u2014\u2018\u2019\u201c\u201d\xab\xbb\xd7\xf8\xd8\u0142\u0141", '--\'\'""""xoOlL', strict=True))
    | {"\u0153": "oe", "\u0152": "Oe", "\xe6": "ae", "\xc6": "Ae", "\xdf": "ss"}
)
_UNDECODED = "\N{REPLACEMENT CHARACTER}"
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Part of the spelling in Persian and the scripts of India, though Python calls them unprintable."""
_WIDE_SPACE = "\N{IDEOGRAPHIC SPACE}"
_PASTED = re.compile(f"[\xad\u200b\u2060\ufeff]|(?<![^\x00-\x7f])[{_JOINERS}]+")


def keyed(text: str) -> str:
    """Make each word in braces stand for its key."""
    return re.sub(r"\{([\w-]+)\}", rf"{_KEY_MARK}\1{_KEY_MARK}", text)


def is_printable(text: str) -> bool:
    """Whether it is all writing, in whatever script."""
    return text.isprintable() or all(char.isprintable() or char in _JOINERS + _WIDE_SPACE for char in text)


def inert(text: str) -> str:
    """Text that cannot be refused, such as a file's name, with nothing left in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(char if is_printable(char) else " " if char.isspace() else "?" for char in text)


def in_ascii(text: str) -> str:
    """The nearest printable ASCII, for where nothing else can be shown."""
    letters = unicodedata.normalize("NFKD", text.translate(_NEAREST))
    return (
        inert("".join(char for char in letters if not unicodedata.combining(char))).encode("ascii", "replace").decode()
    )


def folded(name: str) -> str:
    """What is compared, where neither letter case nor the way that an accent is stored should matter."""
    word = unicodedata.normalize("NFKC", name).strip().casefold()
    # That parts the vowel "am" of Thai and Lao, which is typed as one letter.
    return word.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def is_file_name(name: str, longest: int) -> bool:
    """Whether a player may call a file this: words in any script, with nothing that would make a path of them."""
    return (
        0 < len(name) <= longest
        and (name[0].isalnum() or name[0] == "_")
        and all(_is_in_word(char) or _is_between_words(char) for char in name)
    )


def hyphenated(text: str) -> str:
    """Its words, in any script, joined by hyphens."""
    return "-".join("".join(char if _is_in_word(char) else " " for char in text).split())


def _is_in_word(char: str) -> bool:
    # Many scripts write vowels as combining marks, which a regular expression does not count as letters.
    return char.isalnum() or char in f"_{_JOINERS}" or unicodedata.category(char).startswith("M")


def _is_between_words(char: str) -> bool:
    return char in " .'-" if char.isascii() else char == _WIDE_SPACE or unicodedata.category(char).startswith("P")


def one_line(text: str, longest: int = LONGEST_LINE) -> str:
    if len(text) > longest:
        raise ValueError(f"This has {len(text):,} characters, and the limit is {longest:,}")
    if text.isascii() and text.isprintable():
        return text
    text = re.sub(r"[^\S\x00-\x08\x0a-\x1f\x85]", " ", _tidied(text))
    if _UNDECODED in text:
        raise ValueError("This has a character in some other encoding. Save the file as UTF-8")
    if "\n" in text:
        raise ValueError("This must be all on one line")
    if stray := next((char for char in text if not is_printable(char)), None):
        raise ValueError(f"This has the control or invisible character U+{ord(stray):04X}. Take it out")
    return text


def _tidied(text: str) -> str:
    """Without the invisible marks that come with pasted text. A joiner is one of those unless its script has them."""
    return unicodedata.normalize("NFC", _PASTED.sub("", text))


def _name(text: str) -> str:
    if not (name := one_line(text.strip(), LONGEST_NAME).strip()):
        raise ValueError("A name cannot be empty")
    return name


def _id(text: str) -> str:
    # Orders and options are read in lower case and split at spaces, so no other id could be typed.
    if not _ID.fullmatch(word := folded(text)):
        raise ValueError(f"The id {text[:40]!r} must be one word of up to 40 plain letters, digits and hyphens")
    return word


def _letter(text: str) -> str:
    if not (len(text) == 1 and text.isascii() and text.isalpha()):
        raise ValueError("This must be one letter, from A to Z")
    return text.upper()


def _prose(text: str) -> str:
    paragraphs = (" ".join(paragraph.split()) for paragraph in re.split(r"\n[^\S\n]*\n", text))
    kept = [paragraph for paragraph in paragraphs if paragraph]
    one_line(" ".join(kept), LONGEST_PROSE)
    return _tidied("\n\n".join(kept))


def _paragraph(text: str) -> str:
    return one_line(" ".join(text.split()))


Name = Annotated[str, _name]
Id = Annotated[str, _id]
Letter = Annotated[str, _letter]
Paragraph = Annotated[str, _paragraph]
"""Its line breaks mean nothing."""
Prose = Annotated[str, _prose]
"""Paragraphs, with an empty line between each and the next."""
