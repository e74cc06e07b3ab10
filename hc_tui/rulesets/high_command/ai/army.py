"""Moving a whole army, each division under a doctrine of its own."""

from collections.abc import Mapping

from hc_tui.engine.orders import Clear, Exit, Move, Order
from hc_tui.rulesets.high_command.ai.doctrine import Doctrine
from hc_tui.rulesets.high_command.ai.manoeuvre import move_division
from hc_tui.rulesets.high_command.ai.threat_map import ThreatMap
from hc_tui.rulesets.high_command.rules import umpire
from hc_tui.rulesets.high_command.rules.battle import Battle


def divisions(battle: Battle) -> list[str]:
    """Those of the side that is moving."""
    return list(dict.fromkeys(base.division for base in battle.troops(battle.mover)))


def move_army(battle: Battle, doctrines: Mapping[str, Doctrine]) -> tuple[list[Order], list[str], Battle | None]:
    """Orders up to the first roll, the divisions that have finished, and the battle if they all have."""
    given: list[Order] = []
    done: list[str] = []
    threats = ThreatMap(battle.mover, battle)
    for division, doctrine in doctrines.items():
        orders, after = move_division(battle, division, doctrine, threats=threats)
        given += orders
        if after is None:
            return given, done, None
        battle = after
        done.append(division)
    return given, done, battle


def supposed(battle: Battle, doctrines: Mapping[str, Doctrine], threats: ThreatMap) -> Battle:
    """The battle once the army has moved, if every roll for mines were to fail harmlessly."""
    for division, doctrine in doctrines.items():
        after = None
        while after is None:
            orders, after = move_division(battle, division, doctrine, threats=threats)
            battle = after or _before_the_roll(battle, orders)
    return battle


def _before_the_roll(battle: Battle, orders: tuple[Order, ...]) -> Battle:
    *certain, last = orders
    assert isinstance(last, Move | Clear | Exit)
    for order in (*certain, last) if isinstance(last, Exit) else certain:
        battle = umpire.foresee(battle, order)
    return battle.having_acted(battle.bases[last.unit])
