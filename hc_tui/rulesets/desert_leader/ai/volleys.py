"""Gathering enough firers against one target."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from attrs import evolve

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Fire, Order, Resolve, StandDown
from hc_tui.geometry import hexes
from hc_tui.rulesets.desert_leader.ai.doctrine import VETERAN, harm
from hc_tui.rulesets.desert_leader.rules import air, assault, attacks, indirect, sight, umpire
from hc_tui.rulesets.desert_leader.rules.air import Bomb, Strafe
from hc_tui.rulesets.desert_leader.rules.assault import Assault
from hc_tui.rulesets.desert_leader.rules.battle import Attack, Battle, Phase, Status, Unit, Way, stack_from
from hc_tui.rulesets.desert_leader.rules.fire import Include
from hc_tui.rulesets.desert_leader.rules.umpire import UMPIRE
from hc_tui.rulesets.desert_leader.rules.units import Role


def best(target: Unit, view: Battle) -> Attack | None:
    """The fewest that do the most harm, if any can be done."""
    view = evolve(view, attack=None) if view.attack else view
    joining = sorted(_joining(target, view), key=lambda attack: -attacks.odds_of(attack, view).attack)
    if view.now is Phase.ASSAULT:
        joining.sort(key=lambda attack: view.units[attack.firers[0]].kind.role is Role.MG)
    clear = [each for each in joining if not sight.is_shielded(target.at, view.units[each.firers[0]].at, view.ground)]
    parties = (each[:size] for each in (joining, clear) for size in range(1, len(each) + 1))
    candidates = [_merged(party) for party in parties]
    legal = (each for each in candidates if allowed(UMPIRE.check, Resolve(), evolve(view, attack=each)))
    strongest = max(legal, key=lambda attack: (total_harm(attack, view), -len(attack.firers)), default=None)
    return strongest if strongest and total_harm(strongest, view) else None


def orders_for(attack: Attack, view: Battle) -> tuple[Order, ...]:
    """Any attack that was being built is given up first."""
    dropped = map(StandDown, view.attack.firers if view.attack else ())
    verb: Callable[[str, str], Order] = {Way.ASSAULT: Assault, Way.AIR: Strafe}.get(attack.way, Fire)
    first, *others = attack.targets
    joins = (Bomb(name, first) if name in attack.bombers else verb(name, first) for name in attack.firers)
    return (*dropped, *joins, *map(Include, others if attack.way is not Way.ASSAULT else ()), Resolve())


def free_guns(view: Battle) -> list[Unit]:
    own = (unit for unit in view.units.values() if unit.side is view.mover and unit.kind.is_indirect)
    return [unit for unit in own if allowed(indirect.plotter, unit.id, view) and not indirect.plotted(unit, view)]


def _joining(target: Unit, view: Battle) -> Iterator[Attack]:
    """The attack that each unit could make alone."""
    if view.now is Phase.AIR:
        for plane in view.having(Status.OFF_BOARD, view.mover):
            raids = (
                order
                for order in (Bomb(plane.id, target.id), Strafe(plane.id, target.id))
                if allowed(air.joined, order, view)
            )
            yield from (air.joined(order, view) for order in islice(raids, 1))
        return
    for unit in (unit for unit in view.armies[view.decider] if hexes.distance(unit.at, target.at) <= unit.kind.reach):
        if view.now is not Phase.ASSAULT:
            if allowed(UMPIRE.check, shot := Fire(unit.id, target.id), view):
                yield umpire.attack_after(shot, view)
        elif allowed(assault.check_reaches, unit, target, view):
            yield Attack(Way.ASSAULT, (unit.id,), tuple(each.id for each in stack_from(target, view)))


def _merged(party: Sequence[Attack]) -> Attack:
    return evolve(
        party[0],
        firers=tuple(each.firers[0] for each in party),
        bombers=tuple(n for each in party for n in each.bombers),
    )


def total_harm(attack: Attack, view: Battle) -> int:
    odds, targets = attacks.odds_of(attack, view), view.named(attack.targets)
    return sum(harm(odds.column, odds.drm(unit), unit.dispersed, VETERAN.dispersal) for unit in targets)
