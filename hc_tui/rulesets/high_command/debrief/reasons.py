"""Why one move was worse than another, as a soldier would put it."""

from collections.abc import Callable, Collection, Iterator
from math import fsum
from statistics import fmean
from typing import NamedTuple

from hc_tui.engine.measures import capital, counted, inches, spelt
from hc_tui.geometry.grid import ROW_INCHES, Cell, bearing, distance, within
from hc_tui.rulesets.high_command.ai.tasks import centre
from hc_tui.rulesets.high_command.debrief.lines import Line
from hc_tui.rulesets.high_command.debrief.signs import headway
from hc_tui.rulesets.high_command.rules import fire, goals, scoring
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.headquarters import in_command
from hc_tui.rulesets.high_command.rules.plan import Deed, Objectives, Points
from hc_tui.sides import Side

ARMY = "the army"
_A_SHOT = 0.25
"""In bases lost, which is what every fault is weighed in."""
_A_STEP = 1.5
"""Inches below which a division has not moved."""
_NOTHING = 0.1


class _Fault(NamedTuple):
    weight: float
    told: str
    remedy: str = ""
    """What the marshal would have done, if there is more to say than which way it would have gone."""


def for_a_move(subject: str, units: Collection[str], known: Battle, played: Line, better: Line) -> str:
    fault = max(_faults(subject, units, known, played, better), key=lambda each: each.weight)
    remedy = fault.remedy or _manoeuvre(units, known, played.through, better.through)
    return f"{capital(fault.told)}; the marshal would have {remedy}."


def for_a_deployment(units: Collection[str], played: Battle, better: Battle) -> str:
    ours, theirs = (_bases(units, each) for each in (played, better))
    if (astray := _count(ours, lambda base: not in_command(base, played))) > 1:
        told = f"{spelt(astray, 'base')} began beyond their HQs' reach, where a loss is for good"
        return f"{capital(told)}; the marshal would have formed up each division round its HQ."
    if (bare := _count(theirs, better.is_dug_in) - _count(ours, played.is_dug_in)) > 1:
        return f"The line began in the open; the marshal would have had {spelt(bare)} more bases dug in."
    if _frontage(ours) > 1.3 * _frontage(theirs) + ROW_INCHES:
        told = f"The line was strung out over {inches(_frontage(ours))} of front"
        return f"{told}; the marshal would have massed on {inches(_frontage(theirs))}."
    if (apart := distance(centre(ours), centre(theirs))) > _A_STEP:
        way = f"{inches(apart)} further {bearing(centre(ours), centre(theirs))}"
        return f"The weight of the army was on the wrong part of the front; the marshal would have formed up {way}."
    return "The right troops were not in front; the marshal would have drawn up the same line in another order."


def tally(units: Collection[str], battle: Battle) -> str:
    bases = _bases(units, battle)
    astray = _count(bases, lambda base: not in_command(base, battle))
    return f"{_shots(bases, battle)} fire, {_replies(bases, battle)} can reply, {astray} astray"


def _faults(who: str, units: Collection[str], known: Battle, played: Line, better: Line) -> Iterator[_Fault]:
    side, was, might = known.mover, played.through, better.through
    ours, theirs = _bases(units, was), _bases(units, might)
    shots, more_shots = _shots(ours, was), _shots(theirs, might)
    replies, fewer_replies = _replies(ours, was), _replies(theirs, might)

    def extra(tolls: Callable[[Line], Callable[[str, float], float]], bases: Collection[Base]) -> float:
        return fsum(tolls(played)(base.id, 0) - tolls(better)(base.id, 0) for base in bases)

    def hits(line: Line) -> Callable[[str, float], float]:
        return line.sight.hits.get

    yield _Fault(_NOTHING, f"{who} took up a poor position for the fighting to come")
    if (exposed := extra(hits, ours)) > 0 and replies:
        answer = f"where {spelt(replies)} of the enemy could close and fire"
        if _advance(units, known, was) < _A_STEP:
            yield _Fault(exposed, f"{who} stood {answer}" + ("" if shots else " first"))
        elif shots:
            only = "only " if shots < replies else ""
            yield _Fault(exposed, f"{who} went in with {only}{spelt(shots, 'base')} firing, {answer} back")
        else:
            yield _Fault(exposed, f"{who} walked up without a shot to {answer} first")
    if more_shots > shots:
        told = f"{who} brought only {spelt(shots, 'gun')} to bear" if shots else f"{who} gave up the first shot"
        remedy = f"{_manoeuvre(units, known, was, might, 'closed the range')}, and opened fire with {spelt(more_shots)}"
        yield _Fault(_A_SHOT * (more_shots - shots), told, remedy)
    hqs = [base for base in ours if base.kind.is_hq]
    yield _Fault(
        2 * extra(hits, hqs),
        f"{who} left an HQ under the enemy's guns, and a hit there stops the replacements",
        "kept it behind the line",
    )
    astray = _count(ours, lambda base: not in_command(base, was))
    if (more := astray - _count(theirs, lambda base: not in_command(base, might))) > 0:
        told = f"{who} had {spelt(astray, 'base')} out of command, where a loss is for good"
        yield _Fault(
            _A_SHOT * more * (1 if replies or fewer_replies else 0.3), told, "kept every base within reach of its HQ"
        )
    if (left := _count(ours, lambda base: known.is_dug_in(known.bases[base.id]) and not was.is_dug_in(base))) and (
        more := _count(theirs, might.is_dug_in) - _count(ours, was.is_dug_in)
    ) > 0:
        told = f"{who} took {spelt(left, 'base')} out of the trenches, giving up cover and a second shot"
        yield _Fault(2 * _A_SHOT * more, told, "stayed dug in")
    if (tried := sum(unit in units for unit in played.crossings)) > sum(unit in units for unit in better.crossings):
        yield _Fault(_A_SHOT * tried, f"{who} sent {spelt(tried, 'base')} into the mines")
    if gone := _count([was.bases[unit] for unit in units], lambda base: base.status in scoring.LOST):
        yield _Fault(gone, f"{who} took {spelt(gone, 'base')} off the field, to count as lost", "fought on")
    if (strikes := len(might.strikes) - len(was.strikes)) > 0 and who == ARMY:
        yield _Fault(_A_SHOT * strikes, f"{counted(strikes, 'aircraft', 'aircraft')} stayed on the ground", "flown")
    for whose, told, remedy in (
        (side, f"{who} left the way to our Supply Bases open", "covered them"),
        (side.enemy, f"{who} let slip a chance at the enemy's Supply Bases", "gone for them"),
    ):
        burnt = extra(lambda line: line.sight.losses.get, known.deployed(whose).dumps)
        yield _Fault(3 * (burnt if whose is side else -burnt), told, remedy)
    if not isinstance(known.plan.victory, Points):
        yield from _mission_faults(who, side, was, might)


def _mission_faults(who: str, side: Side, was: Battle, might: Battle) -> Iterator[_Fault]:
    if (away := scoring.exited(side, might) - scoring.exited(side, was)) > 0:
        yield _Fault(2 * away, f"{who} lingered with the way out open", f"got {spelt(away)} more away")
        return
    weight = 6 * (headway(side, might) - headway(side, was))
    ground = " or ".join(was.plan.objectives).replace("The ", "the ") or "the enemy"
    goal, rule = goals.goal_in_hand(side, was), was.plan.victory
    if goal and goal.to is Deed.BURN:
        yield _Fault(weight, f"{who} lost time on the way to the dumps", "driven straight for them")
    elif goals.way_out(side, was):
        yield _Fault(weight, f"{who} lost time on the way out, with the clock running", "made straight for the edge")
    elif goal or (isinstance(rule, Objectives) and rule.side is side):
        yield _Fault(weight, f"{who} hung back from {ground}, with the clock running", "pressed on to it")
    else:
        yield _Fault(weight, f"{who} left too few to stand between the enemy and what he had come for")


def _manoeuvre(units: Collection[str], known: Battle, played: Battle, better: Battle, otherwise: str = "") -> str:
    start, was, might = (_bases(units, each) for each in (known, played, better))
    if not (was and might):
        return "gone another way"
    advance, instead = _advance(units, known, better), _advance(units, known, played)
    if fmean(distance(base.at, known.bases[base.id].at) for base in might) < _A_STEP:
        return "stood fast and let him come" if instead > _A_STEP else otherwise or "shifted only a base or two"
    if advance < -_A_STEP:
        return f"fallen back to the {_way(centre(start), centre(might))}"
    if advance > instead + _A_STEP:
        return f"pressed on to the {_way(centre(start), centre(might))}"
    if advance < instead - _A_STEP:
        return "stopped short"
    if _spread(might) < 0.8 * _spread(was):
        return "kept closer order"
    if distance(centre(was), centre(might)) > _A_STEP:
        return f"kept further {_way(centre(was), centre(might))}"
    if otherwise:
        return otherwise
    if _count(might, better.in_cover) > _count(was, played.in_cover):
        return "made more use of cover"
    if fewer := max(0, _replies(was, played) - _replies(might, better)):
        return f"edged out of reach of {spelt(fewer)} of the enemy"
    return "dressed the line, with the cheaper bases to draw the fire"


def _way(start: Cell, end: Cell) -> str:
    return bearing(start, end) or "flank"


def _advance(units: Collection[str], before: Battle, after: Battle) -> float:
    """The inches by which they have come nearer to the enemy, on average."""
    enemy, bases = before.on_table(before.mover.enemy), _bases(units, after)

    def off(at: Cell) -> int:
        return min((distance(at, each.at) for each in enemy), default=0)

    return fmean(off(before.bases[base.id].at) - off(base.at) for base in bases) if bases else 0


def _shots(bases: Collection[Base], battle: Battle) -> int:
    return _count(bases, lambda base: bool(fire.targets(base, battle)))


def _replies(bases: Collection[Base], battle: Battle) -> int:
    """How many of the enemy could get a shot at one of them in his next half-turn, were the ground open."""
    enemy = battle.mover.enemy
    moves = not battle.army(enemy).stands_fast

    def can_reach(foe: Base) -> bool:
        reach = min(foe.kind.range, foe.kind.spot) + (foe.kind.move if moves else 0)
        return any(within(foe.at, base.at, reach) for base in bases)

    return _count(battle.troops(enemy), can_reach)


def _bases(units: Collection[str], battle: Battle) -> list[Base]:
    return [base for unit in units if (base := battle.bases[unit]).status is Status.ON_TABLE]


def _count(bases: Collection[Base], holds: Callable[[Base], bool]) -> int:
    return sum(map(holds, bases))


def _spread(bases: list[Base]) -> float:
    middle = centre(bases)
    return fmean(distance(base.at, middle) for base in bases)


def _frontage(bases: list[Base]) -> int:
    return ROW_INCHES * (max(base.at.y for base in bases) - min(base.at.y for base in bases) + 1)
