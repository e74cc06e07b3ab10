"""A preview as rows of a sidebar."""

from collections.abc import Iterator

from hc_tui.display.rows import Ink, Row, row
from hc_tui.engine.decisions import Preview
from hc_tui.engine.measures import percent
from hc_tui.engine.throws import Throw
from hc_tui.rulesets.high_command.presenter.calculator import REASONS
from hc_tui.rulesets.high_command.rules.bases import Base
from hc_tui.rulesets.high_command.rules.battle import Battle
from hc_tui.rulesets.high_command.rules.events import FLAK, GAP, HIT, LOSS, SAVE, THROUGH, Fate
from hc_tui.rulesets.high_command.rules.losses import fate_of
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.traits import Knack, traits_of

_THROWS = {HIT: "Hit", SAVE: "Save", THROUGH: "Cross", GAP: "Clear"}
_ENABLING = {Knack.PICKS_TARGETS, Knack.FIRES_OVER, Knack.SHARES_SPOTTING, Knack.FIRES_FIRST}
_HINDERING = {Knack.HIDES, Knack.DEPUTY}
_FATES = {Fate.DISPERSED: "Dispersed", Fate.DESTROYED: "Destroyed", Fate.FALLS_BACK: "Falls back"}


def odds_rows(preview: Preview, at_risk: Base | None, battle: Battle) -> Iterator[Row]:
    for name, throw in preview.throws.items():
        yield from _throw_rows(_THROWS[name], throw, battle)
    if at_risk and LOSS in preview.chances:
        fate = fate_of(at_risk, battle)
        rule = Rule.DISPERSED_HQ if fate is Fate.FALLS_BACK else Rule.COMMAND_RADIUS
        yield row("Loss", Ink.HEADING, percent(preview.chances[LOSS]), Rule.SAVING_THROW)
        yield row(
            f" {_FATES[fate]} if lost" if fate is not Fate.FALLS_BACK else " HQ only falls back", Ink.DIM, rule=rule
        )
    if flak := preview.chances.get(FLAK):
        yield row("Shot down", Ink.WARNING, percent(flak), Rule.FLAK)


def _throw_rows(name: str, throw: Throw, battle: Battle) -> Iterator[Row]:
    yield row(f"{name:<6}{throw}", right=percent(throw.chance), rule=throw.modifiers[-1].rule)
    for modifier in throw.modifiers[throw.possible :]:
        if trait := battle.scenario.traits.get(modifier.rule):
            yield row(f" {trait.name}", Ink.KEY, rule=trait.id)
        else:
            yield row(f" {REASONS[Rule(modifier.rule)]}", Ink.DIM, rule=modifier.rule)


def enabling_rows(firer: Base, target: Base) -> Iterator[Row]:
    """The traits that bear on who may shoot at whom, and so are in no throw."""
    own = (
        trait for trait in traits_of(firer.kind) if trait.range or trait.spot or _ENABLING.intersection(trait.knacks)
    )
    theirs = (trait for trait in traits_of(target.kind) if trait.returns or _HINDERING.intersection(trait.knacks))
    yield from (row(f" {trait.name}", Ink.KEY, rule=trait.id) for trait in (*own, *theirs))
