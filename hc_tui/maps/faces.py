"""Counters in one to three characters."""

from collections.abc import Iterator
from functools import lru_cache

from hc_tui.display.badges import STROKES, Mark, cased, facing_badge, ink_of
from hc_tui.display.counters import Counter
from hc_tui.display.rows import Ink, Span
from hc_tui.maps.drawing import Entry, Face, Topic
from hc_tui.sides import Side

_SUPPLY_CODE = "S"
_LARGEST_DIGIT = 9


@lru_cache(maxsize=1024)
def face_of(counter: Counter, viewer: Side | None, width: int) -> Face:
    text, entries = _lettering(counter, viewer, width)
    if counter.spent:
        entries.append(Entry(Topic.MARKS, Span(text, ink_of(counter)), "", "Has acted"))
    if counter.dug_in:
        entries.append(Entry(Topic.MARKS, Span("__", Ink.KEY), "", "Underlined: dug in, or sheltered"))
    return Face(text, ink_of(counter), counter.dug_in, tuple(entries))


def _lettering(counter: Counter, viewer: Side | None, width: int) -> tuple[str, list[Entry]]:
    """Its code, and as much more as there is room for."""
    if counter.lost:
        return Mark.LOST * width, [_mark(Mark.LOST, "Lost")]
    if counter.unidentified:
        return Mark.UNIDENTIFIED.center(width), [_mark(Mark.UNIDENTIFIED, "Unidentified")]
    is_escort = counter.stack.has_supply and not counter.supply
    code, kind = (_SUPPLY_CODE, "Escorted supply") if is_escort else (counter.code[:width], counter.kind)
    code = cased(code, counter.side, viewer)
    entries = [Entry(Topic.UNITS, Span(code, Ink.counter_of(counter.side)), kind)]
    room = width - len(code)
    if room >= 2 and counter.facing in STROKES:
        left, right = STROKES[counter.facing]
        entries.append(_mark(left or right, f"On its {'left' if left else 'right'}: faces {counter.facing}"))
        if counter.hq:
            entries.append(_mark(Mark.COMMANDER, "Has an HQ"))
        return facing_badge(counter, viewer).text, entries
    if room and (mark := next(_marks(counter), None)):
        return (code + mark.sign.text).ljust(width), [*entries, mark]
    return code.ljust(width), entries


def _marks(counter: Counter) -> Iterator[Entry]:
    """What could follow its code, the most telling first."""
    stack = counter.stack
    if counter.air_target:
        yield _mark(Mark.AIR_TARGET, "Air target")
    if counter.formation_mark:
        yield _mark(counter.formation_mark, "Its formation")
    if stack.attack and stack.attack > _LARGEST_DIGIT:
        yield _mark(Mark.MORE, f"Attack over {_LARGEST_DIGIT}")
    if stack.attack:
        yield _mark(str(stack.attack), "The stack's attack")
    if counter.supply or stack.has_supply:
        yield _mark(Mark.SUPPLY, "Holds supply")
    if stack.size > 1 and stack.attack is None:
        yield _mark(str(min(stack.size, _LARGEST_DIGIT)), "Units in the stack")
    if counter.dispersed:
        yield _mark(Mark.DISPERSED, "Dispersed")
    if counter.loaded:
        yield _mark(Mark.MORE, "Loaded")


def _mark(text: str, meaning: str) -> Entry:
    return Entry(Topic.MARKS, Span(text, Ink.KEY), meaning)
