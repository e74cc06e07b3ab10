"""Choosing shots."""

from hc_tui.rulesets.high_command import fire
from hc_tui.rulesets.high_command.battle import Battle
from hc_tui.rulesets.high_command.orders import Fire


def best_shot(battle: Battle) -> Fire:
    """The shot to take next. There must be one."""
    firer = next(fire.firers(battle))
    return Fire(firer.id, fire.targets(firer, battle)[0].id)
