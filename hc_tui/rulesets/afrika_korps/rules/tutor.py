"""The conditions that an Afrika Korps lesson may wait for, and the facts that it may quote. All are strategic."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from hc_tui.engine.errors import allowed
from hc_tui.engine.orders import Volley
from hc_tui.engine.tutor import Moment, Tutor
from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules import game
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Unit
from hc_tui.rulesets.afrika_korps.rules.state.war import Segment, View
from hc_tui.rulesets.afrika_korps.rules.strategic import attacks, movement, supply
from hc_tui.sides import Side

_PHASES = {segment: segment.name.lower().replace("_", "-") for segment in Segment}


class _March(NamedTuple):
    order: str
    goal: Cell


def _moment(view: View) -> Moment:
    war, side = view.war, view.side if view.deciding else None
    turn = war.campaign.turn if war.campaign else game.turn(war)
    half_turn = 2 * turn - ((war.campaign or war.layer).mover is Side.AXIS)
    return Moment(
        war.scenario, view.notes.schooling, side, _PHASES[war.segment] if war.segment else "", turn, half_turn
    )


def _first(found: Callable[[Campaign], Iterable[object]], *segments: Segment) -> Callable[[View], object]:
    """The first of what is found on the strategic map, or nothing, as a condition and as a fact."""
    return lambda view: next(iter(found(view.campaign)), "") if view.war.segment in segments else ""


def _wanted(campaign: Campaign) -> list[Cell]:
    """The objectives that the mover has yet to take."""
    keys = (key for key in campaign.plan.objectives if campaign.holders.get(key) is not campaign.mover)
    return [campaign.theatre.places[key].at for key in keys]


def _toward(goal: Cell, party: Sequence[Unit], campaign: Campaign) -> Iterator[_March]:
    """The party's move to the nearest hex to the goal, if that is any nearer."""
    start, theatre = party[0].at, campaign.theatre
    ends = (start, *theatre.roads_first(movement.destinations(party, campaign)))
    if (end := min(ends, key=lambda at: (hexes.distance(at, goal), hexes.distance(at, start)))) != start:
        yield _March(f"{'group' if party[1:] else 'move'} {party[0].id} {end}", goal)


def _marches(campaign: Campaign) -> Iterator[_March]:
    """Each stack's, toward the nearest enemy or objective."""
    goals = [*_wanted(campaign), *(foe.at for foe in campaign.armies[campaign.mover.enemy] if foe.fights)]
    ready = [unit for unit in campaign.armies[campaign.mover] if allowed(movement.mover, unit.id, campaign)]
    for at in dict.fromkeys(unit.at for unit in ready if unit.fights) if _wanted(campaign) else ():
        goal = min(goals, key=lambda each: hexes.distance(at, each))
        yield from _toward(goal, [unit for unit in ready if unit.at == at], campaign)


def _supply_runs(campaign: Campaign) -> Iterator[_March]:
    """Each counter's, toward a unit that is too far from all of them to attack in supply."""
    side, fed = campaign.mover, supply.within_attack(campaign.mover, campaign)
    far = (unit for unit in campaign.armies[side] if unit.fights and not campaign.theatre.sets.bit(unit.at) & fed)
    for unit in far:
        for counter in (each for each in campaign.counters(side) if allowed(movement.mover, each.id, campaign)):
            yield from _toward(unit.at, [counter], campaign)


def _starved(campaign: Campaign) -> Iterator[Unit]:
    """Those next to an enemy whom they could not attack in supply."""
    for unit in (unit for unit in campaign.armies[campaign.mover] if unit.fights):
        if (foes := attacks.beside(unit, campaign)) and not supply.supplies_attack([unit], foes, campaign):
            yield unit


def _targets(campaign: Campaign) -> Iterator[str]:
    foes = (foe for foe in campaign.armies[campaign.mover.enemy] if foe.fights)
    return (foe.id for foe in foes if allowed(attacks.check_volley, Volley(foe.id), campaign))


def _advances(campaign: Campaign) -> Iterator[str]:
    """Into an objective that an attack has emptied."""
    if vacancy := campaign.vacancy:
        yield from (f"{vacancy.units[0]} {at}" for at in vacancy.hexes if at in _wanted(campaign))


_march = _first(lambda campaign: (each.order for each in _marches(campaign)), Segment.MOVEMENT)
_supply_run = _first(lambda campaign: (each.order for each in _supply_runs(campaign)), Segment.MOVEMENT)
_target, _advance = _first(_targets, *attacks.ATTACKING), _first(_advances, *attacks.ATTACKING)

TUTOR = Tutor[View](
    moment=_moment,
    phases=tuple(_PHASES.values()),
    conditions={
        "can-march": _march,
        "supply-behind": _supply_run,
        "unsupplied-contact": _first(_starved, *attacks.ATTACKING),
        "can-attack": _target,
        "can-advance": _advance,
        "objectives-held": lambda view: view.war.campaign and not _wanted(view.war.campaign),
    },
    facts={
        "a-march": _march,
        "goal": _first(lambda c: (c.theatre.whereabouts(each.goal).place for each in _marches(c)), Segment.MOVEMENT),
        "a-supply-run": _supply_run,
        "target": _target,
        "an-advance": _advance,
    },
)
