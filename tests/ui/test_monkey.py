"""A few random keys in each rule set. `python -m tests.bench.stress` presses many more."""

import pytest

from tests.ui.monkey import rattle


@pytest.mark.parametrize(
    ("scenario", "side"),
    [
        (None, None),
        ("halfaya-pass", "axis"),
        ("tunisia", "both"),
        ("card-battle", "allies"),
        ("sidi-rezegh", "axis"),
        ("random-battle", "both"),
        ("gallabat", "allies"),
        ("el-agheila", "both"),
        ("mediterranean", "axis"),
        ("night-assault", "both"),
    ],
)
def test_random_keys_break_nothing(profile, scenario, side):
    rattle(profile, scenario, side, 1, 150)
