"""Western Desert as the shared layers see it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from hc_tui.engine.decisions import Preview
from hc_tui.engine.events import Event
from hc_tui.engine.orders import Order
from hc_tui.engine.serialization import Constants
from hc_tui.rulesets.western_desert.ai import levels
from hc_tui.rulesets.western_desert.grammar import GRAMMAR
from hc_tui.rulesets.western_desert.presenter import calculator, outline
from hc_tui.rulesets.western_desert.presenter.chronicler import WesternDesertChronicler
from hc_tui.rulesets.western_desert.presenter.narrator import WesternDesertNarrator
from hc_tui.rulesets.western_desert.presenter.presenter import WesternDesertPresenter
from hc_tui.rulesets.western_desert.rules import events, game, umpire
from hc_tui.rulesets.western_desert.rules.battle import Battle
from hc_tui.rulesets.western_desert.rules.game import View
from hc_tui.rulesets.western_desert.rules.notes import Notes
from hc_tui.rulesets.western_desert.rules.pages import Rule
from hc_tui.rulesets.western_desert.rules.scenario import Scenario
from hc_tui.rulesets.western_desert.rules.units import Kind
from hc_tui.rulesets.western_desert.validation import audit
from hc_tui.rulesets.western_desert.validation.scenario import read_scenario


class WesternDesert:
    id: ClassVar[str] = "western-desert"
    title: ClassVar[str] = "Western Desert"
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
    presenter = WesternDesertPresenter()
    why_not = staticmethod(presenter.why_not)
    migrations: ClassVar[Mapping[int, Any]] = {}
    narrator = WesternDesertNarrator()
    chronicler = WesternDesertChronicler()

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
    rulebook_tables = staticmethod(calculator.book_tables)
    calculator = staticmethod(calculator.Calculator)

    def constants(self, scenario: Scenario) -> Constants:
        return {Scenario: {"scenario": scenario}, Kind: scenario.units}

    def annotated(self, view: View, notes: Notes) -> View:
        return view

    def preview(self, view: View, order: Order) -> Preview:
        return umpire.preview(view.battle, order)


RULESET: Any = WesternDesert()
