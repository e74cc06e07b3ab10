"""How a battle is going: who is winning, how much of the day is left, and how strong a formation still is."""

from attrs import frozen

from hc_tui.display.rows import Ink, Span
from hc_tui.sides import Side, leader


@frozen
class Prospect:
    """The result if the battle ended now, against what is needed."""

    text: str
    brief: str
    """The same, for a narrow window."""
    ink: Ink = Ink.HEADING


def by_lead(margin: int, needed: int, viewer: Side | None) -> Prospect:
    """For a battle that is won by a lead of `needed`. The margin is the Axis lead."""
    ahead, lead = leader(margin), abs(margin)
    if ahead is None:
        return Prospect(f"Level: a lead of {needed} wins", f"Level, need {needed}")
    if viewer is None:
        who, brief, result = f"{ahead.noun} lead", f"{ahead.noun} +{lead}, need {needed}", "victory"
    elif ahead is viewer:
        who, brief, result = "You lead", f"Ahead {lead}, need {needed}", "victory"
    else:
        who, brief, result = "You trail", f"Behind {lead}, lose at {needed}", "defeat"
    if lead < needed:
        return Prospect(f"{who} by {lead}: a draw, {needed - lead} short of {result}", brief)
    return Prospect(f"{who} by {lead}: a {result}, as a lead of {needed} wins", brief, Ink.of_loss(ahead.enemy, viewer))


def by_count(count: str, winner: Side | None, viewer: Side | None, brief: str = "") -> Prospect:
    """For a battle that is won by reaching a number. `count` is such as "Axis hold 1 of 2"."""
    if winner is None:
        return Prospect(f"A draw as it stands: {count}", f"Drawn: {brief or count}")
    if viewer is None:
        result, state = f"{winner.adjective} victory", f"{winner.noun} ahead"
    else:
        result, state = ("A victory", "Winning") if winner is viewer else ("A defeat", "Losing")
    return Prospect(f"{result} as it stands: {count}", f"{state}: {brief or count}", Ink.of_loss(winner.enemy, viewer))


@frozen
class Day:
    turn: int
    last: int
    earliest: int = 0
    """The first turn that may prove to be the last, if dusk is rolled for."""

    def bar(self, most: int) -> tuple[Span, ...]:
        """`#` for the turns so far, `-` for those that are sure to come, and `?` for those that dusk may take."""
        width = min(most, self.last)
        gone, sure = (
            -(-width * min(turns, self.last) // self.last)
            for turns in (self.turn, max(self.turn, self.earliest or self.last))
        )
        return Span("#" * gone, Ink.KEY), Span("-" * (sure - gone)), Span("?" * (width - sure), Ink.WARNING)


@frozen
class Strength:
    fit: int
    shaken: int = 0
    """Out of action, but able to come back."""
    lost: int = 0

    @property
    def total(self) -> int:
        return self.fit + self.shaken + self.lost

    def __add__(self, other: "Strength") -> "Strength":
        return Strength(self.fit + other.fit, self.shaken + other.shaken, self.lost + other.lost)

    def bar(self, most: int, ink: Ink) -> tuple[Span, ...]:
        """`|` for the fit, `:` for the shaken and `.` for the lost. Scaled down, each that there is still shows."""
        parts = [self.fit, self.shaken, self.lost]
        if self.total > most:
            parts = [max(1, part * most // self.total) if part else 0 for part in parts]
            parts[parts.index(max(parts))] += most - sum(parts)
        fit, shaken, lost = parts
        return Span("|" * fit, ink), Span(":" * shaken, Ink.WARNING), Span("." * lost, Ink.BAD)
