"""The losses to be expected on each side if some bases end their move where they stand."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.errors import allowed
from hc_tui.engine.exchange import about, loss_rows
from hc_tui.geometry.grid import squared
from hc_tui.rulesets.high_command.ai.worth import loss_odds, shot_score
from hc_tui.rulesets.high_command.presenter.threats import could_shoot, is_under_fire
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.traits import picks_targets

_NEGLIGIBLE = 0.02
"""The chance of a shot that is not worth following to another target."""


class Forecast(NamedTuple):
    caused: float
    suffered: float


def forecast(bases: Sequence[Base], battle: Battle, closing: bool = False) -> Forecast:
    """Over the rest of this turn and the enemy's reply. Aircraft are left out.

    He stays where he is, or if `closing`, brings all that can reach these bases to fire on them.
    """
    own = [base for base in bases if not base.is_dispersed_hq]
    troops = [enemy for enemy in battle.troops(bases[0].side.enemy) if not enemy.is_dispersed_hq]
    enemies = [enemy for enemy in troops if any(_in_range(enemy, base) for base in bases)]
    gone: defaultdict[str, float] = defaultdict(float)
    dug_in = [
        [base for base in each if battle.house.dug_in_fire and battle.has_dug_in_fire(base)] for each in (enemies, own)
    ]
    for firers in (dug_in[0], own, dug_in[1]):
        _volley(firers, lambda firer: _targets_in_turn(firer, battle), gone, battle)
    if closing:
        _volley(troops, lambda firer: _within_a_move(firer, own, battle), gone, battle)
    else:
        _volley(enemies, lambda firer: _targets_in_turn(firer, battle), gone, battle)
    caused = sum(gone[enemy.id] for enemy in battle.on_table(bases[0].side.enemy))
    return Forecast(caused, sum(gone[base.id] for base in bases))


def forecast_rows(bases: Sequence[Base], battle: Battle) -> Iterator[Row]:
    caused, suffered = forecast(bases, battle)
    at_worst = forecast(bases, battle, closing=True).suffered
    yield from loss_rows(caused, suffered, "If he stays put:", Rule.FIRING)
    is_hq_exposed = any(base.kind.is_hq and is_under_fire(base, battle) for base in bases)
    if at_worst and not (caused or suffered or is_hq_exposed):
        yield row("No fire if he stays", Ink.DIM, rule=Rule.FIRING)
    if at_worst > suffered + _NEGLIGIBLE:
        yield row("If he closes in:", Ink.DIM, rule=Rule.FIRING)
        yield row(f"You lose {about(at_worst)}", Ink.BAD, rule=Rule.FIRING)
    if is_hq_exposed:
        yield row("HQ under fire: risks a replacement", Ink.WARNING, rule=Rule.DISPERSED_HQ)


def trench_rows(bases: Sequence[Base], before: Battle, after: Battle) -> Iterator[Row]:
    """The question about trenches is asked once in a battle, but this shows every time."""
    if leaving := sum(before.is_dug_in(before.bases[base.id]) and not after.is_dug_in(base) for base in bases):
        yield row(f"{leaving} out of trenches", Ink.WARNING, rule=Rule.DUG_IN)


def _volley(
    firers: Iterable[Base], targets: Callable[[Base], Iterable[Base]], gone: defaultdict[str, float], battle: Battle
) -> None:
    """`gone` has each base's chance of having been lost. A shot whose target has gone passes to the next."""
    for firer in sorted(firers, key=lambda base: base.kind.range):
        unspent = 1 - gone[firer.id]
        for target in targets(firer):
            share = unspent * (1 - gone[target.id])
            # An HQ that is hit only falls back.
            if not target.kind.is_hq:
                odds = loss_odds(firer.kind, target.kind, battle.ground(target), target.at in battle.trench_owners)
                gone[target.id] += share * odds
            if (unspent := unspent - share) < _NEGLIGIBLE:
                break


def _targets_in_turn(firer: Base, battle: Battle) -> Iterator[Base]:
    """The closest first, and where the rules leave a choice, the most rewarding."""

    def precedence(target: Base) -> tuple[int, float]:
        far = 0 if picks_targets(firer.kind) else squared(firer.at, target.at)
        return far, -shot_score(firer.kind, target, battle)

    near = sorted((each for each in battle.on_table(firer.side.enemy) if _in_range(firer, each)), key=precedence)
    return (target for target in near if allowed(fire.check_reach, firer, target, battle))


def _within_a_move(firer: Base, bases: Sequence[Base], battle: Battle) -> list[Base]:
    """He can choose which is to be the closest, so the most rewarding comes first."""
    exposed = (base for base in bases if not base.kind.is_hq and could_shoot(firer, base.at, battle))
    return sorted(exposed, key=lambda base: -shot_score(firer.kind, base, battle))


def _in_range(firer: Base, target: Base) -> bool:
    return squared(firer.at, target.at) <= firer.kind.range**2
