"""The computer player. It is given a view, so it cannot cheat."""

from hc_tui.engine.decisions import Advice
from hc_tui.engine.dice import Dice
from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import End, Fire, Move, Order
from hc_tui.engine.ruleset import NoNotes
from hc_tui.geometry.hexes import distance
from tests.skirmish.battle import Battle, Phase, View
from tests.skirmish.rules import Ride, check_fire, odds, reach


def advise(view: View, notes: NoNotes, _level: str, dice: Dice) -> Advice[Order, NoNotes]:
    return Advice((_next_order(view.battle, dice),), notes)


def _next_order(battle: Battle, dice: Dice) -> Order:
    """Each tank takes its best shot, or else closes with the enemy."""
    ready, foes = [tank for tank in battle.army(battle.mover) if not tank.spent], battle.army(battle.mover.enemy)
    if battle.phase is Phase.SET_UP:
        return Ride(dice.pick(ready).id)
    for tank in ready:
        if shots := [shot for foe in foes if allowed(check_fire, shot := Fire(tank.id, foe.id), battle)]:
            return max(shots, key=lambda shot: odds(shot, battle).chances["hit"])
        if places := reach(battle, tank.id):
            return Move(tank.id, min(places, key=lambda at: min(distance(at, foe.at) for foe in foes)))
    return End()
