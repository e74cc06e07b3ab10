"""A save in the middle of a move."""

from hc_tui.player.profile import Profile
from tests.games import give, new_game


def test_a_game_saved_while_opportunity_fire_is_being_asked_for_goes_on_from_that_hex(tmp_path):
    profile = Profile(tmp_path)
    seat = new_game(profile, "el-agheila", "both", name="halted")
    give(seat, "place m13-1 16,5", "answer ask", "end", "enter sdkfz-231-1 15,5")
    halted = seat.view.battle.units["sdkfz-231-1"].at
    assert (seat.decision.phase, halted.x < 15) == ("Allied opportunity fire", True)
    seat.close()
    resumed = profile.resume(profile.saves.find("halted"))
    assert (resumed.digest, resumed.decision) == (seat.digest, seat.decision)
    give(resumed, "answer hold", "end")
    assert resumed.view.battle.units["sdkfz-231-1"].at == (15, 5)
