"""Desert Leader as the shared layers see it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from hc_tui.engine.decisions import Preview
from hc_tui.engine.events import Event
from hc_tui.engine.orders import Order
from hc_tui.engine.serialization import Constants
from hc_tui.rulesets.desert_leader import audit, book_tables, calculator, events, game, outline, umpire, vetting
from hc_tui.rulesets.desert_leader.battle import Battle
from hc_tui.rulesets.desert_leader.chronicler import DesertLeaderChronicler
from hc_tui.rulesets.desert_leader.game import View
from hc_tui.rulesets.desert_leader.grammar import GRAMMAR
from hc_tui.rulesets.desert_leader.narrator import DesertLeaderNarrator
from hc_tui.rulesets.desert_leader.presenter.presenter import DesertLeaderPresenter
from hc_tui.rulesets.desert_leader.rules import Rule
from hc_tui.rulesets.desert_leader.scenario import Scenario
from hc_tui.rulesets.desert_leader.staff import levels
from hc_tui.rulesets.desert_leader.staff.notes import Notes
from hc_tui.rulesets.desert_leader.units import Kind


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

    read_scenario = staticmethod(vetting.read_scenario)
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
