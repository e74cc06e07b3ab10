"""The computer's orders on the table. It leaves most targets to the stands themselves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from hc_tui.engine.orders import End, Group, Order
from hc_tui.geometry import grid
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.ai.draft import Draft
from hc_tui.rulesets.afrika_korps.rules.kinds import Arm
from hc_tui.rulesets.afrika_korps.rules.orders import Withdraw
from hc_tui.rulesets.afrika_korps.rules.state.table import Facing, Phase, Stance, Stand, Table, Task, Terrain, Work
from hc_tui.rulesets.afrika_korps.rules.table import aiming, covering_fire, direct_fire, movement, sight, standalone
from hc_tui.rulesets.afrika_korps.rules.table.aiming import Mode
from hc_tui.rulesets.afrika_korps.rules.table.orders import HALT, DetailGroup

_CLOSE_RANGE, _COVERING = 8, 15
"""Inches at which rifles halt, and at which an advance on trenches is covered."""


def next_orders(view: Table) -> tuple[Order, ...]:
    if view.phase is Phase.SET_UP:
        return (End(),)
    if view.phase is Phase.MOVEMENT and _is_beaten(view):
        return (Withdraw(),)
    groups: dict[str, list[Stand]] = defaultdict(list)
    for stand in view.armies[view.mover]:
        groups[stand.group] += [] if stand.is_shaken else [stand]
    choose = _stance if view.phase is Phase.FIRE else _march
    draft = Draft(view)
    for stands in filter(None, groups.values()):
        for order in choose(stands, draft.view):
            draft.give(order)
    return (*draft.orders, End())


def _is_beaten(view: Table) -> bool:
    own = [stand for stand in view.stands.values() if stand.side is view.mover]
    left = sum(stand.kind.worth for stand in own if stand.is_in_play and stand.kind.weapons)
    theirs = sum(foe.kind.worth for foe in view.known_foes(view.mover) if foe.kind.weapons)
    return (
        bool(view.scenario.campaign) and 3 * left < sum(s.kind.worth for s in own if s.kind.weapons) and left < theirs
    )


def _march(stands: Sequence[Stand], view: Table) -> Iterator[Order]:
    middle = Cell(sum(s.at.x for s in stands) // len(stands), sum(s.at.y for s in stands) // len(stands))
    leader = min(stands, key=lambda s: grid.squared(s.at, middle))
    foes = [foe for foe in view.known_foes(view.mover) if foe.men]
    prey = [foe for foe in foes if leader.kind.is_vehicle or not foe.kind.is_armoured or leader.kind.arm is Arm.GUN]
    foe = min(prey, key=lambda foe: grid.squared(foe.at, leader.at), default=None)
    armed = [stand for stand in stands if stand.kind.weapons]
    if not any(stand.men for stand in stands):
        if not leader.goal and leader.at != view.baseline(leader):
            yield Group(leader.id, view.baseline(leader))
    elif goal := _goal(leader, armed, foe, view):
        yield Group(leader.id, goal)
    else:
        yield (DetailGroup(leader.id, HALT) if any(s.goal for s in stands) else _spadework(leader, foes, view))
    if threat := min(foes, key=lambda each: grid.squared(each.at, leader.at), default=None):
        facing = Facing.toward(leader.at, threat.at)
        if any((s.watch or s.facing) is not facing for s in stands):
            yield DetailGroup(leader.id, facing.value)


def _goal(leader: Stand, armed: Sequence[Stand], foe: Stand | None, view: Table) -> Cell | None:
    """None, if it should stay."""
    side, objective = view.mover, view.objective
    is_dug_in = view.work(leader.at) in (Work.TRENCH, Work.BUNKER) or view.terrain(leader.at) == Terrain.HOUSE
    shots = (shot for stand in armed if foe for shot in aiming.shots_at(stand, foe, view))
    bearing = {shot.firer.id for shot in shots if shot.mode is not Mode.SHELL or shot.firer.kind.arm is not Arm.TANK}
    is_engaged = bool(foe and 2 * len(bearing) >= len(armed))
    could_take_it = leader.kind.arm is not Arm.GUN and standalone.holder(view) is not side
    if objective and could_take_it and _is_time_to_go(leader, objective, view):
        return objective
    if side is not view.attacker and (is_dug_in or not leader.kind.is_vehicle or not (foe or objective)):
        return None
    must_storm = foe and leader.kind.arm is Arm.FOOT and direct_fire.in_cover(foe.at, view)
    if is_engaged and foe and (not must_storm or grid.within(leader.at, foe.at, _CLOSE_RANGE)):
        # Small arms do little to trenches, so rifles that have got this far go in.
        return foe.at if must_storm else None
    if not foe:
        return objective or _unsearched(leader, view)
    reach = max((w.ap or w.range or w.he for s in armed for w in view.scenario.arms[s.kind][:1]), default=0)
    if leader.kind.is_vehicle and not foe.kind.is_vehicle:
        reach = min(reach, 14)
    reach = 2 if view.night else reach - 2
    line = grid.line(leader.at, foe.at)
    posts = (at for at in line if grid.within(at, foe.at, max(2, reach)) and sight.is_clear(at, foe.at, view))
    return next(posts, foe.at) if armed else None


def _is_time_to_go(leader: Stand, objective: Cell, view: Table) -> bool:
    rate = max(1, int(leader.kind.country * movement.by_night(leader, view)))
    to_go = grid.distance(leader.at, objective) - standalone.HOLDING_INCHES
    return 0 <= (view.moves - view.move + 2) * rate - to_go < 3 * rate


def _unsearched(leader: Stand, view: Table) -> Cell:
    """Tanks do not outrun the foot by much. Once across, it sweeps along the enemy's zone."""
    zone = view.zone(view.mover.enemy)
    if not zone.holds(leader.at):
        is_wide = zone.width > zone.height * 2
        return (
            Cell((leader.at.x + 2 * zone.centre.x) // 3, zone.centre.y) if is_wide else Cell(zone.centre.x, leader.at.y)
        )
    return leader.goal or Cell(
        zone.left + (leader.at.x + zone.width // 3 - zone.left) % zone.width,
        zone.top + (leader.at.y + 2 - zone.top) % zone.height,
    )


def _spadework(leader: Stand, foes: Sequence[Stand], view: Table) -> Order:
    """A defender digs while nobody is near."""
    is_quiet = view.mover is not view.attacker and not any(grid.within(leader.at, foe.at, 26) for foe in foes)
    return DetailGroup(leader.id, Task.DIG.value if is_quiet else HALT if foes and leader.task else Stance.FREE.value)


def _stance(stands: Sequence[Stand], view: Table) -> Iterator[Order]:
    """Guns and mortars cover an advance on trenches, if they are likely to win the firefight."""
    leader = stands[0]
    if view.mover is not view.attacker or leader.kind.is_vehicle:
        return
    dug_in = [foe for foe in view.known_foes(view.mover) if direct_fire.in_cover(foe.at, view)]
    stormers = [s for s in view.armies[view.mover] if s.goal and s.kind.arm is Arm.FOOT]
    is_needed = not leader.goal and any(grid.within(s.at, foe.at, _COVERING) for s in stormers for foe in dug_in)
    if is_needed:
        trial = view.with_stands(
            evolve(s, stance=Stance.COVER) for s in view.armies[view.mover] if not (s.goal or s.kind.is_vehicle)
        )
        ours, theirs = (sum(covering_fire.weight(side)) for side in covering_fire.firefight(trial))
        is_needed = 4 * ours > 5 * theirs
    yield DetailGroup(leader.id, (Stance.COVER if is_needed else Stance.FREE).value)
