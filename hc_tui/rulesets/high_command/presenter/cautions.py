"""The warnings before an order that may be a disaster."""

from collections.abc import Iterator, Sequence

from hc_tui.engine.cautions import Caution
from hc_tui.engine.measures import counted
from hc_tui.engine.orders import End, Group, Move, Order
from hc_tui.rulesets.high_command.presenter import goal_words
from hc_tui.rulesets.high_command.presenter.threats import could_shoot, is_under_fire
from hc_tui.rulesets.high_command.rules import fire, goals, movement, victory
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Assignment
from hc_tui.rulesets.high_command.rules.plan import Deed
from hc_tui.rulesets.high_command.staff import assignments, marching, standing_orders

_LAST_FEW = 2
"""So few bases beside an HQ that one turn's fire may well take them all."""


def cautions(view: View, order: Order) -> Iterator[Caution]:
    if view.battle.phase is not Phase.MOVEMENT or view.game.stop:
        return
    if isinstance(order, End):
        for check in (_mission_at_stake, _lone_hqs, _exposed_hqs, _dumps_in_reach, _unmoved):
            yield from check(view)
    elif isinstance(order, movement.Withdraw):
        yield from _last_withdrawn(view.battle.bases[order.unit], view)
    else:
        yield from _leaving_trenches(_moves_of(order, view), view)


def _moves_of(order: Order, view: View) -> Sequence[Order]:
    if isinstance(order, Group):
        return marching.march(view.battle, order)[0]
    if isinstance(order, standing_orders.StandingOrder):
        division, standing = standing_orders.take(order, view.battle)
        return assignments.carry_out(division, standing, view.directives.intent_of(division), view.battle)[0]
    return [order]


def _leaving_trenches(orders: Sequence[Order], view: View) -> Iterator[Caution]:
    battle = view.battle
    moves = (order for order in orders if isinstance(order, Move) and order.to not in battle.trench_owners)
    if leaving := [base for move in moves if battle.is_dug_in(base := battle.bases[move.unit])]:
        division = battle.formations[leaving[0].division]
        text = f"{counted(len(leaving), 'base')} of {division.name} would leave the trenches."
        yield Caution(("trenches", view.battles_fought, division.side), text)


def _mission_at_stake(view: View) -> Iterator[Caution]:
    battle, side = view.battle, view.battle.mover
    about = ("mission", view.battles_fought, side, battle.turn)
    if goals.has_achieved(side.enemy, goals.count_ground_held(battle)[0]):
        (ground,) = battle.plan.objectives
        yield Caution(about, f"The enemy holds {ground}, and wins if he still does when your turn ends.")
    elif (goal := goals.goal_in_hand(side, battle)) and battle.turn in (battle.last_turn, goal.by):
        is_by_moving = goal.to in (*goals.LEAVING, Deed.REACH)
        if is_by_moving and victory.verdict(battle).winner is side.enemy:
            yield Caution(about, f"This is your last move in which to {goal_words.in_prose(goal, side, battle)}.")


def _lone_hqs(view: View) -> Iterator[Caution]:
    battle = view.battle
    for hq in (base for base in battle.troops(battle.mover) if base.kind.is_hq):
        keepers = _keepers(hq, battle)
        if 0 < len(keepers) <= _LAST_FEW < _size(hq, battle) and all(_in_reach(base, battle) for base in keepers):
            text = (
                f"{battle.formations[hq.division].name} is down to its HQ and {counted(len(keepers), 'base')},"
                " within the enemy's reach. An HQ left alone is Destroyed, and the division with it."
            )
            yield Caution(("lone HQ", view.battles_fought, hq.id), text)


def _exposed_hqs(view: View) -> Iterator[Caution]:
    """Only while a base waits to come back, and of an HQ that is fit to move away."""
    battle, side = view.battle, view.battle.mover
    if not any(base.status is Status.DISPERSED and battle.hq_of(base) for base in battle.bases_of(side)):
        return
    staying = (hq for hq in battle.deployed(side).hqs if not (hq.is_dispersed_hq or _is_to_march(hq, view)))
    if hq := next((hq for hq in staying if is_under_fire(hq, battle)), None):
        text = (
            f"The enemy has a shot at the HQ of {battle.formations[hq.division].name}."
            " If it is Dispersed, you get no replacement next turn."
        )
        yield Caution(("exposed HQ", view.battles_fought, side), text)


def _is_to_march(base: Base, view: View) -> bool:
    """A standing order moves it after the warnings have been given."""
    standing = view.standing_orders.get(base.division)
    return standing is not None and standing.mission is not Assignment.HOLD and base.id not in view.battle.acted


def _last_withdrawn(base: Base, view: View) -> Iterator[Caution]:
    if (hq := view.battle.hq_of(base)) and _keepers(hq, view.battle) == [base]:
        text = f"That leaves the HQ of {view.battle.formations[hq.division].name} alone, and so Destroyed."
        yield Caution(("deserted HQ", view.battles_fought, hq.id), text)


def _keepers(hq: Base, battle: Battle) -> list[Base]:
    """The bases that keep it from being overrun."""
    others = (base for base in battle.bases.values() if base.division == hq.division and base is not hq)
    return [base for base in others if base.status in (Status.ON_TABLE, Status.EXITED, Status.WAITING)]


def _size(hq: Base, battle: Battle) -> int:
    return sum(base.division == hq.division and base is not hq for base in battle.bases.values())


def _dumps_in_reach(view: View) -> Iterator[Caution]:
    battle = view.battle
    for dump in battle.on_table(battle.mover):
        if dump.kind.is_supply and _in_reach(dump, battle):
            text = f"The enemy can reach your Supply Base at {dump.at} next turn."
            yield Caution(("dump", view.battles_fought, dump.id), text)


def _in_reach(base: Base, battle: Battle) -> bool:
    return base.on_table and any(could_shoot(enemy, base.at, battle) for enemy in battle.troops(base.side.enemy))


def _unmoved(view: View) -> Iterator[Caution]:
    """A base that is dug in, under orders or able to fire has a reason to stay. With no move at all, the order asks."""
    battle, army = view.battle, view.battle.troops(view.battle.mover)
    idle = [
        base
        for base in movement.movers(battle)
        if not (base.division in view.standing_orders or battle.is_dug_in(base) or fire.targets(base, battle))
    ]
    if (battle.acted or view.standing_orders) and 2 * len(idle) > len(army):
        text = f"{len(idle)} of your {len(army)} bases have not moved, and have no orders."
        yield Caution(("unmoved", view.battles_fought, battle.mover), text)
