"""Reading TOML files: the game's own, and those that people have typed."""

import codecs
import re
import stat
import tomllib
from importlib.resources.abc import Traversable
from pathlib import Path

from hc_tui import rulesets
from hc_tui.catalog import syntax
from hc_tui.engine.errors import BadInput
from hc_tui.engine.faults import Fault, Faulty
from hc_tui.engine.plain import Plain

LARGEST = 256 * 1024
"""Bytes. The largest shipped scenario has under 9,000."""
DEEPEST = 12

_CURLY_QUOTES = re.compile("[\u2018\u2019\u201c\u201d]")


def read_toml(path: Traversable) -> Plain:
    """One of the game's own files."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_tables(ruleset_id: str) -> Plain:
    """All of a rule set's tables, as one document."""
    paths = sorted((rulesets.folder(ruleset_id) / "tables").iterdir(), key=lambda path: path.name)
    return {key: table for path in paths for key, table in read_toml(path).items()}


def read_typed(path: Path) -> str:
    """A file's text, however an editor saved it. A byte that means nothing becomes U+FFFD."""
    try:
        # A pipe or a device might never end, or never begin.
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput(f"Cannot read {path}: it is not a file.")
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(data) > LARGEST:
        raise BadInput(f"{path} is too large: the limit is {LARGEST // 1024} KiB.")
    # A comment in an old code page should not cost the whole file. Text pasted from the web has no-break spaces.
    text = data.decode(_encoding(data), errors="replace").replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"\r+\n|\r", "\n", text.strip("\ufeff\x1a"))


def parsed(text: str) -> Plain:
    """TOML from a stranger, or Faulty."""
    if line := syntax.too_deep(text, DEEPEST):
        raise Faulty([Fault((), f"This is nested too deeply: the limit is {DEEPEST} levels.", line=line)])
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Faulty([_not_toml(str(error), text)]) from None
    except ValueError:
        raise Faulty([Fault((), "A number has far too many digits.")]) from None


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"


def _not_toml(message: str, text: str) -> Fault:
    what, _, where = message.rpartition(" (at ")
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[1]), len(lines)) if (found := re.match(r"line (\d+)", where)) else len(lines)
    if _CURLY_QUOTES.search(lines[number - 1]):
        hint = 'Use straight quotes ("), not curly ones.'
    elif lines[number - 1].startswith("```"):
        hint = "Take out the lines of backticks, which came with a web page."
    elif "overwrite" in what or "twice" in what:
        hint = "A key or a table can be given only once."
    elif not found:
        hint, number = "A quote or a bracket is never closed.", syntax.last_line(text) or number
    elif re.search(r"= *(True|False|TRUE|FALSE)\b", lines[number - 1]):
        hint = "Write true and false in lower case."
    elif lines[number - 1].count("{") > lines[number - 1].count("}"):
        hint = "What is in braces must be all on one line."
    else:
        hint = 'Look at its quotes, commas and brackets: a line is like title = "Tobruk".'
    return Fault((), f"This is not TOML: {what[:200]}. {hint}", line=number)
