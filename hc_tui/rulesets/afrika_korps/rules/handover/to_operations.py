"""From a contact on the strategic map to the operations map, and back."""

from functools import partial
from itertools import product

from attrs import evolve

from hc_tui.geometry import hexes
from hc_tui.geometry.grid import Cell
from hc_tui.rulesets.afrika_korps.rules import theatre
from hc_tui.rulesets.afrika_korps.rules.events import chained
from hc_tui.rulesets.afrika_korps.rules.formations import Branch
from hc_tui.rulesets.afrika_korps.rules.items import added, less, of_stands, scaled
from hc_tui.rulesets.afrika_korps.rules.kinds import MAN, MODEL
from hc_tui.rulesets.afrika_korps.rules.operations import marching
from hc_tui.rulesets.afrika_korps.rules.operations.events import OperationEnded
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign, Ruling, Unit
from hc_tui.rulesets.afrika_korps.rules.state.operation import (
    AREA,
    CENTRE,
    DEPLOYMENT,
    Force,
    Model,
    Operation,
    Terrain,
    Troops,
)
from hc_tui.rulesets.afrika_korps.rules.strategic import losses, results, supply
from hc_tui.rulesets.afrika_korps.rules.strategic.events import Effect
from hc_tui.rulesets.afrika_korps.rules.theatre import Theatre

_HEX_MILES, _ENTRY_MILES = 10, 14
_GROUND = {theatre.Terrain.SEA: Terrain.SEA, theatre.Terrain.QATTARA: Terrain.MARSH}


def opened(campaign: Campaign) -> Operation:
    assert campaign.contact
    attack = campaign.contact.attack
    attackers, defenders = campaign.named(attack.attackers), campaign.named(attack.defenders)
    centre = defenders[0].at
    operation = Operation(
        scenario=campaign.scenario,
        name=campaign.theatre.whereabouts(centre).place,
        rows=_ground(centre, campaign.theatre),
        attacker=campaign.mover,
        mover=campaign.mover.enemy,
        approach=_toward(centre, attackers[0].at, _ENTRY_MILES),
        forces={},
    )
    for unit in (*defenders, *attackers):
        is_defender = unit.side is not campaign.mover
        wanted = _toward(centre, unit.at, DEPLOYMENT - 2 if is_defender else _ENTRY_MILES)
        force = Force(
            id=unit.id,
            side=unit.side,
            name=unit.name,
            troops=_troops(unit),
            at=marching.free_near(wanted, operation) or wanted,
            models=(models := mustered(unit)),
            mustered=of_stands((model.kind, model.men) for model in models),
            is_shaky=unit.formation.is_shaky,
            supplied=supply.is_supplied(unit, campaign),
            entrenched=is_defender and (not unit.moved or campaign.theatre.is_fortress(unit.at)),
            bunkers=unit.defence if is_defender and campaign.theatre.is_fortress(unit.at) else 0,
        )
        operation = operation.with_forces(force)
    return operation


def mustered(unit: Unit) -> tuple[Model, ...]:
    """A model for each whole ten. Weapons are manned before the rifles are; what is left over stays behind."""
    left, models = scaled(unit.items, 1, MODEL), []
    for kind in sorted(unit.formation.stands, key=lambda kind: not (kind.hq or kind.points)):
        men = min(kind.men, left.get(MAN, 0))
        if (men or not kind.men) and (left.get(kind.id) or not kind.points):
            models.append(Model(kind, men))
            left = less(left, {MAN: men, kind.id: 1})
    return tuple(models)


def closed(campaign: Campaign, operation: Operation) -> Ruling:
    """Losses are assessed, once, and the losers fall back as from the results table."""
    contact, winner = campaign.contact, operation.winner
    assert contact
    assert winner
    campaign, steps = supply.engaged(evolve(campaign, contact=None), contact.attack, operation.day), []
    for force in operation.forces.values():
        surviving = added(of_stands((model.kind, model.men) for model in force.models), {MAN: MODEL * force.stragglers})
        lost = less(force.mustered, added(surviving, force.captured))
        fate = partial(losses.after_fight, name=force.id, lost=lost, captured=force.captured)
        steps.append(partial(fate, held_field=force.side is winner))
    effect = Effect.DB if winner is campaign.mover else Effect.AB
    campaign, events = chained(campaign, *steps, partial(results.take_effect, attack=contact.attack, effect=effect))
    return campaign, (OperationEnded(winner, operation.name, operation.day), *events)


def _troops(unit: Unit) -> Troops:
    if unit.formation.branch is Branch.ARMOUR:
        return Troops.TANKS
    return Troops.MOTORISED if any(model.kind.is_vehicle for model in mustered(unit)) else Troops.FOOT


def _offset(centre: Cell, at: Cell) -> tuple[int, int]:
    """In half-columns and rows."""
    return 2 * (at.x - centre.x) + at.y % 2 - centre.y % 2, at.y - centre.y


def _toward(centre: Cell, at: Cell, miles: int) -> Cell:
    (across, down), apart = _offset(centre, at), max(1, hexes.distance(centre, at))
    y = CENTRE.y + down * miles // apart
    return Cell((2 * CENTRE.x + CENTRE.y % 2 + across * miles // apart) // 2, y)


def _ground(centre: Cell, land: Theatre) -> tuple[str, ...]:
    """Each strategic hex is ten miles across. Roads and escarpments run from the middle of one to the next."""
    hubs = {_toward(centre, at, _HEX_MILES * hexes.distance(centre, at)): at for at in hexes.within(centre, 2)}
    kinds = {hub: land.terrain(at) if land.area.holds(at) else theatre.Terrain.DESERT for hub, at in hubs.items()}
    ground = {at: _GROUND.get(kinds[min(hubs, key=partial(hexes.distance, at))], Terrain.DESERT) for at in AREA.cells()}
    for feature, drawn in ((land.escarpment, Terrain.ESCARPMENT), (land.road, Terrain.ROAD)):
        along = [hub for hub, at in hubs.items() if land.sets.bit(at) & feature]
        for a, b in product(along, along):
            if a <= b and hexes.distance(hubs[a], hubs[b]) <= 1:
                line = (a, b, *(cell for cell, _ in (hexes.between(a, b) if a != b else ())))
                wide = (near for at in line for near in hexes.within(at, drawn is Terrain.ESCARPMENT))
                ground |= {at: drawn for at in wide if ground.get(at) in (Terrain.DESERT, Terrain.ESCARPMENT)}
    ground |= {hub: Terrain.TOWN for hub, at in hubs.items() if at in land.place_at and land.sets.bit(at) & land.road}
    return tuple("".join(ground[Cell(x, y)] for x in range(AREA.width)) for y in range(AREA.height))
