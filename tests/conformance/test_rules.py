"""Every check in checks.py, on every scenario of every rule set."""

from importlib import import_module

import pytest

from hc_tui import rulesets
from hc_tui.engine.decisions import Decision
from hc_tui.engine.options import settle
from hc_tui.engine.random_player import RANDOM
from hc_tui.match.play import Play
from tests.conformance import checks, declarations
from tests.conformance.playing import SCENARIOS, SEED, any_options, battles, pace_of, play_game, scenario_for

RULESETS = list(dict.fromkeys([*rulesets.available(), "skirmish"]))


@pytest.mark.parametrize("check", checks.ALL, ids=lambda check: check.__name__)
def test_a_seeded_game_conforms(game, check):
    check(game)


def test_the_armies_meet_in_the_seeded_game_so_that_the_checks_have_something_to_check(game):
    assert any(event.results for event in game.events)


@pytest.mark.parametrize("scenario", [pytest.param(each, marks=pace_of(each)) for each in SCENARIOS])
def test_a_game_opens_on_a_decision_that_can_be_stored_with_each_option_at_its_extremes(scenario):
    loaded = scenario_for(scenario)
    offered = loaded.ruleset.options(loaded.scenario)
    for end in (0, 1, -1):
        options = settle(offered, {option.key: option.values[end] for option in offered})
        play = Play.opening(loaded, options, SEED)
        assert isinstance(play.decision, Decision)
        loaded.ruleset.audit(play.position.state, play.position.notes.values())


@pytest.mark.parametrize("ruleset_id", RULESETS)
def test_every_order_has_a_rule_and_a_control(ruleset_id):
    modules = declarations.modules_of(import_module(rulesets.package_of(ruleset_id)))
    declarations.every_order_is_declared(rulesets.load(ruleset_id), modules)


@pytest.mark.parametrize("ruleset_id", RULESETS)
def test_every_kind_of_event_has_its_own_name(ruleset_id):
    kinds = [event_type.kind for event_type in rulesets.load(ruleset_id).event_types]
    assert len(set(kinds)) == len(kinds)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_whole_game_conforms_whatever_the_options(scenario, seed):
    game = play_game(scenario, seed, any_options(scenario, seed) if seed else {})
    for check in checks.ALL:
        check(game)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scenario", battles())
def test_a_battle_of_nothing_but_random_orders_conforms(scenario, seed):
    game = play_game(scenario, seed, level=RANDOM)
    for check in checks.ALL:
        check(game)
