"""Judging a movement phase, or a deployment, against the marshal's."""

from collections.abc import Iterable, Sequence

from attrs import astuple

from hc_tui.engine.debrief import Aim, Course, Mistake, Shift
from hc_tui.engine.events import Event
from hc_tui.engine.orders import Order
from hc_tui.rulesets.high_command.ai import levels
from hc_tui.rulesets.high_command.ai.doctrine import MARSHAL
from hc_tui.rulesets.high_command.ai.siting import once_set_up
from hc_tui.rulesets.high_command.debrief import lines, reasons
from hc_tui.rulesets.high_command.debrief.estimate import estimate
from hc_tui.rulesets.high_command.debrief.lines import Line
from hc_tui.rulesets.high_command.rules import umpire
from hc_tui.rulesets.high_command.rules.battle import Battle

_MOST_OF_IT = 0.4
"""The share of a move's cost from which one division takes the blame for it."""


def judge_movement(
    opening: Battle, closing: Battle, orders: Sequence[str], happened: Sequence[Event]
) -> Mistake | None:
    known, side = lines.as_known(opening, closing, happened), opening.mover
    played, better = lines.as_played(known, closing, orders, happened), lines.as_the_marshal(known)

    def gain(line: Line) -> float:
        return side.sign * (line.estimate.margin - played.estimate.margin)

    if (cost := gain(better)) <= 0:
        return None
    divisions = {name: known.ids_in(name) for name in known.deployed(side).divisions}
    gains = {
        name: gain(played.borrowing(units, better))
        for name, units in divisions.items()
        if any(played.through.bases[unit] != better.through.bases[unit] for unit in units)
    }
    chief = max(gains, key=gains.__getitem__, default=None)
    army = tuple(base.id for base in known.troops(side))
    if chief and (len(gains) == 1 or gains[chief] >= _MOST_OF_IT * cost):
        subject, units = known.formations[chief].name, divisions[chief]
    else:
        subject, units = reasons.ARMY, army
    return Mistake(
        turn=opening.turn,
        phase=opening.phase.label,
        subject=subject,
        units=units,
        cost=cost,
        why=reasons.for_a_move(subject, units, known, played, better),
        played=_course(units, known, played, orders),
        better=_course(units, known, better, spelt(better.orders)),
    )


def judge_deployment(opening: Battle, closing: Battle, orders: Sequence[str]) -> Mistake | None:
    """Whoever had yet to set up is supposed to take his staff's proposal."""
    side, proposed = opening.mover, levels.deployment(opening, MARSHAL)
    played, better = estimate(once_set_up((), closing)), estimate(once_set_up(proposed, opening))
    placed = opening
    for order in proposed:
        placed = umpire.foresee(placed, order)
    shifts = _shifts(closing, placed)
    if (cost := side.sign * (better.margin - played.margin)) <= 0 or not shifts:
        return None
    units = tuple(shift.unit for shift in shifts)
    return Mistake(
        turn=0,
        phase=opening.phase.label,
        subject=reasons.ARMY,
        units=units,
        cost=cost,
        why=reasons.for_a_deployment(units, closing, placed),
        played=Course(chance=played.chances[side], orders=tuple(orders)),
        better=Course(chance=better.chances[side], orders=spelt(proposed), shifts=shifts),
        at_close=True,
    )


def spelt(orders: Iterable[Order]) -> tuple[str, ...]:
    rules = umpire.UMPIRE.by_order
    return tuple(" ".join((rules[type(each)][0].word, *map(str, astuple(each, recurse=False)))) for each in orders)


def _course(units: Sequence[str], before: Battle, line: Line, orders: Sequence[str]) -> Course:
    after = line.through
    return Course(
        chance=line.estimate.chances[before.mover],
        orders=tuple(orders),
        shifts=_shifts(before, after),
        aims=tuple(Aim(None, after.bases[target].at) for target in after.strikes),
        tally=reasons.tally(units, after),
    )


def _shifts(before: Battle, after: Battle) -> tuple[Shift, ...]:
    now = (after.bases[base.id] for base in before.troops(before.mover))
    return tuple(Shift(base.id, base.at) for base in now if base.on_table and base.at != before.bases[base.id].at)
