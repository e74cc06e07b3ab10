"""The odds of an attack away from any game."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.calculator import Term
from hc_tui.engine.options import numbers
from hc_tui.engine.serialization import Plain, read_kinds
from hc_tui.rulesets.desert_leader.presenter import firing_range
from hc_tui.rulesets.desert_leader.presenter.armoury import DesertLeaderArmoury
from hc_tui.rulesets.desert_leader.presenter.facts import odds_rows
from hc_tui.rulesets.desert_leader.rules.battle import Way
from hc_tui.rulesets.desert_leader.rules.events import WAY_RULES
from hc_tui.rulesets.desert_leader.rules.ground import Terrain
from hc_tui.rulesets.desert_leader.rules.odds import assess
from hc_tui.rulesets.desert_leader.rules.scenario import Work
from hc_tui.rulesets.desert_leader.rules.units import OFF_BOARD, Arm, Kind

_WAYS = {"direct": Way.DIRECT, "indirect": Way.INDIRECT, "overrun": Way.OVERRUN, "assault": Way.ASSAULT}
_GROUNDS = {"open": Terrain.CLEAR, "woods": Terrain.WOODS, "town": Terrain.TOWN}
_WORKS = {"none": None, "position": Work.POSITION, "fort": Work.FORT}
_FARTHEST = 12


class Calculator(DesertLeaderArmoury):
    """It lays the units out on a strip of ground, and asks the rules."""

    def __init__(self, tables: Plain) -> None:
        super().__init__(read_kinds(tables, Kind))
        firers = tuple(name for name, kind in self.kinds.items() if kind.attack and kind.arm is not Arm.AIRCRAFT)
        targets = tuple(name for name, kind in self.kinds.items() if kind.arm not in OFF_BOARD)
        self.terms = (
            Term("Firer", firers, firers.index("pz3j")),
            Term("How many", numbers(1, 8), 1),
            Term("Attack", tuple(_WAYS)),
            Term("Range", numbers(1, _FARTHEST), 1),
            Term("Target", targets, targets.index("grant")),
            Term("Ground", tuple(_GROUNDS)),
            Term("Works", tuple(_WORKS)),
            Term("State", ("ready", "hull-down", "dispersed", "both")),
        )

    def result(self, chosen: Sequence[str]) -> Sequence[Row]:
        name, number, way, distance, victim, ground, work, state = chosen
        is_low = state in ("hull-down", "both")
        target = firing_range.target_of(self.kinds[victim], state in ("dispersed", "both"), is_low)
        firer = firing_range.firer_at(int(distance), self.kinds[name])
        battle = firing_range.strip(self.kinds, _FARTHEST, _GROUNDS[ground], _WORKS[work], is_low)
        if why := firing_range.objection(_WAYS[way], firer, target, battle):
            return [row(why, Ink.WARNING, rule=WAY_RULES[_WAYS[way]])]
        return list(odds_rows(assess(_WAYS[way], [firer] * int(number), [target], battle), [target]))
