"""Takes an order on the table. Until a phase ends, an order only tells stands what they are to do."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import evolve

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice, ScriptedDice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.events import Event
from hc_tui.engine.orders import End, Fire, Group, Move, Order, Volley
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.afrika_korps.rules.kinds import Arm
from hc_tui.rulesets.afrika_korps.rules.orders import Detail, DetailGroup, Engage, Withdraw
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.state.table import Facing, Phase, Stance, Stand, Table, Task, Work
from hc_tui.rulesets.afrika_korps.rules.table import (
    aiming,
    artillery,
    direct_fire,
    formation,
    harm,
    sequence,
    transport,
    works,
)
from hc_tui.rulesets.afrika_korps.rules.table.aiming import Mode, Shot
from hc_tui.rulesets.afrika_korps.rules.table.events import KILLED
from hc_tui.rulesets.afrika_korps.rules.table.mutable_table import Pad

HALT = "halt"
TASKS = (*Task, HALT, *Stance, *Facing)
_PLANS = (Detail, DetailGroup, End)
_DUE: dict[Phase, tuple[type[Order], ...]] = {
    Phase.SET_UP: (Move, Group, *_PLANS),
    Phase.MOVEMENT: (Move, Group, Withdraw, *_PLANS),
    Phase.FIRE: (Fire, Engage, Volley, *_PLANS),
}


def due(table: Table) -> tuple[type[Order], ...]:
    return _DUE[table.phase]


def own(name: str, table: Table) -> Stand:
    stand = table.stands.get(name)
    if not (stand and stand.side is table.mover and stand.on_table):
        raise Refusal("Name one of your own stands that is on the table.", Rule.ORDERS)
    return stand


def mover(name: str, table: Table) -> Stand:
    stand = own(name, table)
    if stand.is_shaken:
        raise Refusal("It has lost its nerve, and must rally first.", Rule.CONTACT_MORALE)
    return stand


def foe(name: str, table: Table) -> Stand:
    stand = table.stands.get(name)
    if not (stand and stand.side is not table.mover and stand.on_table and stand.spotted):
        raise Refusal("Name an enemy stand that has been discovered.", Rule.DISCOVERY)
    return stand


def places(table: Table) -> Area:
    return table.zone(table.mover) if table.phase is Phase.SET_UP else table.area


def check(order: Order, table: Table) -> None:
    match order:
        case Move() | Group():
            mover(order.unit, table)
            if not places(table).holds(order.to):
                raise Refusal(
                    "That is outside your zone." if table.area.holds(order.to) else "That is off the table.", Rule.TABLE
                )
        case Fire() | Engage() | Volley():
            firers(order, table)
        case Detail() | DetailGroup():
            detailed(order, table)
        case Withdraw() if not table.scenario.campaign:
            raise Refusal("Only a campaign has anywhere to withdraw to.", Rule.TABLE)


def planned(table: Table, order: Order) -> Table:
    match order:
        case Move() | Group():
            leader = table.stands[order.unit]
            party = (
                [leader] if isinstance(order, Move) else [each for each in table.group(leader) if not each.is_shaken]
            )
            return table.with_stands(_sent(party, leader, order.to, table))
        case Fire() | Engage() | Volley():
            return table.with_stands(evolve(stand, target=order.target) for stand in firers(order, table))
        case Detail() | DetailGroup():
            return table.with_stands(detailed(order, table))
    return table


def firers(order: Fire | Engage | Volley, table: Table) -> list[Stand]:
    """Those of the stands named that could shoot at the target."""
    if isinstance(order, Volley):
        stands = table.armies[table.mover]
    else:
        stands = table.group(own(order.unit, table)) if isinstance(order, Engage) else [own(order.unit, table)]
    target = foe(order.target, table)
    if able := [stand for stand in stands if aiming.can_fire(stand, table) and aiming.shots_at(stand, target, table)]:
        return able
    if aiming.in_melee(target, table):
        raise Refusal("Nobody fires into a melee.", Rule.MELEE)
    if not any(aiming.can_fire(stand, table) for stand in stands):
        raise Refusal("It is unarmed, at work, pinned, shaken or in a melee.", Rule.FIRE)
    raise Refusal("That is out of range or of sight, or proof against the weapon.", Rule.FIRE)


def detailed(order: Detail | DetailGroup, table: Table) -> list[Stand]:
    """A group's order goes to those of its stands that can obey it."""
    leader = own(order.unit, table)
    stands = [leader] if isinstance(order, Detail) else table.group(leader)
    changed = [told for stand in stands if not stand.is_shaken and (told := _told(stand, order.task, table)) != stand]
    if not changed:
        raise Refusal("It cannot do that here, or is doing it already.", Rule.ORDERS)
    return changed


def preview(table: Table, order: Order) -> Preview:
    if not isinstance(order, Fire):
        return Preview()
    return odds(aiming.shots_at(table.stands[order.unit], table.stands[order.target], table)[0], table)


def odds(shot: Shot, table: Table) -> Preview:
    """For a shell, the chance is that of its falling on the target."""
    sure = harm.IN_THE_DARK.chance if direct_fire.is_halved(shot, table) else 1
    if shot.mode is Mode.SHOT:
        throw = harm.shot_throw(shot.firer.kind, shot.target, shot.firer.at)
        return Preview({KILLED: throw}, {KILLED: throw.chance * sure}, deferred=True)
    if shot.mode in (Mode.SHELL, Mode.INDIRECT):
        throw = Throw.needing(artillery.ON_TARGET, Rule.ARTILLERY)
        return Preview({"on-target": throw}, {"on-target": throw.chance * sure}, deferred=True)
    men = (aiming.exposed(shot.target, table) or shot.target).men
    lost = [min(men, direct_fire.casualties(die, shot, table)) for die in range(1, 7)]
    return Preview(
        chances={f"lost-{number}": Fraction(lost.count(number), 6) for number in sorted(set(lost))}, deferred=True
    )


def rule_on(table: Table, order: Order, dice: Dice) -> tuple[Table, tuple[Event, ...]]:
    if not isinstance(order, End | Withdraw):
        return planned(table, order), ()
    pad = Pad(table, dice)
    (sequence.end_phase if isinstance(order, End) else sequence.withdraw)(pad)
    return pad.table, tuple(pad.events)


def projected(view: Table) -> Table:
    """Where the mover's orders would take its stands, if nothing unseen stopped them."""
    pad = Pad(view, ScriptedDice())
    sequence.carry_out_moves(pad, view.mover)
    return pad.table


def _sent(party: Sequence[Stand], leader: Stand, to: Cell, table: Table) -> Iterator[Stand]:
    """They keep their places round the leader. At set-up they go at once."""
    area, taken = places(table), table.occupants.keys() - {stand.at for stand in party}
    for stand in sorted(party, key=lambda stand: stand.id != leader.id):
        x, y = to.x + stand.at.x - leader.at.x, to.y + stand.at.y - leader.at.y
        goal = Cell(max(area.left, min(x, area.right)), max(area.top, min(y, area.bottom)))
        if table.phase is Phase.SET_UP:
            taken.add(at := formation.free_near(goal, stand, table, area, taken) or stand.at)
            yield evolve(stand, at=at)
        else:
            task = stand.task if stand.task in (Task.RUSH, Task.DISMOUNT) else None
            yield evolve(
                stand, goal=None if goal == stand.at else goal, task=task, labour=stand.labour * (task == stand.task)
            )


def _told(stand: Stand, word: str, table: Table) -> Stand:
    """Unchanged, if it cannot obey."""
    if word in tuple(Stance):
        is_fit = stand.kind.weapons and (word in (Stance.FREE, Stance.HOLD) or stand.side is table.attacker)
        return evolve(stand, stance=Stance(word), target="") if is_fit else stand
    if word in tuple(Facing) and table.phase is not Phase.FIRE:
        return evolve(stand, **{"facing" if table.phase is Phase.SET_UP else "watch": Facing(word)})  # type: ignore[arg-type]
    if table.phase is not Phase.MOVEMENT:
        return stand
    if word == HALT:
        return evolve(stand, goal=None, task=None, labour=0)
    if word not in tuple(Task) or word == stand.task or not _can(stand, Task(word), table):
        return stand
    return evolve(stand, task=Task(word), labour=0)


def _can(stand: Stand, task: Task, table: Table) -> bool:
    if task is Task.DISMOUNT:
        return bool(table.passengers(stand))
    if task is Task.RUSH:
        return any(site.work is Work.MINES for site in table.known_sites(stand.side).values())
    if stand.kind.is_vehicle:
        return False
    if task is Task.MOUNT:
        return bool(transport.lift_for(stand, table))
    known = evolve(table, sites=table.known_sites(stand.side))
    return bool(works.sites_for(stand, task, known)) and (stand.kind.arm is Arm.FOOT or task in (Task.DIG, Task.BUNKER))
