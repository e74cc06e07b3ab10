"""Desert Leader as the shared layers see it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from hc_tui.engine.decisions import Preview
from hc_tui.engine.events import Event
from hc_tui.engine.orders import Order
from hc_tui.engine.serialization import Constants
from hc_tui.rulesets.desert_leader.ai import levels
from hc_tui.rulesets.desert_leader.presenter import book_tables, calculator, outline
from hc_tui.rulesets.desert_leader.presenter.chronicler import DesertLeaderChronicler
from hc_tui.rulesets.desert_leader.presenter.controls import GRAMMAR
from hc_tui.rulesets.desert_leader.presenter.narrator import DesertLeaderNarrator
from hc_tui.rulesets.desert_leader.presenter.presenter import DesertLeaderPresenter
from hc_tui.rulesets.desert_leader.rules import events, game, umpire
from hc_tui.rulesets.desert_leader.rules.battle import Battle
from hc_tui.rulesets.desert_leader.rules.game import View
from hc_tui.rulesets.desert_leader.rules.notes import Notes
from hc_tui.rulesets.desert_leader.rules.pages import Rule
from hc_tui.rulesets.desert_leader.rules.scenario import Scenario
from hc_tui.rulesets.desert_leader.rules.units import Kind
from hc_tui.rulesets.desert_leader.validation import audit
from hc_tui.rulesets.desert_leader.validation.scenario import read_scenario


class DesertLeader:
    id: ClassVar[str] = "desert-leader"
    title: ClassVar[str] = "Desert Leader"
    advise = staticmethod(levels.advise)
    expand = staticmethod(levels.expand)
    routine = staticmethod(levels.routine)
    yardsticks: ClassVar[Sequence[str]] = levels.YARDSTICKS
    levels: ClassVar[Mapping[str, str]] = levels.LEVELS
    rule_ids: ClassVar[Sequence[str]] = tuple(Rule)
    event_types: ClassVar[Sequence[type[Event]]] = events.TYPES
    state_type = Battle
    notes_type = Notes
    grammar = GRAMMAR
    presenter = DesertLeaderPresenter()
    why_not = staticmethod(presenter.why_not)
    migrations: ClassVar[Mapping[int, Any]] = {}
    narrator = DesertLeaderNarrator()
    chronicler = DesertLeaderChronicler()

    read_scenario = staticmethod(read_scenario)
    outline = staticmethod(outline.outline)
    audit = staticmethod(audit.audit)
    options = staticmethod(game.options)
    start = staticmethod(game.start)
    decision = staticmethod(game.decision)
    apply = staticmethod(umpire.apply)
    resign = staticmethod(game.resign)
    view = staticmethod(game.view)
    seen = staticmethod(game.seen)
    rulebook_tables = staticmethod(book_tables.book_tables)
    calculator = staticmethod(calculator.Calculator)

    def constants(self, scenario: Scenario) -> Constants:
        return {Scenario: {"scenario": scenario}, Kind: scenario.units}

    def annotated(self, view: View, notes: Notes) -> View:
        return view

    def preview(self, view: View, order: Order) -> Preview:
        return umpire.preview(view.battle, order)


RULESET: Any = DesertLeader()
