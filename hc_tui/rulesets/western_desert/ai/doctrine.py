"""The weights by which the computer chooses. A score of 100 is one victory point."""

from enum import StrEnum, auto
from functools import cache

from attrs import evolve, frozen

from hc_tui.rulesets.western_desert.rules.battle import Battle
from hc_tui.rulesets.western_desert.rules.units import Kind

CERTAIN = 36
"""Chances are counted in throws of two dice."""


class Role(StrEnum):
    ATTACK = auto()
    DEFENCE = auto()
    ENCOUNTER = auto()


@frozen(kw_only=True)
class Doctrine:
    pull: int = 21
    """For each hex nearer to its goal."""
    objective: int = 330
    garrison: int = 150
    """For standing on an objective that is already its own."""
    caution: int = 70
    """The percentage of the danger that is heeded. The enemy has too few points to shoot at everyone."""
    threat: int = 25
    """The percentage of a shot that is counted if it cannot be taken until the next phase."""
    cohesion: int = 10
    """For ending beside an HQ, so as to move with it next time."""
    cover: int = 45
    reserve: int = 70
    """For each unit brought on."""
    aggression: int = 100
    """The percentage of an attack's worth that is set against a move's."""
    counts_dice: bool = False
    """A shot that waits on a roll for the point is worth only that roll's chance."""
    suspicion: int = 50
    """The percentage that is counted of a shot at a unit that has yet to be identified."""
    thrift: int = 8
    """What it is worth to a unit to keep its shot, and its secret, for another target."""
    terrain: int = 6
    """For each defender that is set up in cover."""
    soft_pull: int = 100
    """The percentage of `pull` that infantry and guns feel. A point that moves them is one that armour lacks."""
    company: int = 0
    """For each of up to two hard friends near a hard unit."""
    followers: int = 150
    """The most that each but the first adds to the worth of a group's move."""
    on_objective: int = 110
    """Added to the worth of a target that stands on one."""
    finish: int = 100
    """The percentage of an objective's worth that is counted in the last two phases."""
    weighs_free_shots: bool = False
    combines: bool = True
    """Whether it joins firers in one attack, and calls for aircraft."""


VETERAN = Doctrine()
_KEEN = Doctrine(aggression=180, counts_dice=True, suspicion=60, finish=180, weighs_free_shots=True, terrain=20)
MARSHAL = {
    Role.ATTACK: evolve(
        _KEEN,
        pull=32,
        soft_pull=25,
        caution=53,
        threat=35,
        cohesion=6,
        garrison=200,
        reserve=90,
        followers=250,
        on_objective=150,
    ),
    Role.DEFENCE: evolve(_KEEN, aggression=150, threat=28, cover=55),
    Role.ENCOUNTER: evolve(
        _KEEN,
        pull=25,
        soft_pull=55,
        caution=75,
        garrison=55,
        objective=270,
        cover=25,
        cohesion=13,
        company=12,
        followers=250,
        on_objective=200,
    ),
}
RECRUIT = Doctrine(pull=26, cohesion=30, caution=10, threat=20, cover=0, garrison=40, combines=False)


def role(view: Battle) -> Role:
    return (
        Role.ENCOUNTER if view.plan.encounter else Role.ATTACK if view.decider is view.plan.attacker else Role.DEFENCE
    )


@cache
def worth(kind: Kind) -> int:
    """Its victory point, and what it might yet do."""
    return 130 + 12 * min(kind.range, 5) + 18 * (kind.defence - 7) + (25 if kind.turret else 0)


def kills(needs: int) -> int:
    return _KILLS[max(3, min(needs, 12))]


_KILLS = {needs: sum(6 - abs(score - 7) for score in range(needs, 13)) for needs in range(3, 13)}
