from functools import cache

import pytest

from tests.conformance.playing import QUICK_DECISIONS, SCENARIOS, SEED, battles, play_game

_played = cache(play_game)


def _case(scenario, decisions, name, *marks):
    # The tests of a game run in one process, so that it is played once.
    return pytest.param((scenario, decisions), id=name, marks=[pytest.mark.xdist_group(name), *marks])


@pytest.fixture(
    params=[
        *(_case(scenario, QUICK_DECISIONS, scenario) for scenario in SCENARIOS),
        *(_case(scenario, None, f"{scenario}-whole", pytest.mark.slow) for scenario in battles()),
    ]
)
def game(request):
    """A seeded game of each scenario that is cut short, and of each battle that is played out."""
    scenario, decisions = request.param
    return _played(scenario, SEED, decisions=decisions)
