"""The conditions that a High Command lesson may wait for, and the facts that it may quote."""

from collections.abc import Iterable, Iterator

from hc_tui.engine.errors import allowed
from hc_tui.engine.tutor import Moment, Tutor
from hc_tui.geometry.grid import within
from hc_tui.rulesets.high_command.rules import air, fire, headquarters, mines, movement, victory
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import IN_PLAY, Battle
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Assignment
from hc_tui.sides import Side

_NEAR = 15


def _moment(view: View) -> Moment:
    battle, side = view.battle, view.side if view.deciding else None
    return Moment(battle.scenario, view.notes.schooling, side, battle.phase, battle.turn, battle.half_turn)


def _near_mines(battle: Battle) -> bool:
    mined = [cell for field in battle.minefields if field.side is not battle.mover for cell in field.area.cells()]
    troops = battle.troops(battle.mover)
    return not battle.gaps and any(within(base.at, cell, _NEAR) for base in troops for cell in mined)


def _can_clear(battle: Battle) -> bool:
    return not battle.gaps and any(allowed(mines.gap_site, base.id, battle) for base in movement.movers(battle))


def _shots(side: Side, battle: Battle) -> int:
    """If every base fired from where it stands."""
    return sum(not base.is_dispersed_hq and bool(fire.targets(base, battle)) for base in battle.troops(side))


def _is_outgunned(battle: Battle) -> bool:
    return _shots(battle.decider.enemy, battle) > _shots(battle.decider, battle)


def _a_shot(battle: Battle) -> str:
    return next((f"{base.id} {fire.targets(base, battle)[0].id}" for base in fire.firers(battle)), "")


def _first(bases: Iterable[Base]) -> str:
    return next((base.id for base in bases), "")


def _is_exposed(base: Base, battle: Battle) -> bool:
    return any(allowed(fire.check_reach, enemy, base, battle) for enemy in battle.troops(base.side.enemy))


def _last_bases(battle: Battle) -> Iterator[Base]:
    """Each is all that its HQ has left on the table."""
    for base in battle.troops(battle.decider):
        if not base.kind.is_hq and battle.hq_of(base) and len(battle.division(base.division)) == 2:
            yield base


def _can_close(battle: Battle) -> bool:
    """Whether a tank that has yet to move could come near enough to spot an enemy, going by distance alone."""
    enemies = battle.troops(battle.decider.enemy)
    tanks = (base for base in movement.movers(battle) if base.kind.is_tank)
    return any(within(base.at, foe.at, base.kind.move + base.kind.spot) for base in tanks for foe in enemies)


def _lost(side: Side, battle: Battle) -> list[Base]:
    return [base for base in battle.bases_of(side) if base.status in (Status.DISPERSED, Status.DESTROYED)]


def _idle(view: View) -> list[Base]:
    """The bases that could move, and whose divisions have no standing order."""
    return [base for base in movement.movers(view.battle) if base.division not in view.standing_orders]


TUTOR = Tutor[View](
    moment=_moment,
    phases=IN_PLAY,
    conditions={
        "nothing-done": lambda view: not view.battle.acted,
        "one-done": lambda view: len(view.battle.acted) == 1,
        "something-done": lambda view: view.battle.acted,
        "idle": _idle,
        "out-of-command": lambda view: any(
            view.battle.bases[base].side is view.side for base in headquarters.out_of_command(view.battle)
        ),
        "near-collapse": lambda view: any(_is_exposed(base, view.battle) for base in _last_bases(view.battle)),
        "can-close": lambda view: _can_close(view.battle),
        "in-range": lambda view: _shots(view.battle.decider, view.battle),
        "outgunned": lambda view: _is_outgunned(view.battle),
        "enemy-hurt": lambda view: _lost(view.battle.decider.enemy, view.battle),
        "enemy-collapsed": lambda view: any(base.kind.is_hq for base in _lost(view.battle.decider.enemy, view.battle)),
        "collapsed": lambda view: any(base.kind.is_hq for base in _lost(view.battle.decider, view.battle)),
        "aircraft-free": lambda view: air.can_strike(view.battle),
        "near-mines": lambda view: _near_mines(view.battle),
        "breaching": lambda view: any(each.mission is Assignment.BREACH for each in view.standing_orders.values()),
        "can-clear": lambda view: _can_clear(view.battle),
        "gap-open": lambda view: view.battle.gaps,
        "may-claim": lambda view: victory.may_claim(view.battle),
    },
    facts={
        "your-shots": lambda view: _shots(view.battle.decider, view.battle),
        "his-shots": lambda view: _shots(view.battle.decider.enemy, view.battle),
        "your-losses": lambda view: len(_lost(view.battle.decider, view.battle)),
        "his-losses": lambda view: len(_lost(view.battle.decider.enemy, view.battle)),
        "idle-base": lambda view: _first(_idle(view)),
        "dispersed-base": lambda view: _first(headquarters.dearest_first(view.battle)),
        "enemy-base": lambda view: _first(view.battle.troops(view.battle.decider.enemy)),
        "a-shot": lambda view: _a_shot(view.battle),
    },
)
