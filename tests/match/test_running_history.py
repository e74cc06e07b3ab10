"""What a screen reads of the past after every order: little of it, and none of the other player's."""

import pytest

from hc_tui.match.memory import Memory
from hc_tui.match.recaps import Recaps
from hc_tui.storage import batch
from tests.games import a_move, catch_up, give, new_game, staff_until


def test_an_order_and_its_undoing_each_read_one_batch(profile, monkeypatch):
    seat, read, marked = staff_until(new_game(profile, level="random"), "movement", turn=2), [], batch._marked
    memory, recaps = Memory(seat), Recaps(seat)
    monkeypatch.setattr(batch, "_marked", lambda *args: read.append(1) or marked(*args))
    seat.running_history()
    for act in (lambda: give(seat, a_move(seat)), lambda: seat.undo(seat.revision)):
        act()
        read.clear()
        memory.traces(seat.ruleset.presenter.scene(seat.view).map)
        recaps.current()
        assert len(read) == 1
        running, whole = seat.running_history(), seat.history()
        assert (running.last, running.turns, running.fault) == (whole.last, whole.turns, "")
        assert running.view(running.last - 1) == whole.view(whole.last - 1)


@pytest.mark.slow
def test_in_hot_seat_nobody_is_shown_the_other_sides_recap_or_memory(profile):
    seat = new_game(profile, "sidi-rezegh", "both", 3)
    memory, recaps, reactions = Memory(seat), Recaps(seat), 0
    while not seat.over and reactions < 3:
        recap, model = recaps.current(), seat.ruleset.presenter.scene(seat.view).map
        assert not recap or recap.viewer in (None, seat.side)
        traces = memory.traces(model)
        assert traces == Memory(seat).traces(model)
        assert all(each.counter.side is not seat.side for each in traces.sightings)
        reactions += seat.decision.reaction and seat.decision.turn > 1
        seat.delegate()
        catch_up(seat)
    assert reactions
