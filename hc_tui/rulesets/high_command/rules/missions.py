"""The missions, as their files give them. Each is drawn for an attacker who comes from the west."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from attrs import frozen

from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Id, Name, Paragraph
from hc_tui.geometry.grid import Area, Cell
from hc_tui.rulesets.high_command.rules.plan import Few, Goal, GoalList, Objective, Places, Turn

BATTLE = "battle"
"""What an option calls the printed battle, which has no mission."""


class Post(StrEnum):
    """Where a force starts that its commander does not set up."""

    GROUND = auto()
    """Dug in on the ground that is fought for."""
    BEYOND = auto()
    """Between that ground and its own edge."""


@frozen(kw_only=True)
class Force:
    """Part of an army. It is made up from the cards, which are cut down to fit."""

    name: Name
    bases: Annotated[int, within(2, 99)]
    mounted_as: Id = ""
    """The unit type that its infantry becomes, if that is quicker."""
    arrives: Turn = 0
    entry: Cell | None = None
    post: Post | None = None


@frozen(kw_only=True)
class Role:
    """The attacker's part in a mission, or the defender's."""

    briefing: Paragraph = ""
    goals: GoalList = ()
    bonus: Goal | None = None
    forces: Annotated[tuple[Force, ...], at_most(4)]
    """The cards that the player chooses go to the first."""
    zone: Area
    defences: Area | None = None
    mines: Few = 0
    trenches: Few = 0
    aircraft: Few = 0
    supply: Places = ()

    @property
    def bases(self) -> int:
        return sum(force.bases for force in self.forces)


@frozen(kw_only=True)
class Mission:
    name: Name
    summary: Paragraph = ""
    turns: Annotated[int, within(1, 99)]
    dusk: Turn = 0
    ground: Objective | None = None
    """What is fought for on the open table. A place puts its nearest key landmark in its stead."""
    otherwise: Literal["attacker", "defender", "neither"] = "defender"
    """Who wins if nobody has met his goals."""
    attacker: Role
    defender: Role

    def role(self, attacks: bool) -> Role:
        return self.attacker if attacks else self.defender
