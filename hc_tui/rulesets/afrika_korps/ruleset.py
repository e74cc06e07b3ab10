"""The Afrika Korps campaign as the shared layers see it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from attrs import evolve

from hc_tui.engine.decisions import Preview
from hc_tui.engine.events import Event
from hc_tui.engine.orders import Order
from hc_tui.engine.serialization import Constants
from hc_tui.rulesets.afrika_korps.ai import levels
from hc_tui.rulesets.afrika_korps.presenter import book_tables, calculator, outline
from hc_tui.rulesets.afrika_korps.presenter.chronicler import AfrikaKorpsChronicler
from hc_tui.rulesets.afrika_korps.presenter.grammar import GRAMMAR
from hc_tui.rulesets.afrika_korps.presenter.narrator import AfrikaKorpsNarrator
from hc_tui.rulesets.afrika_korps.presenter.presenter import AfrikaKorpsPresenter
from hc_tui.rulesets.afrika_korps.rules import game, umpire
from hc_tui.rulesets.afrika_korps.rules.events import GameEnded, TurnBegan
from hc_tui.rulesets.afrika_korps.rules.formations import Formation
from hc_tui.rulesets.afrika_korps.rules.kinds import Kind
from hc_tui.rulesets.afrika_korps.rules.mediterranean import events as mediterranean_events
from hc_tui.rulesets.afrika_korps.rules.operations import events as operations_events
from hc_tui.rulesets.afrika_korps.rules.pages import Rule
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.state.war import Notes, View, War
from hc_tui.rulesets.afrika_korps.rules.strategic import events as strategic_events
from hc_tui.rulesets.afrika_korps.rules.table import events as table_events
from hc_tui.rulesets.afrika_korps.validation import audit, scenario


class AfrikaKorps:
    id: ClassVar[str] = "afrika-korps"
    title: ClassVar[str] = "Afrika Korps"
    advise = staticmethod(levels.advise)
    expand = staticmethod(levels.expand)
    routine = staticmethod(levels.routine)
    yardsticks: ClassVar[Sequence[str]] = ()
    levels: ClassVar[Mapping[str, str]] = levels.LEVELS
    rule_ids: ClassVar[Sequence[str]] = tuple(Rule)
    event_types: ClassVar[Sequence[type[Event]]] = (
        TurnBegan,
        GameEnded,
        *strategic_events.TYPES,
        *operations_events.TYPES,
        *table_events.TYPES,
        *mediterranean_events.TYPES,
    )
    state_type = War
    notes_type = Notes
    grammar = GRAMMAR
    presenter = AfrikaKorpsPresenter()
    why_not = staticmethod(presenter.why_not)
    migrations: ClassVar[Mapping[int, Any]] = {}
    narrator = AfrikaKorpsNarrator()
    chronicler = AfrikaKorpsChronicler()

    read_scenario = staticmethod(scenario.read_scenario)
    outline = staticmethod(outline.outline)
    audit = staticmethod(audit.audit)
    options = staticmethod(game.options)
    start = staticmethod(game.start)
    decision = staticmethod(game.decision)
    apply = staticmethod(umpire.apply)
    resign = staticmethod(umpire.resign)
    view = staticmethod(game.view)
    seen = staticmethod(game.seen)
    rulebook_tables = staticmethod(book_tables.book_tables)
    calculator = staticmethod(calculator.Calculator)

    def constants(self, scenario: Scenario) -> Constants:
        return {Scenario: {"scenario": scenario}, Kind: scenario.stands, Formation: scenario.order_of_battle}

    def annotated(self, view: View, notes: Notes) -> View:
        return evolve(view, notes=notes)

    def preview(self, view: View, order: Order) -> Preview:
        return umpire.preview(view.war, order)


RULESET: Any = AfrikaKorps()
