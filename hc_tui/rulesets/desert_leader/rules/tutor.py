"""The conditions that a Desert Leader lesson may wait for, and the facts that it may quote."""

from collections.abc import Iterator

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Fire
from hc_tui.engine.tutor import Moment, Tutor
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.desert_leader.rules import fire, indirect, movement, sight
from hc_tui.rulesets.desert_leader.rules.battle import MOVING, PLOTTING, Battle, Phase, Status, Unit, Way
from hc_tui.rulesets.desert_leader.rules.charts import ONE_TO_TWO
from hc_tui.rulesets.desert_leader.rules.events import Fate
from hc_tui.rulesets.desert_leader.rules.knowledge import View
from hc_tui.rulesets.desert_leader.rules.odds import assess

_STAND_OFF = 5
"""Hexes. It is beyond the reach of small arms and light guns."""


def _moment(view: View) -> Moment:
    battle, side = view.battle, view.side if view.deciding else None
    half_turn = 2 * battle.turn - (battle.mover is battle.scenario.battle.first)
    return Moment(battle.scenario, view.schooling, side, battle.now, battle.turn, half_turn)


def _foes(battle: Battle) -> list[Unit]:
    return list(battle.armies[battle.decider.enemy])


def _marks(battle: Battle) -> Iterator[Cell]:
    """Where a battery that has no plot could be laid."""
    guns = (unit for unit in battle.having(Status.OFF_BOARD, battle.decider) if unit.kind.is_indirect)
    for gun in guns if battle.now in PLOTTING else ():
        if allowed(indirect.plotter, gun.id, battle) and not indirect.plotted(gun, battle):
            yield from indirect.targets(gun, battle)


def _targets(battle: Battle) -> Iterator[Unit]:
    """Those that all who can fire would attack at 1-2 or better, with some chance of harm."""
    for foe in _foes(battle) if battle.now is Phase.FIRE else ():
        if firers := [u for u in battle.armies[battle.decider] if allowed(fire.joined, Fire(u.id, foe.id), battle)]:
            odds = assess(Way.DIRECT, firers, [foe], battle)
            if (odds.column or 0) >= ONE_TO_TWO and odds.chances(foe)[Fate.UNHARMED] < 1:
                yield foe


def _advances(battle: Battle) -> Iterator[str]:
    """Each unit that has yet to move and has no enemy to fire on, and a hex: short of the nearest, unless it hides."""
    for unit in battle.armies[battle.decider] if battle.now in MOVING and _foes(battle) else ():
        foe = min(
            _foes(battle), key=lambda each: (not sight.is_spotted(each, battle), hexes.distance(unit.at, each.at))
        )
        wanted = min(_STAND_OFF, unit.kind.range) if sight.is_spotted(foe, battle) else 1
        if hexes.distance(unit.at, foe.at) > wanted and not unit.used and allowed(movement.mover, unit.id, battle):
            near = (at for at in hexes.within(foe.at, wanted) if at in battle.ground.land)
            yield f"{unit.id} {min(near, key=lambda at: (hexes.distance(unit.at, at), abs(at.y - unit.at.y)))}"


TUTOR = Tutor[View](
    moment=_moment,
    phases=tuple(Phase),
    conditions={
        "can-plot": lambda view: any(_marks(view.battle)),
        "can-fire": lambda view: any(_targets(view.battle)),
        "can-advance": lambda view: any(_advances(view.battle)),
        "attack-built": lambda view: view.battle.attack or view.battle.overrun,
        "has-fired": lambda view: any(unit.fired for unit in view.battle.armies[view.battle.decider]),
        "enemy-dispersed": lambda view: any(foe.dispersed for foe in _foes(view.battle)),
        "enemy-concealed": lambda view: any(sight.is_concealed(foe, view.battle) for foe in _foes(view.battle)),
        "enemy-gone": lambda view: not _foes(view.battle),
    },
    facts={
        "enemies-left": lambda view: len(_foes(view.battle)),
        "mark": lambda view: next(_marks(view.battle), ""),
        "target": lambda view: next((foe.id for foe in _targets(view.battle)), ""),
        "an-advance": lambda view: next(_advances(view.battle), ""),
    },
)
