"""How far each hex is from a goal, in movement factors."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from hc_tui.geometry.grid import Cell
from hc_tui.geometry.search import cheapest_first
from hc_tui.rulesets.desert_leader.rules import routes
from hc_tui.rulesets.desert_leader.rules.battle import MINEFIELDS, Battle, Unit
from hc_tui.rulesets.desert_leader.rules.ground import Ground
from hc_tui.rulesets.desert_leader.rules.routes import Gait
from hc_tui.rulesets.desert_leader.rules.scenario import Work
from hc_tui.rulesets.desert_leader.rules.units import Role

FAR = 999
_MINE_TOLL, _BLOCK_TOLL = 9, 8


def travel(unit: Unit, goals: Iterable[Cell], view: Battle) -> dict[Cell, int]:
    """Mines count as a long way round, except to a flail."""
    return _field(Gait.of(unit), view.ground, _works(unit, view), tuple(sorted(goals)))


def _works(unit: Unit, view: Battle) -> tuple[tuple[Cell, Work], ...]:
    return tuple((s.at, s.work) for s in view.sites if s.work not in MINEFIELDS or unit.kind.role is not Role.FLAIL)


@lru_cache(maxsize=64)
def _field(
    gait: Gait, ground: Ground, works: tuple[tuple[Cell, Work], ...], goals: tuple[Cell, ...]
) -> dict[Cell, int]:
    inward = _inward(gait, ground, works)

    def onward(at: Cell, cost: int) -> Iterator[tuple[Cell, int]]:
        return ((start, cost + toll) for start, toll in inward.get(at, ()))

    return dict(cheapest_first(((goal, 0) for goal in goals), onward))


@lru_cache(maxsize=16)
def _inward(gait: Gait, ground: Ground, works: tuple[tuple[Cell, Work], ...]) -> dict[Cell, list[tuple[Cell, int]]]:
    """The steps that lead into each hex."""
    mined, inward = {at for at, work in works if work in MINEFIELDS}, defaultdict(list)
    for at, onward in routes.steps_over(gait, ground, works).items():
        for to, cost, paved in onward if at in ground.land else ():
            toll = 1 if paved or gait.walks else min(cost, _BLOCK_TOLL)
            if to in mined:
                toll += 2 if gait.walks else _MINE_TOLL
            inward[to].append((at, toll))
    return inward
