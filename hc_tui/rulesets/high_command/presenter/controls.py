"""How each order is spelt, which key starts it, and the words that it can take just now."""

from collections.abc import Callable, Iterable, Iterator

from hc_tui.engine.battles import cell_slot
from hc_tui.engine.errors import allowed
from hc_tui.engine.grammar import Grammar, Pick, Slot, Verb
from hc_tui.engine.keys import Key
from hc_tui.engine.orders import Clear, Concede, Dig, End, Exit, Fire, Group, Move, Order, Place
from hc_tui.engine.verbs import VerbMaker
from hc_tui.geometry.grid import Cell, squared
from hc_tui.rulesets.high_command.ai import gunnery
from hc_tui.rulesets.high_command.rules import (
    air,
    deployment,
    fire,
    forces,
    headquarters,
    mines,
    movement,
    orders,
    umpire,
    victory,
)
from hc_tui.rulesets.high_command.rules.battle import Base, Battle
from hc_tui.rulesets.high_command.rules.game import View
from hc_tui.rulesets.high_command.rules.routes import Obstacles
from hc_tui.rulesets.high_command.staff import marching, missions
from hc_tui.sides import Side

_verb = VerbMaker[Battle](lambda view: view.battle, lambda order, battle: battle.phase in umpire.PHASES[order])


def _unit(name: str, bases: Callable[..., Iterable[Base]], pick: Pick = Pick.UNIT) -> Slot:
    return Slot(
        name,
        pick,
        offers=lambda view, *earlier: (base.id for base in bases(view.battle, *earlier)),
        known=lambda view: view.battle.bases,
    )


def _passing(check: Callable[[str, Battle], object]) -> Slot:
    """The decider's bases that pass one of the rules' checks."""
    return _unit("unit", lambda battle: (b for b in battle.bases_of(battle.decider) if allowed(check, b.id, battle)))


def _standing(word: str, order: type[Order], label: str, *slots: Slot) -> Verb:
    troops = _unit("unit", lambda battle: battle.troops(battle.mover))
    return _verb(word, order, Key.STANDING, label, troops, *slots, brief="order", by_staff=True, group="Standing order")


def _quarries(battle: Battle, base: str) -> list[Base]:
    """The nearest base of each enemy formation comes first, so that next-target goes from one to another."""
    here = battle.bases[base].at
    enemies = sorted(battle.on_table(battle.mover.enemy), key=lambda enemy: squared(here, enemy.at))
    nearest = {enemy.division or enemy.id: enemy.id for enemy in reversed(enemies)}
    return sorted(enemies, key=lambda enemy: enemy.id not in nearest.values())


def _cards(view: View) -> list[str]:
    theatre = view.battle.theatre
    return [card.id for side in Side for card in theatre.deck(side).cards] if theatre else []


def _defences(battle: Battle) -> Iterable[Cell]:
    defences = battle.army(battle.mover).defences
    return defences.cells() if defences else ()


def _block_corners(battle: Battle) -> Iterator[Cell]:
    return (at for at in _defences(battle) if allowed(mines.block, battle, orders.LayBlock(at)))


def _own_mines(battle: Battle) -> Iterator[Cell]:
    return (at for field in mines.own_fields(battle) for at in field.area.cells())


def _hosts(battle: Battle, base: str) -> Iterator[Base]:
    hqs = (hq for hq in battle.bases_of(battle.mover) if hq.kind.is_hq)
    return (hq for hq in hqs if allowed(deployment.check_attachment, battle, orders.Attach(base, hq.id)))


def _air_targets(battle: Battle) -> list[Base]:
    """The most rewarding first, since the cursor starts there."""
    return sorted(air.air_targets(battle), key=lambda base: -gunnery.strike_score(base, battle))


def _dearest_first(battle: Battle) -> list[Base]:
    return sorted(headquarters.replaceable(battle), key=lambda base: -base.kind.points)


def _destinations(battle: Battle, base: str) -> Iterator[Cell]:
    return (route.to for route in Obstacles.of(battle, battle.mover).routes(battle.bases[base]))


GRAMMAR: Grammar[View] = Grammar(
    _verb(
        "choose",
        orders.Choose,
        Key.NONE,
        "Choose a card",
        Slot("card", Pick.OPTION, lambda view: (card.id for card in forces.choosable(view.battle)), _cards),
    ),
    _verb(
        "mine",
        orders.LayBelt,
        Key.WORKS,
        "Lay mines",
        cell_slot("from", _defences),
        cell_slot("to", lambda battle, start: mines.belt_ends(start, battle)),
        brief="lay mines",
    ),
    _verb("block", orders.LayBlock, Key.WORKS, "Lay mines", cell_slot("corner", _block_corners), brief="lay mines"),
    _verb(
        "lift", orders.Lift, Key.WITHDRAW, "Lift mines, at set-up", cell_slot("place", _own_mines), brief="lift mines"
    ),
    _verb(
        "place",
        Place,
        Key.MOVE,
        "Move this base",
        _unit("unit", deployment.deploying),
        cell_slot("place", lambda battle, base: deployment.places(battle.bases[base], battle)),
        brief="move",
    ),
    _verb("move", Move, Key.MOVE, "Move this base", _unit("unit", movement.movers), cell_slot("place", _destinations)),
    _verb(
        "group",
        Group,
        Key.GROUP,
        "Move its whole formation",
        _unit("unit", marching.marchers),
        cell_slot("place", lambda battle, base: marching.goals(battle.bases[base], battle)),
        by_staff=True,
    ),
    _standing(
        "advance", orders.Advance, "Advance to a place", cell_slot("place", lambda battle, _: battle.table.area.cells())
    ),
    _standing("attack", orders.Attack, "Attack a formation", _unit("target", _quarries)),
    _standing("hold", orders.Hold, "Hold its ground"),
    _standing("fall-back", orders.FallBack, "Fall back"),
    _standing(
        "breach",
        orders.Breach,
        "Breach a minefield",
        cell_slot("place", lambda battle, base: missions.breach_sites(battle.bases[base], battle), remote=True),
    ),
    _standing("leave", orders.LeaveToStaff, "Leave it to the staff"),
    _verb("dig", Dig, Key.TASK, "Dig in, or fill the trench", _passing(deployment.digger), brief="trench"),
    _verb(
        "attach",
        orders.Attach,
        Key.ATTACH,
        "Attach to another HQ",
        _unit("unit", deployment.deploying),
        _unit("hq", _hosts),
    ),
    _verb(
        "exchange",
        orders.Exchange,
        Key.EXCHANGE,
        "Exchange: Cruiser or Infantry Tank",
        _passing(deployment.exchangeable),
        minor=True,
    ),
    _verb("replace", orders.Replace, Key.REPLACE, "Replace a base", _unit("unit", _dearest_first, Pick.OPTION)),
    _verb("exit", Exit, Key.EXIT, "Exit by the far edge", _passing(movement.escaper)),
    _verb("clear", Clear, Key.CLEAR, "Clear a gap in the mines", _passing(mines.gap_site), brief="clear mines"),
    _verb("strike", orders.Strike, Key.AIR, "Call an air strike", _unit("target", _air_targets), brief="air"),
    _verb(
        "fire",
        Fire,
        Key.FIRE,
        "Fire",
        _unit("unit", fire.firers),
        _unit("target", lambda battle, firer: fire.targets(battle.bases[firer], battle)),
    ),
    _verb(
        "volley",
        orders.Volley,
        Key.FIRE_ALL,
        "Fire everything",
        when=lambda battle: any(fire.firers(battle)),
        brief="fire all",
        by_staff=True,
    ),
    _verb("claim", orders.Claim, Key.CLAIM, "Claim victory", when=lambda battle: allowed(victory.check_claim, battle)),
    _verb("end", End, Key.END, "End the phase", when=lambda battle: allowed(umpire.check_end, battle)),
    _verb(
        "withdraw",
        orders.Withdraw,
        Key.WITHDRAW,
        "Withdraw by your own edge",
        _passing(movement.withdrawer),
        minor=True,
    ),
    _verb("concede", Concede, Key.CONCEDE, "Concede the battle", minor=True, drastic=True),
)
