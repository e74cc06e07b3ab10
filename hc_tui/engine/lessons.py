"""The lessons of a scenario file, and how far a player has got with them."""

from typing import Annotated

from attrs import frozen

from hc_tui.engine.scenario import Scenario
from hc_tui.engine.serialization import at_most, within
from hc_tui.engine.text import Name, Paragraph, Prose, folded
from hc_tui.sides import Side

ALWAYS = "always"
_LAST_TURN = 999
Turn = Annotated[int, within(0, _LAST_TURN)]
Words = Annotated[str, folded]


@frozen(kw_only=True)
class Lesson:
    title: Name
    text: Paragraph
    """A verb or an action in braces stands for its key, and a fact in braces for its value."""
    spoken: Paragraph = ""
    """The same for a player who types orders and has no map, if the text will not do."""
    phase: Words = ""
    """If there is none, any will do."""
    when: Words = ALWAYS
    """The rule set's conditions, as in "in-range and not something-done"."""
    from_turn: Turn = 1
    to_turn: Turn = _LAST_TURN
    after: Name = ""
    """The title of a lesson that must have been learnt."""
    side: Side | None = None
    """Who is taught, if not the scenario's only side, or else the Axis."""
    repeats: bool = False

    @property
    def conditions(self) -> list[tuple[str, bool]]:
        """Each name, and whether it must hold or must not."""
        terms = " ".join(self.when.split()).split(" and ")
        return [(term.removeprefix("not "), not term.startswith("not ")) for term in terms]


@frozen(kw_only=True)
class Closing:
    """The last word, for the side that is taught. A draw counts as lost."""

    won: Prose = ""
    lost: Prose = ""


@frozen(kw_only=True, eq=False)
class TaughtScenario(Scenario):
    """A scenario of a rule set that has a tutor."""

    lessons: Annotated[tuple[Lesson, ...], at_most(99)] = ()
    closing: Closing = Closing()

    @property
    def pupil(self) -> Side:
        return self.only_side or Side.AXIS


@frozen
class LessonProgress:
    """Lessons are known by their numbers."""

    learnt: tuple[int, ...] = ()
    lesson: int | None = None
    since: int = 0
    """The half-turn in which that lesson was put up."""

    def fits(self, scenario: TaughtScenario) -> bool:
        return {*self.learnt, self.lesson} <= {*range(len(scenario.lessons)), None}
