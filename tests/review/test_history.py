import pytest

from hc_tui.review.dice_stats import dice_sheet
from hc_tui.review.history import History
from hc_tui.review.report import as_text, report_sheet
from hc_tui.sides import Side
from hc_tui.storage import journal
from tests.games import a_move, give, new_game, staff_until


def places(view):
    return {base.id: (base.at, base.status) for base in view.battle.bases.values()}


def test_every_position_is_the_one_that_was_played_in_either_direction(profile):
    seat = new_game(profile, side="both")
    opening = seat.history().last
    played = []
    while seat.decision.turn < 4:
        seat.delegate()
        played += [places(frame.view) for frame in seat.collect(seat.wait())]
    history = History.read(seat.path)
    positions = range(opening + 1, history.last + 1)
    assert [places(history.view(at)) for at in positions] == played
    assert [places(history.view(at)) for at in reversed(positions)] == played[::-1]
    assert history.fault == ""


def test_what_was_undone_never_happened(profile):
    seat = staff_until(new_game(profile), "movement")
    before = seat.history().last
    give(seat, a_move(seat))
    seat.undo(seat.revision)
    history = seat.history()
    assert history.last == before
    assert tuple(history.events(range(before + 1))) == seat.log


def test_the_enemys_last_turn_takes_in_the_players_own_dug_in_fire(profile):
    seat = staff_until(new_game(profile, "halfaya-pass"), "movement", turn=5)
    history = seat.history()
    start = history.last_turn_of(Side.ALLIES)
    events = history.events(range(start, history.last + 1))
    assert [event.side for event in events if event.kind == "turn-began"] == [Side.ALLIES, Side.AXIS]


@pytest.mark.parametrize("side", ["both", "allies"])
def test_an_unfinished_game_keeps_its_secrets(profile, side):
    seat = new_game(profile, "card-battle", side)
    if side == "both":
        give(seat, " ".join(next(card.order for card in seat.ruleset.presenter.scene(seat.view).cards if card.order)))
    history = History.read(seat.path)
    assert [event.name for event in history.events(range(history.last + 1)) if event.kind == "card-chosen"] == [""]
    assert not any(history.view(at).battle.chosen for at in range(history.last + 1))
    assert history.seed is None


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_torn_journal_gives_what_there_is_and_says_so_even_after_more_play(profile, kept):
    seat = staff_until(new_game(profile), "movement", turn=3)
    seat.close()
    log = journal.beside(seat.path)
    log.write_bytes(log.read_bytes()[: int(log.stat().st_size * kept)])
    history = History.read(seat.path)
    assert "history is lost" in history.fault
    assert places(history.view(history.last)) == places(seat.view)
    assert history.events(range(history.last + 1))
    seat = profile.resume(seat.path)
    give(seat, a_move(seat))
    later = History.read(seat.path)
    assert (later.last, later.fault) == (history.last + 1, history.fault)


def test_a_report_can_be_made_whichever_byte_of_the_journal_is_spoilt(profile):
    seat = staff_until(new_game(profile), "movement", turn=2)
    log = journal.beside(seat.path)
    sound = log.read_bytes()
    for at in range(0, len(sound), len(sound) // 40):
        log.write_bytes(sound[:at] + bytes([sound[at] ^ 0x15]) + sound[at + 1 :])
        history = seat.history()
        assert "Still being fought" in as_text([report_sheet(history), dice_sheet(history)])
