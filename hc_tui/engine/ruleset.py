"""What a rule set gives to the shared layers.

The same arguments must give the same answer on every machine. So a rule set reads no file or clock, rolls only the dice
that it is handed, rules in whole numbers or fractions, and never lets the order of a set decide anything.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from attrs import field

from hc_tui.display.scene import Presenter
from hc_tui.engine.calculator import OddsCalculator
from hc_tui.engine.chronicle import Chronicler
from hc_tui.engine.dice import Dice
from hc_tui.engine.events import Event
from hc_tui.engine.grammar import Grammar
from hc_tui.engine.narrator import Narrator
from hc_tui.engine.options import Option
from hc_tui.engine.serialization import Constants, Plain
from hc_tui.engine.text import Id, Name, Paragraph, Prose
from hc_tui.engine.throws import Throw
from hc_tui.engine.values import frozen
from hc_tui.sides import Side

ScenarioT = TypeVar("ScenarioT", bound="Scenario")
State = TypeVar("State")
View = TypeVar("View")
Order = TypeVar("Order")
Notes = TypeVar("Notes")

STAFF_LEVEL = "veteran"
"""The level of a player's own staff, and of the opponent unless another is asked for."""


@frozen(kw_only=True)
class Scenario:
    """What every scenario file has. A rule set adds its own fields."""

    id: str
    ruleset: Id
    title: Name
    kind: Literal["battle", "campaign"] = "battle"
    date: str = ""
    summary: Paragraph = ""
    briefing: Prose = ""
    only_side: Side | None = None
    """The side that a player must take, if there is no choice."""
    usual_side: Side | None = None
    """The side that the new-game form offers first."""
    hard_side: Side | None = None
    """The side that seldom wins between equals, if there is one."""
    rank: int = 100
    """Lower ranks are listed first."""


@frozen
class Decision:
    """Which side must decide what. It stays equal until the phase is over."""

    side: Side
    battle: int
    turn: int
    phase: str
    secret: bool = False
    """The other player must not see the screen."""
    sealed: bool = False
    """Nothing of it reaches the other side until it is over. In other secret decisions, some things may be seen."""
    reaction: bool = False
    """It falls in the other side's turn."""
    routine: bool = False
    """The staff takes it, unless the player has asked to take all such decisions."""


@frozen
class Outcome:
    """How a game ended. `margin` is the Axis lead, in the scenario's own measure."""

    winner: Side | None
    margin: int
    turns: int
    text: str


@frozen
class Step(Generic[State]):
    state: State
    events: tuple[Event, ...] = ()
    reveals: bool = False
    """It tested ground that could hide something, so it cannot be undone even though nothing was rolled."""


@frozen
class Advice(Generic[Order, Notes]):
    """Orders to give in turn. Only the last may roll dice or end the decision."""

    orders: tuple[Order, ...]
    notes: Notes
    more: bool = False
    """Ask again once these are carried out, if the decision still stands."""
    remarks: tuple[Event, ...] = ()
    """What the staff tells its own commander."""


@frozen
class Preview:
    """The throws that an order would make, and the exact chance of each of the `results` of its own event."""

    throws: Mapping[str, Throw] = field(factory=dict)
    chances: Mapping[str, Fraction] = field(factory=dict)
    deferred: bool = False
    """The dice are rolled later in the turn, not by this order."""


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

    def outline(self, scenario: ScenarioT) -> Iterable[str]:
        """The map and the forces, as lines for an author to check."""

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
