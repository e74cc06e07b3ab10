"""What a seat remembers between orders."""

from attrs import field, frozen

from hc_tui.engine.lessons import LessonProgress


@frozen
class Notes:
    proposed: bool = False
    """The staff has made its proposal for the set-up."""
    task: str = ""
    """The phase, or the group's order, that `party` belongs to."""
    party: tuple[str, ...] = ()
    """The units that have still to be moved."""
    schooling: LessonProgress = field(factory=LessonProgress)
