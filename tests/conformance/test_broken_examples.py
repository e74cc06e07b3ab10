"""Each check fails a rule set that has the fault which it looks for. These are spoilt copies of the example."""

from types import ModuleType

import pytest
from attrs import evolve, field, frozen

from hc_tui.engine.controls import Control
from hc_tui.engine.events import Event
from hc_tui.engine.keys import Key
from hc_tui.engine.order_rule import OrderRule
from hc_tui.engine.orders import Dig, Order
from hc_tui.sides import Side
from tests.conformance import checks, sampling, secrecy
from tests.conformance.declarations import every_order_is_declared
from tests.conformance.playing import EXAMPLE, SEED, play_game
from tests.skirmish.battle import Battle, Phase, View
from tests.skirmish.presenter import CONTROLS, PRESENTER
from tests.skirmish.ruleset import RULESET, sample_state, view

DIG = OrderRule(Dig, word="dig", phases=[Phase.ACTION])


def played_with(**changes):
    game = play_game(EXAMPLE, SEED)
    loaded = evolve(game.loaded, ruleset=evolve(RULESET, **changes))
    return evolve(game, loaded=loaded, moments=tuple(evolve(moment, loaded=loaded) for moment in game.moments))


def module_with(**values):
    vars(module := ModuleType(__name__)).update(values)
    return module


def test_an_order_with_a_rule_and_no_control_is_named():
    with pytest.raises(LookupError, match="no control for: dig"):
        every_order_is_declared(evolve(RULESET, umpire=RULESET.umpire.with_rules([DIG])), [])


def test_an_order_with_a_control_and_no_rule_is_named():
    presenter = evolve(PRESENTER, controls=CONTROLS | {"dig": Control(Key.TASK, "Dig in")})
    with pytest.raises(LookupError, match="no rule for: dig"):
        every_order_is_declared(evolve(RULESET, presenter=presenter), [])


def test_a_rule_that_the_umpire_was_not_given_is_named():
    with pytest.raises(AssertionError, match="lacks the rule for 'dig'"):
        every_order_is_declared(RULESET, [module_with(DIG=DIG)])


def test_an_order_that_is_defined_and_never_declared_is_named():
    @frozen
    class Refuel(Order):
        unit: str

    with pytest.raises(AssertionError, match="defines the order Refuel"):
        every_order_is_declared(RULESET, [module_with(Refuel=Refuel)])


def test_a_sample_that_draws_what_the_side_knows_fails():
    game = played_with(sample_state=lambda seen, dice: sample_state(view(seen.battle, None), dice))
    with pytest.raises(AssertionError, match="the view is not that of"):
        sampling.a_sample_agrees_with_the_view_and_passes_the_audit(game)


def test_a_sample_that_leaves_the_secret_out_fails_the_audit():
    with pytest.raises(AssertionError, match="the audit fails"):
        sampling.a_sample_agrees_with_the_view_and_passes_the_audit(played_with(sample_state=lambda v, _: v.battle))


def test_a_sample_that_leaves_the_secret_out_cannot_be_played_on_whatever_the_audit_says():
    with pytest.raises(KeyError, match="Side"):
        sampling.a_sample_plays_on(played_with(sample_state=lambda seen, _: seen.battle, audit=lambda *_: None))


def test_a_sample_that_drops_the_hidden_units_fails():
    def foggy(battle, side):
        known = view(battle, side).battle
        return View(side, evolve(known, units={tank.id: tank for tank in known.army(side)}))

    with pytest.raises(AssertionError, match="has 0 of 4 enemy units"):
        sampling.a_sample_keeps_every_unit(played_with(view=foggy, sample_state=lambda seen, _: seen.battle))


def test_a_sample_that_peeps_at_the_truth_fails():
    @frozen
    class Peephole(View):
        truth: Battle = field(eq=False)

    def peeping(seen, dice):
        """The general is anywhere but where he really is."""
        battle, enemy = sample_state(seen, dice), seen.side.enemy
        others = [tank.id for tank in battle.army(enemy) if tank.id != seen.truth.generals.get(enemy)]
        return evolve(battle, generals=battle.generals | {enemy: dice.pick(others)}) if others else battle

    game = played_with(
        view=lambda battle, side: Peephole(side, view(battle, side).battle, battle), sample_state=peeping
    )
    with pytest.raises(AssertionError, match="sample the truth"):
        sampling.a_sample_does_not_vary_with_the_true_secrets(game)


def test_a_view_that_keeps_the_enemy_s_general_fails():
    with pytest.raises(AssertionError, match="'ride' reaches the other side"):
        secrecy.secrets_do_not_reach_the_other_side(played_with(view=lambda battle, side: View(side, battle)))


@frozen
class Told(Event):
    kind = "told"
    news: tuple[object, ...]


def having_told(*news):
    game = play_game(EXAMPLE, SEED)
    return evolve(game, acts=(evolve(game.acts[0], events=(Told(news),)),))


@pytest.mark.parametrize("words", ["The general is lost.", "dug in", "Destroyed!", "3 tanks"])
def test_an_event_that_stores_words_fails(words):
    with pytest.raises(AssertionError, match=f"a 'told' event stores the words '{words}'"):
        checks.no_event_stores_a_sentence(having_told("a1", words))


def test_an_event_may_store_ids_places_and_the_scenario_s_names():
    checks.no_event_stores_a_sentence(having_told("a1", Side.AXIS, "0,0 3,4", "Dawn Patrol"))
