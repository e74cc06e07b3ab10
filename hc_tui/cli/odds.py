"""`hc-tui odds`: the chances of one High Command shot."""

import click

from hc_tui.catalog.files import read_tables
from hc_tui.cli import common
from hc_tui.engine.errors import BadInput
from hc_tui.engine.measures import percent
from hc_tui.engine.serialization import Plain
from hc_tui.engine.throws import Throw, score_text
from hc_tui.rulesets.high_command.presenter.calculator import REASONS, Calculator, Odds
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.table import Terrain


@click.command("odds")
@click.argument("firer")
@click.argument("target")
@click.option("--dug-in", is_flag=True, help="The target is in a trench.")
@click.option("--cover", is_flag=True, help="The target is on a hill, or in a wood or village.")
@click.option("--wadi", is_flag=True, help="The target is in a wadi.")
@common.as_json
def command(firer: str, target: str, dug_in: bool, cover: bool, wadi: bool, as_json: bool) -> None:
    """Give the odds of a High Command shot, with reasons.

    FIRER and TARGET are kinds of unit, such as german-tank, 88mm or foot; 'hc-tui rules units' lists them. FIRER may
    also be aircraft.
    """
    if cover and wadi:
        raise BadInput("A target is in cover or in a wadi, not both.")
    ground = Terrain.HILL if cover else Terrain.WADI if wadi else Terrain.DESERT
    odds = Calculator.from_tables(read_tables("high-command")).odds(firer, target, dug_in=dug_in, ground=ground)
    if as_json:
        common.print_json(_as_data(odds))
    else:
        click.echo(_as_text(odds))


def _as_data(odds: Odds) -> Plain:
    return {
        "hit": str(odds.hit.chance),
        "save": str(odds.save.chance),
        "loss": str(odds.loss),
        "needs": {"hit": odds.hit.needs, "save": odds.save.needs},
        "reasons": [
            {"throw": name, "rule": step.rule, "needs": step.needs, "text": REASONS[Rule(step.rule)]}
            for name, throw in (("hit", odds.hit), ("save", odds.save))
            for step in throw.modifiers
        ],
        "notes": list(odds.notes),
    }


def _as_text(odds: Odds) -> str:
    def line(name: str, throw: Throw) -> str:
        reasons = ", then ".join(f"{REASONS[Rule(step.rule)]}: {score_text(step.needs)}" for step in throw.modifiers)
        return f"{name:6}{throw!s:5}{percent(throw.chance):>4}  {reasons}"

    loss = f"{'Loss':6}{odds.loss!s:5}{percent(odds.loss):>4}"
    return "\n".join(
        [f"{odds.firer} against {odds.target}", line("Hit", odds.hit), line("Save", odds.save), loss, *odds.notes]
    )
