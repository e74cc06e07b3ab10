"""High Command as the shared layers see it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from hc_tui.display.map import MapModel
from hc_tui.engine.chronicle import Chronicler
from hc_tui.engine.decisions import Advice, Preview
from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.engine.narrator import Narrator
from hc_tui.engine.orders import Order
from hc_tui.engine.serialization import Constants, Plain
from hc_tui.rulesets.high_command import events, game, house_rules, migrations, previews
from hc_tui.rulesets.high_command.calculator import Calculator
from hc_tui.rulesets.high_command.game import Game, View
from hc_tui.rulesets.high_command.grammar import GRAMMAR
from hc_tui.rulesets.high_command.presenter.presenter import HighCommandPresenter
from hc_tui.rulesets.high_command.rules import Rule
from hc_tui.rulesets.high_command.scenario import Scenario
from hc_tui.rulesets.high_command.staff import directives
from hc_tui.rulesets.high_command.staff.levels import LEVELS, YARDSTICKS
from hc_tui.rulesets.high_command.staff.notes import Notes
from hc_tui.rulesets.high_command.units import Kind
from hc_tui.rulesets.high_command.vetting import audit, reading


class HighCommand:
    id: ClassVar[str] = "high-command"
    title: ClassVar[str] = "High Command"
    levels: ClassVar[Mapping[str, str]] = LEVELS
    yardsticks: ClassVar[Sequence[str]] = YARDSTICKS
    rule_ids: ClassVar[Sequence[str]] = tuple(Rule)
    event_types: ClassVar[Sequence[type[Event]]] = events.TYPES
    state_type = Game
    notes_type = Notes
    grammar = GRAMMAR
    presenter = HighCommandPresenter()
    why_not = staticmethod(presenter.why_not)

    read_scenario = staticmethod(reading.read_scenario)
    audit = staticmethod(audit.audit)
    options = staticmethod(house_rules.options)
    start = staticmethod(game.start)
    decision = staticmethod(game.decision)
    apply = staticmethod(game.apply)
    resign = staticmethod(game.resign)
    view = staticmethod(game.view)
    annotated = staticmethod(game.annotated)
    seen = staticmethod(game.seen)
    advise = staticmethod(directives.advise)
    routine = staticmethod(directives.routine)
    calculator = staticmethod(Calculator.from_tables)
    migrations = migrations.MIGRATIONS

    # These are imported when first used, since a game starts without them.
    @cached_property
    def narrator(self) -> Narrator[View]:
        from hc_tui.rulesets.high_command.narrator import HighCommandNarrator

        return HighCommandNarrator()

    @cached_property
    def chronicler(self) -> Chronicler[View]:
        from hc_tui.rulesets.high_command.chronicler import HighCommandChronicler

        return HighCommandChronicler()

    def rulebook_tables(self, tables: Plain) -> Mapping[str, str]:
        from hc_tui.rulesets.high_command.book_tables import book_tables

        return book_tables(tables)

    def outline(self, scenario: Scenario) -> Iterable[str | MapModel]:
        from hc_tui.rulesets.high_command.outline import outline

        return outline(scenario)

    def constants(self, scenario: Scenario) -> Constants:
        # Not by its id, so that a copy of a scenario under another name gives the same digests.
        return {Scenario: {"scenario": scenario}, Kind: scenario.units}

    def preview(self, view: View, order: Order) -> Preview:
        return previews.preview(view.battle, order)

    def expand(self, view: View, notes: Notes, order: Order, dice: Dice) -> Advice[Order, Notes]:
        return directives.expand(view, notes, order)


RULESET: Any = HighCommand()
