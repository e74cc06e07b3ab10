"""The whole game: the layers that are open, each inside the last."""

from attrs import frozen

from hc_tui.rulesets.afrika_korps.rules.events import Result
from hc_tui.rulesets.afrika_korps.rules.scenario import Scenario
from hc_tui.rulesets.afrika_korps.rules.state.campaign import Campaign
from hc_tui.rulesets.afrika_korps.rules.state.operation import Operation
from hc_tui.rulesets.afrika_korps.rules.state.table import Table
from hc_tui.sides import Side

Layer = Campaign | Operation | Table


@frozen(kw_only=True)
class War:
    scenario: Scenario
    campaign: Campaign | None = None
    operation: Operation | None = None
    table: Table | None = None
    battle: int = 1
    """It goes up as a fight opens, and again as it closes."""
    result: Result | None = None

    @property
    def layer(self) -> Layer:
        """The innermost, to which orders go."""
        layer = self.table or self.operation or self.campaign
        assert layer
        return layer


@frozen
class Notes:
    """What a seat remembers between decisions."""

    is_player: bool = False
    """The staff leaves a player's standing answer alone."""
    quartermaster: bool = False
    """The staff sees to the shipping, unasked."""
    proposed: int = 0
    """The last turn for which the staff has proposed a convoy."""
    waits_until: int = 0
    """The hour until which the staff lets time pass, if no enemy is seen."""


@frozen
class View:
    side: Side | None
    war: War
    notes: Notes = Notes()

    @property
    def layer(self) -> Layer:
        return self.war.layer

    @property
    def deciding(self) -> bool:
        return self.war.result is None and self.side is self.layer.decider
