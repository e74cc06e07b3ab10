"""What the dice were worth: for each roll, what came of it less what could be expected of it."""

from collections.abc import Callable, Sequence
from math import fsum

from attrs import evolve

from hc_tui.engine.events import Event
from hc_tui.engine.throws import Roll
from hc_tui.rulesets.high_command.debrief.estimate import Estimate, at_a_glance, estimate
from hc_tui.rulesets.high_command.rules import air, events, headquarters, losses, victory
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle, Phase


def luck(battle: Battle, happened: Sequence[Event]) -> float:
    """For the Axis, in the battle's own margin. Fair dice make it nothing on average, however crude the estimate."""
    worths = []
    for event in happened:
        worths.append(_worth(event, battle))
        battle = after(event, battle)
    return fsum(worths)


def glance(battle: Battle) -> Estimate:
    return battle.remembered("at a glance", lambda: at_a_glance(battle))


def without(base: Base, battle: Battle) -> Estimate:
    """If this base failed a save."""
    fate = losses.fate_of(base, battle)
    return battle.remembered(("without", base.id), lambda: glance(losses.suffer(base, fate, battle)[0]))


def after(event: Event, battle: Battle) -> Battle:
    """Near enough to weigh the next roll by."""
    bases = battle.bases
    if isinstance(event, events.Struck) and event.shot_down:
        battle = _less_an_aircraft(battle)
    match event:
        case events.Shot(blow=blow) | events.Struck(blow=blow) if blow.fate:
            return losses.suffer(bases[blow.target.id], blow.fate, battle)[0]
        case events.Crossed(who=who, fate=fate) if fate:
            return losses.suffer(bases[who.id], fate, battle)[0]
        case events.Moved(who=who, to=to) | events.Crossed(who=who, to=to):
            return battle.with_bases(evolve(bases[who.id], at=to))
        case events.Exited(who=who):
            return battle.with_bases(evolve(bases[who.id], status=Status.EXITED))
        case events.HqOverrun(who=who):
            return battle.with_bases(evolve(bases[who.id], status=Status.DESTROYED, recovers=0))
        case events.GroundHeld(side=side, turns=turns):
            return evolve(battle, held=battle.held | {side: turns})
        case events.TurnBegan(turn=turn, side=side):
            return evolve(battle, turn=turn, mover=side, phase=Phase.MOVEMENT, acted=())
    return battle


def _loss(base: Base, battle: Battle) -> float:
    return without(base, battle).margin - glance(battle).margin


def _change(before: Battle, later: Battle) -> float:
    return glance(later).margin - glance(before).margin


def _worth(event: Event, battle: Battle) -> float:
    match event:
        case events.Shot(blow=blow):
            return _blow(blow, battle.bases[event.firer.id], battle)
        case events.Struck(blow=blow):
            return _blow(blow, None, battle) + _flak(event, battle)
        case events.Crossed(who=who, fate=fate):
            return ((fate is not None) - float(losses.ONE_FACE)) * _loss(battle.bases[who.id], battle)
        case events.Salvage(roll=roll):
            return _surprise(roll, lambda: _salvage(event, battle))
        case events.Dusk(roll=roll):
            return _surprise(roll, lambda: _nightfall(battle))
    return 0


def _surprise(roll: Roll, worth_of_passing: Callable[[], float]) -> float:
    return (roll.passed - float(roll.throw.chance)) * worth_of_passing()


def _blow(blow: events.Blow, firer: Base | None, battle: Battle) -> float:
    target = battle.bases[blow.target.id]
    chance = losses.loss_chance(blow.hit.throw, losses.save_of(target, firer.kind if firer else None, battle))
    return ((blow.fate is not None) - float(chance)) * _loss(target, battle)


def _flak(strike: events.Struck, battle: Battle) -> float:
    if isinstance(strike, events.Shelled) or not air.under_flak(battle.bases[strike.blow.target.id], battle):
        return 0
    return (strike.shot_down - float(losses.ONE_FACE)) * _change(battle, _less_an_aircraft(battle))


def _less_an_aircraft(battle: Battle) -> Battle:
    return evolve(battle, aircraft=battle.aircraft | {battle.mover: battle.aircraft[battle.mover] - 1})


def _salvage(event: events.Salvage, battle: Battle) -> float:
    boxed = (base for base in headquarters.dearest_first(battle) if base.formation)
    base = next((base for base in boxed if battle.formations[base.formation].name == event.formation), None)
    return _change(battle, headquarters.bring_back(base.id, battle)[0]) if base else 0


def _nightfall(battle: Battle) -> float:
    next_turn = after(events.TurnBegan(battle.turn + 1, battle.plan.first), battle)
    return victory.verdict(battle).margin - estimate(evolve(next_turn, phase=Phase.REPLACEMENT)).margin
