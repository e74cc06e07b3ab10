"""Two action points a phase, and the rolls for a third and a fourth."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.western_desert.rules.battle import Action, Battle, Ruling
from hc_tui.rulesets.western_desert.rules.events import Pushed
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


def check_push(battle: Battle) -> Throw:
    if battle.bound <= battle.force(battle.mover).surprised:
        raise Refusal("Your side is surprised, and cannot roll for action points yet.", Rule.ACTION_POINTS)
    if not throws_left(battle):
        raise Refusal("Four action points is the most.", Rule.ACTION_POINTS)
    if battle.points:
        raise Refusal("Use the action points that you have first.", Rule.ACTION_POINTS)
    return throws_left(battle)[0]


def push(battle: Battle, dice: Dice) -> tuple[bool, Ruling]:
    """Roll for one more. If that fails, the caller must end the phase."""
    roll = throws_left(battle)[0].roll(dice, by=battle.mover)
    # An attack that is being built waits for its point, but an earlier action is over.
    action = Action(attack=battle.action.attack)
    battle = evolve(battle, points=battle.points + roll.passed, rolled=battle.rolled + 1, action=action)
    return roll.passed, (battle, (Pushed(battle.mover, roll),))
