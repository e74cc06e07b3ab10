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
from hc_tui.rulesets.high_command import migrations
from hc_tui.rulesets.high_command.ai.levels import LEVELS, YARDSTICKS
from hc_tui.rulesets.high_command.presenter.calculator import Calculator
from hc_tui.rulesets.high_command.presenter.controls import GRAMMAR
from hc_tui.rulesets.high_command.presenter.presenter import HighCommandPresenter
from hc_tui.rulesets.high_command.rules import events, game, house_rules, previews
from hc_tui.rulesets.high_command.rules.game import Game, View
from hc_tui.rulesets.high_command.rules.notes import Notes
from hc_tui.rulesets.high_command.rules.pages import Rule
from hc_tui.rulesets.high_command.rules.scenario import Scenario
from hc_tui.rulesets.high_command.rules.units import Kind
from hc_tui.rulesets.high_command.staff import duties
from hc_tui.rulesets.high_command.validation import audit, scenario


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

    read_scenario = staticmethod(scenario.read_scenario)
    audit = staticmethod(audit.audit)
    options = staticmethod(house_rules.options)
    start = staticmethod(game.start)
    decision = staticmethod(game.decision)
    apply = staticmethod(game.apply)
    resign = staticmethod(game.resign)
    view = staticmethod(game.view)
    annotated = staticmethod(game.annotated)
    seen = staticmethod(game.seen)
    advise = staticmethod(duties.advise)
    routine = staticmethod(duties.routine)
    calculator = staticmethod(Calculator.from_tables)
    migrations = migrations.MIGRATIONS

    # These are imported when first used, since a game starts without them.
    @cached_property
    def narrator(self) -> Narrator[View]:
        from hc_tui.rulesets.high_command.presenter.narrator import HighCommandNarrator

        return HighCommandNarrator()

    @cached_property
    def chronicler(self) -> Chronicler[View]:
        from hc_tui.rulesets.high_command.presenter.chronicler import HighCommandChronicler

        return HighCommandChronicler()

    def rulebook_tables(self, tables: Plain) -> Mapping[str, str]:
        from hc_tui.rulesets.high_command.presenter.book_tables import book_tables

        return book_tables(tables)

    def outline(self, scenario: Scenario) -> Iterable[str | MapModel]:
        from hc_tui.rulesets.high_command.presenter.outline import outline

        return outline(scenario)

    def constants(self, scenario: Scenario) -> Constants:
        # Not by its id, so that a copy of a scenario under another name gives the same digests.
        return {Scenario: {"scenario": scenario}, Kind: scenario.units}

    def preview(self, view: View, order: Order) -> Preview:
        return previews.preview(view.battle, order)

    def expand(self, view: View, notes: Notes, order: Order, dice: Dice) -> Advice[Order, Notes]:
        return duties.expand(view, notes, order)


RULESET: Any = HighCommand()
