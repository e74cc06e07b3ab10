"""A unit's figures and the odds of one attack, as sentences for the rules look-up."""

from collections.abc import Collection, Iterator

from hc_tui.engine.measures import capital, counted, percent
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.western_desert.rules import knowledge, throws
from hc_tui.rulesets.western_desert.rules.clock import SIGHT, Light
from hc_tui.rulesets.western_desert.rules.events import Fate
from hc_tui.rulesets.western_desert.rules.ground import Terrain
from hc_tui.rulesets.western_desert.rules.units import Arm, Kind

_LONGEST = 300
_GROUNDS = {
    "town": (Terrain.TOWN, "in a town"),
    "ridge": (Terrain.RIDGE, "on a ridge"),
    "wadi": (Terrain.WADI, "in a wadi"),
    "scrub": (Terrain.SCRUB, "in scrub"),
    "cover": (Terrain.SCRUB, "in cover (scrub)"),
}


def unit_text(kind: Kind) -> str:
    whose = f"{kind.side.adjective} " if kind.side else ""
    cover = f", or {kind.defence_in_cover} in cover" if kind.defence_in_cover else ""
    group = f", or {kind.group_move} with an HQ" if kind.group_move else ""
    figures = f"range {_hexes(kind.range)}; defence {kind.defence}{cover}; moves {_hexes(kind.move)}{group}"
    target = f"{whose}{'hard' if kind.is_hard else 'soft'} target"
    return f"{kind.name}: {figures}; letter {kind.letter}. {capital(target)}; {'; '.join(_traits(kind))}."


def shot_text(firer: Kind, target: Kind, circumstances: Collection[str], distance: int | None) -> str | None:
    """The target is in the open, faces the firer and is seen by day, unless the circumstances say otherwise."""
    if firer.side and firer.side is target.side:
        return None
    if firer.arm is Arm.ARTILLERY and target.is_hard:
        return (
            f"{firer.name} alone cannot attack {target.name}, which is a hard target. "
            "It can only join an attack by tanks, cars or guns, and then adds 1 in all."
        )
    terrain, where = next((_GROUNDS[key] for key in _GROUNDS if key in circumstances), (Terrain.DESERT, "in the open"))
    dug_in = "dug-in" in circumstances and target.digs_in
    flanked, is_night = "flank" in circumstances, "night" in circumstances
    reach = _reach(firer, terrain, is_night)
    apart = min(distance or reach, reach)

    def throw(firers: int = 1, flanked: bool = flanked) -> Throw:
        return throws.throw_against(
            target,
            terrain,
            throws.quantity([firer] * firers, target),
            dug_in=dug_in,
            by_infantry=firer.arm is Arm.INFANTRY,
            flanked=flanked,
            night_range=apart if is_night else 1,
        )

    case = (
        f"{firer.name} against {'dug-in ' if dug_in else ''}{target.name} {where}, "
        f"from {'a flank' if flanked else 'the front'}, {'at night' if is_night else 'by day'}, at {_hexes(apart)}"
    )
    shaken = throws.odds(throw(), falls_back=not dug_in).chances[Fate.SHAKEN]
    parts = [f"Out of reach at {_hexes(distance)}."] if distance and distance > reach else []
    parts.append(f"{case}: two dice destroy it on {_odds(throw())}.")
    parts.append(f"It falls back {percent(shaken)} of the time." if shaken else "It will not fall back.")
    if not flanked:
        parts.append(f"From a flank, {_odds(throw(flanked=True))}.")
    if not throws.quantity([firer], target):
        parts.append("A light weapon counts nothing against that armour.")
    else:
        # Beyond the most Attack Quantity, another firer changes nothing.
        more = [n for n in range(2, throws.MOST_QUANTITY + 1) if throw(n).needs < throw(n - 1).needs]
        parts += [f"With {n} firers, {_odds(throw(n))}." for n in more]
    if firer.anti_tank and target.is_hard:
        parts.append("Alone, the shot is free.")
    while len(" ".join(parts)) > _LONGEST:
        parts.pop()
    return " ".join(parts)


def _traits(kind: Kind) -> Iterator[str]:
    if kind.against_hard == kind.against_soft:
        yield f"adds {kind.against_soft} to an attack"
    else:
        yield f"adds {kind.against_hard} to an attack on a hard target and {kind.against_soft} on a soft one"
    yield "has a turret, so may move and fire" if kind.turret else "no turret, so cannot both move and fire"
    yield "can dig in" if kind.digs_in else "cannot dig in"
    if kind.light:
        yield "light weapon"
    if kind.recon:
        yield f"recon, identifies at {_hexes(knowledge.RECON_IDENTIFIES)}"
    if kind.anti_tank:
        yield "fires free at armour when alone"


def _reach(firer: Kind, terrain: Terrain, is_night: bool) -> int:
    """From level ground. Only artillery fires farther than it sees."""
    if terrain is Terrain.WADI:
        return 1
    return min(firer.range, SIGHT[Light.NIGHT]) if is_night and firer.arm is not Arm.ARTILLERY else firer.range


def _odds(throw: Throw) -> str:
    return f"{throw} ({percent(throw.chance)})"


def _hexes(number: int) -> str:
    return counted(number, "hex", "hexes")
