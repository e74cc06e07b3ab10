"""Choosing a force card, and the base to bring back from the box."""

from collections.abc import Callable

from hc_tui.rulesets.high_command.ai.tasks import is_on_a_journey
from hc_tui.rulesets.high_command.ai.worth import strength
from hc_tui.rulesets.high_command.rules import forces, headquarters, task_forces
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.forces import Choose
from hc_tui.rulesets.high_command.rules.headquarters import Replace
from hc_tui.rulesets.high_command.rules.plan import Card
from hc_tui.rulesets.high_command.rules.units import Kind

_TRENCH = 8
"""What a trench adds to the strength of a base."""


def best_card(battle: Battle) -> Choose:
    def power(card: Card) -> int:
        scenario = battle.scenario
        return sum(count * strength(scenario.units[kind]) for kind, count in scenario.strength(card).items())

    return Choose(max(forces.choosable(battle), key=_fitness(battle) if battle.mission else power).id)


def _fitness(battle: Battle) -> Callable[[Card], int]:
    """A mission's force has a set size, so a card counts by how far its bases are better for the task than most."""
    side, scenario = battle.mover, battle.scenario
    size = task_forces.sized_forces(side, battle)[0].bases
    must_hurry = is_on_a_journey(side, battle)

    def use(kind: Kind) -> int:
        in_a_trench = _TRENCH if kind.digs_in and battle.army(side).trenches else 0
        return strength(kind) + in_a_trench + (2 * kind.move if must_hurry else 0)

    def uses(card: Card) -> list[int]:
        return [use(scenario.units[kind]) for kind, count in scenario.strength(card).items() for _ in range(count)]

    usual = [each for card in forces.pack(side, battle) for each in uses(card)]

    def fitness(card: Card) -> int:
        own = uses(card)
        return (sum(own) * len(usual) - sum(usual) * len(own)) * min(size, len(own)) // max(1, len(own))

    return fitness


def best_replacement(battle: Battle) -> Replace:
    """The dearest base that can come back. There must be one."""
    return Replace(max(headquarters.replaceable(battle), key=lambda base: (base.kind.points, strength(base.kind))).id)
