"""Fitted to battles between veterans, by `python -m tests.bench.debrief fit`."""

WEIGHTS: dict[str, dict[str, float]] = {
    "points": {
        "aircraft": 2.22,
        "judgement": 0.61,
        "lead": 1.00,
        "pace": 0.39,
    },
    "ground": {
        "burn": -0.10,
        "burn, time": 0.08,
        "done": 1.13,
        "gain": 0.47,
        "hold": 0.26,
        "hold against hold": 0.37,
        "hold against hold, time": -0.17,
        "hold, time": 0.18,
        "in time": 0.69,
        "objectives": -0.12,
        "objectives, time": -0.02,
        "odds": 0.43,
        "rival": 0.10,
        "there": 0.12,
        "there, late": 0.74,
    },
    "journey": {
        "breakout": -0.52,
        "breakout, time": -0.07,
        "done": 0.73,
        "escape": 0.99,
        "escape against hold": 0.10,
        "escape against hold, time": -0.06,
        "escape, time": -0.25,
        "exit": 0.40,
        "exit, time": -0.04,
        "gain": 0.59,
        "in time": 1.72,
        "odds": 0.79,
        "reach against hold": -0.13,
        "reach against hold, time": -0.04,
        "rival": 0.19,
    },
}
"""For each family of signs: points of margin, or else log-odds."""
DOUBT, DOUBT_A_TURN = 1, 22
"""The variance of a margin in points."""
DRAWN = 0.0
"""The log-odds either way within which objectives are shared."""
