"""The weights by which the staff chooses. A score of 100 is one victory point."""

from functools import cache

from attrs import evolve, frozen

from hc_tui.rulesets.desert_leader.rules import attacks, charts
from hc_tui.rulesets.desert_leader.rules.battle import HOLD, Attack, Battle, Phase, Status, Unit
from hc_tui.rulesets.desert_leader.rules.events import Fate
from hc_tui.rulesets.desert_leader.rules.odds import fate_of
from hc_tui.sides import Side

POINT = 100
CERTAIN = 600
"""Harm is counted in hundredths of a face of the die."""


@frozen(kw_only=True)
class Doctrine:
    pull: int = 60
    """For a turn's movement toward a goal."""
    caution: int = 60
    """The percentage of the danger that is heeded."""
    care: int = 60
    """The same, for an attacker."""
    gloom: int = 50
    """How much the enemy's numbers lessen its hope of getting off the map."""
    share: int = 50
    """The percentage of the fire on a hex that is expected to fall on one unit."""
    threat: int = 50
    """The percentage that is counted of a shot next turn."""
    dispersal: int = 30
    """As a percentage of a kill."""
    fighting: int = 100
    """The percentage that is counted of what a unit might yet do."""
    crowding: int = 12
    """For each friend in the same hex."""
    haste: int = 100
    """The percentage of a lost move that is set against firing."""
    largest: int = 99
    """The most that join in one attack."""
    answer: str = "2-1"
    """For a side that stands."""
    answer_on_the_move: str = "4-1"
    overruns: bool = True
    finds_shelter: bool = True
    """It looks for hull-down ground and cover."""
    safe_lead: int = 7
    """The points ahead at which an attacker stops. Content with one, it would sit out the battle after its barrage."""
    odds_to_run: int = 0
    """Its firepower, as a percentage of the enemy's, below which an attacker keeps its soft units out of harm."""
    duels: bool = False
    """On the move, it still takes the best shots at an enemy whose armour is a match for its own."""


VETERAN = Doctrine(
    pull=32,
    caution=50,
    care=90,
    gloom=25,
    threat=55,
    dispersal=42,
    fighting=130,
    share=68,
    crowding=8,
    haste=70,
    answer="3-1",
    answer_on_the_move=HOLD,
    odds_to_run=75,
)
RECRUIT = Doctrine(
    caution=15, threat=25, largest=2, answer="1-1", answer_on_the_move="1-1", overruns=False, finds_shelter=False
)
MARSHAL_ATTACKING = evolve(VETERAN, pull=25, fighting=170, haste=55, odds_to_run=200, duels=True)
MARSHAL_DEFENDING = evolve(VETERAN, dispersal=48, fighting=170, crowding=12)


@cache
def harm(column: int | None, drm: int, dispersed: bool, dispersal: int) -> int:
    """Out of CERTAIN."""
    if column is None:
        return 0
    fates = [fate_of(charts.effect(column, face + drm), dispersed) for face in range(1, 7)]
    return 100 * fates.count(Fate.ELIMINATED) + dispersal * fates.count(Fate.DISPERSED)


def turns_left(side: Side, view: Battle) -> int:
    """How many of its own turns it has yet to begin."""
    yet_to_move = view.phase in (Phase.SET_UP, Phase.SURPRISE) or (
        view.mover is view.scenario.battle.first and side is not view.mover
    )
    return view.turns - view.turn + yet_to_move


def worth(unit: Unit, view: Battle, doctrine: Doctrine) -> int:
    """What its loss would swing, with its passenger's."""
    kind, theirs, own = unit.kind, view.points(unit.side.enemy), view.points(unit.side)
    points = POINT * theirs.for_kill(kind)
    if theirs.left and not (own.exit or own.ground):
        points //= 2
    if unit.chassis.move > 1 or unit.status is Status.ABOARD:
        points += POINT * (own.exit.points if own.exit else 1 if own.ground else 0) // 2
    might = (7 * min(kind.attack, 12) + 3 * min(kind.range, 8)) * min(turns_left(unit.side, view), 4) // 4
    return (
        points + might * doctrine.fighting // 100 + (worth(view.units[unit.load], view, doctrine) if unit.load else 0)
    )


def gain(attack: Attack, view: Battle, doctrine: Doctrine) -> int:
    weighed, targets = attacks.odds_of(attack, view), view.named(attack.targets)
    harms = (harm(weighed.column, weighed.drm(unit), unit.dispersed, doctrine.dispersal) for unit in targets)
    return sum(worth(unit, view, doctrine) * each for unit, each in zip(targets, harms, strict=True)) // CERTAIN
