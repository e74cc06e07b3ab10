"""Carrying out a standing order each turn, and noticing when it should stop."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import evolve

from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.orders import Clear, Exit, Order
from hc_tui.geometry.grid import Cell, line, squared, within
from hc_tui.rulesets.high_command.ai import exits, tasks
from hc_tui.rulesets.high_command.ai.doctrine import VETERAN, Doctrine
from hc_tui.rulesets.high_command.ai.paths import mined
from hc_tui.rulesets.high_command.rules import fire, goals, mines, movement, umpire
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.notes import Assignment, Intent, Standing
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.remarks import Halt
from hc_tui.rulesets.high_command.rules.spotting import spots
from hc_tui.rulesets.high_command.rules.table import BASE_WIDTH
from hc_tui.rulesets.high_command.rules.units import Arm
from hc_tui.rulesets.high_command.staff import ranks
from hc_tui.rulesets.high_command.staff.intents import Moves, bent

_AS_NEAR_AS_IT_CAN = 6
_ENGAGED = 14
"""Inches from its quarry at which a division breaks ranks to fight."""
_ATTACK_CAUTION = 0.15
"""An order to attack is obeyed, whatever the staff thinks of it."""
_UNDER_ORDERS = evolve(VETERAN, hq_care=8)
"""But the HQ keeps behind. Whether to use it as a shield is for the player to say."""
_BEHIND_ENGINEERS = 4
_BY_THE_EXIT = 3


def carry_out(division_id: str, standing: Standing, intent: Intent, battle: Battle) -> Moves:
    """This turn's moves for the bases that have not had one."""
    if not (division := battle.division(division_id)):
        return (), battle
    may_leave = standing.mission is Assignment.STAFF or _is_bound_for_the_exit(standing, battle)
    if may_leave and (leaver := exits.leaver(division, battle)):
        return (Exit(leaver.id),), None
    return bent(intent, division_id, partial(_plan, division_id, standing), battle)


def _plan(division_id: str, standing: Standing, battle: Battle) -> Moves:
    match standing:
        case Standing(Assignment.ADVANCE, Cell() as goal):
            return ranks.advance(division_id, goal, battle)
        case Standing(Assignment.FALL_BACK, Cell() as goal):
            enemy_way = -battle.army(battle.mover).edge.outward
            return ranks.advance(division_id, goal, battle, facing=(enemy_way, 0))
        case Standing(Assignment.BREACH, Cell() as site):
            return _breach(division_id, site, battle)
        case Standing(Assignment.ATTACK):
            return _attack(division_id, standing.target, battle)
        case Standing(Assignment.STAFF):
            return _by_the_staff(division_id, battle, VETERAN)
    return (), battle


def halt(division_id: str, standing: Standing, intent: Intent, battle: Battle) -> Halt | None:
    """Why an order should stop as a movement phase opens, if it should."""
    division = battle.division(division_id)
    if standing.mission in (Assignment.HOLD, Assignment.STAFF):
        return None
    if _hq_hit(division) and not standing.hq_hit:
        return Halt.HQ_HIT
    if done := _done(division, standing, battle):
        return done
    # An attack expects to meet the enemy, and not only the division that it was sent against.
    is_news = any(enemy.division not in standing.met for enemy in _in_sight(division, battle))
    if is_news and standing.mission is not Assignment.ATTACK:
        return Halt.CONTACT
    if carry_out(division_id, standing, intent, battle)[0]:
        return None
    if _is_bound_for_the_exit(standing, battle) and any(_is_by_the_exit(base.at, battle) for base in division):
        return None
    if standing.goal is None:
        return None if any(fire.targets(base, battle) for base in division) else Halt.BLOCKED
    near = within(ranks.anchor(division), standing.goal, _AS_NEAR_AS_IT_CAN)
    return Halt.ARRIVED if near and standing.mission is not Assignment.BREACH else Halt.BLOCKED


def renewed(division_id: str, standing: Standing, battle: Battle) -> Standing:
    """The order for another turn. Each enemy is news only once, but each hit on the HQ is."""
    division = battle.division(division_id)
    met = dict.fromkeys((*standing.met, *(enemy.division for enemy in _in_sight(division, battle))))
    return evolve(standing, met=tuple(met), hq_hit=_hq_hit(division))


def target_name(standing: Standing, battle: Battle) -> str:
    target = battle.formations.get(standing.target) or battle.bases.get(standing.target)
    return target.name if target else ""


def _done(division: Sequence[Base], standing: Standing, battle: Battle) -> Halt | None:
    match standing:
        case Standing(Assignment.ATTACK):
            return None if _quarry(standing.target, battle) else Halt.QUARRY_GONE
        case Standing(Assignment.BREACH, Cell() as site):
            return Halt.BREACHED if any(gap.area.holds(site) for gap in battle.gaps) else None
        case Standing(goal=Cell() as goal) if ranks.has_reached(goal, division, battle):
            return None if _is_bound_for_the_exit(standing, battle) else Halt.ARRIVED
    return None


def _is_bound_for_the_exit(standing: Standing, battle: Battle) -> bool:
    """Such a division leaves by it, and waits there if it may not yet."""
    is_marching = standing.mission in (Assignment.ADVANCE, Assignment.FALL_BACK)
    return is_marching and standing.goal is not None and _is_by_the_exit(standing.goal, battle)


def _is_by_the_exit(at: Cell, battle: Battle) -> bool:
    edge = goals.way_out(battle.mover, battle)
    return edge is not None and any(within(at, way, _BY_THE_EXIT) for way in exits.exit_cells(edge, battle))


def _attack(division_id: str, target: str, battle: Battle) -> Moves:
    here = ranks.anchor(battle.division(division_id))
    nearest = min(_quarry(target, battle), key=lambda enemy: squared(here, enemy.at), default=None)
    if nearest is None:
        return (), battle
    walled_off = not mined(battle.mover, battle).isdisjoint(line(here, nearest.at))
    if walled_off or not within(here, nearest.at, _ENGAGED):
        return ranks.advance(division_id, nearest.at, battle)
    assault = evolve(tasks.attack(nearest, _ATTACK_CAUTION, battle, VETERAN), risks_mines=False)
    hqs = (base.id for base in battle.division(division_id) if base.kind.is_hq)
    following = dict.fromkeys(hqs, evolve(assault, pull=assault.pull / 4, caution=1))
    return _by_the_staff(division_id, battle, _UNDER_ORDERS, tasks.Tasking(assault, following))


def _by_the_staff(division_id: str, battle: Battle, doctrine: Doctrine, tasking: tasks.Tasking | None = None) -> Moves:
    from hc_tui.rulesets.high_command.ai.manoeuvre import move_division

    return move_division(battle, division_id, doctrine, tasking)


def _breach(division_id: str, site: Cell, battle: Battle) -> Moves:
    """One infantry base goes up to the mines and works on them, and the rest close up behind it."""
    division = battle.division(division_id)
    try:
        stand = working_place(site, division, battle)
    except Refusal:
        return (), battle
    travel = ranks.way_to(stand, division, battle)
    engineer = min((base for base in division if base.kind.arm is Arm.INFANTRY), key=lambda base: travel[base.at])
    if engineer.at == stand and allowed(mines.gap_site, engineer.id, battle):
        return (Clear(engineer.id),), None
    given: list[Order] = []
    free = allowed(movement.mover_named, engineer.id, battle)
    if (
        free
        and within(engineer.at, stand, engineer.kind.move)
        and (move := ranks.step(engineer, stand, travel, battle))
    ):
        battle = umpire.foresee(battle, move)
        given.append(move)
    back = (stand.x > site.x) - (stand.x < site.x) if stand.y == site.y else 0
    behind = stand.shifted(back * _BEHIND_ENGINEERS // 2, stand.y - site.y)
    moves, battle = ranks.advance(division_id, behind, battle)
    return [*given, *moves], battle


def working_place(site: Cell, division: Sequence[Base], battle: Battle) -> Cell:
    """Where a base of this division would stand to clear a lane through `site`, or a Refusal."""
    side = division[0].side
    field = next((field.area for field in battle.minefields if field.side is not side and field.area.holds(site)), None)
    if field is None or any(gap.area.holds(site) for gap in battle.gaps):
        raise Refusal("Point at enemy mines that have not been cleared.", Rule.GAPS)
    if not any(base.kind.arm is Arm.INFANTRY for base in division):
        raise Refusal("Only infantry can clear a gap, and this formation has none.", Rule.GAPS)
    column = min(site.x, field.right - 1)
    sides = (
        *(Cell(x, site.y) for x in (field.left - BASE_WIDTH, field.right + 1)),
        *(Cell(column, y) for y in (field.top - 1, field.bottom + 1)),
    )
    stands = [at for at in sides if at in battle.table.standing_room and mines.lane_from(at, field)]
    if not stands:
        raise Refusal("There is no room to work on the mines there.", Rule.GAPS)
    return min(stands, key=lambda at: squared(at, ranks.anchor(division)))


def _quarry(target: str, battle: Battle) -> list[Base]:
    return [base for base in battle.on_table(battle.mover.enemy) if target in (base.division, base.id)]


def _in_sight(division: Sequence[Base], battle: Battle) -> Iterator[Base]:
    """The enemy troops that it has spotted."""
    enemies = battle.troops(division[0].side.enemy)
    return (enemy for enemy in enemies if any(spots(spotter, enemy, battle) for spotter in division))


def _hq_hit(division: Sequence[Base]) -> bool:
    return any(base.is_dispersed_hq for base in division)
