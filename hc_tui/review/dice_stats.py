"""The dice page: what each side rolled, against what it could expect."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.engine.throws import Roll
from hc_tui.review.history import History
from hc_tui.sides import Side

_FACES = range(1, 7)
_USUAL, _UNUSUAL = 1 / 3, 1 / 20
"""Luck is ordinary if fair dice stray as far in a third of games, and marked if in under a twentieth."""
_RAREST = 1000
_ENOUGH_TO_JUDGE = 10
_EXPLANATION = (
    "A fair die averages 3.50. Expected is the sum of the chances of the rolls that were made. Both sides roll the "
    "same dice, which the seed fixes before the game begins. The computer never sees them in advance."
)


def dice_sheet(history: History) -> Sheet:
    rolls = _rolls(history)
    lost = [row(history.fault, Ink.WARNING), row()] if history.fault else []
    if not rolls:
        return Sheet("Dice", (*lost, row("Neither side has rolled yet.")))
    faces = [_faces(side, [roll for made in rolls[side].values() for roll in made]) for side in Side]
    heading = row(f"{'Faces':<8}" + "".join(f"{face:>7}" for face in _FACES) + "   Rolls  Average", Ink.DIM)
    fortunes = (each for side in Side for each in _fortunes(side, rolls[side]))
    return Sheet("Dice", (*lost, heading, *faces, *fortunes, row(), row(_EXPLANATION, Ink.DIM)))


def verdict(rolls: Sequence[Roll]) -> Span:
    """How lucky these rolls were, by the normal approximation to the number that pass."""
    if len(rolls) < _ENOUGH_TO_JUDGE:
        return Span("too few to judge", Ink.DIM)
    chances = _chances(rolls)
    excess = sum(roll.passed for roll in rolls) - sum(chances)
    spread = math.sqrt(2 * sum(chance * (1 - chance) for chance in chances))
    as_far = math.erfc(max(0, abs(excess) - 0.5) / spread) if spread else 1
    luck, ink = ("lucky", Ink.GOOD) if excess > 0 else ("unlucky", Ink.BAD)
    if as_far > _USUAL:
        return Span("about as expected")
    if as_far > _UNUSUAL:
        return Span(f"a little {luck}")
    # Half of the games that stray this far do so the other way.
    games = f"1 game in {round(2 / as_far)}" if as_far * _RAREST > 2 else f"under 1 in {_RAREST}"
    return Span(f"{luck}: {games}", ink)


def _rolls(history: History) -> dict[Side | None, dict[str, list[Roll]]]:
    """By side and purpose. A long war has many thousands, so those that are alike share one object."""
    rolls: dict[Side | None, dict[str, list[Roll]]] = defaultdict(lambda: defaultdict(list))
    alike: dict[Roll, Roll] = {}
    for first, end in pairwise([*history.turns, history.last + 1]):
        for event in history.events(range(first, end), rolled_only=True):
            for purpose, roll in history.ruleset.chronicler.throws(event):
                rolls[roll.by][purpose].append(alike.setdefault(roll, roll))
    return rolls


def _faces(side: Side, rolls: Sequence[Roll]) -> Row:
    counts = Counter(face for roll in rolls for face in roll.faces)
    average = f"{sum(counts.elements()) / counts.total():>9.2f}" if rolls else ""
    figures = "".join(f"{counts[face]:>7}" for face in _FACES) + f"{counts.total():>8}{average}"
    return Row((Span(f"{side.noun:<8}", Ink.text_of(side)), Span(figures)))


def _fortunes(side: Side, rolls: dict[str, list[Roll]]) -> Iterator[Row]:
    if rolls:
        yield row()
        yield Row((Span(f"{side.noun:<22}", Ink.text_of(side)), Span("  Rolls    Got  Expected", Ink.DIM)))
    for purpose, made in sorted(rolls.items(), key=lambda each: -len(each[1])):
        figures = f"{len(made):>7}{sum(roll.passed for roll in made):>7}{sum(_chances(made)):>10.1f}"
        yield Row((Span(f"  {purpose:<20}{figures}   "), verdict(made)))


def _chances(rolls: Sequence[Roll]) -> list[float]:
    return [float(roll.throw.chance) for roll in rolls]
