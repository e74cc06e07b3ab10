"""The forecast of an exchange of fire, where a unit makes one attack and may suffer one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.measures import percent


def exchange_rows(shots: Sequence[tuple[Fraction, str]], reply: Fraction, harm: str, rule: str) -> Iterator[Row]:
    """`shots` has the chance against each target by name, and `harm` is what that is a chance of, such as "hit"."""
    if not (shots or reply):
        return
    yield row(f"To {harm} from here:", Ink.DIM, rule=rule)
    if shots:
        chance, name = max(shots)
        yield row(f"You, on {name}", Ink.GOOD, percent(chance), rule)
    yield row("He, in reply", Ink.BAD if reply else Ink.DIM, percent(reply), rule)
