"""The odds of an attack away from any game."""

from collections.abc import Sequence

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.calculator import Term
from hc_tui.engine.options import numbers
from hc_tui.engine.serialization import Plain, read_kinds
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.presenter.facts import odds_rows
from hc_tui.rulesets.desert_leader.rules import odds, overrun
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Site, Unit, Way
from hc_tui.rulesets.desert_leader.rules.events import WAY_RULES
from hc_tui.rulesets.desert_leader.rules.ground import COVER, Board, Piece, Terrain
from hc_tui.rulesets.desert_leader.rules.odds import assess
from hc_tui.rulesets.desert_leader.rules.scenario import Force, Morale, Plan, Scenario, Work
from hc_tui.rulesets.desert_leader.rules.units import OFF_BOARD, Arm, Kind, Role
from hc_tui.sides import Side

_WAYS = {"direct": Way.DIRECT, "indirect": Way.INDIRECT, "overrun": Way.OVERRUN, "assault": Way.ASSAULT}
_GROUNDS = {"open": Terrain.CLEAR, "woods": Terrain.WOODS, "town": Terrain.TOWN}
_WORKS = {"none": None, "position": Work.POSITION, "fort": Work.FORT}
_FARTHEST = 12


class Calculator:
    """It lays the units out on a strip of ground, and asks the rules."""

    def __init__(self, tables: Plain) -> None:
        self._kinds = read_kinds(tables, Kind)
        firers = tuple(name for name, kind in self._kinds.items() if kind.attack and kind.arm is not Arm.AIRCRAFT)
        targets = tuple(name for name, kind in self._kinds.items() if kind.arm not in OFF_BOARD)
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
        target = Unit(
            id="target",
            side=Side.ALLIES,
            kind=self._kinds[victim],
            dispersed=state in ("dispersed", "both"),
            hull_down=is_low,
        )
        firer = Unit(id="firer", side=Side.AXIS, kind=self._kinds[name], at=Cell(int(distance), 0))
        battle = self._strip(_GROUNDS[ground], _WORKS[work], is_low)
        if why := _objection(_WAYS[way], firer, target, battle):
            return [row(why, Ink.WARNING, rule=WAY_RULES[_WAYS[way]])]
        return list(odds_rows(assess(_WAYS[way], [firer] * int(number), [target], battle), [target]))

    def _strip(self, terrain: Terrain, work: Work | None, has_ridge: bool) -> Battle:
        board, force = (
            Board(map=terrain + "." * _FARTHEST, ridges=("0,0 e",) if has_ridge else ()),
            Force(name="-", morale=Morale.A),
        )
        plan = Plan(boards=(Piece(board="strip"),), turns=1, first=Side.AXIS, axis=force, allies=force)
        scenario = Scenario(id="", ruleset="", title="", units=self._kinds, boards={"strip": board}, battle=plan)
        sites = (Site(work, Cell(0, 0), Side.ALLIES),) if work else ()
        return Battle(scenario=scenario, units={}, turns=1, mover=Side.AXIS, sites=sites)


def _objection(way: Way, firer: Unit, target: Unit, battle: Battle) -> str:
    kind = firer.kind
    if way is Way.INDIRECT:
        return "" if kind.is_indirect else "Only mortars and howitzers fire indirectly."
    if way is Way.ASSAULT and not kind.is_foot:
        return "Only infantry on foot assaults."
    if way is Way.OVERRUN:
        if not (kind.is_armoured or kind.role is Role.MOTORCYCLE):
            return "Only armour and motorcycles overrun."
        if battle.ground.terrain[target.at] in COVER or not overrun.is_open(target.at, battle):
            return "There is no overrun of a town, woods or a fort."
    return (
        ""
        if odds.strength(firer, way, firer.at.x, target.kind.is_armoured)
        else "It is out of range, or cannot hurt that."
    )
