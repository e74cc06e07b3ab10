"""The choices of a commander who is new to the job. They are all plausible, and none is worked out."""

from attrs import evolve

from hc_tui.engine.dice import Dice
from hc_tui.geometry.grid import squared
from hc_tui.rulesets.high_command import air, fire, forces, headquarters
from hc_tui.rulesets.high_command.battle import Battle
from hc_tui.rulesets.high_command.orders import Choose, Fire, Replace, Strike
from hc_tui.rulesets.high_command.staff import army
from hc_tui.rulesets.high_command.staff.doctrine import RECRUIT, Doctrine
from hc_tui.rulesets.high_command.staff.plans import centre

_IN_RESERVE = evolve(RECRUIT, advance=0)
_FRONT_LINE = 8


def any_card(battle: Battle, dice: Dice) -> Choose:
    return Choose(dice.pick(forces.choosable(battle)).id)


def any_replacement(battle: Battle, dice: Dice) -> Replace:
    return Replace(dice.pick(headquarters.replaceable(battle)).id)


def nearest_shot(battle: Battle) -> Fire:
    firer = next(fire.firers(battle))
    return Fire(firer.id, fire.targets(firer, battle)[0].id)


def air_strikes(battle: Battle, dice: Dice) -> tuple[Strike, ...]:
    """At any of the enemies nearest to its army."""
    targets = air.air_targets(battle)
    if not (targets and battle.troops(battle.mover)):
        return ()
    middle = centre(battle.troops(battle.mover))
    nearest = sorted(targets, key=lambda target: squared(middle, target.at))[:_FRONT_LINE]
    return tuple(Strike(dice.pick(nearest).id) for _ in range(air.free_aircraft(battle)))


def doctrines(battle: Battle) -> dict[str, Doctrine]:
    """It commits one more division each turn. Those in reserve fight only what comes within their reach."""
    return {
        name: RECRUIT if number < battle.turn else _IN_RESERVE for number, name in enumerate(army.divisions(battle))
    }
