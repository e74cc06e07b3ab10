"""Choosing attacks."""

from collections.abc import Iterator
from itertools import combinations

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Fire, Order, Resolve, StandDown
from hc_tui.geometry import hexes
from hc_tui.rulesets.western_desert.ai.doctrine import CERTAIN, VETERAN, Doctrine, kills, worth
from hc_tui.rulesets.western_desert.rules import artillery, combat, subjects, throws
from hc_tui.rulesets.western_desert.rules.battle import Attack, Battle, Known, Unit
from hc_tui.rulesets.western_desert.rules.sight import Sight
from hc_tui.rulesets.western_desert.rules.units import Arm

_LARGEST = 5
"""Four firers reach the most Attack Quantity, and one more may add the flank."""
_SHORTLIST = 7


def attacks(view: Battle, doctrine: Doctrine = VETERAN) -> list[tuple[int, Attack]]:
    """The best attack on each target with its score, and each free shot, the best first."""
    sight = Sight(view)
    ready = [unit for unit in view.on_map(view.mover) if allowed(subjects.firer, unit.id, view)]
    found = []
    for target in (foe for foe in view.on_map(view.mover.enemy) if foe.known is Known.IDENTIFIED):
        near = (unit for unit in ready if hexes.distance(unit.at, target.at) <= unit.kind.range + 1)
        bearing = [unit for unit in near if allowed(combat.check_bears, unit, target, sight, view)]
        # The guns come last, since they may need another firer's eyes.
        bearing.sort(key=lambda unit: (unit.kind.arm is Arm.ARTILLERY, not sight.is_clear(unit.at, target.at)))
        scored = [
            (score(firers, target, view, doctrine), firers)
            for firers in _sets(bearing, doctrine.combines)
            if allowed(artillery.check_support, firers, target, sight, view)
        ]
        chosen = [max(scored, key=lambda each: each[0])] if scored else []
        chosen += [each for each in scored if combat.is_free(each[1], target, view) and each not in chosen]
        found += [(value, Attack(target.id, tuple(unit.id for unit in firers))) for value, firers in chosen]
    return sorted(found, key=lambda each: -each[0])


def affordable(view: Battle) -> dict[str, Attack]:
    """The best that can be rolled at once, for each target."""
    possible = [attack for _, attack in attacks(view) if view.points or is_free(attack, view)]
    return dict(reversed({attack.target: attack for attack in reversed(possible)}.items()))


def is_free(attack: Attack, view: Battle) -> bool:
    return combat.is_free([view.units[name] for name in attack.firers], view.units[attack.target], view)


def orders_for(attack: Attack, view: Battle) -> tuple[Order, ...]:
    """Any attack that was being built is given up first."""
    begun = view.action.attack
    # Standing down from the last to join leaves each step legal.
    dropped = (StandDown(name) for name in reversed(begun.firers)) if begun else ()
    return (*dropped, *(Fire(name, attack.target) for name in attack.firers), Resolve())


def score(firers: tuple[Unit, ...], target: Unit, view: Battle, doctrine: Doctrine) -> int:
    needs = throws.attack_throw(firers, target, view).needs
    place = doctrine.on_objective if target.at in view.plan.objectives else 0
    prize = worth(target.kind) + place + (20 if target.hq else 0)
    return prize * kills(needs) // CERTAIN - doctrine.thrift * len(firers)


def _sets(bearing: list[Unit], combines: bool) -> Iterator[tuple[Unit, ...]]:
    for size in range(1, (_LARGEST if combines else 1) + 1):
        yield from combinations(bearing[:_SHORTLIST], size)
