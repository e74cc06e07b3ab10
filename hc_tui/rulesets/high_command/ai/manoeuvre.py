"""The movement phase: turning what the sand table has chosen into orders."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from attrs import evolve

from hc_tui.engine.orders import Exit, Move, Order
from hc_tui.geometry.grid import Cell, within
from hc_tui.rulesets.high_command.ai import breaching, exits, missions
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.sand_table.search import Postures, Search
from hc_tui.rulesets.high_command.ai.tasks import Tasking
from hc_tui.rulesets.high_command.rules import headquarters, movement, umpire
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.notes import Posture
from hc_tui.rulesets.high_command.rules.routes import Obstacles

_CROWDING = headquarters.BESIDE_HQ + 1
"""Inches from an HQ within which a base can be in the way of its replacement."""
Moves = tuple[tuple[Order, ...], Battle | None]
"""Orders and the battle after them, or no battle if the last one rolls or wins."""


def move_army(
    battle: Battle, doctrine: Doctrine, plan: Postures, settled: Collection[str] = ()
) -> tuple[Moves, Postures]:
    """Move all but the settled divisions. Given no plan it makes one, which lasts the phase however often it rolls."""
    free = [base for base in movement.movers(battle) if base.division not in settled]
    if leaver := exits.leaver(free, battle):
        return ((Exit(leaver.id),), None), plan
    if not free:
        return ((), battle), plan
    search = Search(_with_only(free, battle), doctrine)
    plan = plan or search.best_plan()
    taskings = search.taskings({base.division: plan.get(base.division, Posture.USUAL) for base in free})
    return _carry_out(taskings, free, search, battle), plan


def move_division(battle: Battle, division: str, doctrine: Doctrine, tasking: Tasking | None = None) -> Moves:
    """With no tasking, it takes its part in a plan for the whole army, as if the rest were going to follow."""
    free = [base for base in movement.movers(battle) if base.division == division]
    if leaver := exits.leaver(free, battle):
        return (Exit(leaver.id),), None
    if not free:
        return (), battle
    if tasking:
        return _carry_out({division: tasking}, free, Search(_with_only(free, battle), doctrine), battle)
    search = Search(battle, doctrine)
    return _carry_out(search.taskings(search.best_plan()), free, search, battle)


def _with_only(free: list[Base], battle: Battle) -> Battle:
    moving = {base.id for base in free}
    return evolve(battle, acted=tuple(base.id for base in battle.troops(battle.mover) if base.id not in moving))


def _carry_out(taskings: Mapping[str, Tasking], free: list[Base], search: Search, battle: Battle) -> Moves:
    """Work on the mines comes first, since the rest may then go through."""
    for base in free:
        if order := breaching.attempt(base, taskings[base.division].task_of(base), search.way, battle):
            return (order,), None
    wishes = search.wishes(taskings)
    waiting = {base.id: goal for base in free if (goal := next(wishes[base.id])) != base.at}
    given: list[Order] = []
    while waiting:
        # A base waits until its place is free. Of those that wait for each other, one makes do.
        ready = [base_id for base_id, goal in waiting.items() if _is_free(base_id, goal, battle)]
        for base_id in ready or [next(iter(waiting))]:
            places = chain([waiting.pop(base_id)], wishes[base_id])
            if made := first_move(battle.bases[base_id], places, battle):
                move, battle = made
                given.append(move)
                if missions.is_decided(battle):
                    return tuple(given), None
    return tuple(given), battle


def first_move(base: Base, places: Iterator[Cell], battle: Battle) -> tuple[Move, Battle] | None:
    """To the first of the places that it can reach, and that leaves room for a replacement beside each HQ."""
    while to := Obstacles.of(battle, base.side).first_safe(base, places):
        after = umpire.foresee(battle, move := Move(base.id, to))
        hqs = (hq for hq in after.deployed(base.side).hqs if within(hq.at, to, _CROWDING))
        if not any(_is_hemmed_in(hq, after) and not _is_hemmed_in(battle.bases[hq.id], battle) for hq in hqs):
            return move, after
    return None


def _is_hemmed_in(hq: Base, battle: Battle) -> bool:
    return headquarters.room_beside(hq, evolve(hq, id=""), battle) is None


def _is_free(base_id: str, at: Cell, battle: Battle) -> bool:
    return Obstacles.of(battle, battle.mover).can_stop(battle.bases[base_id], at)
