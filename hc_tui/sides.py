"""The two sides."""

from enum import StrEnum


class Side(StrEnum):
    AXIS = "axis"
    ALLIES = "allies"

    @property
    def enemy(self) -> "Side":
        return Side.ALLIES if self is Side.AXIS else Side.AXIS

    @property
    def noun(self) -> str:
        return "Axis" if self is Side.AXIS else "Allies"

    @property
    def adjective(self) -> str:
        return "Axis" if self is Side.AXIS else "Allied"

    def whose(self, viewer: "Side | None") -> str:
        return self.adjective if viewer is None else "your" if self is viewer else "enemy"

    @property
    def sign(self) -> int:
        """A margin is the Axis lead: this turns it into this side's lead, and back."""
        return 1 if self is Side.AXIS else -1


def leader(margin: int) -> Side | None:
    if margin == 0:
        return None
    return Side.AXIS if margin > 0 else Side.ALLIES
