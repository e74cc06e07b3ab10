import pytest

from hc_tui.engine.errors import BadInput, Refusal
from tests.games import a_move, catch_up, digest, give, new_game, staff_until, words


def test_undo_goes_back_order_by_order_even_after_a_resume(profile):
    seat = staff_until(new_game(profile), "movement")
    digests, log = [], seat.log
    for _ in range(3):
        digests.append(digest(profile, seat))
        give(seat, a_move(seat))
    seat.close()
    seat = profile.resume(profile.saves.find(seat.name))
    for expected in reversed(digests):
        seat.undo(seat.revision)
        assert digest(profile, seat) == expected
    assert seat.log == log


def test_a_roll_cannot_be_undone(profile):
    seat = staff_until(new_game(profile, "card-battle"), "Axis fire", turn=2)
    firer = words(seat, "fire")[0]
    give(seat, f"fire {firer} {words(seat, 'fire', firer)[0]}")
    with pytest.raises(Refusal, match="nothing to undo"):
        seat.undo(seat.revision)


def test_the_staffs_proposal_is_not_a_step_to_undo(profile):
    assert not new_game(profile).can_undo


def test_a_refused_order_changes_nothing(profile):
    seat = staff_until(new_game(profile), "movement")
    before = digest(profile, seat), seat.revision
    with pytest.raises(Refusal) as refused:
        give(seat, "move tenth-f1 58,0")
    assert refused.value.rule == "movement"
    assert (digest(profile, seat), seat.revision) == before


def test_an_order_written_for_an_earlier_state_is_refused(profile):
    seat = staff_until(new_game(profile), "movement")
    stale = seat.revision
    give(seat, a_move(seat))
    with pytest.raises(Refusal, match="moved on"):
        seat.submit(["end"], stale)


def test_no_order_is_taken_in_the_computers_turn_and_a_stale_answer_is_dropped(profile):
    seat = staff_until(new_game(profile), "movement")
    seat.submit(["end"], seat.revision)
    with pytest.raises(Refusal, match="not your turn"):
        seat.submit(["end"], seat.revision)
    first, second = seat.wait(), seat.wait()
    assert seat.collect(first)
    assert seat.collect(second) == ()


def test_the_staff_gives_command_back_when_the_battle_ends(profile):
    seat = new_game(profile, "tunisia", turn_limit=1)
    seat.delegate(whole_battle=True)
    catch_up(seat)
    assert (seat.decision.battle, seat.decision.phase) == (2, "Axis cards")


def test_in_hot_seat_the_view_follows_the_decision(profile):
    seat = new_game(profile, side="both")
    assert seat.side == "allies"
    give(seat, "end")
    assert (seat.side, seat.waiting) == ("axis", False)


def test_the_seed_is_secret_until_the_game_ends(profile):
    seat = new_game(profile, seed=77)
    assert seat.seed is None
    give(seat, "concede")
    assert seat.seed == "77"


@pytest.mark.parametrize("name", ["\x1b[2J", "a\nb", "x" * 25])
def test_a_commanders_name_is_short_printable_text(profile, name):
    with pytest.raises(BadInput, match="name"):
        new_game(profile, commander=name)
