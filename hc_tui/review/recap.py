"""The recap of the enemy's last turn, and its wording."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from attrs import field, frozen

from hc_tui.display.losses import Loss
from hc_tui.display.rows import Ink, Row, Span
from hc_tui.engine.chronicle import Account
from hc_tui.engine.measures import capital, counted, listed
from hc_tui.sides import Side

_Wording = Callable[[Sequence[Loss]], str]


@frozen
class Capture:
    """A place that has changed hands."""

    name: str
    was: Side | None
    now: Side | None


@frozen
class Sequel:
    """What the player's own turn has done to the score so far."""

    losses: tuple[Loss, ...]
    returns: tuple[Loss, ...]
    account: Account


@frozen
class Recap:
    viewer: Side | None
    title: str
    losses: tuple[Loss, ...]
    captures: tuple[Capture, ...]
    before: Account
    after: Account
    returns: tuple[Loss, ...] = ()
    """Earlier losses that were made good."""
    sequel: Sequel | None = field(default=None, eq=False)
    """It squares the recap's score with the header's. The recap is no newer for a change in it."""
    dispersals: tuple[Loss, ...] = ()

    def rows(self) -> list[Row]:
        """In full: every loss by name, under its formation."""
        first, *rest = list(self._by_name("lost", self.losses, _named)) or [(Span("No units lost."),)]
        rest += [(Span(f"Dispersed: {own}.", ink),) for own, ink in self._dispersed()]
        rest += [*self._by_name("got back", self.returns, _named), (*self._ground(), self._score())]
        return [self._line(*first), *map(_spaced, rest), *self._since()]

    def forms(self) -> list[list[Row]]:
        """The same at three lengths, the longest first, for a screen to choose from."""
        rest = (*self._totals("got back", self.returns, _counted), *self._ground(), self._short_score())
        wordings = _by_formation, _counted
        none = () if self.losses else (Span("No units lost."),)
        briefs = ([self._line(*none, *self._totals("lost", self.losses, how), *rest)] for how in wordings)
        return [self.rows(), *briefs]

    @property
    def _sides(self) -> tuple[Side, Side]:
        first = self.viewer or Side.AXIS
        return first, first.enemy

    def _who(self, side: Side) -> str:
        return side.noun if self.viewer is None else "you" if side is self.viewer else "enemy"

    def _ink(self, loser: Side) -> Ink:
        return Ink.of_loss(loser, self.viewer)

    def _line(self, *parts: Span) -> Row:
        return _spaced((Span(f"{self.title}:", Ink.HEADING), *parts))

    def _by_side(self, did: str, losses: Sequence[Loss]) -> Iterator[tuple[Span, list[Loss]]]:
        for side in self._sides:
            if own := [loss for loss in losses if loss.side is side]:
                yield Span(f"{capital(self._who(side))} {did}", self._ink(side if did == "lost" else side.enemy)), own

    def _by_name(self, did: str, losses: Sequence[Loss], worded: _Wording) -> Iterator[tuple[Span, ...]]:
        for opening, own in self._by_side(did, losses):
            points = sum(self.after.worth.get((loss.side, loss.name), 0) for loss in own)
            yield opening, Span(f"{worded(own)}: {counted(points, 'point')}." if points else f"{worded(own)}.")

    def _totals(self, did: str, losses: Sequence[Loss], worded: _Wording) -> Iterator[Span]:
        for opening, own in self._by_side(did, losses):
            yield opening._replace(text=f"{opening.text} {worded(own)}.")

    def _dispersed(self) -> Iterator[tuple[str, Ink]]:
        for side in self._sides:
            if own := [each for each in self.dispersals if each.side is side]:
                yield f"{side.whose(self.viewer)} {_named(own)}", self._ink(side)

    def _since(self) -> Iterator[Row]:
        if since := self.sequel:
            lost, back = self._by_name("lost", since.losses, _names), self._by_name("got back", since.returns, _names)
            now = since.account.progress or ", ".join(f"{self._who(s)} {since.account.points[s]}" for s in self._sides)
            changes = (span for change in (*back, *lost) for span in change)
            yield _spaced((Span("Since then:", Ink.HEADING), *changes, Span(f"Now {now}.")))

    def _ground(self) -> Iterator[Span]:
        for side in self._sides:
            if taken := [each.name for each in self.captures if each.now is side]:
                yield Span(f"{capital(self._who(side))} took {', '.join(taken)}.", self._ink(side.enemy))
            if left := [each.name for each in self.captures if each.was is side and each.now is None]:
                yield Span(f"{capital(self._who(side))} lost hold of {', '.join(left)}.", self._ink(side))

    def _score(self) -> Span:
        before, after = self.before, self.after
        if after.progress:
            return Span(f"{_changed(after.progress, before.progress or after.progress)}.")
        points = (f"{self._who(side)} {_changed(after.points[side], before.points[side])}" for side in self._sides)
        return Span(f"Score: {', '.join(points)}.")

    def _short_score(self) -> Span:
        """The viewer's points come first, as in the header."""
        if self.after.progress:
            return self._score()
        before, after = (self._pair(account) for account in (self.before, self.after))
        now = f", now {self._pair(self.sequel.account)}" if self.sequel else ""
        return Span(f"Score {after}{now}." if before == after else f"Score {before}, then {after}{now}.")

    def _pair(self, account: Account) -> str:
        return "-".join(str(account.points[side]) for side in self._sides)


def _named(losses: Sequence[Loss]) -> str:
    """Under their formation or, where they have none, their place."""
    names: dict[str, list[str]] = {}
    for loss in losses:
        where = f" ({loss.formation})" if loss.formation else f" at {loss.at}" if loss.at else ""
        names.setdefault(where, []).append(loss.name)
    return "; ".join(f"{listed(lost)}{where}" for where, lost in names.items())


def _names(losses: Sequence[Loss]) -> str:
    return listed(loss.name for loss in losses)


def _by_formation(losses: Sequence[Loss]) -> str:
    units = [loss.formation or loss.name for loss in losses if loss.is_unit]
    stores = _names([loss for loss in losses if not loss.is_unit])
    return " and ".join(filter(None, (f"{len(units)} ({listed(units)})" if units else "", stores)))


def _counted(losses: Sequence[Loss]) -> str:
    if units := sum(loss.is_unit for loss in losses):
        return str(units)
    return _names(losses) if len({loss.name for loss in losses}) == 1 else "no whole unit"


def _spaced(parts: Sequence[Span]) -> Row:
    first, *rest = parts
    return Row((first, *(Span(f" {part.text}", part.ink) for part in rest)))


def _changed(now: int | str, was: int | str) -> str:
    """Opening words, and counts, that are the same in both are not said twice."""
    opening = "".join(takewhile(lambda char: not char.isdigit(), str(now)))
    counts, before = str(now).split(", "), str(was).split(", ")
    changed = ", ".join(count for count in before if count not in counts) or str(was)
    return str(now) if now == was else f"{now} (was {changed.removeprefix(opening) or changed})"
