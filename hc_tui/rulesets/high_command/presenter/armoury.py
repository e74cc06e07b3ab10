"""A unit's figures, and the odds of one shot, as sentences for the rules look-up."""

from collections.abc import Collection, Iterator

from hc_tui.engine.calculator import UnitFigures
from hc_tui.engine.measures import counted, in_units, inches, joined, percent
from hc_tui.engine.throws import score_text
from hc_tui.rulesets.high_command.rules.air import AIR_THROW, SHOT_DOWN_ON
from hc_tui.rulesets.high_command.rules.fire import TO_HIT, hit_throw
from hc_tui.rulesets.high_command.rules.headquarters import COMMAND_RADIUS, FALL_BACK, ITALIAN_COMMAND_RADIUS
from hc_tui.rulesets.high_command.rules.losses import loss_chance, saving_throw
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.spotting import CONCEALMENT
from hc_tui.rulesets.high_command.rules.table import COVER, Terrain
from hc_tui.rulesets.high_command.rules.units import Arm, Kind

_COMMON_NAMES = {
    "foot": "infantry",
    "italian-foot": "infantry",
    "motorised": "lorried infantry",
    "fallschirmjager": "German paratroops",
    "artillery": "field guns",
    "german-tank": "Panzer III, Panzer IV",
    "italian-tank": "M13",
    "infantry-tank": "Matilda, Valentine",
    "cruiser-tank": "Crusader",
    "panzer-special": "long-gunned Panzer",
}
_GROUNDS = {
    "wood": (Terrain.WOOD, "in a wood"),
    "village": (Terrain.VILLAGE, "in a village"),
    "fort": (Terrain.FORT, "in a fort"),
    "hill": (Terrain.HILL, "on a hill"),
    "wadi": (Terrain.WADI, "in a wadi"),
    "cover": (Terrain.WOOD, "in cover"),
}
"""By their keys in names.toml, as is the next."""
_TRENCH = "trench"
_PAGES = {Arm.HQ: Rule.COMMAND_RADIUS, Arm.ARTILLERY: Rule.ARTILLERY, Arm.SUPPLY: Rule.SUPPLY_BASES}

AT_AIRCRAFT = (
    "No base can fire at aircraft, and there are no fighters. "
    f"Only an HQ's flak shoots one down, when its strike rolls a {SHOT_DOWN_ON}."
)


def unit_figures(kind: Kind) -> UnitFigures:
    name = f"{kind.name} ({_COMMON_NAMES[kind.id]})" if kind.id in _COMMON_NAMES else kind.name
    deeds = (
        "cannot move or fire"
        if kind.is_supply
        else f"moves {inches(kind.move)}, fires {inches(kind.range)}, spots at {inches(kind.spot)}"
    )
    figures = f"{name}: {deeds}, saves on {score_text(kind.save)}, worth {counted(kind.points, 'point')}"
    text = " ".join((f"{figures}; letter {kind.letter}.", *_peculiarities(kind)))
    return UnitFigures(kind.id, kind.name, in_units(text), _page(kind))


def shot(firer: Kind | None, target: Kind, circumstances: Collection[str], distance: int | None) -> str:
    """No firer means an aircraft. The circumstances are taken to be the target's."""
    if firer and firer.is_supply:
        return f"A {firer.name} cannot fire."
    if firer and distance and distance > firer.range:
        return in_units(
            f"{firer.name} cannot fire at {target.name} at {inches(distance)}: its range is {inches(firer.range)}."
        )
    ground, where = next((_GROUNDS[key] for key in _GROUNDS if key in circumstances), (Terrain.DESERT, ""))
    dug_in = _TRENCH in circumstances
    where = " and ".join(filter(None, ("dug in" if dug_in else "", where))) or "in the open"
    hit, save = hit_throw(firer, target) if firer else AIR_THROW, saving_throw(firer, target, ground, dug_in)
    saves = f"the target saves on {save}" if save.possible else "there is no save"
    odds = (
        f"{firer.name if firer else 'Aircraft'} against {target.name} {where}: hits on {hit}, and {saves}, "
        f"so {percent(loss_chance(hit, save))} to {'drive it back' if target.is_hq else 'knock it out'}."
    )
    if target.is_supply and not firer:
        return f"Aircraft may not attack a {target.name} unless the air_on_supply option is on. {odds}"
    return in_units(" ".join((odds, *_provisos(firer, target, ground, dug_in))))


def _page(kind: Kind) -> Rule:
    if kind.ours:
        return Rule.BUYING
    return Rule.NO_SAVE if kind.no_save_for else _PAGES.get(kind.arm, Rule.UNITS)


def _peculiarities(kind: Kind) -> Iterator[str]:
    if kind.is_supply:
        yield "It feeds nobody, and is only a target. Destroy all of the enemy's to claim a card battle."
    elif kind.is_hq:
        radii = f"{inches(COMMAND_RADIUS)}, or {inches(ITALIAN_COMMAND_RADIUS)} if Italian"
        yield f"Its command radius is {radii}: a base lost within that is only Dispersed, and can come back."
    else:
        yield f"It hits on {score_text(TO_HIT)}{', but tanks only on a 6' if kind.short_of_anti_tank else ''}."
    if kind.no_save_for:
        victims = joined(["Recon" if arm is Arm.RECON else arm for arm in kind.no_save_for], "or")
        yield f"A {victims} that it hits gets no save."
    if kind.arm is Arm.ARTILLERY:
        yield "It fires over terrain, at any target that its division has spotted."
    if kind.arm in (Arm.ARTILLERY, Arm.GUN):
        yield "It may move and fire in the same turn."
    if kind.ours:
        yield "It is bought in a career."


def _provisos(firer: Kind | None, target: Kind, ground: Terrain, dug_in: bool) -> Iterator[str]:
    in_the_open = saving_throw(firer, target, Terrain.DESERT, in_trench=False)
    if (dug_in or ground is not Terrain.DESERT) and saving_throw(firer, target, ground, dug_in) == in_the_open:
        yield f"The {'trench' if dug_in else 'ground'} does not help the save."
    if target.is_hq:
        yield f"An HQ only falls back {inches(FALL_BACK)}."
    if not firer:
        yield "The target need not be spotted."
        return
    yield f"The range is {inches(firer.range)}."
    if (sight := firer.spot - CONCEALMENT * (ground in COVER)) < firer.range:
        yield f"From level ground it spots this target at {inches(sight)}, so a longer shot needs a spotter."
