"""What is under the cursor: in brief for the sidebar, and in full."""

from collections.abc import Iterator

from hc_tui.display.rows import Ink, Row, Sheet, Span, row
from hc_tui.engine.measures import inches
from hc_tui.engine.throws import score_text
from hc_tui.geometry.grid import Cell, distance
from hc_tui.rulesets.high_command.presenter.board import GROUND, tag
from hc_tui.rulesets.high_command.presenter.threats import threat_rows
from hc_tui.rulesets.high_command.presenter.trait_words import what_it_does
from hc_tui.rulesets.high_command.rules import scoring
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.headquarters import command_radius, in_command
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.losses import save_of
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.plan import Goals, Objectives, Plan
from hc_tui.rulesets.high_command.rules.routes import GAP_CAPACITY
from hc_tui.rulesets.high_command.rules.spotting import spotting_range
from hc_tui.rulesets.high_command.rules.table import footprint
from hc_tui.rulesets.high_command.rules.traits import Knack, has, traits_of
from hc_tui.rulesets.high_command.rules.units import Arm
from hc_tui.sides import Side


def base_at(cell: Cell, battle: Battle) -> Base | None:
    standing = battle.remembered(
        "footprints", lambda: {at: base for side in Side for base in battle.on_table(side) for at in footprint(base.at)}
    )
    return standing.get(cell)


def ground_rows(cell: Cell, battle: Battle) -> Iterator[Row]:
    _, name, effect, rule = GROUND[battle.table.terrain[cell]]
    if gap := next((gap for gap in battle.gaps if gap.area.holds(cell)), None):
        name, effect, rule = "Gap in mines", f"Room for {GAP_CAPACITY - gap.used} more this turn.", Rule.GAPS
    elif field := next((field for field in battle.minefields if field.area.holds(cell)), None):
        name, effect, rule = (
            f"{field.side.adjective} mines",
            f"They stop only the {field.side.enemy.noun}.",
            Rule.CROSSING,
        )
    elif owner := battle.trench_owners.get(cell) or battle.trench_owners.get(cell.shifted(-1)):
        name, effect, rule = f"{owner.adjective} trench", "Protects infantry and guns.", Rule.DUG_IN
    elif isinstance(aim := battle.plan.victory, Objectives):
        for title, area in aim.areas.items():
            if area.holds(cell):
                held = "hold" if scoring.holds(aim.side, area, battle) else "must take"
                name, effect, rule = "Objective", f"{title}: the {aim.side.noun} {held} it.", Rule.OBJECTIVES
    if landmark := _landmark_at(cell, battle.plan):
        aim_of_mission = "Objective. " if landmark in battle.plan.objectives and rule != Rule.OBJECTIVES else ""
        name, effect = landmark, f"{aim_of_mission}{name}. {effect}".rstrip()
    yield Row((Span(name),), (Span(str(cell), Ink.DIM),), rule)
    if effect:
        yield row(effect, Ink.DIM, rule=rule)


def _landmark_at(cell: Cell, plan: Plan) -> str:
    """The smallest, where one lies in another. The ground that a mission is for always has a name."""
    named = [(each.name, each.area) for each in plan.landmarks]
    named += plan.objectives.items() if isinstance(plan.victory, Goals) else ()
    here = sorted((area.width * area.height, name) for name, area in named if area.holds(cell))
    return here[0][1] if here else ""


def base_rows(base: Base, view: View) -> Iterator[Row]:
    battle, kind = view.battle, base.kind
    yield Row(tag(base, view), rule=rule_for(base))
    if kind.is_supply:
        yield row(f"Worth {kind.points} VP", Ink.DIM, rule=Rule.SUPPLY_BASES)
        return
    yield row(f"Move {inches(kind.move)}", Ink.DIM, f"Save {save_of(base, None, battle)}", Rule.UNITS)
    yield command_row(base, battle)
    if traits := traits_of(kind):
        yield row(", ".join(trait.name for trait in traits), Ink.KEY, rule=traits[0].id)


def command_row(base: Base, battle: Battle) -> Row:
    if base.is_dispersed_hq:
        return row("Dispersed", Ink.BAD, rule=Rule.DISPERSED_HQ)
    if base.kind.is_hq:
        return row(f"Commands {inches(command_radius(base, battle))}", Ink.DIM, rule=Rule.COMMAND_RADIUS)
    if in_command(base, battle):
        return row("In command", Ink.DIM, rule=Rule.COMMAND_RADIUS)
    return row("Out of command", Ink.WARNING, rule=Rule.COMMAND_RADIUS)


def rule_for(base: Base) -> Rule:
    special = {Arm.HQ: Rule.COMMAND_RADIUS, Arm.ARTILLERY: Rule.ARTILLERY, Arm.SUPPLY: Rule.SUPPLY_BASES}
    if base.kind.no_save_for:
        return Rule.NO_SAVE
    return Rule.ITALIANS if base.kind.short_of_anti_tank else special.get(base.kind.arm, Rule.UNITS)


def examine(view: View, cursor: Cell) -> Sheet:
    battle = view.battle
    base = base_at(cursor, battle)
    if base is None:
        return Sheet("Ground", tuple(ground_rows(cursor, battle)))
    kind = base.kind
    rows = [
        Row((*tag(base, view), Span(f" ({kind.name})" if kind.name != base.name else "")), (Span(base.id, Ink.DIM),))
    ]
    if base.formation:
        attached = f", attached to {battle.formations[base.division].name}" if base.division != base.formation else ""
        spots = inches(spotting_range(base, battle))
        rows += [
            row(battle.formations[base.formation].name + attached, rule=Rule.ORGANIZATION),
            row(),
            row(f"Moves {inches(kind.move)}, spots at {spots} and fires {inches(kind.range)}.", rule=Rule.UNITS),
        ]
    save = save_of(base, None, battle)
    usual = f" here, and {score_text(kind.save)} in the open" if save.needs != kind.save else ""
    rows += [row(f"Saves on {save}{usual}. Worth {kind.points} VP to the enemy.", rule=save.modifiers[-1].rule)]
    rows += [*_traits(base, battle), row(), *ground_rows(base.at, battle)]
    if base.formation:
        rows += [row(), *threat_rows([base], battle)]
    return Sheet(f"{base.side.adjective} {kind.name}", tuple(rows))


def _traits(base: Base, battle: Battle) -> Iterator[Row]:
    kind = base.kind
    for trait in traits_of(kind):
        yield Row((Span(f"{trait.name}. ", Ink.KEY), Span(what_it_does(trait, "its formation's"))), rule=trait.id)
    if kind.no_save_for:
        victims = " or ".join("Recon" if arm is Arm.RECON else arm for arm in kind.no_save_for)
        yield row(f"A {victims} that it hits has no save.", rule=Rule.NO_SAVE)
    if kind.short_of_anti_tank:
        yield row("It needs a 6 to hit a tank.", rule=Rule.ITALIANS)
    if kind.arm is Arm.ARTILLERY:
        yield row("It fires over any ground, at any target that its division has spotted.", rule=Rule.ARTILLERY)
    if base.is_dispersed_hq:
        cost = "" if has(kind, Knack.DEPUTY) else ", and its army loses a replacement"
        yield row(f"Dispersed: no move or fire{cost}.", Ink.BAD, rule=Rule.DISPERSED_HQ)
    if kind.is_hq:
        radius = inches(command_radius(base, battle))
        yield row(
            f"Its bases within {radius} are only Dispersed when lost, and can come back.", rule=Rule.COMMAND_RADIUS
        )
    elif base.formation:
        hq = battle.hq_of(base)
        where = f"{inches(distance(base.at, hq.at))} from its HQ" if hq else "no HQ"
        if in_command(base, battle):
            yield row(f"In command, {where}: if lost it is Dispersed, and can come back.", rule=Rule.COMMAND_RADIUS)
        else:
            yield row(f"Out of command, {where}: if lost it is Destroyed.", Ink.WARNING, rule=Rule.COMMAND_RADIUS)
