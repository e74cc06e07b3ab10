"""What a base is worth, and what a shot at it is."""

from functools import cache

from hc_tui.rulesets.high_command.ai.daylight import light_left, turns_left
from hc_tui.rulesets.high_command.ai.doctrine import VETERAN, Doctrine
from hc_tui.rulesets.high_command.rules import air, fire, losses
from hc_tui.rulesets.high_command.rules.bases import Base, Status
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.plan import Goals, Points
from hc_tui.rulesets.high_command.rules.table import Terrain
from hc_tui.rulesets.high_command.rules.traits import Knack, has, printed, traits_of
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.sides import Side

_SALVAGED = 0.25
"""The share of a loss that a formation's own replacements make good, with most of the day to come."""


def strength(kind: Kind) -> int:
    """What a base adds to a fight: reach, speed, armour and a gun that allows no save."""
    if kind.is_supply:
        return 0
    plain = printed(kind)
    usual = plain.range + plain.move + 3 * (7 - plain.save) + 5 * len(plain.no_save_for)
    return usual * (100 + sum(trait.worth for trait in traits_of(kind) if trait.earned)) // 100


def points_for(kind: Kind, battle: Battle) -> int:
    """What it counts for when it is lost. Where points do not decide the battle, one base is like another."""
    return kind.points if isinstance(battle.plan.victory, Points) else 1


def worth(base: Base, battle: Battle, doctrine: Doctrine = VETERAN) -> float:
    """What it costs its side to have it fail a save."""
    kind, points, light = base.kind, points_for(base.kind, battle), light_left(battle.half_turn, battle)
    if kind.is_hq:
        hit = doctrine.hq_hit + doctrine.replacement * (not has(kind, Knack.DEPUTY)) * _next_replacement(
            base.side, battle
        )
        return hit * min(1, turns_left(battle.half_turn, battle) + 0.1)
    if kind.is_supply and isinstance(battle.plan.victory, Goals):
        return points
    if kind.is_supply:
        # The last one loses the battle, so each is dearer than the one before.
        dumps = len(battle.deployed(base.side).dumps)
        return points + doctrine.last_dump / max(1, dumps * dumps)
    # The dearest are replaced first, so early in the day their loss mostly keeps a cheap base in the box.
    at_stake = 1 - (1 - doctrine.dearness) * light
    usual = 1 + (points - 1) * at_stake + doctrine.might * strength(kind) * light
    return usual * (1 - _SALVAGED * light) if any(trait.returns for trait in traits_of(kind)) else usual


def _next_replacement(side: Side, battle: Battle) -> float:
    """What is at stake, where 1 is usual. Nothing is if an HQ has been hit already, and an empty box may yet fill."""
    if any(hq.recovers > battle.half_turn for hq in battle.deployed(side).hqs):
        return 0

    def dearest() -> int:
        boxed = (base for base in battle.bases_of(side) if base.status is Status.DISPERSED)
        return max((points_for(base.kind, battle) for base in boxed), default=0)

    return (2 + battle.remembered(("dearest in the box", side), dearest)) / 4


@cache
def loss_odds(firer: Kind | None, target: Kind, ground: Terrain, in_trench: bool) -> float:
    """The chance that one shot tells. No firer means an aircraft."""
    hit = fire.hit_throw(firer, target) if firer else losses.evaded(air.AIR_THROW, target)
    return float(losses.loss_chance(hit, losses.saving_throw(firer, target, ground, in_trench)))


def shot_score(firer: Kind | None, target: Base, battle: Battle, doctrine: Doctrine = VETERAN) -> float:
    odds = loss_odds(firer, target.kind, battle.ground(target), target.at in battle.trench_owners)
    return odds * worth(target, battle, doctrine)
