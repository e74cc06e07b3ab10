"""What a player's finished games change in their next: the values of a ladder that are open, and beginners' help."""

from collections.abc import Callable, Mapping

from attrs import evolve, frozen

from hc_tui.catalog.loading import LoadedScenario
from hc_tui.catalog.setup import GameSetup
from hc_tui.engine.options import OFF, Option, read_given


@frozen
class Progress:
    """One player's, in one scenario."""

    opened: frozenset[tuple[str, str]] = frozenset()
    """Options' keys, with the values that wins have opened."""
    has_finished: bool = False

    def open_values(self, ladder: Option) -> tuple[str, ...]:
        places = (place for place, value in enumerate(ladder.values) if (ladder.key, value) in self.opened)
        return ladder.values[: max(places, default=0) + 1]

    def offered(self, option: Option) -> Option:
        """As a form puts it to this player."""
        if option.is_for_beginners and self.has_finished:
            return evolve(option, default=OFF)
        if not option.is_ladder:
            return option
        values, name = self.open_values(option), option.label.lower()
        above = option.after(values[-1])
        ahead = f"Win at {name} {values[-1]} to open {name} {above}." if above else "You have opened them all."
        notes = option.notes[: len(values)]
        return evolve(option, values=values, default=values[-1], notes=notes, help=f"{option.help} {ahead}")


Lookup = Callable[[LoadedScenario], Progress]
"""It reads the records, so it is called only if the answer matters."""


def suited(loaded: LoadedScenario, setup: GameSetup, given: Mapping[str, str], progress: Lookup) -> GameSetup:
    """With beginners' switches off for a player who is not one, unless they were `given`."""
    offered = tuple(loaded.ruleset.options(loaded.scenario))
    chosen = read_given(offered, given)
    left = {option.key: OFF for option in offered if option.is_for_beginners and option.key not in chosen}
    return evolve(setup, options=setup.options | left) if left and progress(loaded).has_finished else setup


def vetted(loaded: LoadedScenario, setup: GameSetup, progress: Lookup) -> GameSetup:
    """With a note of any ladder that the player is joining higher than they have climbed."""
    for ladder in (option for option in loaded.ruleset.options(loaded.scenario) if option.is_ladder):
        value = setup.options.get(ladder.key, ladder.default)
        if value != ladder.values[0] and value not in progress(loaded).open_values(ladder):
            return evolve(setup, not_open=ladder.label.lower())
    return setup
