"""The checks of secrecy fail a rule set that leaks, and do not pass one that they have not tried."""

import pytest
from attrs import evolve

from hc_tui.sides import Side
from tests.conformance import secrecy
from tests.conformance.playing import QUICK_DECISIONS, SEED, play_game

pytestmark = pytest.mark.xdist_group("secrecy")

PLATOONS, HEXES, TABLE = "desert-leader/gallabat", "western-desert/nibeiwa", "afrika-korps/tank-action"


@pytest.fixture(scope="module")
def games():
    return {scenario: play_game(scenario, SEED, decisions=QUICK_DECISIONS) for scenario in (PLATOONS, HEXES, TABLE)}


class Altered:
    """Something with some of its attributes replaced."""

    def __init__(self, real, **changes):
        self.__dict__.update(changes, _real=real)

    def __getattr__(self, name):
        return getattr(self._real, name)


def leaky(game, **changes):
    loaded = Altered(game.loaded, ruleset=Altered(game.loaded.ruleset, **changes))
    return evolve(game, loaded=loaded, moments=tuple(evolve(moment, loaded=loaded) for moment in game.moments))


def with_both_answers_given(game):
    states = (evolve(moment.state, answers=dict.fromkeys(Side, "hold")) for moment in game.moments)
    moments = (evolve(m, position=evolve(m.position, state=s)) for m, s in zip(game.moments, states, strict=True))
    return evolve(game, moments=tuple(moments))


@pytest.mark.parametrize(("field", "verb"), [("plots", "plot"), ("answers", "answer")])
def test_a_view_that_keeps_the_enemy_s_secret_fails(games, field, verb):
    real = games[PLATOONS].loaded.ruleset

    def view(state, side):
        seen = real.view(state, side)
        return evolve(seen, battle=evolve(seen.battle, **{field: getattr(state, field)}))

    with pytest.raises(AssertionError, match=f"'{verb}' reaches the other side"):
        secrecy.secrets_do_not_reach_the_other_side(leaky(games[PLATOONS], view=view))


@pytest.mark.parametrize("scenario", [PLATOONS, HEXES])
def test_telling_every_event_to_everyone_fails(games, scenario):
    with pytest.raises(AssertionError, match="reaches the other side"):
        secrecy.secrets_do_not_reach_the_other_side(leaky(games[scenario], seen=lambda event, _: event))


def test_a_rule_set_with_secrets_fails_if_none_of_its_secret_orders_is_tried(games):
    with pytest.raises(AssertionError, match="no secret order was tried"):
        secrecy.secrets_do_not_reach_the_other_side(leaky(games[PLATOONS], id="a-new-rule-set"))


@pytest.mark.parametrize("ruleset_id", secrecy.SECRET_VERBS)
def test_every_verb_that_is_listed_as_secret_is_tried(games, ruleset_id):
    (game,) = (game for game in games.values() if game.loaded.ruleset.id == ruleset_id)
    assert secrecy.compare_secret_orders(game) >= secrecy.SECRET_VERBS[ruleset_id]


def test_showing_a_spectator_the_stands_that_each_side_has_found_fails(games):
    real = games[TABLE].loaded.ruleset

    def view(war, side):
        if side:
            return real.view(war, side)
        found = {s.id: s for each in Side for s in real.view(war, each).war.table.known_foes(each)}
        seen = real.view(war, None)
        return evolve(seen, war=evolve(seen.war, table=evolve(seen.war.table, stands=found)))

    with pytest.raises(AssertionError, match="the view tells"):
        secrecy.a_spectator_knows_only_what_each_side_knows(leaky(games[TABLE], view=view))


@pytest.mark.parametrize("side", Side)
def test_giving_a_spectator_one_side_s_view_fails(games, side):
    real = games[HEXES].loaded.ruleset
    game = leaky(games[HEXES], view=lambda state, viewer: real.view(state, viewer or side))
    with pytest.raises(AssertionError, match=f"the view tells the {side.enemy.noun}"):
        secrecy.a_spectator_knows_only_what_each_side_knows(game)


def test_a_decision_that_depends_on_a_secret_fails(games):
    real = games[PLATOONS].loaded.ruleset

    def decision(state):
        return evolve(real.decision(state), routine=state.answer(Side.AXIS) == "hold")

    with pytest.raises(AssertionError, match="the decision tells"):
        secrecy.a_spectator_knows_only_what_each_side_knows(
            leaky(with_both_answers_given(games[PLATOONS]), decision=decision)
        )


def test_telling_a_spectator_of_a_discovery_fails(games):
    real = games[TABLE].loaded.ruleset
    game = leaky(games[TABLE], seen=lambda e, side: e if not side and e.kind == "discovered" else real.seen(e, side))
    with pytest.raises(AssertionError, match="Discovered"):
        secrecy.a_spectator_hears_only_what_each_side_hears(game)


def test_listing_units_in_an_order_that_depends_on_a_secret_fails(games):
    real = games[PLATOONS].loaded.ruleset

    def view(state, side):
        seen = real.view(state, side)
        units = dict(reversed(state.units.items())) if not side and len(state.answers) == 2 else state.units
        return evolve(seen, battle=evolve(seen.battle, units=units))

    game = leaky(with_both_answers_given(games[PLATOONS]), view=view)
    secrecy.a_spectator_knows_only_what_each_side_knows(game)
    with pytest.raises(AssertionError, match="the screen tells"):
        secrecy.a_spectator_is_shown_only_what_each_side_could_work_out(game)
