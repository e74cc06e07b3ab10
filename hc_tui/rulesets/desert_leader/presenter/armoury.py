"""What the rules look-up says of a unit, and of one unit's attack on another."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, groupby

from attrs import evolve

from hc_tui.engine.calculator import UnitFigures
from hc_tui.engine.measures import counted, percent
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.desert_leader.presenter import firing_range, unit_figures
from hc_tui.rulesets.desert_leader.presenter.facts import ratio
from hc_tui.rulesets.desert_leader.presenter.firing_range import BUTTS, firer_at, objection
from hc_tui.rulesets.desert_leader.presenter.unit_figures import full_name
from hc_tui.rulesets.desert_leader.rules import air, charts, odds
from hc_tui.rulesets.desert_leader.rules.battle import Battle, Unit, Way
from hc_tui.rulesets.desert_leader.rules.events import Fate
from hc_tui.rulesets.desert_leader.rules.ground import Terrain
from hc_tui.rulesets.desert_leader.rules.odds import Odds, assess
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.scenario import Work
from hc_tui.rulesets.desert_leader.rules.units import Arm, Kind

_LONGEST = 300
_GROUNDS = {"town": Terrain.TOWN, "woods": Terrain.WOODS}
_WORKS = {"fort": Work.FORT, "position": Work.POSITION}
_OTHER_WAYS = {Way.INDIRECT: "By indirect fire", Way.ASSAULT: "By close assault", Way.OVERRUN: "By overrun"}
"""A question asks for one by its value."""
_HARMS = {Fate.ELIMINATED: "eliminated", Fate.DISPERSED: "dispersed"}
_PLACES = {
    Terrain.TOWN: "in a town",
    Terrain.WOODS: "in woods",
    Work.FORT: "in a fort",
    Work.POSITION: "in a position",
}


class DesertLeaderArmoury:
    def __init__(self, kinds: Mapping[str, Kind]) -> None:
        self.kinds = kinds

    @cached_property
    def units(self) -> Sequence[UnitFigures]:
        desert = firing_range.strip(self.kinds, 1)
        return [
            UnitFigures(kind.id, kind.name, unit_figures.sentence(kind, desert), Rule.UNITS)
            for kind in self.kinds.values()
        ]

    def shot(self, firer: str, target: str, circumstances: Collection[str], distance: int | None) -> str | None:
        """Of one unit alone. Unless a range or a way of attacking is named, it gives as many as there is room for."""
        kind, victim = self.kinds[firer], self.kinds[target]
        if not kind.attack:
            return f"{full_name(kind)} is unarmed, and cannot attack {full_name(victim)} or anything else."
        if victim.arm is Arm.BATTERY:
            return f"{full_name(victim)} is off the map, and nothing can attack it."
        if victim.arm is Arm.AIRCRAFT:
            return _flak(kind, victim, firing_range.strip(self.kinds, 1))
        terrain = next((each for key, each in _GROUNDS.items() if key in circumstances), Terrain.CLEAR)
        work = next((each for key, each in _WORKS.items() if key in circumstances), None)
        unit = firing_range.target_of(victim, "dispersed" in circumstances, "hull-down" in circumstances)
        battle = firing_range.strip(self.kinds, max(1, kind.reach), terrain, work, unit.hull_down)
        opening = f"One {full_name(kind)} against {full_name(victim)}, {_situation(unit, terrain, work)}."
        asked = [way for way in _OTHER_WAYS if way in circumstances]
        cases = _cases(kind, unit, battle, asked, 1 if "adjacent" in circumstances else distance)
        texts = accumulate(cases, "{} {}".format, initial=opening)
        return max((text for text in texts if len(text) <= _LONGEST), key=len)


def _situation(target: Unit, terrain: Terrain, work: Work | None) -> str:
    states = [state for state, holds in (("dispersed", target.dispersed), ("hull-down", target.hull_down)) if holds]
    return " ".join([*states, *(_PLACES[each] for each in (work, terrain) if each in _PLACES)]) or "in the open"


def _cases(kind: Kind, target: Unit, battle: Battle, asked: Sequence[Way], distance: int | None) -> Iterator[str]:
    firer = firer_at(1, kind)
    if kind.arm is Arm.AIRCRAFT:
        yield from _from_the_air(firer, target, battle)
        return
    if not asked and kind.arm is not Arm.BATTERY:
        yield from _direct(kind, target, battle, distance)
    for way in asked or _OTHER_WAYS:
        why_not = objection(way, firer, target, battle)
        if asked and why_not:
            yield why_not
        elif not why_not and (asked or not distance or kind.arm is Arm.BATTERY):
            yield f"{_OTHER_WAYS[way]}: {_upshot(assess(way, [firer], [target], battle), target)}."


def _direct(kind: Kind, target: Unit, battle: Battle, distance: int | None) -> Iterator[str]:
    """A case for each band of ranges in which the strength is the same."""

    def strength(apart: int) -> int:
        return odds.strength(firer_at(apart, kind), Way.DIRECT, apart, target.kind.is_armoured)

    if not strength(1):
        yield "It cannot fire on that: small arms do not hurt armour."
    elif distance and distance > kind.reach:
        yield f"{distance} hexes is out of range: it reaches {kind.reach}."
    else:
        for _, band in groupby([distance] if distance else range(1, kind.reach + 1), strength):
            nearest, *further = band
            span = f"{nearest} to {further[-1]} hexes" if further else counted(nearest, "hex", "hexes")
            yield f"At {span}: {_upshot(assess(Way.DIRECT, [firer_at(nearest, kind)], [target], battle), target)}."


def _from_the_air(plane: Unit, target: Unit, battle: Battle) -> Iterator[str]:
    if plane.kind.bombs:
        yield f"Bombing: {_upshot(assess(Way.AIR, [plane], [target], battle, [plane.id]), target)}."
    strafing = assess(Way.AIR, [plane], [target], battle)
    yield f"Strafing: {_upshot(strafing, target)}." if strafing.attack else "Strafing cannot hurt armour."


def _upshot(weighed: Odds, target: Unit) -> str:
    if weighed.column is None:
        return f"{ratio(weighed)} to attack alone"
    chances = weighed.chances(target)
    harms = [f"{percent(chances[fate])} {word}" for fate, word in _HARMS.items() if chances[fate]]
    return f"{ratio(weighed)} odds, {' and '.join(harms) or 'no chance of harm'}"


def _flak(kind: Kind, plane: Kind, battle: Battle) -> str:
    name = full_name(kind)
    strength = air.flak_strength(firer_at(1, kind), BUTTS, evolve(battle, dual_purpose=True))
    if not strength:
        return f"{name} cannot fire at aircraft. Only AA guns, small arms and, under an option, the 88 can."
    destroys, hits = (Throw.at_most(most, Rule.FLAK) for most in charts.flak(strength))
    option = ", only with the option dual_purpose_88 on" if kind.flak else ""
    downs = f"shoots it down on {destroys} ({percent(destroys.chance)})" if destroys.possible else "cannot destroy it"
    return (
        f"One {name} against {full_name(plane)}{option}: flak of {strength} within "
        f"{counted(min(charts.FLAK_RANGE, kind.range), 'hex', 'hexes')}. "
        f"It stops the attack on {hits} ({percent(hits.chance)}), and {downs}."
    )
