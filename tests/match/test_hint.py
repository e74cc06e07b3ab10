import pytest
from attrs import evolve

from hc_tui import rulesets
from hc_tui.engine.errors import Refusal
from hc_tui.match.worker import OwnWorker
from tests.games import catch_up, contents, new_game, shipped, shipped_scenario, staff_until
from tests.text.talking import answers, talk


@pytest.mark.slow
@pytest.mark.parametrize("ruleset", rulesets.IDS)
def test_a_hint_changes_nothing_and_is_what_the_staff_then_does(profile, ruleset):
    scenario = "halfaya-pass" if ruleset == "high-command" else shipped(ruleset)[0]
    seat = new_game(profile, scenario, side=shipped_scenario(scenario).scenario.only_side or "axis")
    for _ in range(5):
        before = seat._match.position, seat.digest, seat.revision, contents(profile.saves.path)
        hint = seat.hint()
        assert (seat._match.position, seat.digest, seat.revision, contents(profile.saves.path)) == before
        seat.delegate()
        given = [tuple(act.order.split()) for act in seat.wait().play.acts if act.order]
        assert given[: len(hint.orders)] == list(hint.orders)
        catch_up(seat)


def test_each_ghost_stands_where_its_order_goes(profile):
    hint = staff_until(new_game(profile), "movement").hint()
    moves = {order[1]: order[2] for order in hint.orders if order[0] == "move"}
    assert {ghost.id: str(ghost.at) for ghost in hint.overlay.ghosts} == moves
    assert hint.sentence == f"Your staff would move {len(moves)} units and then end the phase."


def test_it_is_the_same_whatever_the_next_rolls_are(profile):
    seat = staff_until(new_game(profile), "Axis fire")
    hints, setup = set(), seat._match.setup
    for seed in range(8):
        seat._match.setup = evolve(setup, seed=str(seed))
        hint = seat.hint()
        hints.add((hint.orders, hint.sentence, hint.overlay.ghosts, hint.overlay.lines_of_fire))
    ((orders, _, _, lines),) = hints
    assert (len(orders), len(lines)) == (1, 1)


@pytest.mark.slow
def test_a_worker_gives_the_same(profile):
    seat = staff_until(new_game(profile), "Axis fire")
    here, seat.worker = seat.hint(), OwnWorker()
    try:
        assert seat.hint() == here
    finally:
        seat.worker.kill()


def test_two_players_are_given_none(profile):
    seat = new_game(profile, side="both")
    with pytest.raises(Refusal, match="two players"):
        seat.hint()
    assert "hint" not in talk(profile, seat, "help")


def test_text_and_json_give_the_orders(profile):
    assert "Your staff would take 15th Panzer.\nIts orders: choose 15pz." in talk(
        profile, new_game(profile, "card-battle"), "hint"
    )
    opening, (hint, ask) = answers(new_game(profile, "card-battle"), "hint")
    assert (hint["type"], hint["orders"], ask["digest"]) == ("hint", ["choose 15pz"], opening[-1]["digest"])
