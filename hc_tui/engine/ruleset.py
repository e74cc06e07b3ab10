"""What a rule set gives to the shared layers.

The same arguments must give the same answer on every machine. So a rule set reads no file or clock, rolls only the dice
that it is handed, rules in whole numbers or fractions, and never lets the order of a set decide anything.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Protocol, TypeVar

from hc_tui.display.map import MapModel
from hc_tui.engine.calculator import OddsCalculator
from hc_tui.engine.chronicle import Chronicler
from hc_tui.engine.decisions import Advice, Decision, Outcome, Preview, Step
from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Grammar
from hc_tui.engine.narrator import Narrator
from hc_tui.engine.options import Option
from hc_tui.engine.presenter import Presenter
from hc_tui.engine.scenario import Scenario
from hc_tui.engine.serialization import Constants, Plain
from hc_tui.sides import Side

State = TypeVar("State")
Order = TypeVar("Order")
Notes = TypeVar("Notes")
ScenarioT = TypeVar("ScenarioT", bound="Scenario")
View = TypeVar("View")


class RuleSet(Protocol[ScenarioT, State, View, Order, Notes]):
    id: ClassVar[str]
    title: ClassVar[str]
    levels: ClassVar[Mapping[str, str]]
    """The opponents that a player can face, each with a line that describes it."""
    yardsticks: ClassVar[Sequence[str]]
    """Further levels that `advise` knows, for measuring."""
    rule_ids: ClassVar[Sequence[str]]
    event_types: ClassVar[Sequence[type[Event]]]
    state_type: type[State]
    notes_type: type[Notes]
    """Called with no arguments, it gives a seat's first notes."""
    grammar: Grammar[View]
    presenter: Presenter[View]

    @property
    def chronicler(self) -> Chronicler[View]: ...

    @property
    def narrator(self) -> Narrator[View]: ...

    def read_scenario(self, data: Plain) -> ScenarioT:
        """Type and check a scenario file, with which the rule set's tables have been merged, or raise Faulty."""

    def outline(self, scenario: ScenarioT) -> Iterable[str | MapModel]:
        """The map, and the forces as lines, for an author to check."""

    def audit(self, state: State, notes: Iterable[Notes]) -> None:
        """Raise ValueError or LookupError if play could not go on from here. A save may come from anyone."""

    def constants(self, scenario: ScenarioT) -> Constants:
        """What a state shares with its scenario, and so stores by id."""

    def options(self, scenario: ScenarioT) -> Sequence[Option]: ...

    def start(self, scenario: ScenarioT, options: Mapping[str, str], dice: Dice) -> Step[State]: ...

    def decision(self, state: State) -> Decision | Outcome: ...

    def apply(self, state: State, order: Order, dice: Dice) -> Step[State]:
        """Carry out an ordinary order for the deciding side and skip forced decisions, or raise a Refusal."""

    def resign(self, state: State, side: Side) -> Step[State]:
        """End the whole game as this side's defeat, whoever is deciding."""

    def view(self, state: State, side: Side | None) -> View:
        """All that this side may know.

        No side means a spectator, who may be either player under another name. So each side must be able to work out
        a spectator's view from its own. That is less than all that both know: a side may not know what has been seen.
        """

    def annotated(self, view: View, notes: Notes) -> View:
        """A side's view with its own notes, such as standing orders, for its screens."""

    def seen(self, event: Event, side: Side | None) -> Event | None:
        """As much of an event as this side may know. A spectator's share of either side's share is the same."""

    def preview(self, view: View, order: Order) -> Preview:
        """The odds of an order, or a Refusal."""

    def advise(self, view: View, notes: Notes, level: str, dice: Dice) -> Advice[Order, Notes]:
        """The computer's next orders: at least one. Asked often enough, it finishes any decision."""

    def expand(self, view: View, notes: Notes, order: Order, dice: Dice) -> Advice[Order, Notes]:
        """The ordinary orders that carry out a player's order, or a Refusal. Most orders are their own expansion."""

    def routine(self, view: View, notes: Notes, dice: Dice) -> Advice[Order, Notes] | None:
        """What a player's staff does unasked at this decision, such as proposing a deployment."""

    def calculator(self, tables: Plain) -> OddsCalculator: ...

    def rulebook_tables(self, tables: Plain) -> Mapping[str, str]:
        """Text made from the rule set's tables, for each `{{name}}` in its rule book."""


AnyRuleSet = RuleSet[Any, Any, Any, Any, Any]
