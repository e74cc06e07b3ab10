"""High Command as the shared layers see it."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING

from hc_tui.engine.order_rule import rules_in
from hc_tui.engine.ruleset import Leaf, RuleSet, Supplement
from hc_tui.engine.serialization import Constants, Plain
from hc_tui.rulesets.high_command.ai.levels import LEVELS, YARDSTICKS
from hc_tui.rulesets.high_command.migrations import MIGRATIONS
from hc_tui.rulesets.high_command.presenter import book_tables, calculator, chronicler, narrator, outline
from hc_tui.rulesets.high_command.presenter.presenter import PRESENTER
from hc_tui.rulesets.high_command.rules import daily, events, game, house_rules, knowledge, remarks
from hc_tui.rulesets.high_command.rules.career import events as career_events
from hc_tui.rulesets.high_command.rules.game import Game
from hc_tui.rulesets.high_command.rules.knowledge import View
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.traits import Kinds
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.rulesets.high_command.staff import directives, duties, marching, standing_orders, targeting
from hc_tui.rulesets.high_command.validation.audit import audit
from hc_tui.rulesets.high_command.validation.scenario import read_scenario, without_unused_rows

if TYPE_CHECKING:
    from hc_tui.engine.debrief import Debriefer


def _constants(scenario: Scenario) -> Constants:
    # Not by its id, so that a copy of a scenario under another name gives the same digests.
    return {Scenario: {"scenario": scenario}, Kind: Kinds(scenario.units, scenario.traits)}


def _rulebook_tables(tables: Plain) -> Mapping[str, str]:
    from hc_tui.rulesets.high_command.presenter.career import pages

    return book_tables.book_tables(tables, RULESET.grammar.verbs.values()) | pages.figures(tables)


def _rulebook_leaves(tables: Plain) -> Iterable[Leaf]:
    from hc_tui.rulesets.high_command.presenter.career import pages

    return pages.leaves(tables)


def _rulebook_supplement(scenario: Scenario) -> Supplement:
    from hc_tui.rulesets.high_command.presenter.career import pages

    return pages.supplement(scenario)


def _queries(view: View) -> object:
    from hc_tui.rulesets.high_command.presenter.queries import HighCommandQueries

    return HighCommandQueries(view)


def _debriefer() -> "Debriefer":
    from hc_tui.rulesets.high_command.debrief.debriefer import HighCommandDebriefer

    return HighCommandDebriefer()


RULESET: RuleSet[Scenario, Game, View, Notes] = RuleSet(
    id="high-command",
    title="High Command",
    rule_ids=tuple(Rule),
    read_scenario=read_scenario,
    outline=outline.outline,
    options=house_rules.options,
    daily_options=daily.daily_options,
    start=game.start,
    decision=game.decision,
    umpire=game.UMPIRE.with_rules(rules_in(marching, standing_orders, directives, targeting)),
    resign=game.resign,
    view=knowledge.view,
    state_in=attrgetter("game"),
    sample_state=knowledge.sample_state,
    seen=knowledge.seen,
    levels=LEVELS,
    yardsticks=YARDSTICKS,
    advise=duties.advise,
    routine=duties.routine,
    intercept=duties.intercept,
    notes_type=Notes,
    annotated=knowledge.annotated,
    state_type=Game,
    event_types=(*events.TYPES, *remarks.TYPES, *career_events.TYPES),
    embedded=without_unused_rows,
    constants=_constants,
    audit=audit,
    migrations=MIGRATIONS,
    presenter=PRESENTER,
    narrator=narrator.HighCommandNarrator(),
    queries=_queries,
    chronicler=chronicler.HighCommandChronicler(),
    debriefer=_debriefer,
    calculator=calculator.Calculator.from_tables,
    rulebook_tables=_rulebook_tables,
    rulebook_leaves=_rulebook_leaves,
    rulebook_supplement=_rulebook_supplement,
)
