"""The losses to be expected on each side if some bases end their move where they stand."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.errors import allowed
from hc_tui.geometry.grid import squared
from hc_tui.rulesets.high_command.ai.doctrine import CERTAIN
from hc_tui.rulesets.high_command.ai.worth import loss_odds, shot_score
from hc_tui.rulesets.high_command.rules import fire
from hc_tui.rulesets.high_command.rules.battle import Base, Battle
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.units import Arm

_NEGLIGIBLE = 0.02
"""The chance of a shot that is not worth following to another target."""


class Forecast(NamedTuple):
    caused: float
    suffered: float


def forecast(bases: Sequence[Base], battle: Battle) -> Forecast:
    """Over the rest of this turn and the enemy's reply, if he does not move. Aircraft are left out."""
    own = [base for base in bases if not base.is_dispersed_hq]
    enemies = [
        enemy
        for enemy in battle.troops(bases[0].side.enemy)
        if not enemy.is_dispersed_hq and any(_in_range(enemy, base) for base in bases)
    ]
    gone: defaultdict[str, float] = defaultdict(float)
    for waiting, moving in ((enemies, own), (own, enemies)):
        _volley([base for base in waiting if battle.house.dug_in_fire and battle.is_dug_in(base)], gone, battle)
        _volley(moving, gone, battle)
    caused = sum(gone[enemy.id] for enemy in battle.on_table(bases[0].side.enemy))
    return Forecast(caused, sum(gone[base.id] for base in bases))


def forecast_rows(bases: Sequence[Base], battle: Battle) -> Iterator[Row]:
    caused, suffered = forecast(bases, battle)
    if caused or suffered:
        yield row("If he stays put:", Ink.DIM, rule=Rule.CLOSEST_ENEMY)
        yield row(f"He loses {_about(caused)}", Ink.GOOD if caused else Ink.DIM, rule=Rule.FIRING)
        yield row(f"You lose {_about(suffered)}", Ink.BAD if suffered else Ink.DIM, rule=Rule.FIRING)


def trench_rows(bases: Sequence[Base], before: Battle, after: Battle) -> Iterator[Row]:
    """The question about trenches is asked once in a battle, but this shows every time."""
    if leaving := sum(before.is_dug_in(before.bases[base.id]) and not after.is_dug_in(base) for base in bases):
        yield row(f"{leaving} out of trenches", Ink.WARNING, rule=Rule.DUG_IN)


def _about(losses: float) -> str:
    return f"about {max(losses, 0.1):.1f}" if losses else "none"


def _volley(firers: Iterable[Base], gone: defaultdict[str, float], battle: Battle) -> None:
    """`gone` has each base's chance of having been lost. A shot whose target has gone passes to the next."""
    for firer in sorted(firers, key=lambda base: base.kind.range):
        unspent = 1 - gone[firer.id]
        for target in _targets_in_turn(firer, battle):
            share = unspent * (1 - gone[target.id])
            # An HQ that is hit only falls back.
            if not target.kind.is_hq:
                odds = loss_odds(firer.kind, target.kind, battle.ground(target), target.at in battle.trench_owners)
                gone[target.id] += share * odds / CERTAIN
            if (unspent := unspent - share) < _NEGLIGIBLE:
                break


def _targets_in_turn(firer: Base, battle: Battle) -> Iterator[Base]:
    """The closest first, and where the rules leave a choice, the most rewarding."""

    def precedence(target: Base) -> tuple[int, int]:
        far = 0 if firer.kind.arm is Arm.ARTILLERY else squared(firer.at, target.at)
        return far, -shot_score(firer.kind, target, battle)

    near = sorted((each for each in battle.on_table(firer.side.enemy) if _in_range(firer, each)), key=precedence)
    return (target for target in near if allowed(fire.check_reach, firer, target, battle))


def _in_range(firer: Base, target: Base) -> bool:
    return squared(firer.at, target.at) <= firer.kind.range**2
