"""Judging the decisions that need no look ahead: shots, the replacement, and giving up."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from hc_tui.engine.debrief import Aim, Course, Mistake
from hc_tui.engine.events import Event
from hc_tui.engine.measures import capital, counted, joined, spelt
from hc_tui.engine.orders import Fire
from hc_tui.rulesets.high_command.ai import gunnery, reserves
from hc_tui.rulesets.high_command.ai.doctrine import MARSHAL
from hc_tui.rulesets.high_command.debrief import luck, moves, reasons
from hc_tui.rulesets.high_command.debrief.estimate import at_a_glance, estimate
from hc_tui.rulesets.high_command.rules import events, fire, headquarters, sequence, victory
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle, Ending


class _Lapse(NamedTuple):
    cost: float
    chance: float
    """How much of the chance of winning it gave up."""
    firer: Base
    chosen: Base | None
    best: Base


def judge_fire(opening: Battle, closing: Battle, orders: Sequence[str], happened: Sequence[Event]) -> Mistake | None:
    """Each shot is weighed against the marshal's with the same base at the same moment, and so is each not taken."""
    unfired = fire.firers(closing) if orders[-1] == sequence.END.word else ()
    shots = (*_shots(opening, happened), *((firer, None, closing) for firer in unfired))
    if not (lapses := [lapse for shot in shots if (lapse := _lapse(*shot))]):
        return None
    cost, held = fsum(each.cost for each in lapses), [each for each in lapses if not each.chosen]
    worst = max(lapses, key=lambda each: (bool(each.chosen), each.cost))
    if worst.chosen and 2 * fsum(each.cost for each in held) < cost:
        subject, best = _subject([worst.firer], opening), worst.best
        told = f"the {worst.firer.name} of {subject} fired on the {worst.chosen.name} at {worst.chosen.at}"
        others = len(lapses) - len(held) - 1
        told += f", one of {spelt(others + 1)} ill-chosen shots" if others else ""
        remedy = f"laid it on the {best.name} at {best.at}, where a hit would hurt more"
    else:
        subject = _subject([each.firer for each in held], opening)
        told = f"{subject} held fire with {spelt(len(held), 'base')} on target"
        remedy = "fired everything, since a shot is not saved by keeping it"
    chance = estimate(opening).chances[opening.decider]
    return Mistake(
        turn=opening.turn,
        phase=opening.phase.label,
        subject=subject,
        units=tuple(each.firer.id for each in lapses),
        cost=cost,
        why=f"{capital(told)}; the marshal would have {remedy}.",
        played=Course(
            chance=min(1, max(0, chance - fsum(each.chance for each in lapses))),
            orders=tuple(orders),
            aims=tuple(Aim(each.firer.at, each.chosen.at) for each in lapses if each.chosen),
            tally=_tally([each.chosen for each in lapses]),
        ),
        better=Course(
            chance=chance,
            orders=moves.spelt(Fire(each.firer.id, each.best.id) for each in lapses),
            aims=tuple(Aim(each.firer.at, each.best.at) for each in lapses),
            tally=_tally([each.best for each in lapses]),
        ),
    )


def judge_replacement(opening: Battle, orders: Sequence[str]) -> Mistake | None:
    side, order, (_, *chosen) = opening.mover, reserves.best_replacement(opening), orders[-1].split()
    best = headquarters.bring_back(order.unit, opening)[0]
    taken = headquarters.bring_back(chosen[0], opening)[0] if chosen else opening
    base, came = best.bases[order.unit], taken.bases[chosen[0]] if chosen else None
    if came and came.kind == base.kind:
        return None
    played, better = (at_a_glance(each, has_moved=False) for each in (taken, best))
    if (cost := side.sign * (better.margin - played.margin)) <= 0:
        return None
    subject, chance = _subject([base], opening), estimate(opening).chances[side]
    told = f"The turn's one replacement went to the {came.name}" if came else "The turn's replacement was let go"
    return Mistake(
        turn=opening.turn,
        phase=opening.phase.label,
        subject=subject,
        units=(opening.formations[base.division].hq,),
        cost=cost,
        why=f"{told}; the marshal would have brought back the {base.name} of {subject}.",
        played=Course(
            chance=min(1, max(0, chance - better.chances[side] + played.chances[side])), orders=tuple(orders)
        ),
        better=Course(chance=chance, orders=moves.spelt([order])),
    )


def judge_giving_up(battle: Battle, order: str) -> Mistake | None:
    """A concession, by whoever was deciding."""
    side, outlook = battle.decider, estimate(battle)
    cost = side.sign * (outlook.margin - victory.outright(side.enemy, Ending.CONCEDED, battle).margin)
    if cost <= 0:
        return None
    troops = spelt(len(battle.troops(side)), "base")
    return Mistake(
        turn=battle.turn,
        phase=battle.phase.label,
        subject=reasons.ARMY,
        units=tuple(base.id for base in battle.troops(side)),
        cost=cost,
        why=f"The army gave up the field with {troops} still in the line; the marshal would have fought on.",
        played=Course(chance=0, orders=(order,)),
        better=Course(chance=outlook.chances[side]),
        at_close=True,
    )


def _shots(battle: Battle, happened: Sequence[Event]) -> Iterator[tuple[Base, Base, Battle]]:
    for event in happened:
        if isinstance(event, events.Shot):
            yield battle.bases[event.firer.id], battle.bases[event.blow.target.id], battle
        battle = luck.after(event, battle)


def _lapse(firer: Base, chosen: Base | None, battle: Battle) -> _Lapse | None:
    if not fire.targets(firer, battle) or (best := gunnery.best_target(firer, battle, MARSHAL)) == chosen:
        return None
    better, played = _promise(firer, best, battle), _promise(firer, chosen, battle) if chosen else (0, 0)
    return _Lapse(better[0] - played[0], better[1] - played[1], firer, chosen, best) if better > played else None


def _promise(firer: Base, target: Base, battle: Battle) -> tuple[float, float]:
    """What a shot stands to add to its side's margin, and to its chance of winning."""
    odds, side = float(fire.shot_odds(firer, target, battle).chances[events.LOSS]), firer.side
    now, then = luck.glance(battle), luck.without(target, battle)
    return odds * side.sign * (then.margin - now.margin), odds * (then.chances[side] - now.chances[side])


def _tally(targets: Sequence[Base | None]) -> str:
    """Where these shots go, which a map in plain text cannot show."""
    shots, places = sum(map(bool, targets)), list(dict.fromkeys(str(each.at) for each in targets if each))
    where = joined(places) if 0 < len(places) <= 2 else counted(len(places), "place")
    parts = (shots, f"fire at {where}"), (len(targets) - shots, "hold")
    return "; ".join(f"{number} {deed}" for number, deed in parts if number)


def _subject(bases: Sequence[Base], battle: Battle) -> str:
    divisions = {base.division for base in bases}
    return battle.formations[divisions.pop()].name if len(divisions) == 1 else reasons.ARMY
