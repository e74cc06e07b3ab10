"""Choosing shots and air strikes."""

from hc_tui.engine.orders import Fire
from hc_tui.rulesets.high_command.ai import missions
from hc_tui.rulesets.high_command.ai.daylight import turns_left
from hc_tui.rulesets.high_command.ai.doctrine import VETERAN, Doctrine
from hc_tui.rulesets.high_command.ai.worth import shot_score
from hc_tui.rulesets.high_command.rules import air, fire
from hc_tui.rulesets.high_command.rules.air import Strike
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.headquarters import in_command
from hc_tui.rulesets.high_command.rules.losses import ONE_FACE
from hc_tui.rulesets.high_command.rules.traits import picks_targets
from hc_tui.rulesets.high_command.rules.units import Kind

_STRANDED = 1.3
"""A base lost out of command never comes back."""
_SECOND_STRIKE = 0.75
"""The first may leave it no target."""
_MADE_GOOD = 0.15
"""What is left of the worth of a loss that is replaced at once."""
_FULL_BOX = 3
"""Bases in the box from which a further loss is likely to stay there."""
_KILLS_A_SHOT = 0.22


def best_shot(battle: Battle, doctrine: Doctrine = VETERAN) -> Fire:
    """The shot to take next. There must be one. The guns come last, and so can see what is left."""
    firers = fire.firers(battle)
    firer = min(firers, key=lambda base: _choice_of(base, battle)) if doctrine.plans_fire else next(firers)
    return Fire(firer.id, best_target(firer, battle, doctrine).id)


def best_target(firer: Base, battle: Battle, doctrine: Doctrine) -> Base:
    return max(fire.targets(firer, battle), key=lambda at: _score(firer.kind, at, battle, doctrine))


def air_strikes(battle: Battle, doctrine: Doctrine = VETERAN) -> tuple[Strike, ...]:
    """A target for each free aircraft that has one worth the flak."""
    if not air.free_aircraft(battle):
        return ()
    gains = {target.id: _strike_gain(target, battle, doctrine) for target in air.air_targets(battle)}
    risks = {name: _flak_risk(battle.bases[name], battle, doctrine) for name in gains}
    called = list(battle.strikes)

    def score(name: str) -> float:
        return gains[name] * (_SECOND_STRIKE if name in called else 1) - risks[name]

    for _ in range(air.free_aircraft(battle) if gains else 0):
        if score(best := max(gains, key=score)) > 0:
            called.append(best)
    return tuple(map(Strike, called[len(battle.strikes) :]))


def strike_score(target: Base, battle: Battle) -> float:
    return _strike_gain(target, battle, VETERAN) - _flak_risk(target, battle, VETERAN)


def _choice_of(firer: Base, battle: Battle) -> tuple[bool, int]:
    in_range = battle.deployed(firer.side.enemy).within(firer.at, firer.kind.range)
    return picks_targets(firer.kind), len(in_range)


def _score(firer: Kind | None, target: Base, battle: Battle, doctrine: Doctrine) -> float:
    score = shot_score(firer, target, battle, doctrine) * missions.urgency(target, battle)
    return score if target.kind.is_supply or in_command(target, battle) else score * _STRANDED


def _strike_gain(target: Base, battle: Battle, doctrine: Doctrine) -> float:
    """While the enemy's box is empty, what an aircraft hits is back next turn."""
    score = _score(None, target, battle, doctrine)
    if not (doctrine.thrift and in_command(target, battle)) or missions.urgency(target, battle) > 1:
        return score
    lasting = max(min(1, _expected_box(battle) / _FULL_BOX), 1 - turns_left(battle.half_turn, battle))
    return score * max(_MADE_GOOD, lasting)


def _expected_box(battle: Battle) -> float:
    """How many bases the enemy will have there after this turn's fire."""

    def count() -> float:
        boxed = sum(base.status is Status.DISPERSED for base in battle.bases_of(battle.mover.enemy))
        return boxed + _KILLS_A_SHOT * sum(bool(fire.targets(base, battle)) for base in battle.troops(battle.mover))

    return battle.remembered("expected box", count)


def _flak_risk(target: Base, battle: Battle, doctrine: Doctrine) -> float:
    """The worth of the strikes that a lost aircraft would have flown. Each of those might have been its last."""
    if not air.under_flak(target, battle):
        return 0
    turns = turns_left(2 * battle.turn, battle)
    return doctrine.thrift * float(ONE_FACE) * turns / (1 + turns * float(ONE_FACE) / 2)
