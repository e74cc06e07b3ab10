"""Choosing where along the front to set up, by playing the first turns of each choice on the sand table."""

from hc_tui.engine.dice import SeededDice
from hc_tui.engine.orders import End, Order
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.flying_column import members
from hc_tui.rulesets.high_command.ai.forming_up import deployment_orders
from hc_tui.rulesets.high_command.ai.minelaying import minefields
from hc_tui.rulesets.high_command.ai.sand_table.search import Search
from hc_tui.rulesets.high_command.rules import umpire
from hc_tui.rulesets.high_command.rules.battle import SETTING_UP, Battle, Phase

_HALF_TURNS = 14
"""How far it plays each choice ahead."""


def best_deployment(battle: Battle, doctrine: Doctrine) -> tuple[Order, ...]:
    column = members(battle.mover, battle, doctrine)
    choices = dict.fromkeys(deployment_orders(battle, shift, column) for shift in doctrine.shifts)

    def outlook(orders: tuple[Order, ...]) -> float:
        begun = once_set_up(orders, battle)
        if begun.result:
            return 0
        return Search(begun, doctrine).forecast(_HALF_TURNS) * (1 if begun.mover is battle.mover else -1)

    return max(choices, key=outlook)


def once_set_up(orders: tuple[Order, ...], battle: Battle) -> Battle:
    """Whoever has yet to set up is supposed to take his staff's proposal."""
    dice = SeededDice(0, "siting")  # Dusk may be rolled for before either side has anything to decide.
    while True:
        for order in orders:
            battle = umpire.foresee(battle, order)
        battle = umpire.UMPIRE.apply(battle, End(), dice).state
        if battle.result or battle.phase not in SETTING_UP:
            return battle
        orders = minefields(battle) if battle.phase is Phase.MINES else deployment_orders(battle)
