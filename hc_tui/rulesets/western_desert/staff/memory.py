"""What the marshal remembers of enemies that it has lost sight of."""

from attrs import evolve

from hc_tui.rulesets.western_desert.battle import Battle, Known, Unit
from hc_tui.rulesets.western_desert.staff.notes import Notes, Sighting

_MEMORY = 3
"""Bounds for which an enemy that can move is taken to be where it was seen."""


def noted(view: Battle, notes: Notes) -> Notes:
    foes = (foe for foe in view.on_map(view.decider.enemy) if foe.known is Known.IDENTIFIED)
    return evolve(
        notes, sightings=notes.sightings | {foe.id: Sighting(foe.kind.id, foe.at, view.bound) for foe in foes}
    )


def remembered(view: Battle, notes: Notes) -> list[Unit]:
    recalled = []
    for name, sighting in notes.sightings.items():
        kind = view.scenario.units[sighting.kind]
        is_recent = kind.digs_in or view.bound - sighting.bound <= _MEMORY
        if is_recent and name not in view.units and sighting.at not in view.occupants:
            recalled.append(Unit(id=name, side=view.decider.enemy, kind=kind, at=sighting.at))
    return recalled
