"""The order of battle: what is printed on each counter, and the establishment behind it."""

import re
from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cached_property
from itertools import cycle, islice
from typing import Annotated, Self

from attrs import field, frozen

from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name
from hc_tui.rulesets.afrika_korps.rules.dates import Month
from hc_tui.rulesets.afrika_korps.rules.items import Items, of_stands, points_of
from hc_tui.rulesets.afrika_korps.rules.kinds import Kind, Nation

SUPPLY = "supply"


class Branch(StrEnum):
    ARMOUR = auto()
    RECCE = auto()
    INFANTRY = auto()
    LEADER = auto()
    SUPPLY = auto()


def _factors(text: str) -> str:
    if not re.fullmatch(r"[0-9]-[0-9]-1?[0-9]", text.strip()):
        raise ValueError('This must be attack, defence and move, such as "2-3-4"')
    return text.strip()


@frozen(kw_only=True)
class Establishment:
    branch: Branch
    stands: Annotated[tuple[Id, ...], at_most(20)] = ()
    """They are taken in turn, over and over."""
    each: Annotated[int, within(0, 20)] = 0
    """Stands for each defence factor."""
    hq: Id | None = None


@frozen(kw_only=True)
class Listing:
    """A line of the order of battle. With neither `at` nor `arrives`, only an event brings it into play."""

    name: Name
    nation: Nation
    factors: Annotated[str, _factors]
    establishment: Id
    swap: Annotated[dict[Id, Id], at_most(4)] = field(factory=dict)
    """One stand of each key is exchanged for one of its value."""
    elite: bool = False
    """Bersaglieri and paratroops."""
    blackshirts: bool = False
    """They hold out without supply like the elite, but have the morale of other Italians."""
    at: Id | None = None
    arrives: Month | None = None
    paratroops: bool = False
    corps: bool = False
    """It counts as two in a fortress, and aboard ship."""
    ships_from: Month | None = None
    """If that is not six turns before it arrives."""
    landed: bool = False
    """It needs no ships."""


@frozen(kw_only=True, eq=False)
class Formation:
    """A listing, worked out."""

    id: str
    name: str
    nation: Nation | None = None
    branch: Branch
    attack: int = 0
    defence: int = 0
    move: int
    elite: bool = False
    blackshirts: bool = False
    paratroops: bool = False
    bulk: int = 1
    stands: tuple[Kind, ...] = ()

    @classmethod
    def of(cls, key: str, listing: Listing, establishment: Establishment, kinds: Mapping[str, Kind]) -> Self:
        attack, defence, move = map(int, listing.factors.split("-"))
        names = [*filter(None, [establishment.hq]), *islice(cycle(establishment.stands), establishment.each * defence)]
        for old, new in listing.swap.items():
            if old in names:
                names[names.index(old)] = new
        return cls(
            id=key,
            name=listing.name,
            nation=listing.nation,
            branch=establishment.branch,
            attack=attack,
            defence=defence,
            move=move,
            elite=listing.elite,
            blackshirts=listing.blackshirts,
            paratroops=listing.paratroops,
            bulk=1 + listing.corps,
            stands=tuple(kinds[name] for name in names),
        )

    @cached_property
    def fights(self) -> bool:
        return self.branch not in (Branch.LEADER, Branch.SUPPLY)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return {kind.id: kind for kind in self.stands}

    @cached_property
    def establishment(self) -> Items:
        return of_stands((kind, kind.men) for kind in self.stands)

    @cached_property
    def points(self) -> int:
        return points_of(self.establishment, self.kinds)

    @property
    def is_shaky(self) -> bool:
        return self.nation is Nation.ITALIAN and not self.elite

    @property
    def is_brittle(self) -> bool:
        """Italians who surrender if they are attacked without supply."""
        return self.is_shaky and not self.blackshirts and self.branch is not Branch.ARMOUR


SUPPLY_COUNTER = Formation(id=SUPPLY, name="Supply", branch=Branch.SUPPLY, move=10)
