"""Two action points a phase, and the throws that are left for more."""

from attrs import evolve

from hc_tui.engine.errors import Refusal
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.western_desert.rules.battle import Action, Battle
from hc_tui.rulesets.western_desert.rules.pages import Rule

CERTAIN = 2
THROWS = (Throw.needing(3, because=Rule.ACTION_POINTS), Throw.needing(4, because=Rule.ACTION_POINTS))


def throws_left(battle: Battle) -> tuple[Throw, ...]:
    return () if battle.bound <= battle.force(battle.mover).surprised else THROWS[battle.rolled :]


def check_point(battle: Battle) -> None:
    if not battle.points:
        then = "Roll for another, or end the phase." if throws_left(battle) else "End the phase."
        raise Refusal(f"You have no action point in hand. {then}", Rule.ACTION_POINTS)


def spent(battle: Battle, points: int = 1) -> Battle:
    """Whatever the side was in the middle of is over."""
    return evolve(battle, points=battle.points - points, action=Action())
