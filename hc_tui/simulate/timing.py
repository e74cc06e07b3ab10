"""How long each side of a simulated game took, half-turn by half-turn."""

from hc_tui.sides import Side

# A decision calls set-up turn 1, so only these kinds of event tell the two apart.
_HALF_TURN_BEGAN = ("turn-began", "move-began")
_BATTLE_ENDED = "battle-ended"

Seconds = dict[Side, float]


class Timing:
    def __init__(self) -> None:
        self.set_ups: list[Seconds] = []
        self.half_turns: list[Seconds] = []
        self._open(self.set_ups)

    def note(self, event_kind: str) -> None:
        if event_kind in _HALF_TURN_BEGAN:
            self._open(self.half_turns)
        elif event_kind == _BATTLE_ENDED:
            self._open(self.set_ups)

    def charge(self, side: Side, seconds: float) -> None:
        self._present[side] += seconds

    def slowest_half_turn(self, side: Side) -> float:
        return max((spent[side] for spent in self.half_turns), default=0.0)

    def _open(self, stretches: list[Seconds]) -> None:
        self._present = dict.fromkeys(Side, 0.0)
        stretches.append(self._present)
