"""The weights by which the staff chooses. A score of 100 is one victory point."""

from functools import cache

from hc_tui.engine.values import frozen
from hc_tui.rulesets.western_desert.units import Kind

CERTAIN = 36
"""Chances are counted in throws of two dice."""


@frozen(kw_only=True, slots=True)
class Doctrine:
    pull: int = 21
    """For each hex nearer to its goal."""
    objective: int = 330
    garrison: int = 150
    """For standing on an objective that is already its own."""
    caution: int = 70
    """The percentage of the danger that is heeded. The enemy has too few points to shoot at everyone."""
    threat: int = 25
    """The percentage of a shot that is counted if it cannot be taken until the next phase."""
    cohesion: int = 18
    """For ending beside an HQ, so as to move with it next time."""
    cover: int = 45
    reserve: int = 70
    """For each unit brought on."""
    combines: bool = True
    """Whether it joins firers in one attack, and calls for aircraft."""


VETERAN = Doctrine()
RECRUIT = Doctrine(pull=26, cohesion=30, caution=10, threat=20, cover=0, garrison=40, combines=False)


@cache
def worth(kind: Kind) -> int:
    """Its victory point, and what it might yet do."""
    return 130 + 12 * min(kind.range, 5) + 18 * (kind.defence - 7) + 25 * kind.turret


def kills(needs: int) -> int:
    return _KILLS[max(3, min(needs, 12))]


_KILLS = {needs: sum(6 - abs(score - 7) for score in range(needs, 13)) for needs in range(3, 13)}
