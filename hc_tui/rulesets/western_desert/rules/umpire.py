"""The umpire checks each order against its side's view, and only then hands it to its rule."""

from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import Refusal
from hc_tui.engine.order_rule import Sequel, rules_in
from hc_tui.engine.umpire import Umpire
from hc_tui.rulesets.western_desert.rules import (
    aftermath,
    air,
    artillery,
    combat,
    engineering,
    headquarters,
    knowledge,
    movement,
    pushing,
    sequence,
    set_up,
)
from hc_tui.rulesets.western_desert.rules.battle import Battle, Phase, Ruling
from hc_tui.rulesets.western_desert.rules.pages import Rule

_DUE = {
    Phase.SET_UP: "Finish setting up first.",
    Phase.ACTION: "That is not for this part of the battle.",
    Phase.RETREAT: "A unit must fall back first.",
    Phase.ADVANCE: "The infantry must advance first.",
}


def _follow(_before: Battle, ruling: Ruling, sequel: Sequel, dice: Dice) -> Ruling:
    """Retreats and advances in which there is no choice, and then whatever comes into sight."""
    battle, events = ruling
    if battle.phase is Phase.SET_UP or battle.result or sequel is Sequel.NOTHING:
        return ruling
    battle, settled = aftermath.settle(battle, dice)
    battle, sightings = knowledge.look(battle)
    return battle, (*events, *settled, *sightings)


UMPIRE = Umpire[Battle](
    rules=rules_in(set_up, sequence, pushing, movement, engineering, headquarters, combat, aftermath, artillery, air),
    phase=lambda battle: None if battle.result else battle.phase,
    out_of_phase=lambda battle, _: Refusal("The battle is over." if battle.result else _DUE[battle.phase], Rule.ORDERS),
    known=lambda battle: knowledge.view_of(battle, battle.decider),
    follow=_follow,
)
