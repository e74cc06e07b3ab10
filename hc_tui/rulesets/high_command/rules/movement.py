"""Moving a base: across the table, through mines, or off an edge."""

from collections.abc import Iterator

from attrs import evolve, frozen

from hc_tui.engine.decisions import Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal, allowed
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Exit, Move, Order
from hc_tui.engine.throws import Throw
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.high_command.rules import goals, lookup
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase, Ruling
from hc_tui.rulesets.high_command.rules.events import LOSS, THROUGH, Crossed, Exited, Moved, Who, Withdrew
from hc_tui.rulesets.high_command.rules.losses import ONE_FACE, fate_of, suffer
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Edge
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.rules.slots import own_base_slot, place_slot
from hc_tui.rulesets.high_command.rules.traits import WORST_HIT, bent, traits_of
from hc_tui.rulesets.high_command.rules.trenches import arrive

CROSSING_THROW = Throw.needing(5, because=Rule.CROSSING)
BLOWN_UP_ON = 1


def among_mines(throw: Throw, base: Base) -> Throw:
    return bent(throw, ((trait, trait.mines) for trait in traits_of(base.kind)), WORST_HIT)


def mover_named(base_id: str, battle: Battle) -> Base:
    base = lookup.ready(base_id, battle, "moved", Rule.MOVEMENT)
    if battle.army(base.side).stands_fast:
        raise Refusal("In this scenario your bases stand fast.", Rule.MOVEMENT)
    return base


def movers(battle: Battle) -> list[Base]:
    """The bases that have yet to move."""
    return [base for base in battle.troops(battle.mover) if allowed(mover_named, base.id, battle)]


def destinations(base: Base, battle: Battle) -> Iterator[Cell]:
    return (route.to for route in Obstacles.of(battle, base.side).routes(base))


def move(battle: Battle, order: Move, dice: Dice) -> Ruling:
    base = mover_named(order.unit, battle)
    route = Obstacles.of(battle, base.side).route(base, order.to)
    who = Who.of(base, battle)
    gaps = tuple(evolve(gap, used=gap.used + 1) if n in route.gaps else gap for n, gap in enumerate(battle.gaps))
    battle = evolve(battle, gaps=gaps, acted=(*battle.acted, base.id))
    if route.halt is None:
        battle, events = arrive(evolve(base, at=route.to), battle)
        return battle, (Moved(who, route.to), *events)
    roll = among_mines(CROSSING_THROW, base).roll(dice, by=base.side)
    base = evolve(base, at=route.to if roll.passed else route.halt)
    if roll.score == BLOWN_UP_ON:
        fate = fate_of(base, battle)
        battle, events = suffer(base, fate, battle)
        return battle, (Crossed(who, base.at, roll, fate), *events)
    battle, events = arrive(base, battle)
    return battle, (Crossed(who, base.at, roll), *events)


def move_odds(order: Move, battle: Battle) -> Preview:
    """Only a move through enemy mines has any."""
    base = mover_named(order.unit, battle)
    if Obstacles.of(battle, base.side).route(base, order.to).halt is None:
        return Preview()
    throw = among_mines(CROSSING_THROW, base)
    return Preview({THROUGH: throw}, {THROUGH: throw.chance, LOSS: ONE_FACE})


MOVE = OrderRule(
    Move,
    word="move",
    phases=[Phase.MOVEMENT],
    slots=[own_base_slot(mover_named), place_slot(destinations)],
    apply=move,
    preview=move_odds,
)


@frozen
class Withdraw(Order):
    unit: str


def withdrawer(base_id: str, battle: Battle) -> Base:
    base = mover_named(base_id, battle)
    if base.kind.is_hq:
        raise Refusal("An HQ cannot withdraw.", Rule.WITHDRAWAL)
    _check_way_off(base, battle.army(base.side).edge, battle, Rule.WITHDRAWAL)
    if goals.way_out(base.side, battle) is battle.army(base.side).edge:
        raise Refusal("A base that withdrew would count as lost. In this mission, it must exit.", Rule.MISSIONS)
    return base


def withdraw(battle: Battle, order: Withdraw, _dice: Dice) -> Ruling:
    base = withdrawer(order.unit, battle)
    for_good = not battle.house.withdrawn_return
    gone = evolve(base, status=Status.WITHDRAWN if for_good else Status.DISPERSED)
    return battle.with_bases(gone).having_acted(base), (Withdrew(Who.of(base, battle), for_good),)


WITHDRAW = OrderRule(
    Withdraw, word="withdraw", phases=[Phase.MOVEMENT], slots=[own_base_slot(withdrawer)], apply=withdraw
)


def escaper(base_id: str, battle: Battle) -> Base:
    base = mover_named(base_id, battle)
    if not (edge := goals.way_out(base.side, battle)):
        raise Refusal("Your bases may leave the table only by their own edge.", Rule.WITHDRAWAL)
    goals.check_time_to_go(base.side, battle)
    _check_way_off(base, edge, battle, Rule.MISSIONS if goals.aim_of(base.side, battle).goals else Rule.BREAKOUT)
    return base


def exit_table(battle: Battle, order: Exit, _dice: Dice) -> Ruling:
    base = escaper(order.unit, battle)
    return battle.with_bases(evolve(base, status=Status.EXITED)).having_acted(base), (Exited(Who.of(base, battle)),)


EXIT = OrderRule(Exit, word="exit", phases=[Phase.MOVEMENT], slots=[own_base_slot(escaper)], apply=exit_table)


def _check_way_off(base: Base, edge: Edge, battle: Battle, rule: Rule) -> None:
    to_edge = base.at.x if edge is Edge.WEST else battle.table.area.right - base.at.x
    if to_edge > base.kind.move or not Obstacles.of(battle, base.side).way_off(base, edge):
        raise Refusal(f"It has no clear move past the {edge} edge.", rule)
