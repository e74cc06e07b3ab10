"""A strip of ground on which to try an attack away from any game. The target stands at its western end."""

from collections.abc import Mapping

from hc_tui.engine.errors import allowed
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import odds, overrun
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Site, Unit, Way
from hc_tui.rulesets.desert_leader.rules.ground import COVER, Board, Piece, Terrain
from hc_tui.rulesets.desert_leader.rules.scenario import Force, Morale, Plan, Scenario, Work
from hc_tui.rulesets.desert_leader.rules.units import Kind, Role
from hc_tui.sides import Side

BUTTS = Cell(0, 0)


def strip(
    kinds: Mapping[str, Kind],
    length: int,
    terrain: Terrain = Terrain.CLEAR,
    work: Work | None = None,
    has_ridge: bool = False,
) -> Battle:
    """The terrain, the work and the ridge are those of the target's hex."""
    board = Board(map=terrain + "." * length, ridges=("0,0 e",) if has_ridge else ())
    force = Force(name="-", morale=Morale.A)
    plan = Plan(boards=(Piece(board="strip"),), turns=1, first=Side.AXIS, axis=force, allies=force)
    scenario = Scenario(id="", ruleset="", title="", units=dict(kinds), boards={"strip": board}, battle=plan)
    sites = (Site(work, BUTTS, Side.ALLIES),) if work else ()
    return Battle(scenario=scenario, units={}, turns=1, mover=Side.AXIS, sites=sites)


def firer_at(distance: int, kind: Kind) -> Unit:
    return Unit(id="firer", side=Side.AXIS, kind=kind, at=BUTTS.shifted(distance))


def target_of(kind: Kind, dispersed: bool = False, hull_down: bool = False) -> Unit:
    return Unit(id="target", side=Side.ALLIES, kind=kind, at=BUTTS, dispersed=dispersed, hull_down=hull_down)


def objection(way: Way, firer: Unit, target: Unit, battle: Battle) -> str:
    """Why the rules allow no such attack, if they do not."""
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
        if not allowed(overrun.check_overrun, firer, target, battle.with_units(target)):
            return "It cannot hurt that in an overrun."
    can_hurt = odds.strength(firer, way, firer.at.x, target.kind.is_armoured)
    return "" if can_hurt else "It is out of range, or cannot hurt that."
