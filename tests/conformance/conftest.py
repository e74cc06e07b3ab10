import os
from functools import cache

import pytest

from hc_tui import rulesets
from tests.conformance.playing import EXAMPLE, QUICK_DECISIONS, SCENARIOS, SEED, battles, pace_of, play_game

_played = cache(play_game)


@pytest.fixture(autouse=True)
def with_the_example(monkeypatch):
    monkeypatch.setenv(rulesets.VARIABLE, f"{os.environ.get(rulesets.VARIABLE, '')},tests.skirmish")


def _case(scenario, decisions, name, *marks):
    # The tests of a game run in one process, so that it is played once.
    return pytest.param((scenario, decisions), id=name, marks=[pytest.mark.xdist_group(name), *marks])


@pytest.fixture(
    params=[
        *(
            _case(scenario, QUICK_DECISIONS, scenario, *pace_of(scenario))
            for scenario in SCENARIOS
            if scenario != EXAMPLE
        ),
        *(_case(scenario, None, f"{scenario}-whole", pytest.mark.slow) for scenario in battles()),
        _case(EXAMPLE, None, EXAMPLE),
    ]
)
def game(request):
    """A seeded game of each scenario that is cut short, and of each battle that is played out."""
    scenario, decisions = request.param
    return _played(scenario, SEED, decisions=decisions)
