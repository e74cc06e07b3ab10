"""Sending fewer bytes for the same picture.

Textual sends a changed line from the left edge of its pane, and sets the whole style before each run of text. A
terminal need be told only what changes.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.console import Console
from textual._compositor import ChopsUpdate

_STYLE_OR_MOVE = re.compile(r"(\x1b\[[\d;]*[mH])")
_PARAMETER = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
_FOREGROUND, _BACKGROUND = re.compile(r"38;|[39]\d$"), re.compile(r"48;|(4|10)\d$")
_TURNED_OFF_BY = {"1": "22", "2": "22", "3": "23", "4": "24", "7": "27"}


class _Pen(NamedTuple):
    foreground: str = "39"
    background: str = "49"
    effects: frozenset[str] = frozenset()


_PLAIN = _Pen()


class TrimmedUpdate(ChopsUpdate):
    """Just the characters that have changed."""

    def render_segments(self, console: Console) -> str:
        parts: list[str] = []
        for y, left, right in self.spans:
            for end, (x, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is not None and x < right and left < end:
                    # Half a wide character cannot be sent.
                    start = max(x, left) if len(strip.text) == strip.cell_length else x
                    parts += f"\x1b[{y + 1};{start + 1}H", strip.crop(start - x, min(end, right) - x).render(console)
        return "".join(parts)


def thrifty(output: str) -> str:
    """Output that starts and ends with the plain style, as Textual's does."""
    parts, sent, wanted = [], _PLAIN, _PLAIN
    for number, part in enumerate(_STYLE_OR_MOVE.split(output)):
        if number % 2 and part[-1] == "m":
            wanted = _after(wanted, part[2:-1])
        elif number % 2:
            parts.append(part)
        elif part:
            parts += _change(sent, wanted), part
            sent = wanted
    return "".join(parts) + _change(sent, wanted)


@lru_cache(maxsize=1024)
def _after(pen: _Pen, parameters: str) -> _Pen:
    for parameter in _PARAMETER.findall(parameters or "0"):
        if parameter == "0":
            pen = _PLAIN
        elif _FOREGROUND.match(parameter):
            pen = pen._replace(foreground=parameter)
        elif _BACKGROUND.match(parameter):
            pen = pen._replace(background=parameter)
        else:
            pen = pen._replace(effects=pen.effects | {parameter})
    return pen


@lru_cache(maxsize=1024)
def _change(old: _Pen, new: _Pen) -> str:
    if old == new:
        return ""
    if new == _PLAIN:
        return "\x1b[m"
    off = {_TURNED_OFF_BY.get(effect, "0") for effect in old.effects - new.effects}
    if "0" in off:
        old, off = _PLAIN, {"0"}
    # One code ends both bold and faint.
    on = {effect for effect in new.effects if effect not in old.effects or _TURNED_OFF_BY.get(effect) in off}
    colours = [after for before, after in zip(old[:2], new[:2], strict=True) if after != before]
    return f"\x1b[{';'.join((*sorted(off), *sorted(on), *colours))}m"
