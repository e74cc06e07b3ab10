"""Traits, each of which bends a rule for some of a formation's bases.

A base with any has a `Trained` kind, whose figures are already bent. So whatever reads a kind allows for them.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Any

from attrs import asdict, frozen

from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name, Paragraph
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.high_command.rules.units import LONGEST_MOVE, LONGEST_RANGE, Arm, Kind

MOST_ON_A_BASE = 24
"""On one base, with those that it has been lent."""
BEST_SCORE, WORST_HIT = 2, 6
"""No trait makes a throw certain, or a hit impossible."""
_JOINT = "+"
Arms = Annotated[tuple[Arm, ...], at_most(len(Arm))]
Inches = Annotated[int, within(-LONGEST_MOVE, LONGEST_MOVE)]
Pips = Annotated[int, within(-4, 4)]


class Knack(StrEnum):
    PICKS_TARGETS = "picks-targets"
    FIRES_OVER = "fires-over"
    """It needs no line of sight."""
    SHARES_SPOTTING = "shares-spotting"
    """It fires at what any division has spotted."""
    FIRES_FIRST = "fires-first"
    """It has Dug-in fire without a trench."""
    STORMS = "storms"
    """Its targets gain nothing from ground or trenches."""
    DIGS = "digs"
    HIDES = "hides"
    """It is as hard to spot as if it were in cover."""
    DEPUTY = "deputy"
    """Its recovery as an HQ does not use the army's replacement."""


class When(StrEnum):
    """When a trait's `save` counts."""

    ALWAYS = "always"
    SHELTERED = "sheltered"
    """In cover, a wadi or a trench."""
    SHELLED = "shelled"
    """Against Artillery and aircraft."""


@frozen(kw_only=True, cache_hash=True)
class Trait:
    id: Id
    name: Name
    story: Paragraph = ""
    earned: bool = True
    """A division may be promoted to it. The others are lent for a time."""
    worth: Annotated[int, within(-100, 300)] = 15
    """The staff's estimate of what it adds to each base that has it, in hundredths."""
    arms: Arms = ()
    """Those that it is for. With none it is for all."""
    move: Inches = 0
    range: Inches = 0
    spot: Inches = 0
    radius: Inches = 0
    hit: Pips = 0
    against: Arms = ()
    """The targets for which `hit` counts. With none it always does."""
    save: Pips = 0
    when: When = When.ALWAYS
    evades: Pips = 0
    """Taken from throws to hit it."""
    mines: Pips = 0
    """Added to its throws to cross mines and to clear them."""
    pierces: Arms = ()
    returns: Annotated[int, within(0, 6)] = 0
    """The score on which one such base comes back from the box each turn, besides the army's replacement."""
    knacks: Annotated[tuple[Knack, ...], at_most(len(Knack))] = ()

    def is_for(self, kind: Kind) -> bool:
        return not kind.is_supply and (not self.arms or kind.arm in self.arms)


@frozen(kw_only=True, cache_hash=True)
class Trained(Kind):
    printed: Kind
    traits: tuple[Trait, ...]
    knacks: frozenset[Knack]


def printed(kind: Kind) -> Kind:
    return kind.printed if isinstance(kind, Trained) else kind


def traits_of(kind: Kind | None) -> tuple[Trait, ...]:
    return kind.traits if isinstance(kind, Trained) else ()


def has(kind: Kind | None, knack: Knack) -> bool:
    return isinstance(kind, Trained) and knack in kind.knacks


def picks_targets(kind: Kind) -> bool:
    return kind.arm is Arm.ARTILLERY or has(kind, Knack.PICKS_TARGETS)


def fires_over(kind: Kind) -> bool:
    return kind.arm is Arm.ARTILLERY or has(kind, Knack.FIRES_OVER)


def trained(kind: Kind, traits: Iterable[Trait]) -> Kind:
    """Its printed kind, with just those of these traits that are for it."""
    kind = printed(kind)
    own = tuple(dict.fromkeys(trait for trait in traits if trait.is_for(kind)))[:MOST_ON_A_BASE]
    return _trained(kind, own) if own else kind


def bent(throw: Throw, pips: Iterable[tuple[Trait, int]], worst: int) -> Throw:
    """Made easier by so many pips for each trait, which is named as the rule. The limits are on their sum."""
    score, best = throw.needs, min(BEST_SCORE, throw.needs)
    for trait, easier in pips:
        score -= easier
        throw = throw.instead(max(best, min(score, worst)), because=trait.id)
    return throw


class Kinds(dict[str, Kind]):
    """A scenario's kinds by id, and any that can be trained from them."""

    def __init__(self, units: Mapping[str, Kind], traits: Mapping[str, Trait]) -> None:
        super().__init__(units)
        self._units, self._traits = units, traits

    def __missing__(self, key: str) -> Kind:
        kind, *traits = key.split(_JOINT, MOST_ON_A_BASE)
        return trained(self._units[kind], (self._traits[trait] for trait in traits))


@lru_cache(maxsize=1024)
def _trained(kind: Kind, traits: tuple[Trait, ...]) -> Trained:
    def figure(name: str, most: int) -> int:
        bends: int = sum(getattr(trait, name) for trait in (kind, *traits))
        return max(0, min(bends, most))

    figures: dict[str, Any] = {
        "id": _JOINT.join((kind.id, *(trait.id for trait in traits))),
        "move": figure("move", LONGEST_MOVE),
        "range": figure("range", LONGEST_RANGE),
        "spot": figure("spot", LONGEST_RANGE),
    }
    knacks = frozenset(knack for trait in traits for knack in trait.knacks)
    return Trained(**asdict(kind, recurse=False) | figures, printed=kind, traits=traits, knacks=knacks)
