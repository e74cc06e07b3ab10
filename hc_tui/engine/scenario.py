"""The keys that every scenario file has."""

from typing import Literal

from attrs import frozen

from hc_tui.engine.text import Id, Name, Paragraph, Prose
from hc_tui.sides import Side


@frozen(kw_only=True)
class Scenario:
    """What every scenario file has. A rule set adds its own fields."""

    id: str
    ruleset: Id
    title: Name
    kind: Literal["battle", "campaign", "career"] = "battle"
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
